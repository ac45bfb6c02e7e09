package meta

import (
	"slices"

	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/value"
	"github.com/rung/rung/interp/internal/pass/annotate"
)

// This file writes a case whose subject is static. Where a pattern looks into code, it is split:
//
//	case (op, v) of (Neg, VN n) -> a | … b …
//
// becomes
//
//	let others _ = case (op, v) of … b … in
//	case (op, v) of (Neg, v) -> .<case v of VN n -> .~a | _ -> .~(others nil)>. | _ -> others nil

// splitArm is an arm whose Pattern has names in place of the parts that look into code.
type splitArm struct {
	core.Arm
	names    []core.Expr
	patterns []*core.Pattern
}

func (w *writer) match(n *node, e *core.Case, b *block, asCode bool) (result piece) {
	slot, subject := n.parts[0].slot, w.operand(n.parts[0], b)
	var arms []splitArm
	for i, arm := range e.Arms {
		if body := n.parts[1+i]; !isOriginal(body.Expr) || w.mayFail(arm.Pattern, body) {
			written := w.whole(body, asCode)
			result.serious, result.inserts = result.serious || written.serious, result.inserts || written.inserts
			split := splitArm{Arm: core.Arm{At: arm.At, Body: written.Expr}}
			split.Pattern = w.split(arm.Pattern, slot, &split)
			arms = append(arms, split)
		}
	}
	starts := segmentStarts(arms)
	if len(starts) > 1 && !core.Is[*core.Var](subject) {
		name := w.Fresh("subject")
		b.bind(&core.Let{At: e.At, Name: name, Bound: subject}, false, false)
		subject = &core.Var{At: core.From(subject), Name: name}
	}
	var others core.Expr // tries the arms after a segment
	for _, start := range slices.Backward(starts) {
		segment := &core.Case{At: e.At, Subject: subject, Written: e.Written, Function: e.Function}
		for _, arm := range arms[start:] {
			segment.Arms = append(segment.Arms, arm.withTests(others))
		}
		arms = arms[:start]
		switch {
		case others != nil && !w.covers(segment.Arms, slot):
			segment.Arms = append(segment.Arms, core.Arm{At: e.At, Pattern: anyPattern, Body: others})
		case others == nil && n.copy == nil && !w.covers(segment.Arms, slot):
			arm, fails := w.noArm(segment, slot, asCode)
			segment.Arms, result.serious, result.inserts = append(segment.Arms, arm), fails.serious, fails.inserts
		}
		if result.Expr = segment; start > 0 {
			name := w.Fresh("others")
			b.bind(&core.Let{At: e.At, Name: name, Bound: &core.Lam{At: e.At, Param: w.Fresh("_"), Body: segment}}, false, false)
			others = &core.App{At: e.At, Fun: &core.Var{At: e.At, Name: name}, Arg: &core.Const{At: e.At, Value: value.Nil{}}}
		}
	}
	result.serious = result.serious || n.splits != nil
	return result
}

// mayFail reports whether a model needs its arm for the library's error.
func (w *writer) mayFail(p *core.Pattern, original *node) bool {
	return p.Kind != core.NamePattern || original.dynamic != nil || w.variables[p.Name].slot.kinds != 0
}

func (w *writer) split(p *core.Pattern, s *slot, arm *splitArm) *core.Pattern {
	stack.Guard()
	if p.Looks() && s.code != nil {
		name := w.Fresh("v")
		arm.names, arm.patterns = append(arm.names, &core.Var{At: p.At, Name: name}), append(arm.patterns, p)
		return &core.Pattern{At: p.At, Kind: core.NamePattern, Name: name}
	}
	if !hasShape(p) {
		return p
	}
	static := *p
	static.Parts = nil
	for i, part := range s.parts[shapeOf(p)] {
		static.Parts = append(static.Parts, w.split(p.Parts[i], part, arm))
	}
	if p.Ctor == models().bound {
		static.Kind, static.Ctor = core.TuplePattern, nil
	}
	return &static
}

// withTests is the arm with a dynamic case for the rest of its pattern.
func (arm splitArm) withTests(others core.Expr) core.Arm {
	if len(arm.names) == 0 {
		return arm.Arm
	}
	tests := &core.Case{At: arm.At, Subject: arm.names[0], Arms: []core.Arm{{At: arm.At, Pattern: arm.patterns[0], Body: arm.Body}}}
	if len(arm.names) > 1 {
		tests.Subject = bracket(&core.Tuple{At: arm.At, Items: arm.names, Round: true})
		tests.Arms[0].Pattern = &core.Pattern{At: arm.At, Kind: core.TuplePattern, Parts: arm.patterns}
	}
	if others != nil {
		tests.Arms = append(tests.Arms, core.Arm{At: arm.At, Pattern: anyPattern, Body: others})
	}
	return core.Arm{At: arm.At, Pattern: arm.Pattern, Body: annotate.Bracket(tests)}
}

// segmentStarts cuts the arms before each one that could take a value whose dynamic tests have failed since the last cut.
func segmentStarts(arms []splitArm) []int {
	starts := []int{0}
	var tested []*core.Pattern
	for i, arm := range arms {
		if slices.ContainsFunc(tested, func(p *core.Pattern) bool { return overlap(p, arm.Pattern) }) {
			starts, tested = append(starts, i), nil
		}
		if len(arm.names) > 0 {
			tested = append(tested, arm.Pattern)
		}
	}
	return starts
}

// overlap reports whether two patterns may take the same value.
func overlap(p, q *core.Pattern) bool {
	stack.Guard()
	switch {
	case !p.Looks() || !q.Looks():
		return true
	case hasShape(p) && hasShape(q):
		return shapeOf(p) == shapeOf(q) && slices.EqualFunc(p.Parts, q.Parts, overlap)
	case hasShape(p) || hasShape(q):
		return false
	}
	return core.Text(&core.Const{Value: p.Value}) == core.Text(&core.Const{Value: q.Value})
}

// noArm is a last arm for e, whose code raises the match error. That shows the value, if it can be lifted.
func (w *writer) noArm(e *core.Case, subject *slot, asCode bool) (core.Arm, piece) {
	pattern, taken := anyPattern, &core.Pattern{At: e.At, Kind: core.TuplePattern}
	shown := core.Expr(&core.Const{At: e.At, Value: value.Str("…")})
	if w.isLiftable(subject) {
		name := w.Fresh("other")
		pattern, taken = &core.Pattern{At: e.At, Kind: core.NamePattern, Name: name}, withoutNames(e.Arms[0].Pattern)
		shown = &core.Var{At: e.At, Name: name}
	}
	// As a case, it would draw a warning about the arms that it lacks.
	code := &core.Case{At: e.At, Subject: shown, Written: core.AsLet}
	code.Arms = []core.Arm{{At: e.At, Pattern: taken, Body: &core.Const{At: e.At, Value: value.Nil{}}}}
	fails := w.failure(bracket(code), asCode)
	return core.Arm{At: e.At, Pattern: pattern, Body: fails.Expr}, fails
}

func withoutNames(p *core.Pattern) *core.Pattern {
	stack.Guard()
	if !p.Looks() {
		return anyPattern
	}
	copied := *p
	copied.Parts = nil
	for _, part := range p.Parts {
		copied.Parts = append(copied.Parts, withoutNames(part))
	}
	return &copied
}
