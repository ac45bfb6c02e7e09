package timeline

import (
	"math"
	"runtime"
	"slices"
	"sort"

	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/eval/machine"
)

const (
	checkpointBudget = 54 * fault.MiB
	mostCheckpoints  = 200
	leastInterval    = 1 << 15
	// bytesPerStep is about how much is copied in the time of one step. It keeps copying from outweighing the run.
	bytesPerStep = 64
	// Go frees late, and WebAssembly never gives memory back, so it is told once this much was dropped.
	droppedBeforeCollecting = 8 * fault.MiB
)

// checkpoints are spread over a run as evenly as a budget of bytes allows.
type checkpoints struct {
	spread         []*machine.Checkpoint // in order, from step 0
	near           *machine.Checkpoint   // a little before the latest visit
	bytes, dropped int
}

// add saves the machine, and says how many steps may pass before the next checkpoint.
func (c *checkpoints) add(m *machine.Machine) int64 {
	saved := m.Save(checkpointBudget / 2)
	if saved == nil {
		return m.Steps() / 2
	}
	c.spread, c.bytes = append(c.spread, saved), c.bytes+saved.Bytes()
	for len(c.spread) > mostCheckpoints || c.bytes > checkpointBudget && len(c.spread) > 2 {
		c.thin()
	}
	room := min(mostCheckpoints, checkpointBudget/saved.Bytes())
	return max(leastInterval, m.Steps()/int64(room), int64(saved.Bytes()/bytesPerStep))
}

// thin drops the checkpoint whose loss leaves the shortest gap.
func (c *checkpoints) thin() {
	best, shortest := 1, int64(math.MaxInt64)
	for i := 1; i+1 < len(c.spread); i++ {
		if gap := c.spread[i+1].Step() - c.spread[i-1].Step(); gap < shortest {
			best, shortest = i, gap
		}
	}
	size := c.spread[best].Bytes()
	c.spread, c.bytes = slices.Delete(c.spread, best, best+1), c.bytes-size
	c.noteDropped(size)
}

func (c *checkpoints) setNear(m *machine.Machine) {
	if c.near != nil {
		size := c.near.Bytes()
		c.near = nil
		c.noteDropped(size)
	}
	c.near = m.Save(checkpointBudget / 2)
}

func (c *checkpoints) noteDropped(bytes int) {
	if c.dropped += bytes; c.dropped > droppedBeforeCollecting {
		c.dropped = 0
		runtime.GC()
	}
}

// before is the latest checkpoint that is not past step.
func (c *checkpoints) before(step int64) *machine.Checkpoint {
	found := c.spread[sort.Search(len(c.spread), func(i int) bool { return c.spread[i].Step() > step })-1]
	if c.near != nil && c.near.Step() <= step && c.near.Step() > found.Step() {
		return c.near
	}
	return found
}
