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
