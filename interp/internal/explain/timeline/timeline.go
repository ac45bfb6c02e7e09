// Package timeline lets a run of the machine be visited at any step. It goes
// through the run once, leaving checkpoints; any step is then a checkpoint and
// a short replay away.
package timeline

import (
	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/eval/machine"
	"github.com/rung/rung/interp/internal/eval/machine/code"
	"github.com/rung/rung/interp/internal/eval/machine/inspect"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/value"
)

// Timeline is a run that has been gone through.
type Timeline struct {
	// These are of the whole run.
	Steps    int64
	Output   string
	Error    *fault.Error
	Warnings []*fault.Error

	program     core.Expr
	machine     *inspect.Inspector
	checkpoints checkpoints
	// failed is true if the last step is the error, and false if it was the last that the limit allowed.
	failed bool
	// seen is the step that visit has left the machine at, or nil. To see it again would take a checkpoint.
	seen *inspect.Event
}

// New goes through a run. If it ends in a value, finish receives that, and may still raise the run's error.
func New(program core.Expr, options machine.Options, finish func(value.Value)) *Timeline {
	m := inspect.New(program, options)
	t := &Timeline{program: program, machine: m}
	t.Error = fault.Catch(func() {
		for !m.Done() {
			m.Advance(t.checkpoints.add(m.Machine))
		}
		finish(m.Run())
	})
	t.Steps, t.Output, t.Warnings = m.Steps(), m.Output(), m.Warnings
	t.failed = t.Error != nil && t.Error.Message.ID != fault.TooManySteps(t.Error.At, 0).Message.ID
	m.Replay()
	m.Restore(t.checkpoints.before(0))
	return t
}

const (
	// After a long replay, a checkpoint is left this far before its end, since the next wish is often to step back.
	nearBehind = 1 << 11
	longReplay = 1 << 14
)

// goTo leaves the machine with so many steps taken.
func (t *Timeline) goTo(step int64) {
	m, from := t.machine, t.checkpoints.before(step)
	t.seen = nil
	if m.Steps() > step || m.Steps() < from.Step() {
		m.Restore(from)
	}
	if step-from.Step() > longReplay && step-m.Steps() > nearBehind {
		m.Advance(step - nearBehind - m.Steps())
		t.checkpoints.setNear(m.Machine)
	}
	m.Advance(step - m.Steps())
}

// visit takes the machine through a step, or only up to it if it is the start or an error.
func (t *Timeline) visit(step int64) inspect.Event {
	if t.seen != nil && t.machine.Steps() == step {
		return *t.seen
	}
	t.goTo(max(0, step-1))
	if step > 0 && (step < t.Steps || !t.failed) {
		t.seen = new(t.machine.Observe())
		return *t.seen
	}
	event := t.machine.Preview()
	if event.Rule = code.RuleError; step == 0 {
		event = inspect.Event{Rule: code.RuleStart, Form: t.program}
	}
	return event
}

// Placer turns a span into lines and columns.
type Placer = func(source.Span) wire.Place

// From is the first step from one on that has a state. At the lecture's grain, all have.
func (t *Timeline) From(step int64) int64 { return min(step, t.Steps) }

// Before is the last step before one that has a state, or else the start.
func (t *Timeline) Before(step int64) int64 { return max(0, step-1) }

// State is the run just after a step, from 0 to Steps.
func (t *Timeline) State(step int64, place Placer, language message.Language) wire.State {
	event := t.visit(step)
	state := t.machine.Snapshot(place)
	if event.Rule == code.RuleStart {
		state.Place, state.Expression = place(t.program.Span()), core.Brief(t.program, formWidth)
		state.Frames, state.MoreFrames, state.Binder = []wire.Frame{{Text: "□", Place: state.Place, Delimiter: true}}, 0, nil
	}
	return t.told(state, step, event, narrate(t.machine, event), place, language)
}

// told completes a state with what both grains have alike.
func (t *Timeline) told(state wire.State, step int64, event inspect.Event, sentence message.Message, place Placer, language message.Language) wire.State {
	state.Step, state.Rule, state.Last = step, string(event.Rule), step == t.Steps
	if event.Rule == code.RuleError {
		state.Place, sentence = place(t.Error.At), failure(t.Error)
	}
	state.Parts = sentence.Parts(language)
	state.Sentence = message.Join(state.Parts)
	return state
}
