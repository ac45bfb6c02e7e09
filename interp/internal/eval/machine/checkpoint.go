package machine

import (
	"slices"

	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/eval/machine/code"
)

// Checkpoint is a run as it stood between two steps.
type Checkpoint struct {
	registers
	stack, heap []code.Word
	numbers     []heldNumber
	numberWords int
}

// Step is how many steps had been taken.
func (c *Checkpoint) Step() int64 { return c.horizon - c.fuel>>1 }

// Bytes is the memory that the checkpoint holds.
func (c *Checkpoint) Bytes() int { return (len(c.stack) + len(c.heap) + c.numberWords) * wordBytes }

// Save makes a checkpoint of a Stepping machine, unless the live state is larger than maxBytes.
func (m *Machine) Save(maxBytes int) *Checkpoint {
	if m.free > m.permanent {
		m.reclaim()
	}
	if (m.Top()+m.free+m.numbers.words)*wordBytes > maxBytes {
		return nil
	}
	return &Checkpoint{m.registers, slices.Clone(m.Stack[:m.Top()]), slices.Clone(m.Heap[:m.free]), slices.Clone(m.numbers.held), m.numbers.words}
}

// Restore goes back, or forward, to a checkpoint of this machine.
func (m *Machine) Restore(c *Checkpoint) {
	m.Base, m.free = c.Base, 0 // so that making room copies nothing of the heap
	m.divide(len(c.heap), len(m.Heap)-heapSlack-len(c.heap), len(m.Stack)-m.leastStack())
	m.registers = c.registers
	clear(m.Stack[copy(m.Stack, c.stack):])
	copy(m.Heap, c.heap)
	m.numbers.held, m.numbers.words = slices.Clone(c.numbers), c.numberWords
}

// Replay drops the limits and the watchers, for steps that have been taken once already.
func (m *Machine) Replay() { m.Limits, m.replaying = fault.Limits{}, true }
