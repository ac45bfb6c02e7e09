package calls

import (
	"slices"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/eval/derive"
	"github.com/rung/rung/interp/internal/eval/machine/code"
	"github.com/rung/rung/interp/internal/eval/machine/inspect"
)

// Recorder follows a run, and collects the calls of the functions that have one name.
//
// A call begins when its last parameter is bound, at some depth of the continuation. It ends
// when a value is handed to that depth, so a tail call is a premise, and ends with its caller.
type Recorder struct {
	m         *inspect.Inspector
	functions Functions
	name      string
	most      int

	calls []*call
	// open has the calls in progress, the innermost last.
	open []waiting
	// captured has those that wait in each continuation, with their depths counted from its delimiter.
	captured map[int64][]waiting
	// bytes is about what all this takes beside the machine's heap.
	bytes int64
}

type call struct {
	index     int
	parent    *call
	function  *function
	at, arm   source.Span
	arguments []inspect.Kept
	// results has the first few. A continuation can make a call end often, or never.
	results []inspect.Kept
}

type waiting struct {
	*call
	depth int64
}

const (
	bytesPerWaiting   = 16
	stepsBetweenPolls = 1 << 14
)

// NewRecorder is for a machine that has not started. It takes at most so many calls, or any number if that is 0.
func NewRecorder(m *inspect.Inspector, functions Functions, name string, most int) *Recorder {
	return &Recorder{m: m, functions: functions, name: name, most: most, captured: map[int64][]waiting{}}
}

// Run runs the machine to its end. It raises any error.
func (r *Recorder) Run() {
	for !r.m.Done() {
		event := r.m.Observe()
		r.followControl(event)
		if event.Value != nil {
			r.leave(event.Depth)
		} else if f := r.functions.byLastLambda[r.m.Entered()]; f != nil && f.name == r.name {
			r.enter(f, event)
		} else if event.Rule == code.RuleMatch {
			r.noteArm(event)
		}
		if limit := r.m.Limits.Memory; limit > 0 && r.bytes > limit {
			panic(fault.TooMuchMemory(r.m.UserSpan(event.Form.Span()), limit))
		}
		if r.m.Steps()%stepsBetweenPolls == 0 {
			r.m.Limits.Poll(r.m.UserSpan(event.Form.Span()), r.m.Steps())
		}
	}
}

func (r *Recorder) innermost() *call {
	if len(r.open) == 0 {
		return nil
	}
	return r.open[len(r.open)-1].call
}

func (r *Recorder) enter(f *function, event inspect.Event) {
	at := r.m.UserSpan(event.Form.Span())
	if r.most > 0 && len(r.calls) == r.most {
		panic(fault.New(fault.Limit, at, "derive.too-many-calls", message.Count(r.most)).WithHint("derive.too-many-calls.raise"))
	}
	c := &call{index: len(r.calls), parent: r.innermost(), function: f, at: at, arguments: r.m.KeepArguments(f.lambdas)}
	r.calls, r.open = append(r.calls, c), append(r.open, waiting{c, event.Depth})
	r.bytes += derive.BytesPerCall
}

func (r *Recorder) noteArm(event inspect.Event) {
	if c := r.innermost(); c != nil && c.function.choice != nil && event.Form == c.function.choice {
		c.arm = c.function.choice.Arms[event.Arm].Span()
	}
}

// leave ends the calls for whose value the form at a depth waits.
func (r *Recorder) leave(depth int64) {
	first := r.firstFrom(depth)
	for _, ended := range r.open[first:] {
		if len(ended.results) <= derive.ResultsShown {
			ended.results = append(ended.results, r.m.KeepValue())
		}
	}
	r.open = r.open[:first]
}

// firstFrom is the index in open of the outermost call at a depth or above it.
func (r *Recorder) firstFrom(depth int64) int {
	i := len(r.open)
	for i > 0 && r.open[i-1].depth >= depth {
		i--
	}
	return i
}

// followControl moves the calls in progress as the step has moved the forms that wait.
func (r *Recorder) followControl(event inspect.Event) {
	if k, ok := r.m.Captured(); ok {
		delimiter := r.m.DepthBefore() - k.Depth
		first := r.firstFrom(delimiter)
		if first < len(r.open) {
			r.captured[k.Serial] = deepened(r.open[first:], -delimiter)
			r.bytes += int64(len(r.open)-first) * bytesPerWaiting
		}
		if event.Rule == code.RuleShift {
			r.open = r.open[:first]
		}
	}
	if resumed, ok := r.m.Resumed(); ok {
		delimiter := event.Depth - resumed.Depth
		r.open = append(r.open[:r.firstFrom(delimiter)], deepened(r.captured[resumed.Serial], delimiter)...)
	}
	if event.Rule == code.RuleAbort {
		r.open = nil
	}
}

func deepened(calls []waiting, by int64) []waiting {
	moved := slices.Clone(calls)
	for i := range moved {
		moved[i].depth += by
	}
	return moved
}
