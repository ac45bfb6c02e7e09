package meta

import (
	"slices"

	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/value"
)

// coverage finds whether patterns take all the values that can reach a slot. It is the usual
// check of a matrix of patterns, with the shapes that reach a slot in place of those of a type.
type coverage struct {
	// fuel ends a search that would be exponential. The answer is then no, which is always safe.
	fuel int
}

var anyPattern = &core.Pattern{}

// covers reports whether the static tests of some arm pass for each value in the slot.
func (a *analysis) covers(arms []core.Arm, subject *slot) bool {
	const fuel = 20_000
	rows := make([][]*core.Pattern, len(arms))
	for i, arm := range arms {
		rows[i] = []*core.Pattern{arm.Pattern}
	}
	c := coverage{fuel}
	defer func() { a.spend(fuel - c.fuel) }()
	return c.covers(rows, []*slot{subject})
}

func (c *coverage) covers(rows [][]*core.Pattern, columns []*slot) bool {
	stack.Guard()
	if c.fuel -= len(rows) + len(columns); len(rows) == 0 || c.fuel < 0 {
		return false
	}
	if len(columns) == 0 {
		return true
	}
	first, others := columns[0], columns[1:]
	// those is whether the rows whose first pattern passes a test cover the other columns, after some parts of the first.
	those := func(takes func(*core.Pattern) bool, parts []*slot) bool {
		var kept [][]*core.Pattern
		for _, row := range rows {
			switch p := row[0]; {
			case !p.Looks() || first.code != nil:
				kept = append(kept, slices.Concat(slices.Repeat([]*core.Pattern{anyPattern}, len(parts)), row[1:]))
			case takes(p):
				kept = append(kept, slices.Concat(p.Parts[:len(parts)], row[1:]))
			}
		}
		return c.covers(kept, slices.Concat(parts, others))
	}
	none := func(*core.Pattern) bool { return false }
	if first.code != nil || !slices.ContainsFunc(rows, func(row []*core.Pattern) bool { return row[0].Looks() }) {
		return those(none, nil)
	}
	is := func(truth bool) func(*core.Pattern) bool {
		return func(p *core.Pattern) bool { return p.Value == value.Bool(truth) }
	}
	seen := map[shape]bool{}
	coversShape := func(of shape) bool {
		if seen[of] {
			return true
		}
		seen[of] = true
		return those(func(p *core.Pattern) bool { return hasShape(p) && shapeOf(p) == of }, first.parts[of])
	}
	for _, v := range first.producers {
		kind, shapes := v.kind, []shape{v.shape}
		if kind == known {
			kind, shapes = typeTakenBy(rows)
		}
		var covered bool
		switch kind { //exhaustive:ignore // No list of literals takes all the values of another kind.
		case boolean:
			covered = those(is(true), nil) && those(is(false), nil)
		case null:
			covered = those(func(p *core.Pattern) bool { return p.Value == value.Nil{} }, nil)
		case data:
			covered = !slices.ContainsFunc(shapes, func(of shape) bool { return !coversShape(of) })
		default:
			covered = those(none, nil)
		}
		if !covered {
			return false
		}
	}
	return true
}

// typeTakenBy is the type that the rows' first patterns look for, with all its shapes.
// It is what a static argument is trusted to be, unless they look for several.
func typeTakenBy(rows [][]*core.Pattern) (kind kinds, shapes []shape) {
	for _, row := range rows {
		switch p := row[0]; {
		case p.Kind == core.LiteralPattern:
			kind |= kindOf(p.Value)
		case !hasShape(p) || slices.Contains(shapes, shapeOf(p)):
		case len(shapes) > 0:
			return anything, nil
		case p.Ctor == nil:
			kind, shapes = kind|data, []shape{shapeOf(p)}
		default:
			kind |= data
			for _, ctor := range p.Ctor.Type.Constructors {
				shapes = append(shapes, shape{ctor, ctor.Fields})
			}
		}
	}
	return kind, shapes
}
