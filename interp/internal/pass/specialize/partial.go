package specialize

import (
	"hash/fnv"

	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/value"
	"github.com/rung/rung/interp/internal/pass/specialize/residual"
)

// partial is what is known of a value: a *constant, an *unknown, a *compound or
// a *continuation. A closure may also hold a *cell, and a pattern a *hole.
type partial interface{ about() *facts }

// facts summarises a value, so that most questions need no walk over it.
type facts struct {
	// hash is of the known parts: it is the same for values that differ only in their unknowns.
	hash uint64
	// born is the time at which it was made, and 0 for the program's literals.
	born int
	// innermost is the latest of the variables of its unknowns, or nil.
	innermost *residual.Variable
	// size counts it as a tree, up to hugeValue.
	size  int32
	holds contents
	// tested is set once it has been taken apart, or has helped to decide a known test.
	tested bool
}

func (f *facts) about() *facts { return f }

// contents is the set of things that are somewhere in a value, besides constants and tuples.
type contents uint8

const (
	closures contents = 1 << iota
	unknowns
	cellsOrFrames // cells, and continuations, whose frames may hold any
	holes

	// dynamics belong to one place in the residual.
	dynamics = unknowns | cellsOrFrames
)

// closed values mean the same everywhere.
func (f *facts) closed() bool { return f.holds&^closures == 0 }

// constant is a known integer, boolean, string or nil.
type constant struct {
	facts
	at    core.At
	value value.Value
	// operands are the constants that it was computed from.
	operands [2]*constant
}

// unknown is the value of a variable of the residual.
type unknown struct {
	facts
	variable *residual.Variable
	// copyOf is the residual cell that it was read from, if it was.
	copyOf *residual.Variable
	// keyed is set once it is named after a key.
	keyed bool
}

// compound is a tuple, or a closure with the values of its free variables.
type compound struct {
	facts
	lambda *lambda
	tuple  *core.Tuple
	parts  []partial
	// twin is the last other compound that was found equal to it.
	twin *compound
}

// continuation is the frames up to a known reset.
type continuation struct {
	facts
	frames *frame
	// replaces is set for one made by callcc, which drops its caller's continuation.
	replaces bool
	site     *node
}

func (s *specializer) statefulFacts() facts {
	return facts{born: s.tick(), size: 1, holds: cellsOrFrames}
}

func inner(a, b *residual.Variable) *residual.Variable {
	if a == nil || b != nil && b.Serial > a.Serial {
		return b
	}
	return a
}

func newConstant(form core.Expr, v value.Value) *constant {
	return &constant{facts: facts{hash: hashOf(v), size: int32(1 + value.Bytes(v)/8)}, at: core.From(form), value: v}
}

func hashOf(v value.Value) uint64 {
	hash := fnv.New64a()
	switch v := v.(type) {
	case value.Int:
		return mix(1, uint64(v))
	case value.Str:
		hash.Write([]byte(v))
	case value.Big:
		hash.Write(value.ToBig(v).Bytes())
	case value.Bool:
		if v {
			return 2
		}
	}
	return mix(hash.Sum64(), uint64(v.Kind()))
}

func mix(a, b uint64) uint64 {
	const odd = 0x9E3779B97F4A7C15
	h := (a*odd + b + 1) * odd
	return h ^ h>>29
}

func (s *specializer) newUnknown(form core.Expr, name string) *unknown {
	return s.valueOf(&residual.Variable{At: core.From(form), Name: name, Serial: s.tick()})
}

func (s *specializer) valueOf(v *residual.Variable) *unknown {
	return &unknown{facts: facts{born: s.tick(), innermost: v, size: 1, holds: unknowns}, variable: v}
}

func variables(values ...*unknown) []*residual.Variable {
	list := make([]*residual.Variable, len(values))
	for i, u := range values {
		list[i] = u.variable
	}
	return list
}

func (s *specializer) newClosure(l *lambda, parts []partial) *compound {
	return s.summarise(&compound{facts: facts{hash: uint64(l.id), holds: closures}, lambda: l, parts: parts})
}

func (s *specializer) newTuple(form *core.Tuple, parts []partial) *compound {
	return s.summarise(&compound{tuple: form, parts: parts})
}

// withParts is a compound like c with other parts.
func (s *specializer) withParts(c *compound, parts []partial) *compound {
	if c.lambda != nil {
		return s.newClosure(c.lambda, parts)
	}
	return s.newTuple(c.tuple, parts)
}

func (s *specializer) summarise(c *compound) *compound {
	c.born, c.size = s.tick(), 1
	for i, part := range c.parts {
		nameAfterKey(c, i)
		about := part.about()
		c.hash, c.size, c.holds = mix(c.hash, about.hash), min(c.size+about.size, hugeValue), c.holds|about.holds
		c.innermost = inner(c.innermost, about.innermost)
	}
	s.charge(len(c.parts))
	return c
}

// isTagged tells a tuple that a constructor made.
func (c *compound) isTagged() bool { return c.tuple != nil && c.tuple.Ctor != "" }

// alike returns two values as compounds if they are closures of one λ, or tuples of one length.
func alike(a, b partial) (x, y *compound, ok bool) {
	x, isCompound := a.(*compound)
	y, ok = b.(*compound)
	return x, y, isCompound && ok && x.lambda == y.lambda && len(x.parts) == len(y.parts)
}

// identical reports whether two values are sure to be the same when the residual runs.
func (s *specializer) identical(a, b partial) bool {
	if a == b || a.about().hash != b.about().hash {
		return a == b
	}
	if x, ok := a.(*constant); ok {
		y, ok := b.(*constant)
		return ok && value.SameSurface(x.at.Span(), value.Equal, x.value, y.value)
	}
	x, y, ok := alike(a, b)
	if !ok || x.twin == y {
		return ok
	}
	stack.Guard()
	s.charge(len(x.parts))
	for i, part := range x.parts {
		if !s.identical(part, y.parts[i]) {
			return false
		}
	}
	x.twin = y
	return true
}

// asData is v as a plain value, if it is made of constants and tuples alone.
func asData(v partial) (value.Value, bool) {
	if c, ok := v.(*constant); ok {
		return c.value, true
	}
	tuple, ok := v.(*compound)
	return tuple, ok && tuple.holds == 0
}

// A tuple for which asData holds is a value.Compound.

func (c *compound) Kind() value.Kind    { return value.TupleKind }
func (c *compound) Len() int            { return len(c.parts) }
func (c *compound) Constructor() string { return c.tuple.Ctor }

func (c *compound) At(i int) value.Value {
	part, _ := asData(c.parts[i])
	return part
}
