package machine

import (
	"slices"

	"github.com/rung/rung/interp/internal/base/fault"
)

// Checkpoint is a run as it stood between two steps.
type Checkpoint struct {
	registers
	stack, heap []word
}

// Step is how many steps had been taken.
func (c *Checkpoint) Step() int64 { return c.horizon - c.fuel>>1 }

// Bytes is the memory that the checkpoint holds.
func (c *Checkpoint) Bytes() int { return (len(c.stack) + len(c.heap)) * wordBytes }

// Save makes a checkpoint, unless the live state is larger than maxBytes.
func (m *Machine) Save(maxBytes int) *Checkpoint {
	if m.free > m.permanent {
		m.copyLive()
	}
	if (m.top()+m.free)*wordBytes > maxBytes {
		return nil
	}
	return &Checkpoint{m.registers, slices.Clone(m.stack[:m.top()]), slices.Clone(m.heap[:m.free])}
}

// Restore goes back, or forward, to a checkpoint of this machine.
func (m *Machine) Restore(c *Checkpoint) {
	// Neither the stack nor the heap ever shrinks, so both have room.
	m.registers = c.registers
	clear(m.stack[copy(m.stack, c.stack):])
	copy(m.heap, c.heap)
	m.heapEnd = len(m.heap) - heapSlack
}

// Replay drops the limits and the watchers, for steps that have been taken once already.
func (m *Machine) Replay() { m.Limits, m.replaying = fault.Limits{}, true }
