package specialize

import (
	"slices"

	"github.com/rung/rung/interp/internal/pass/specialize/partial"
	"github.com/rung/rung/interp/internal/pass/specialize/residual"
)

// returningArm is an arm that has a result, and its block in the residual.
type returningArm struct {
	*finishedArm
	block *residual.Block
}

// join writes the residual's if or case, and goes on with what its arms have in common.
func (s *rules) join(f *fork, last *finishedArm) {
	arms := make([]*finishedArm, len(f.arms))
	for i, a := len(arms)-1, last; a != nil; i, a = i-1, a.previous {
		arms[i] = a
	}
	branch := residual.Statement{Action: residual.Branch, Form: f.node.Form, Operands: f.subjects}
	var returning []returningArm
	copied, longest := 0, 0
	for _, a := range arms {
		block := &residual.Block{Before: a.opening, Last: a.code, Start: a.start}
		if branch.Blocks = append(branch.Blocks, block); a.pattern != nil {
			branch.Arms = append(branch.Arms, *a.pattern)
		}
		if a.result != nil {
			returning = append(returning, returningArm{a, block})
		}
		copied, longest = copied+a.copied, max(longest, a.copied)
	}
	switch {
	case copied-longest > largestCopy*(len(arms)-1):
		s.stopSpreading(f)
	case len(returning) == 0:
		s.emit(branch)
		s.stop()
	case len(returning) == 1: // All that this arm knows still holds.
		a := returning[0]
		branch.Action, branch.Blocks[slices.Index(branch.Blocks, a.block)], branch.Previous = residual.Guard, nil, s.code
		*a.opening, s.path = branch, a.path
		s.give(a.result)
	default:
		s.merge(f, branch, returning)
	}
}

// merge keeps what the arms agree on, in their results and in the cells that
// they assigned. The parts in which they differ are the values of the residual's branch.
func (s *rules) merge(f *fork, branch residual.Statement, arms []returningArm) {
	cells, outcomes := s.outcomes(f, arms)
	common, lostStructure := s.commonOutcome(cells, outcomes)
	if (lostStructure || len(common.Holes) > 1) && s.spreadFurther(f) {
		return
	}
	why := cause{id: "specialize.stays.test", at: f.env.activation.placeOf(f.node.Form)}
	if s.resultIsOpaque() && len(cells) == 0 {
		why = neededWhole
	}
	before := s.path
	for i, a := range arms {
		s.path = a.path
		a.block.Results = s.liftHoles(common, outcomes[i], func(*partial.Hole) cause { return why })
		a.block.Last = s.code
	}
	s.path = before
	merged := s.receiveResults(branch, common).(*partial.Compound)
	for i, v := range s.code.Results {
		v.Type = residual.TypeOf(arms[0].block.Results[i])
		if slices.ContainsFunc(arms, func(a returningArm) bool { return residual.TypeOf(a.block.Results[i]) != v.Type }) {
			v.Type = residual.Any
		}
	}
	for i, c := range cells {
		s.store = s.store.with(c.Born, &entry{cell: c, content: merged.Parts[i+1]})
	}
	if result, ok := merged.Parts[0].(*partial.Unknown); ok && f.test != nil && result.Born > f.start {
		relate(result, f, arms)
	}
	s.give(merged.Parts[0])
}

// resultIsOpaque reports whether the value of the current form will be lifted whole.
func (s *state) resultIsOpaque() bool { return s.context.opaque && s.frames.isTail() }

// outcomes lists the cells that some arm assigned, and for each arm its result followed by their contents.
func (s *rules) outcomes(f *fork, arms []returningArm) (cells []*cell, outcomes []*partial.Compound) {
	seen := map[*cell]bool{}
	for _, a := range arms[1:] {
		s.changedCells(arms[0].store, a.store, f.start, func(e, _ *entry) {
			if !seen[e.cell] {
				cells, seen[e.cell] = append(cells, e.cell), true
			}
		})
	}
	for _, a := range arms {
		outcome := []partial.Value{a.result}
		for _, c := range cells {
			outcome = append(outcome, a.store.get(c.Born).content)
		}
		outcomes = append(outcomes, s.values.Group(outcome...))
	}
	return cells, outcomes
}

func (s *rules) commonOutcome(cells []*cell, outcomes []*partial.Compound) (common *partial.Pattern, lostStructure bool) {
	shape := outcomes[0]
	for _, next := range outcomes[1:] {
		g, parts := s.values.Generaliser(), make([]partial.Value, len(shape.Parts))
		if s.resultIsOpaque() && !s.values.Identical(shape.Parts[0], next.Parts[0]) {
			parts[0] = g.Hole(shape.Parts[0], next.Parts[0], "")
		} else {
			parts[0] = g.Common(shape.Parts[0], next.Parts[0], "")
		}
		for i, c := range cells {
			parts[i+1] = g.Common(shape.Parts[i+1], next.Parts[i+1], c.binder.Name)
		}
		shape = s.values.Group(parts...)
		common, lostStructure = g.Pattern(shape), lostStructure || g.LostStructure
	}
	return common, lostStructure
}

// relate records what the result of an if tells where an arm is a known boolean, as in `a && b`: the other truth means the other arm.
func relate(result *partial.Unknown, f *fork, arms []returningArm) {
	for i, a := range arms {
		if truth, known := booleanOf(a.result); known {
			claims := []partial.Claim{{Subject: f.test, Data: boolean(f.node.Form, i == 1), Equal: true}}
			if other, ok := arms[1-i].result.(*partial.Unknown); ok {
				claims = append(claims, partial.Claim{Subject: other, Data: boolean(f.node.Form, !truth), Equal: true})
			}
			*result.Consequences(!truth) = claims
		}
	}
}
