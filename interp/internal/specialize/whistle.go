package specialize

import (
	"slices"

	"github.com/rung/rung/interp/internal/stack"
	"github.com/rung/rung/interp/internal/value"
)

// examine is called when control becomes unknown: at an unknown test, a residual
// loop or a lifted λ. From here on a recursion may never reach its base case, so
// each call in progress is looked at, once, for whether it should be a residual function.
func (s *specializer) examine() {
	var fresh []*activation
	base := s.current
	for ; !base.examined; base = base.parent {
		fresh = append(fresh, base)
	}
	// Outermost first, so that a function begins where its recursion does.
	for i, a := range slices.Backward(fresh) {
		if i >= callsExamined {
			a.examined, a.latest = true, a.parent.latest
			continue
		}
		s.reuse(s.functions[a.lambda()], a)
		s.whistle(a, base)
		a.markExamined()
	}
}

func (a *activation) markExamined() {
	id := a.lambda().id
	a.examined, a.previous, a.latest = true, a.parent.latest.get(id), a.parent.latest.with(id, a)
}

// whistle compares a with the calls of the same λ from base outwards. It ties a
// to one that it repeats or outgrows, or when there have been too many that it might.
func (s *specializer) whistle(a, base *activation) {
	var suspects []suspect
	levels := 0
	earlier := base.latest.get(a.lambda().id)
	for n := 0; earlier != nil && n < mostAncestors; earlier, n = earlier.previous, n+1 {
		switch c := s.compare(earlier, a); c.verdict {
		case recurs:
			s.tie(earlier, a)
		case mayEnd:
			if len(suspects) == 0 || suspects[len(suspects)-1].entry.context != earlier.entry.context {
				levels++
			}
			suspects = append(suspects, suspect{earlier, c.differences})
		}
	}
	if levels >= deepestSpeculation {
		// A value that keeps growing differs from all the older calls; one that cycles, such as a program counter, does not.
		older := suspects[len(suspects)/2:]
		slices.Reverse(older)
		closest := slices.MinFunc(older, func(x, y suspect) int { return x.differences - y.differences })
		s.notes.add(a.lambda().form, "specialize.generalised", deepestSpeculation)
		s.tie(closest.activation, a)
	}
}

type suspect struct {
	*activation
	differences int
}

// tie goes back to make an earlier call and a later one inside it calls of one function. It returns only if that cannot be.
func (s *specializer) tie(earlier, later *activation) {
	if c := firstOtherCell(earlier.callee, later.callee); c != nil {
		// No function can take a cell as a parameter, so the one that makes the cell is kept whole.
		if maker := c.creator; maker.parent != nil && !s.leftAsCode[maker.lambda().form] {
			s.leftAsCode[maker.lambda().form] = true
			redo(maker.call().entry)
		}
		return
	}
	var wider plan
	shape := partial(s.key(earlier))
	if f := earlier.function; f != nil {
		s.reuse([]*function{f}, later)
		shape, wider.captures, wider.layouts = f.key.shape, f.captures, f.layouts
	}
	wider.key = s.generalise(shape, s.key(later), "")
	if later.lifted || earlier.function != nil && earlier.function.result.isOpaque() {
		wider.result = s.anything("")
	}
	s.redefine(earlier.call(), wider)
}

// call is the call that a stands for: itself, unless it is the body of a residual function.
func (a *activation) call() *activation {
	if a.function != nil {
		return a.function.origin
	}
	return a
}

// verdict is how a call relates to an earlier one that it is inside. That of the whole is the highest of its parts'.
type verdict uint8

const (
	// recurs: they differ only in unknowns, and in new values that no test has looked at, such as an accumulator's.
	recurs verdict = iota
	// mayEnd: they differ in new values that steer the recursion, such as a counter's.
	mayEnd
	// unrelated: the later has picked another of the finitely many values that were there before, such as a subterm.
	unrelated
)

type comparison struct {
	since       int
	verdict     verdict
	differences int
	visits      int
}

func (s *specializer) compare(earlier, later *activation) comparison {
	c := comparison{since: earlier.start}
	c.parts(earlier.callee, later.callee)
	c.values(earlier.argument, later.argument)
	if c.verdict != unrelated {
		earlier.entry.store.changes(later.entry.store, func(old, now *entry) {
			if old.spill == nil && now.spill == nil {
				c.values(old.content, now.content)
			}
		})
	}
	s.glance(c.visits)
	return c
}

func (c *comparison) parts(old, now *compound) {
	stack.Guard()
	for i := 0; i < len(old.parts) && c.verdict != unrelated; i++ {
		c.values(old.parts[i], now.parts[i])
	}
}

func (c *comparison) values(old, now partial) {
	before, after := old.about(), now.about()
	closed := before.closed() && after.closed()
	if c.visits++; old == now || isUnknown(old) || isUnknown(now) || closed && before.hash == after.hash {
		return
	}
	x, y, similar := alike(old, now)
	isNew := after.born > c.since && !isTruthValue(now)
	switch {
	case !isNew && (closed || !similar):
		c.verdict = unrelated
	case c.visits > largestPattern:
		c.differ(true)
	case isNew && c.contains(now, old):
		c.differ(before.tested)
	case similar:
		c.parts(x, y)
	default:
		c.differ(before.tested || isStructured(old) || isStructured(now))
	}
}

func (c *comparison) differ(steers bool) {
	if c.differences++; steers {
		c.verdict = max(c.verdict, mayEnd)
	}
}

// contains reports whether whole was built around part since the earlier call.
func (c *comparison) contains(whole, part partial) bool {
	outer, ok := whole.(*compound)
	if c.visits++; !ok || outer.born < c.since || c.visits > largestPattern || !isStructured(part) {
		return false
	}
	stack.Guard()
	return slices.ContainsFunc(outer.parts, func(inner partial) bool { return inner == part || c.contains(inner, part) })
}

func isTruthValue(v partial) bool {
	c, ok := v.(*constant)
	return ok && c.value.Kind() == value.BoolKind
}
