package partial

import (
	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/lang/core"
)

// Pattern is what several values have in common. Wherever values meet (the
// arguments and results of a function, the arms of a test, the rounds of a loop)
// the shape stays known, and the residual passes only what fills the holes.
type Pattern struct {
	Shape Value
	Holes []*Hole
}

// Hole is a place in a Pattern where the values differ.
type Hole struct {
	Summary
	// Name is a suggestion for its variable, and Within is the variable of the source that it is part of. Either may be empty.
	Name, Within string
	index        int
	standsFor    [2]Value
}

// Anything is the pattern that every value fits.
func Anything(name string) *Pattern {
	h := &Hole{Summary: Summary{Size: 1, holds: holes}, Name: name, Within: name}
	return &Pattern{h, []*Hole{h}}
}

// IsOpaque reports whether p keeps nothing known. The nil pattern, which no value fits, is not opaque.
func (p *Pattern) IsOpaque() bool { return p != nil && isHole(p.Shape) }

func isHole(v Value) bool {
	_, ok := v.(*Hole)
	return ok
}

// Match gives the part of v in each hole, if v fits.
func (m *Maker) Match(p *Pattern, v Value) ([]Value, bool) {
	found := make([]Value, len(p.Holes))
	return found, m.fits(p.Shape, v, found)
}

func (m *Maker) fits(shape, v Value, found []Value) bool {
	m.Work++
	if h, ok := shape.(*Hole); ok {
		if found[h.index] == nil {
			found[h.index] = v
		}
		return m.Identical(found[h.index], v)
	}
	if shape.About().holds&holes == 0 {
		return m.Identical(shape, v)
	}
	stack.Guard()
	x, y, ok := sameShape(shape, m.indexedLike(shape, v))
	for i := 0; ok && i < len(x.Parts); i++ {
		ok = m.fits(x.Parts[i], y.Parts[i], found)
	}
	return ok
}

// UnknownsFor makes an unknown for each hole.
func (m *Maker) UnknownsFor(form core.Expr, p *Pattern) []*Unknown {
	values := make([]*Unknown, len(p.Holes))
	for i, h := range p.Holes {
		values[i] = m.Unknown(form, h.Name)
	}
	return values
}

// Fill puts values in the holes of a shape.
func (m *Maker) Fill(shape Value, values []*Unknown) Value {
	if h, ok := shape.(*Hole); ok {
		return values[h.index]
	}
	if shape.About().holds&holes == 0 {
		return shape
	}
	stack.Guard()
	c := shape.(*Compound)
	parts := make([]Value, len(c.Parts))
	for i, part := range c.Parts {
		parts[i] = m.Fill(part, values)
	}
	return m.Compound(c.Shell, parts)
}
