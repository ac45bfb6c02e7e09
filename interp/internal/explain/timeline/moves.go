package timeline

import (
	"slices"

	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/eval/machine"
	"github.com/rung/rung/interp/internal/eval/machine/code"
	"github.com/rung/rung/interp/internal/eval/machine/inspect"
	"github.com/rung/rung/interp/internal/lang/core"
)

// Over is the step after from or, if either starts a call or a thunk, the one that gives its value.
func (t *Timeline) Over(from int64) int64 {
	for step := from; step <= min(from+1, t.Steps); step++ {
		if event := t.visit(step); t.enters(event) {
			t.goTo(step - 1)
			return t.valueAt(step-1, t.depthOfCall(event))
		}
	}
	return min(from+1, t.Steps)
}

func (t *Timeline) enters(event inspect.Event) bool {
	if resumes(event) {
		return core.Is[*core.Shift](t.machine.CalledCapture()) // the continuation of a callcc never returns
	}
	return slices.Contains([]code.Rule{code.RuleCall, code.RuleForce, code.RuleRun, code.RuleReset, code.RuleShift, code.RuleCallcc}, event.Rule)
}

func resumes(event inspect.Event) bool {
	return event.Value != nil && (event.Rule == code.RuleResume || event.Rule == code.RuleCall)
}

// depthOfCall is how many forms wait for the call that the machine's next step, the event, starts.
func (t *Timeline) depthOfCall(event inspect.Event) int64 {
	if event.Rule == code.RuleShift || resumes(event) { // The step puts others in their place.
		return t.machine.Preview().Depth
	}
	return event.Depth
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

// Within is the first step after from on a form that starts within a span, if there is one.
func (t *Timeline) Within(from int64, span source.Span) (step int64, found bool) {
	starts := func(event inspect.Event) bool {
		start := event.Form.Span().Start
		return span.Start <= start && start <= span.End
	}
	step = t.first(from, func(_, event inspect.Event) bool { return starts(event) })
	if step > from && (step < t.Steps || t.failed && starts(t.visit(step))) {
		return step, true
	}
	return from, false
}

// valueAt is the first step after from that gives a value to the forms that wait at a depth. If a shift
// takes them away, it is the one that does so once they are resumed or, if that comes first, the one
// that gives the shift's own function a value.
func (t *Timeline) valueAt(from, depth int64) int64 {
	m := t.machine
	depths := []int64{depth}     // where the forms wait, or a shift's function in their place; the innermost last
	taken := map[int64][]int64{} // by a continuation's serial: how far below its hole they wait in it
	return t.first(from, func(before, event inspect.Event) bool {
		if event.Rule == code.RuleShift {
			if kept, _ := slices.BinarySearch(depths, event.Depth+1); kept < len(depths) {
				continuation := m.Serial(m.Field(m.Roots[machine.RootEnvironment], code.EnvContent))
				for _, depth := range depths[kept:] {
					taken[continuation] = append(taken[continuation], before.Depth-depth)
				}
				depths = append(depths[:kept], event.Depth)
			}
		} else if resumes(event) {
			for _, below := range taken[m.Serial(m.Roots[machine.RootLeft])] {
				depths = append(depths, event.Depth-below)
			}
		}
		return event.Value != nil && event.Depth <= depths[len(depths)-1]
	})
}

// first is the first step after from that is wanted, or else the last step. A step is seen before and after it is taken.
func (t *Timeline) first(from int64, wanted func(before, event inspect.Event) bool) int64 {
	if from+1 < t.Steps {
		t.goTo(from)
	}
	for step := from + 1; step < t.Steps; step++ {
		if wanted(t.machine.Preview(), t.machine.Observe()) {
			return step
		}
	}
	return t.Steps
}
