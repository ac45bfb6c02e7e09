package partial

import (
	"cmp"
	"slices"

	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/lang/value"
)

// Generaliser builds one pattern. It visits a bounded number of compounds and
// makes holes of the rest, since a small value can share its way to a huge size.
type Generaliser struct {
	// LostStructure is set if a hole hides a tuple, a function or a constructor.
	LostStructure bool

	maker  *Maker
	holes  []*Hole
	made   map[[2]Value]*Hole
	visits int
	// lostData is set if a hole hides known data that could steer a function: a tuple, a constructor or a string.
	lostData bool
	// within is the variable of the source whose value is being visited.
	within string
	// inMemory is set inside the tree of a memory, which cannot have a hole but for a value.
	inMemory bool
}

// Generaliser starts a pattern.
func (m *Maker) Generaliser() *Generaliser { return &Generaliser{maker: m, made: map[[2]Value]*Hole{}} }

// Pattern ends it.
func (g *Generaliser) Pattern(shape Value) *Pattern { return &Pattern{shape, g.holes} }

// Generalise is the most specific pattern that b fits, and all that fits the value or shape a.
func (m *Maker) Generalise(a, b Value, name string) *Pattern {
	g := m.Generaliser()
	g.within = name
	return g.Pattern(g.Common(a, b, name))
}

// GeneraliseCalls is Generalise for two Groups of a closure and its argument. The closures have one λ, and it stays known.
func (m *Maker) GeneraliseCalls(a, b *Compound) *Pattern {
	g := m.Generaliser()
	return g.Pattern(g.rebuild(a, "", func(i int, name string) Value {
		if x, y, _ := Alike(a.Parts[i], b.Parts[i]); i == 0 && x != y {
			return g.commonParts(x, y, name)
		}
		return g.Common(a.Parts[i], b.Parts[i], name)
	}))
}

// Hole stands for a in one value and b in another. The same pair gets the same hole.
func (g *Generaliser) Hole(a, b Value, name string) *Hole {
	pair := [2]Value{a, b}
	if g.made[pair] == nil {
		for _, v := range pair {
			if u, ok := v.(*Unknown); ok && name == "" {
				name = u.Variable.Name
			}
		}
		g.made[pair] = &Hole{Summary: Summary{Size: 1, holds: holes}, Name: name, Within: cmp.Or(g.within, name), index: len(g.holes), standsFor: pair}
		g.holes = append(g.holes, g.made[pair])
	}
	return g.made[pair]
}

// Common is the shape that two values, or a shape and a value, have in common.
func (g *Generaliser) Common(a, b Value, name string) Value {
	if a == b || a.About().Closed() && g.maker.Identical(a, b) {
		return a
	}
	x, y, ok := sameShape(a, b)
	switch {
	case g.isTired() || ok && OtherCell(x, y) != nil:
	case ok && x.Lambda != nil:
		return g.commonClosure(x, y, name)
	case ok:
		return g.commonData(x, y, name)
	case asLink(a) != nil && asLink(b) != nil:
		if x, y, complete := g.maker.indexes(a, b); isIndex(x) {
			g.LostStructure = g.LostStructure || !complete
			return g.commonParts(asLink(x), asLink(y), name)
		}
	}
	for _, v := range [...]Value{a, b} {
		g.LostStructure = g.LostStructure || isStructured(v) || ConstructorOf(v) != nil
	}
	g.lostData = g.lostData || steers(a) && steers(b)
	return g.Hole(a, b, name)
}

func (g *Generaliser) isTired() bool { return g.visits > Largest && !g.inMemory }

func steers(v Value) bool {
	c, ok := v.(*Compound)
	return ok && c.IsData() || IsOfKind(v, value.StrKind) || IsOfKind(v, value.DataKind)
}

func (g *Generaliser) commonParts(x, y *Compound, name string) *Compound {
	merged := g.rebuild(x, name, func(i int, name string) Value {
		if x.IsIndex && i == 0 && !isIndex(x.Parts[0]) {
			return g.Hole(x.Parts[0], y.Parts[0], name)
		}
		return g.Common(x.Parts[i], y.Parts[i], name)
	})
	if x.isTagged() && !IsConstant(merged.Parts[0]) {
		g.LostStructure, g.lostData = true, true
	}
	return merged
}

// commonData makes one hole of two lists or trees of different depths, if nothing is known of them but their first
// constructor. The residual would take that apart only to build it again, inside the next.
func (g *Generaliser) commonData(x, y *Compound, name string) Value {
	before, lost := len(g.holes), g.LostStructure
	merged := g.commonParts(x, y, name)
	fields := merged.fields()
	isKnown := func(field Value) bool { return !isHole(field) && !IsUnknown(field) }
	hidesAnother := func(field Value) bool {
		h, ok := field.(*Hole)
		return ok && (isMadeLike(h.standsFor[0], x) || isMadeLike(h.standsFor[1], x))
	}
	if x.Form == nil || IsTable(x.Ctor) || len(fields) < 2 || slices.ContainsFunc(fields, isKnown) || !slices.ContainsFunc(fields, hidesAnother) {
		return merged
	}
	g.LostStructure = lost // One more level of it is not worth a copy of the continuation.
	return g.oneHole(before, x, y, name)
}

func isMadeLike(v Value, other *Compound) bool {
	c, _, alike := Alike(v, other)
	return alike && c.Constructor() == other.Constructor()
}

// oneHole takes the place of the holes from some index on.
func (g *Generaliser) oneHole(from int, x, y *Compound, name string) *Hole {
	for _, h := range g.holes[from:] {
		delete(g.made, h.standsFor)
	}
	g.holes = g.holes[:from]
	return g.Hole(x, y, name)
}

// commonClosure makes one hole of two closures whose code works on data that differs, as an
// interpreter's closures do on the bodies of two functions. Each then becomes a λ of the
// residual, specialised to its own data. A hole inside would pass that data at run time.
func (g *Generaliser) commonClosure(x, y *Compound, name string) Value {
	outer, before, differ := g.lostData, len(g.holes), false
	merged := g.rebuild(x, name, func(i int, name string) Value {
		g.lostData = false
		part := g.Common(x.Parts[i], y.Parts[i], name)
		differ = differ || g.lostData && x.Lambda.Scope.Captures[i].Used
		return part
	})
	if g.lostData = outer; !differ {
		return merged
	}
	g.LostStructure = true
	return g.oneHole(before, x, y, name)
}

// OtherCell is a cell that x holds where y holds another, or nil. No pattern can cover both: a cell cannot be passed as a value.
func OtherCell(x, y *Compound) Value {
	for i, part := range x.Parts {
		if isCell(part) && part != y.Parts[i] {
			return part
		}
	}
	return nil
}

// Without is the pattern with a hole for each unwanted leaf of v, or for the compound that holds it if it is a cell.
func (m *Maker) Without(v Value, unwanted func(leaf Value) bool) *Pattern {
	g := m.Generaliser()
	return g.Pattern(g.without(v, unwanted, ""))
}

func (g *Generaliser) without(v Value, unwanted func(leaf Value) bool, name string) Value {
	c, isCompound := v.(*Compound)
	if v.About().Closed() || !isCompound && !unwanted(v) {
		return v
	}
	if !isCompound || g.isTired() || slices.ContainsFunc(c.Parts, func(part Value) bool { return isCell(part) && unwanted(part) }) {
		return g.Hole(v, nil, name)
	}
	return g.rebuild(c, name, func(i int, name string) Value { return g.without(c.Parts[i], unwanted, name) })
}

// Like is the pattern with holes in v where a pattern for some other value has them.
func (m *Maker) Like(other *Pattern, v Value) *Pattern {
	g := m.Generaliser()
	return g.Pattern(g.like(other.Shape, v))
}

func (g *Generaliser) like(shape, v Value) Value {
	if h, ok := shape.(*Hole); ok {
		return g.Hole(h, v, h.Name)
	}
	if shape.About().holds&holes == 0 {
		return v
	}
	x, y, ok := sameShape(shape, g.maker.indexedLike(shape, v))
	if !ok {
		return v
	}
	return g.rebuild(y, "", func(i int, _ string) Value { return g.like(x.Parts[i], y.Parts[i]) })
}

// rebuild makes a compound like c from new parts, and suggests a name for each.
func (g *Generaliser) rebuild(c *Compound, name string, part func(i int, name string) Value) *Compound {
	stack.Guard()
	g.visits++
	g.maker.Work += Allocated
	within, inMemory := g.within, g.inMemory
	parts := make([]Value, len(c.Parts))
	for i := range parts {
		partName := partName(c, i, name)
		if within == "" {
			g.within = partName
		}
		g.inMemory = c.is(value.AsMemory) || inMemory && i != 1
		parts[i] = part(i, partName)
	}
	g.within, g.inMemory = within, inMemory
	return g.maker.Compound(c.Shell, parts)
}
