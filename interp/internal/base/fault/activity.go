package fault

import (
	"cmp"
	"math"

	"github.com/rung/rung/interp/internal/base/source"
)

// Activity is what a run has been busy with since it was last polled.
type Activity struct {
	// Within is the loop or the function that keeps the run going, or any place inside it.
	Within source.Span
	// Digits is about the length of the largest integer made, or 0 if all of them fit in a word.
	Digits int
}

// activityWatch finds a Meter's Activity. The outermost evaluation to start between
// two polls is in the loop or recursion itself, and not in a function that it calls.
type activityWatch struct {
	Activity
	depth int // of the evaluation at Within
}

// MadeInteger reports the size of a large integer.
func (m *Meter) MadeInteger(bytes int) {
	const digitsPerByte = 8 * math.Ln2 / math.Ln10
	m.activity.Digits = max(m.activity.Digits, int(float64(bytes)*digitsPerByte))
}

// poll is Poll, after a report of the run's activity.
func (m *Meter) poll(at source.Span) {
	if m.OnActivity != nil {
		m.OnActivity(Activity{cmp.Or(m.activity.Within, at), m.activity.Digits})
	}
	m.activity = activityWatch{depth: math.MaxInt}
	m.Poll(at, m.steps)
}
