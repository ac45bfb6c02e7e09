package draw

import (
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/rung/rung/internal/wire"
)

// stateMaker makes states that are wilder than any run's: any slot may point to any value.
type stateMaker struct {
	*rand.Rand
	boxes []wire.Box
}

func newStateMaker(seed, boxes int) *stateMaker {
	m := &stateMaker{Rand: rand.New(rand.NewPCG(uint64(seed), 1))}
	kinds := []wire.BoxKind{
		wire.EnvironmentBox, wire.EnvironmentBox, wire.EnvironmentBox, wire.EnvironmentBox,
		wire.FunctionBox, wire.ThunkBox, wire.TupleBox, wire.ContinuationBox,
	}
	for i := range boxes {
		m.boxes = append(m.boxes, wire.Box{ID: int64(i + 1), Kind: kinds[m.IntN(len(kinds))], Label: m.text()})
	}
	for i := range m.boxes {
		m.fillConstants(&m.boxes[i])
	}
	return m
}

func (m *stateMaker) text() string {
	words := []string{"x", "suma", "λy.", " ", "合計", "🙂", "WWWW", "e\u0301", "12345678", `"<&>"`}
	var text strings.Builder
	for range 1 + m.IntN(1+m.IntN(14)) {
		text.WriteString(words[m.IntN(len(words))])
	}
	return text.String()
}

// pick is the id of an environment or of a value, among the first boxes, or one that is not listed.
func (m *stateMaker) pick(environment bool, among int) int64 {
	for range 8 {
		if box := m.boxes[m.IntN(among)]; (box.Kind == wire.EnvironmentBox) == environment {
			return box.ID
		}
	}
	return 1000
}

func (m *stateMaker) fillConstants(box *wire.Box) {
	environment := m.pick(true, int(box.ID))
	if environment == box.ID || m.IntN(6) == 0 {
		environment = 0
	}
	switch box.Kind {
	case wire.EnvironmentBox:
		box.Number, box.Environment, box.Shared = 1+m.Int64N(1<<m.IntN(24)), &environment, m.IntN(6) == 0
		box.Recursive = m.IntN(4) == 0
		if m.IntN(3) == 0 {
			box.Call = m.text()
		}
	case wire.FunctionBox, wire.ThunkBox:
		box.Environment = &environment
	case wire.TupleBox:
		box.Slots, box.More = make([]wire.Slot, m.IntN(9)), m.Int64N(8)/7*1000
		if m.IntN(2) == 0 {
			box.Label = ""
		}
	case wire.ContinuationBox:
		for range m.IntN(8) {
			box.Frames = append(box.Frames, wire.Frame{Text: m.text(), Environment: environment})
		}
		box.More = m.Int64N(8) / 7 * 1000
	}
}

// state lists the first boxes, and chooses anew all that a step could change about them.
func (m *stateMaker) state(count int) wire.State {
	state := wire.State{Boxes: slices.Clone(m.boxes[:count]), Memory: m.IntN(2) == 0, Environment: m.pick(true, count)}
	for i := range state.Boxes {
		box := &state.Boxes[i]
		box.Changed, box.Found, box.Searched, box.Unreachable = m.IntN(9) == 0, m.IntN(9) == 0, m.IntN(9) == 0, m.IntN(4) == 0
		if box.Forced = box.Kind == wire.ThunkBox && m.IntN(2) == 0; box.Forced {
			box.Environment = nil
		}
		box.Slots = make([]wire.Slot, len(box.Slots))
		if box.Kind == wire.EnvironmentBox || box.Forced {
			box.Slots = make([]wire.Slot, 1)
		}
		for j := range box.Slots {
			box.Slots[j].Text = m.text()
			if box.Shared || m.IntN(2) == 0 {
				box.Slots[j].Box = m.pick(box.Shared, count)
			}
		}
	}
	return state
}
