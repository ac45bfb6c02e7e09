package match

import (
	"slices"
	"strconv"

	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/value"
)

// The search builds a value from left to right, and keeps for each arm that
// could still take it the patterns for the parts that are yet to be chosen.

// row is those patterns. Nil stands for any number that take anything.
type row struct {
	skipped int // how many that take anything come first
	first   *core.Pattern
	rest    *row
}

// prepend puts patterns before a row.
func prepend(patterns []*core.Pattern, r *row) *row {
	for _, p := range slices.Backward(patterns) {
		if p.Looks() {
			r = &row{0, p, r}
		} else {
			r = r.shifted(1)
		}
	}
	return r
}

func (r *row) shifted(by int) *row {
	if r == nil {
		return nil
	}
	return &row{r.skipped + by, r.first, r.rest}
}

// choice is one part of the value being built. Its parts are the next choices, unless it is whole.
type choice struct {
	*core.Pattern
	whole bool
}

type search struct {
	work *budget
	most int
	// exact writes a number or a string that no arm names as such a literal, and not as `_`.
	exact  bool
	chosen []choice
	found  []*core.Pattern
}

// missed finds at most so many patterns for values that no arm takes. Each holds a constructor,
// a list or a boolean: arms for a few numbers or strings are not expected to take them all.
func missed(arms []*core.Pattern, most int, exact bool, work *budget) []*core.Pattern {
	rows := make([]*row, len(arms))
	for i := range arms {
		rows[i] = prepend(arms[i:i+1], nil)
	}
	s := search{work: work, most: most, exact: exact}
	s.explore(rows, false)
	return s.found
}

func (s *search) isOver() bool { return len(s.found) >= s.most || *s.work < 0 }

// explore tries each way to choose the next part. counts says that the value so far holds what makes it worth a warning.
func (s *search) explore(rows []*row, counts bool) {
	stack.Guard()
	if !s.work.spend(1+len(rows)) || s.isOver() || slices.Contains(rows, nil) {
		return
	}
	if len(rows) == 0 {
		if counts && s.work.spend(len(s.chosen)) {
			s.found = append(s.found, assemble(new(s.chosen)))
		}
		return
	}
	col := split(rows)
	if len(col.firsts) == 0 {
		s.try(choice{anything, true}, shiftAll(nil, col.open, -1), counts)
	}
	// All that no arm names leave the same rows, so if one is taken, all are.
	for unnamed := range col.unnamed {
		before := len(s.found)
		if s.try(choice{unnamed, true}, shiftAll(nil, col.open, -1), true); len(s.found) == before || s.isOver() {
			break
		}
	}
	for _, first := range col.firsts {
		var inside []*row
		for _, r := range col.rows[shapeOf(first)] {
			inside = append(inside, prepend(r.first.Parts, r.rest))
			s.work.spend(len(first.Parts))
		}
		isBoolean := first.Kind == core.LiteralPattern && first.Value.Kind() == value.BoolKind
		if s.try(choice{first, false}, shiftAll(inside, col.open, len(first.Parts)-1), counts || isBoolean || first.Ctor != nil); s.isOver() {
			return
		}
	}
	if other := col.otherLiteral(); other != nil {
		if !s.exact {
			other = anything
		}
		s.try(choice{other, true}, shiftAll(nil, col.open, -1), counts)
	}
}

func (s *search) try(next choice, rows []*row, counts bool) {
	s.chosen = append(s.chosen, next)
	s.explore(rows, counts)
	s.chosen = s.chosen[:len(s.chosen)-1]
}

func shiftAll(onto, rows []*row, by int) []*row {
	for _, r := range rows {
		onto = append(onto, r.shifted(by))
	}
	return onto
}

// assemble makes a pattern from the front of the choices. What was never chosen can be anything.
func assemble(choices *[]choice) *core.Pattern {
	if len(*choices) == 0 {
		return anything
	}
	stack.Guard()
	next := (*choices)[0]
	if *choices = (*choices)[1:]; next.whole {
		return next.Pattern
	}
	built := *next.Pattern
	built.Parts = make([]*core.Pattern, len(next.Parts))
	for i := range built.Parts {
		built.Parts[i] = assemble(choices)
	}
	return &built
}

// column is rows sorted by what they ask of the next part.
type column struct {
	open   []*row // they take anything there
	rows   map[shape][]*row
	firsts []*core.Pattern // one for each shape, in the order of the arms
}

func split(rows []*row) column {
	col := column{rows: map[shape][]*row{}}
	for _, r := range rows {
		if r.skipped > 0 {
			col.open = append(col.open, r)
			continue
		}
		asked := shapeOf(r.first)
		if col.rows[asked] == nil {
			col.firsts = append(col.firsts, r.first)
		}
		col.rows[asked] = append(col.rows[asked], r)
	}
	return col
}

// unnamed yields the constructors and the boolean that no row asks for, of the types that some row does.
func (col column) unnamed(yield func(*core.Pattern) bool) {
	seen := map[*value.Type]bool{}
	for _, first := range col.firsts {
		if truth, ok := first.Value.(value.Bool); ok && col.rows[shapeOf(literal(!truth))] == nil && !yield(literal(!truth)) {
			return
		}
		if first.Ctor == nil || seen[first.Ctor.Type] {
			continue
		}
		seen[first.Ctor.Type] = true
		for _, ctor := range first.Ctor.Type.Constructors {
			if col.rows[shape{kind: core.DataPattern, ctor: ctor, parts: ctor.Fields}] == nil &&
				!yield(&core.Pattern{Kind: core.DataPattern, Ctor: ctor, Parts: wildcards(ctor.Fields)}) {
				return
			}
		}
	}
}

// otherLiteral is a number or a string that no row asks for, if some row asks for one; or else nil.
func (col column) otherLiteral() *core.Pattern {
	i := slices.IndexFunc(col.firsts, func(p *core.Pattern) bool {
		return p.Kind == core.LiteralPattern && (p.Value.Kind() == value.IntKind || p.Value.Kind() == value.StrKind)
	})
	for n := 0; i >= 0; n++ {
		other := literal(value.Int(n))
		if col.firsts[i].Value.Kind() == value.StrKind {
			other = literal(value.Str("x" + strconv.Itoa(n)))
		}
		if col.rows[shapeOf(other)] == nil {
			return other
		}
	}
	return nil
}
