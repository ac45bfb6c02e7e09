package reduce

import (
	"slices"

	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/lang/syntax"
)

// A continuation is written λv. reset E[v]. By name that would delay its argument, which a continuation
// never does, and a later shift could tell. It is then written as the expression that captures it,
// reset E[shift λk. k], and counts as a value. These Texts mark that reset, and its hole.
const (
	continuationMark = "continuation"
	holeMark         = "hole"
)

func isContinuation(n *syntax.Node) bool { return n.Form == syntax.Reset && n.Text == continuationMark }

func (r *Rewriter) reset(n *syntax.Node) status {
	if isContinuation(n) {
		return isValue
	}
	if found := r.in(n, 0, r.weak); found != isValue {
		return found
	}
	return r.step(ruleReset, n.Last())
}

// abort keeps the definitions, which its value may use. Those that are not ready stay nil.
func (r *Rewriter) abort(v *syntax.Node) status {
	s := r.scope
	if s.dormant {
		return isStuck
	}
	bindings := slices.Clone(s.bindings()[:s.ready])
	for _, binding := range s.bindings()[s.ready:] {
		if len(bindings) == 0 || defined(binding) != defined(bindings[len(bindings)-1]) {
			bindings = append(bindings, with(binding, binding.Parts[0], build(binding, syntax.Nil)))
		}
	}
	return r.stepAt(0, ruleAbort, letRec(s.term, bindings, v))
}

// delimited is the depth at which the context inside the nearest delimiter starts, if that can be told.
func (r *Rewriter) delimited(operator *syntax.Node) (depth int, isKnown bool) {
	s := r.scope
	for depth = len(r.path); depth > s.depth; depth-- {
		if r.path[depth-1].form.Form == syntax.Reset {
			return depth, true
		}
	}
	switch {
	case s.dormant:
		return 0, false
	case s.isDefining():
		panic(refusal(operator, "reduce.captures-letrec"))
	case r.inResult:
		panic(refusal(operator, "reduce.captures-result"))
	default:
		return min(1, len(s.bindings())), true
	}
}

// capture is the rule for shift and callcc.
func (r *Rewriter) capture(n, receiver *syntax.Node) status {
	depth, isKnown := r.delimited(n)
	if !isKnown {
		return isStuck
	}
	call := build(n, syntax.Apply, receiver, r.continuation(n, depth))
	if n.Form == syntax.Callcc {
		return r.step(ruleCallcc, call)
	}
	return r.stepAt(depth, ruleShift, call)
}

func (r *Rewriter) continuation(operator *syntax.Node, depth int) *syntax.Node {
	lambda := func(parameter, body *syntax.Node) *syntax.Node {
		return build(operator, syntax.Lambda, parameter, body)
	}
	leaving := func(body *syntax.Node) *syntax.Node {
		return build(operator, syntax.Shift, lambda(name(operator, "_"), body))
	}
	if r.order == ByValue || !r.mayCaptureAgain(operator) {
		v := name(operator, r.fresh("v"))
		rest, _ := r.plug(depth, v)
		if operator.Form == syntax.Callcc {
			return lambda(v, leaving(rest))
		}
		return lambda(v, build(operator, syntax.Reset, rest))
	}
	k := name(operator, "k")
	hole := with(leaf(operator, operator.Form, holeMark), lambda(k, k))
	if operator.Form == syntax.Callcc {
		hole = with(hole, lambda(k, leaving(k)))
	}
	rest, _ := r.plug(depth, hole)
	return with(leaf(operator, syntax.Reset, continuationMark), rest)
}

func (r *Rewriter) mayCaptureAgain(operator *syntax.Node) bool {
	captures := 0
	syntax.Walk(r.term, func(n *syntax.Node) bool {
		if n.Form == syntax.Shift || n.Form == syntax.Callcc {
			captures++
		}
		return n.Form != syntax.Quote
	})
	// A callcc's continuation has a shift of its own, and under a λ anything may be passed to one.
	return captures > 1 || operator.Form == syntax.Callcc || r.scope.dormant
}

// resume is the rule for a continuation that is written as the expression that captures it.
func (r *Rewriter) resume(continuation, v *syntax.Node) status {
	rest, operator := fill(continuation.Last(), v)
	if operator.Form == syntax.Shift {
		return r.step(ruleResume, build(continuation, syntax.Reset, rest))
	}
	depth, isKnown := r.delimited(operator)
	if !isKnown {
		return isStuck
	}
	return r.stepAt(depth, ruleResume, rest)
}

// fill puts a value in the hole of a continuation. The hole is nil if n has none of its own.
func fill(n, v *syntax.Node) (filled, hole *syntax.Node) {
	stack.Guard()
	if (n.Form == syntax.Shift || n.Form == syntax.Callcc) && n.Text == holeMark {
		return v, n
	}
	for i := 0; i < len(n.Parts) && !isContinuation(n); i++ {
		if filled, hole := fill(n.Parts[i], v); hole != nil {
			return withPart(n, i, filled), hole
		}
	}
	return nil, nil
}
