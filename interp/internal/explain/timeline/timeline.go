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
	// Steps, Output and Error are those of the whole run.
	Steps  int64
	Output string
	Error  *fault.Error

	program     core.Expr
	machine     *inspect.Inspector
	checkpoints checkpoints
	// failed is true if the last step is the error, and false if it was the last that the limit allowed.
	failed bool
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
	t.Steps, t.Output = m.Steps(), m.Output()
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
	t.goTo(max(0, step-1))
	if step > 0 && (step < t.Steps || !t.failed) {
		return t.machine.Observe()
	}
	event := t.machine.Preview()
	if event.Rule = code.RuleError; step == 0 {
		event = inspect.Event{Rule: code.RuleStart, Form: t.program}
	}
	return event
}

// State is the run just after a step, from 0 to Steps.
func (t *Timeline) State(step int64, place func(source.Span) wire.Place, language message.Language) wire.State {
	event := t.visit(step)
	state := t.machine.Snapshot(place)
	state.Step, state.Rule, state.Last = step, string(event.Rule), step == t.Steps
	sentence := narrate(t.machine, event)
	switch event.Rule {
	case code.RuleStart:
		state.Place, state.Expression = place(t.program.Span()), core.Brief(t.program, formWidth)
		state.Frames, state.MoreFrames, state.Binder = []wire.Frame{{Text: "□", Place: state.Place, Delimiter: true}}, 0, nil
	case code.RuleError:
		state.Place, sentence = place(t.Error.At), failure(t.Error)
	}
	state.Parts = sentence.Parts(language)
	state.Sentence = message.Join(state.Parts)
	return state
}
