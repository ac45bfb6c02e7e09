package machine

import (
	"math/bits"

	"github.com/rung/rung/interp/internal/eval/machine/code"
)

// compact is the collector for a heap too large to have a second space: it marks
// the words of each live object in a bitmap, and slides them to the front in order.
func (m *Machine) compact() {
	c := compactor{heap: m.Heap, live: make([]uint64, m.free/64+1), dropsThunks: !m.Stepping}
	c.setLive(0, m.permanent)
	roots := m.roots()
	for _, words := range roots {
		for i := range words {
			c.markFrom(words[i : i+1])
		}
	}
	c.before = make([]int, len(c.live))
	for i := 1; i < len(c.live); i++ {
		c.before[i] = c.before[i-1] + bits.OnesCount64(c.live[i-1])
	}
	for _, words := range roots {
		for i, w := range words {
			words[i] = c.moved(w)
		}
	}
	m.free = c.slide()
	m.sweepNumbers(func(object code.Word) code.Word {
		if !c.isLive(object.Address()) {
			return code.Void
		}
		return c.moved(object)
	})
}

type compactor struct {
	heap []code.Word
	// live has a bit for each word, and before counts the bits that are set before each 64.
	live    []uint64
	before  []int
	pending []int // the objects that are marked, and whose fields are not yet
	// dropsThunks replaces a forced thunk by its value.
	dropsThunks bool
}

func (c *compactor) isLive(at int) bool { return c.live[at>>6]>>(at&63)&1 != 0 }

func (c *compactor) setLive(at, size int) {
	for ; size > 0; at, size = at|63+1, size-(64-at&63) {
		c.live[at>>6] |= (1<<min(size, 64) - 1) << (at & 63)
	}
}

// markFrom marks all that some words lead to. It goes into the first field first, so a list needs no stack.
func (c *compactor) markFrom(words []code.Word) {
	for heap := c.heap; ; {
		for i := len(words) - 1; i >= 0; i-- {
			w := words[i]
			if w.IsPointer() && c.dropsThunks && heap[w.Address()].Kind() == code.KindForced {
				w = heap[w.Address()+1]
				words[i] = w
			}
			if at := w.Address(); w.IsPointer() && !c.isLive(at) {
				c.setLive(at, heap[at].Size())
				c.pending = append(c.pending, at)
			}
		}
		last := len(c.pending) - 1
		if last < 0 {
			return
		}
		at := c.pending[last]
		words, c.pending = heap[at+1:at+heap[at].Size()], c.pending[:last]
	}
}

// moved is a word with the address that its object has once the heap has slid.
func (c *compactor) moved(w code.Word) code.Word {
	if !w.IsPointer() {
		return w
	}
	at := w.Address()
	return code.Pointer(c.before[at>>6] + bits.OnesCount64(c.live[at>>6]&(1<<(at&63)-1)))
}

func (c *compactor) slide() (free int) {
	for i, live := range c.live {
		for ; live != 0; live &= live - 1 {
			c.heap[free] = c.moved(c.heap[i<<6+bits.TrailingZeros64(live)])
			free++
		}
	}
	return free
}
