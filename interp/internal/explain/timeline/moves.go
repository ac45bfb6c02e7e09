package timeline

import (
	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/eval/machine/code"
	"github.com/rung/rung/interp/internal/eval/machine/inspect"
)

// Over is the step after from or, if either starts a call or a thunk, the one that gives its value.
func (t *Timeline) Over(from int64) int64 {
	for step := from; step <= min(from+1, t.Steps); step++ {
		if event := t.visit(step); enters(event) {
			return t.valueAt(step, event.Depth)
		}
	}
	return min(from+1, t.Steps)
}

func enters(event inspect.Event) bool {
	switch event.Rule {
	case code.RuleCall, code.RuleForce, code.RuleRun, code.RuleReset:
		return true
	default:
		return false
	}
}

// Out is the step that gives the value of the call in progress at from.
func (t *Timeline) Out(from int64) int64 {
	event := t.visit(from)
	if event.Value != nil && event.Depth == event.CallDepth && from < t.Steps {
		// That call has just given its value, so the one to leave is its caller.
		from++
		if event = t.visit(from); event.Value != nil && event.Depth == event.CallDepth {
			return from
		}
	}
	return t.valueAt(from, event.CallDepth)
}

// Within is the first step after from on a form that starts within a span, or else the last step.
func (t *Timeline) Within(from int64, span source.Span) int64 {
	return t.first(from, func(event inspect.Event) bool {
		start := event.Form.Span().Start
		return span.Start <= start && start <= span.End
	})
}

// valueAt is the first step after from that hands a value to a continuation no deeper than depth.
func (t *Timeline) valueAt(from, depth int64) int64 {
	return t.first(from, func(event inspect.Event) bool { return event.Value != nil && event.Depth <= depth })
}

func (t *Timeline) first(from int64, wanted func(inspect.Event) bool) int64 {
	if from+1 < t.Steps {
		t.goTo(from)
	}
	for step := from + 1; step < t.Steps; step++ {
		if wanted(t.machine.Observe()) {
			return step
		}
	}
	return t.Steps
}
