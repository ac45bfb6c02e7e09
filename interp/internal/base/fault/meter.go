package fault

import (
	"cmp"
	"math"
	"strings"

	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/base/stack"
)

// Limits are what a caller allows a run, and how it watches it. A zero field is no limit, or no watcher.
type Limits struct {
	Steps  int64
	Memory int64 // bytes
	// Work bounds what a step does not: the operations on words that large integers and long strings take.
	Work       int64
	Done       <-chan struct{}
	OnOutput   func(text string)
	OnProgress func(steps int64)
	OnActivity func(Activity)
}

// Poll reports progress, and raises an error if the caller has cancelled the run.
func (l *Limits) Poll(at source.Span, steps int64) {
	if l.OnProgress != nil {
		l.OnProgress(steps)
	}
	select {
	case <-l.Done:
		panic(Stopped(at))
	default:
	}
}

// Meter counts the steps, depth, memory and output of an evaluator that recurses
// in Go, and raises an error at a limit.
type Meter struct {
	Limits
	steps    int64
	pause    int64 // the count of steps at which the limits are next looked at
	work     int64
	depth    int
	heap     heapWatch
	activity activityWatch
	output   strings.Builder
}

const (
	stepsBetweenPauses = 1 << 11
	stepsBetweenPolls  = 1 << 16
	// Every browser's stack holds this many evaluations, and not guarding them keeps loops quick.
	safeDepth = 24
)

// NewMeter starts counting.
func NewMeter(limits Limits) *Meter { return &Meter{Limits: limits} }

// Step counts one step.
func (m *Meter) Step(at source.Span) {
	if m.steps == m.pause {
		m.checkLimits(at)
	}
	m.steps++
}

func (m *Meter) checkLimits(at source.Span) {
	if m.steps > 0 {
		if m.steps == m.Steps {
			panic(TooManySteps(at, m.Steps))
		}
		if m.steps%stepsBetweenPolls == 0 {
			m.poll(at)
		}
		m.Allocated(at, stepsBetweenPauses*bytesPerStep)
	}
	m.pause = m.steps - m.steps%stepsBetweenPauses + stepsBetweenPauses
	if m.Steps > 0 {
		m.pause = min(m.pause, m.Steps)
	}
}

// Skip counts steps whose outcome is known without taking them.
func (m *Meter) Skip(at source.Span, steps int64) {
	limit := cmp.Or(m.Steps, math.MaxInt64/2)
	if steps > limit-m.steps {
		m.steps = limit
		panic(TooManySteps(at, limit))
	}
	m.steps += steps
	m.pause = m.steps
	m.poll(at)
}

// Spend counts work on large integers.
func (m *Meter) Spend(at source.Span, work int64) {
	if m.work += work; m.Work > 0 && m.work > m.Work {
		panic(TooMuchWork(at))
	}
}

// Enter counts a step that starts a nested evaluation, which Leave ends.
func (m *Meter) Enter(at source.Span) {
	m.Step(at)
	if m.depth <= m.activity.depth {
		m.activity.Within, m.activity.depth = at, m.depth
	}
	if m.depth++; m.depth > safeDepth {
		if m.depth > MaxEvaluations {
			panic(TooManyEvaluations(at))
		}
		stack.Guard()
	}
}

// Leave ends the evaluation that Enter started.
func (m *Meter) Leave() { m.depth-- }

// PrintLine adds a line to the output.
func (m *Meter) PrintLine(at source.Span, text string) {
	if m.output.Len()+len(text)+1 > MaxTextBytes {
		panic(TooMuchOutput(at))
	}
	text += "\n"
	m.output.WriteString(text)
	if m.OnOutput != nil {
		m.OnOutput(text)
	}
}

// Taken is the number of steps so far.
func (m *Meter) Taken() int64 { return m.steps }

// Output is all that was printed so far.
func (m *Meter) Output() string { return m.output.String() }

// Spent is the work on large integers so far.
func (m *Meter) Spent() int64 { return m.work }
