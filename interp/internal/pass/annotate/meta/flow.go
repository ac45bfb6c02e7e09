package meta

import (
	"slices"

	"github.com/rung/rung/interp/internal/lang/value"
	"github.com/rung/rung/interp/internal/pass/annotate"
)

// This file is a flow analysis (0CFA): which forms can have made the value in each place.
// It follows static values only. Of a place that holds code, nothing more needs to be known.

// kinds is a set of kinds of value.
type kinds uint16

const (
	nonzero kinds = 1 << iota
	maybeZero
	boolean
	character
	longText
	null
	emptyEnv
	function
	data // a constructor, a list or a tuple
	// known is a static argument, or a part of one. It is trusted to be of the kind that the program takes it for.
	known

	integer  = nonzero | maybeZero
	text     = character | longText
	anything = ^kinds(0)
)

// shape is a constructor or, with none, a tuple of that size.
type shape struct {
	ctor *value.Constructor
	size int
}

// producer stands for the values that one λ, constructor or tuple makes, or for all those of a simple kind.
type producer struct {
	kind kinds
	id   int
	node *node
	// Data has a shape and fields. A known value has the shape that it was taken out of.
	shape  shape
	fields []*slot
	// A function has these two.
	param, result *slot

	// unliftable says that the values cannot be turned into code, since they hold a function or code.
	unliftable bool
	// A call of a function is serious if it may give more than a variable or a literal, and inserts if it may insert a let around itself.
	serious, inserts bool
}

// slot is a place that holds a value: a form's result, a variable, or a part that a pattern looks at.
type slot struct {
	id        int
	producers []*producer
	has       map[*producer]bool // once there are many
	kinds     kinds
	into      []*slot
	watchers  []func(*producer)

	parts map[shape][]*slot
	// A slot that holds a part of a value has that value's slot, and the fields that flow into it.
	whole   *slot
	sources []*slot

	// code is why the slot holds code, and not a value.
	code *annotate.Cause
	// follow holds code if this does, though not all its values go there.
	follow []*slot
}

// mayHoldValue reports whether a slot that counts as code takes fields that are static. A bracket makes code of either.
func (s *slot) mayHoldValue() bool {
	return s.code != nil && s.whole != nil && s.whole.code == nil &&
		slices.ContainsFunc(s.sources, func(field *slot) bool { return field.code == nil })
}

type arrival struct {
	*slot
	*producer
}

type knownField struct {
	shape
	index int
}

type graph struct {
	work        *budget
	slots       []*slot
	producers   []*producer
	simple      map[kinds]*producer
	knownFields map[knownField]*slot
	pending     []arrival
}

func (g *graph) newSlot(producers ...*producer) *slot {
	s := &slot{id: len(g.slots)}
	g.slots = append(g.slots, s)
	for _, p := range producers {
		g.add(s, p)
	}
	return s
}

func (g *graph) newProducer(p producer) *producer {
	p.id = len(g.producers)
	g.producers = append(g.producers, &p)
	return &p
}

// slotOf is a new slot with the values of one simple kind.
func (g *graph) slotOf(kind kinds) *slot {
	if g.simple[kind] == nil {
		g.simple[kind] = g.newProducer(producer{kind: kind})
	}
	return g.newSlot(g.simple[kind])
}

func (g *graph) add(s *slot, p *producer) {
	const few, arrivalCost = 8, 8
	g.work.spend(1)
	if s.has[p] || s.has == nil && slices.Contains(s.producers, p) {
		return
	}
	g.work.spend(arrivalCost)
	s.producers, s.kinds = append(s.producers, p), s.kinds|p.kind
	g.pending = append(g.pending, arrival{s, p})
	if s.has != nil {
		s.has[p] = true
	} else if len(s.producers) > few {
		s.has = map[*producer]bool{}
		for _, p := range s.producers {
			s.has[p] = true
		}
	}
}

func (g *graph) flow(from, to *slot) {
	g.work.spend(1)
	from.into = append(from.into, to)
	for _, p := range from.producers {
		g.add(to, p)
	}
}

// watch has solve call then for each producer that reaches s.
func (s *slot) watch(then func(*producer)) { s.watchers = append(s.watchers, then) }

func (g *graph) solve() {
	for ; len(g.pending) > 0; g.pending = g.pending[1:] {
		next := g.pending[0]
		for _, to := range next.into {
			g.add(to, next.producer)
		}
		for _, then := range next.watchers {
			then(next.producer)
		}
	}
}

// partsOf has a slot for each field of the values in s that have a shape.
func (g *graph) partsOf(s *slot, of shape) []*slot {
	if parts, done := s.parts[of]; done {
		return parts
	}
	parts := make([]*slot, of.size)
	for i := range parts {
		parts[i] = g.part(s, knownField{of, i}, func(other shape) bool { return other == of })
	}
	if s.parts == nil {
		s.parts = map[shape][]*slot{}
	}
	s.parts[of] = parts
	return parts
}

// part is a slot for one field of the values in s whose shapes fit.
func (g *graph) part(s *slot, field knownField, fits func(shape) bool) *slot {
	part := g.newSlot()
	part.whole, s.follow = s, append(s.follow, part)
	s.watch(func(p *producer) {
		var source *slot
		switch {
		case p.kind == known:
			if g.knownFields[field] == nil {
				g.knownFields[field] = g.newSlot(g.newProducer(producer{kind: known, shape: field.shape}))
			}
			source = g.knownFields[field]
		case p.kind == data && fits(p.shape):
			source = p.fields[field.index]
		default:
			return
		}
		part.sources = append(part.sources, source)
		g.flow(source, part)
	})
	return part
}

// without is a slot for the values in s that have none of some shapes.
func (g *graph) without(s *slot, shapes []shape) *slot {
	rest := g.newSlot()
	s.follow = append(s.follow, rest)
	s.watch(func(p *producer) {
		if p.kind != data || !slices.Contains(shapes, p.shape) {
			g.add(rest, p)
		}
	})
	return rest
}
