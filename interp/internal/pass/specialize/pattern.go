package specialize

import (
	"slices"

	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/lang/core"
)

// pattern is what several values have in common. Wherever values meet (the
// arguments and results of a function, the arms of an if, the rounds of a loop)
// the shape stays known, and the residual passes only what fills the holes.
type pattern struct {
	shape partial
	holes []*hole
}

type hole struct {
	facts
	index int
	name  string
}

func (p *pattern) isOpaque() bool {
	if p == nil {
		return false
	}
	_, ok := p.shape.(*hole)
	return ok
}

// match gives the part of v in each hole, if v fits.
func (s *specializer) match(p *pattern, v partial) ([]partial, bool) {
	found := make([]partial, len(p.holes))
	return found, s.fits(p.shape, v, found)
}

func (s *specializer) fits(shape, v partial, found []partial) bool {
	s.charge(1)
	if h, ok := shape.(*hole); ok {
		if found[h.index] == nil {
			found[h.index] = v
		}
		return s.identical(found[h.index], v)
	}
	if shape.about().holds&holes == 0 {
		return s.identical(shape, v)
	}
	stack.Guard()
	x, y, ok := alike(shape, v)
	for i := 0; ok && i < len(x.parts); i++ {
		ok = s.fits(x.parts[i], y.parts[i], found)
	}
	return ok
}

func (s *specializer) unknownsFor(form core.Expr, p *pattern) []*unknown {
	values := make([]*unknown, len(p.holes))
	for i, h := range p.holes {
		values[i] = s.newUnknown(form, h.name)
	}
	return values
}

func (s *specializer) fill(shape partial, values []*unknown) partial {
	if h, ok := shape.(*hole); ok {
		return values[h.index]
	}
	if shape.about().holds&holes == 0 {
		return shape
	}
	stack.Guard()
	c := shape.(*compound)
	parts := make([]partial, len(c.parts))
	for i, part := range c.parts {
		parts[i] = s.fill(part, values)
	}
	return s.withParts(c, parts)
}

// generaliser builds one pattern. It visits a bounded number of compounds and
// makes holes of the rest, since a small value can share its way to a huge size.
type generaliser struct {
	s      *specializer
	holes  []*hole
	made   map[[2]partial]*hole
	visits int
	// lostStructure is set if a hole hides a tuple, a function or a constructor's tag.
	lostStructure bool
}

func (s *specializer) newGeneraliser() *generaliser {
	return &generaliser{s: s, made: map[[2]partial]*hole{}}
}

func (g *generaliser) pattern(shape partial) *pattern { return &pattern{shape, g.holes} }

// generalise is the most specific pattern that b fits, and all that fits the value or shape a.
func (s *specializer) generalise(a, b partial, name string) *pattern {
	g := s.newGeneraliser()
	return g.pattern(g.common(a, b, name))
}

// anything is the pattern that every value fits.
func (s *specializer) anything(name string) *pattern {
	g := s.newGeneraliser()
	return g.pattern(g.hole(nil, nil, name))
}

// hole stands for a in one value and b in another. The same pair gets the same hole.
func (g *generaliser) hole(a, b partial, name string) *hole {
	pair := [2]partial{a, b}
	if g.made[pair] == nil {
		for _, v := range pair {
			if u, ok := v.(*unknown); ok && name == "" {
				name = u.variable.Name
			}
		}
		g.made[pair] = &hole{facts: facts{size: 1, holds: holes}, index: len(g.holes), name: name}
		g.holes = append(g.holes, g.made[pair])
	}
	return g.made[pair]
}

func (g *generaliser) common(a, b partial, name string) partial {
	if a == b || a.about().closed() && g.s.identical(a, b) {
		return a
	}
	x, y, ok := alike(a, b)
	if !ok || g.visits > largestPattern || differInCells(x, y) {
		g.lostStructure = g.lostStructure || isStructured(a) || isStructured(b)
		return g.hole(a, b, name)
	}
	merged := g.rebuild(x, name, func(i int, name string) partial { return g.common(x.parts[i], y.parts[i], name) })
	if x.isTagged() && !isConstant(merged.parts[0]) {
		g.lostStructure = true
	}
	return merged
}

// differInCells tells closures that no pattern can cover: a cell cannot be passed as a value.
func differInCells(x, y *compound) bool { return firstOtherCell(x, y) != nil }

func firstOtherCell(x, y *compound) *cell {
	for i, part := range x.parts {
		if c, ok := part.(*cell); ok && part != y.parts[i] {
			return c
		}
	}
	return nil
}

func isStructured(v partial) bool {
	switch v.(type) {
	case *compound, *continuation:
		return true
	default:
		return false
	}
}

// without makes a hole of each unwanted leaf of v, or of the closure that holds it if it is a cell.
func (g *generaliser) without(v partial, unwanted func(leaf partial) bool, name string) partial {
	if v.about().closed() {
		return v
	}
	c, isCompound := v.(*compound)
	if !isCompound && !unwanted(v) {
		return v
	}
	isUnwantedCell := func(part partial) bool {
		_, isCell := part.(*cell)
		return isCell && unwanted(part)
	}
	if !isCompound || g.visits > largestPattern || slices.ContainsFunc(c.parts, isUnwantedCell) {
		return g.hole(v, nil, name)
	}
	return g.rebuild(c, name, func(i int, name string) partial { return g.without(c.parts[i], unwanted, name) })
}

// like makes holes in v where the shape of a pattern for some other value has them.
func (g *generaliser) like(shape, v partial) partial {
	if h, ok := shape.(*hole); ok {
		return g.hole(h, v, h.name)
	}
	x, y, ok := alike(shape, v)
	if !ok || x.holds&holes == 0 {
		return v
	}
	return g.rebuild(y, "", func(i int, _ string) partial { return g.like(x.parts[i], y.parts[i]) })
}

// rebuild makes a compound like c from new parts, and suggests a name for each.
func (g *generaliser) rebuild(c *compound, name string, part func(i int, name string) partial) *compound {
	stack.Guard()
	g.visits++
	g.s.spend(stepsPerCompound)
	parts := make([]partial, len(c.parts))
	for i := range parts {
		parts[i] = part(i, partName(c, i, name))
	}
	return g.s.withParts(c, parts)
}
