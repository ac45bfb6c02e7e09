package draw

import (
	"fmt"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/internal/wire"
)

// RunFlaw describes the first overlap in a run's diagrams, or the first box that
// moves while all are listed. It is for tests that import interp, which imports this package.
func RunFlaw(states []wire.State) string {
	before := layOut(wire.State{}, diagramWidth, message.English)
	for _, state := range states {
		d := layOut(state, diagramWidth, message.English)
		if found := flaw(d) + ambiguity(d); found != "" {
			return fmt.Sprintf("at step %d, %s", state.Step, found)
		}
		if id := moved(before, d); id != 0 && state.MoreBoxes == 0 {
			return fmt.Sprintf("at step %d, box %d moved", state.Step, id)
		}
		before = d
	}
	return ""
}

// SheetFlaw describes the first thing in a written state's picture that sticks out, or that the move is about and is not drawn.
func SheetFlaw(state wire.State, room Room) string {
	s := layOutCalls(state, room, message.English)
	if d := StateDiagram(state, room, message.English); d.Context.union(d.Focus).Height > room.Height {
		return "what the move is about does not fit the room"
	}
	drawn := map[int64]*card{}
	for _, c := range s.cards() {
		for _, other := range drawn {
			if overlap(c.Rect, other.Rect) {
				return fmt.Sprintf("boxes %d and %d overlap", c.box.ID, other.box.ID)
			}
		}
		for _, e := range append([]entry{c.head}, c.entries...) {
			for _, line := range e.lines {
				end := e.indent
				for _, part := range line {
					end += part.width()
				}
				if end > c.Width {
					return fmt.Sprintf("%v sticks out of box %d", line, c.box.ID)
				}
			}
		}
		drawn[c.box.ID] = c
	}
	for _, box := range state.Boxes {
		if s.isSpokenOf(box) && drawn[box.ID] == nil {
			return fmt.Sprintf("box %d is left out", box.ID)
		}
	}
	return ""
}
