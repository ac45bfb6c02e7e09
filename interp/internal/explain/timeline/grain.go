package timeline

import (
	"slices"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/eval/machine/code"
	"github.com/rung/rung/interp/internal/explain/written"
	"github.com/rung/rung/interp/internal/lang/syntax"
)

// Grain says which steps of a run have a state, and tells them. A Timeline is itself the lecture's grain.
type Grain interface {
	State(step int64, place Placer, language message.Language) wire.State
	From(step int64) int64
	Before(step int64) int64
	Over(from int64) int64
	Out(from int64) int64
	Within(from int64, span source.Span) (step int64, found bool)
}

// asWritten has a state for each move, and for the first step and the last.
type asWritten struct {
	line *Timeline
	run  *written.Run
	// known is all the moves of one stretch of the run, in order, since a step back is often followed by more.
	known []int64
}

// AsWritten is the run in the words of the tree that its program was expanded from.
func (t *Timeline) AsWritten(tree *syntax.Program) Grain {
	return &asWritten{line: t, run: written.New(tree, t.program).Watch(t.machine)}
}

func (w *asWritten) State(step int64, place Placer, language message.Language) wire.State {
	event := w.line.visit(step)
	state, sentence := w.run.State(event, place)
	return w.line.told(state, step, event, sentence, place, language)
}

func (w *asWritten) isMove(step int64) bool {
	return step == 0 || step >= w.line.Steps || w.run.IsMove(w.line.visit(step))
}

func (w *asWritten) From(step int64) int64 {
	for !w.isMove(step) {
		step++
	}
	return w.line.From(step)
}

func (w *asWritten) Before(step int64) int64 {
	if i, _ := slices.BinarySearch(w.known, step); i > 0 && i < len(w.known) {
		return w.known[i-1]
	}
	const firstStretch = 256
	w.known = nil
	for stretch := int64(firstStretch); len(w.known) == 0 && step > 0; stretch *= 2 {
		start := max(0, step-stretch)
		for at := start; at < step; at++ {
			if w.isMove(at) {
				w.known = append(w.known, at)
			}
		}
		step = start
	}
	if len(w.known) == 0 {
		return 0
	}
	return w.known[len(w.known)-1]
}

func (w *asWritten) Over(from int64) int64 {
	if !w.line.enters(w.line.visit(from)) {
		if from = w.From(from + 1); !w.line.enters(w.line.visit(from)) {
			return from
		}
	}
	return w.From(w.line.Over(from))
}

func (w *asWritten) Out(from int64) int64 { return w.From(w.line.Out(from)) }

func (w *asWritten) Within(from int64, span source.Span) (int64, bool) {
	for step := from; step < w.line.Steps; {
		step = w.From(step + 1)
		event := w.line.visit(step)
		if start := w.run.Span(event).Start; event.Rule != code.RuleEnd && span.Start <= start && start <= span.End {
			return step, true
		}
	}
	return from, false
}
