package machine

import (
	"runtime"

	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/eval/machine/code"
)

// While a run is small, its stack and the heap's two spaces are slices that grow by
// themselves. Once they take a good part of the memory limit, the stack and a single space
// move into one arena, a little larger than the limit, which they share from then on.
// So no run takes twice its limit, not even in WebAssembly, which gives no memory back.

const (
	// A run starts with a small heap, as most are short. One that outgrows it gets room to allocate freely.
	firstHeapWords = 1 << 10
	leastHeapWords = 1 << 16
	// largeWords is where it pays to let Go free an old space before it is asked for a new one.
	largeWords = 1 << 20
)

// collect frees what is unreachable, checks the memory limit, and leaves room for needed words.
func (m *Machine) collect(needed int) {
	least := firstHeapWords
	if m.heapEnd > m.permanent {
		least = leastHeapWords
		m.reclaim()
		m.poll()
	}
	live := m.free + needed
	m.checkMemory(live + m.Top())

	// A collection costs as much as the live heap and the stack, so as much again may be allocated before the next.
	m.divide(live, max(least, 2*live+len(m.Stack)/2), len(m.Stack)-m.leastStack())
	extra := leastNumberWords + m.numbers.words + 4*(live+m.Base)
	if limit := m.limitWords(); limit > 0 {
		extra = min(extra, limit/8)
	}
	m.numbers.wordsEnd = m.numbers.words + extra
}

func (m *Machine) limitWords() int { return int(m.Limits.Memory / wordBytes) }

func (m *Machine) checkMemory(words int) {
	if limit := m.Limits.Memory; limit > 0 && int64(words+m.numbers.words)*wordBytes+m.generatedBytes > limit {
		panic(fault.TooMuchMemory(m.place(), limit))
	}
}

// leastStack is enough for the current frame, and for one that it starts.
func (m *Machine) leastStack() int { return m.Base + 2*m.FrameRoom }

// fitStack makes room for the current frame, whose size may have grown with the program.
func (m *Machine) fitStack() {
	if m.stackEnd = len(m.Stack) - m.FrameRoom; len(m.Stack) < m.leastStack() {
		m.divide(m.free, m.heapEnd-m.free, 0)
	}
}

func (m *Machine) growStack() {
	if limit := m.limitWords(); limit > 0 && m.Base+m.free+m.numbers.words > limit {
		m.collect(0)
	}
	m.divide(m.free, m.heapEnd-m.free, m.Base)
}

// divide makes the heap long enough for live words, and gives it and the stack as much of the extra room as there is.
func (m *Machine) divide(live, heapExtra, stackExtra int) {
	heapExtra, stackExtra = max(0, heapExtra), max(0, stackExtra)
	stack, limit := m.leastStack(), m.limitWords()
	if m.arena == nil && (limit == 0 || 2*(live+heapExtra)+stack+stackExtra <= limit/3) {
		m.growApart(live, heapExtra, stack+stackExtra)
		return
	}
	least := live + heapSlack + stack
	room := max(limit+limit/8, len(m.arena))
	if room < least+limit/32+firstHeapWords {
		room = least + room/8 + firstHeapWords
	}
	// If both ask for too much, each gets half.
	spare := room - least
	heapExtra = min(heapExtra, max(spare/2, spare-stackExtra))
	stackExtra = min(stackExtra, spare-heapExtra)
	m.share(room, live+heapExtra+heapSlack, stack+stackExtra)
}

func (m *Machine) growApart(live, heapExtra, stack int) {
	if len(m.Heap) < live+heapExtra/2+heapSlack {
		m.spare = nil
		m.Heap = resized(m.Heap[:m.free], live+heapExtra+heapSlack)
	}
	if len(m.Stack) < stack {
		m.Stack = resized(m.Stack, stack)
	}
	m.heapEnd, m.stackEnd = min(live+heapExtra, len(m.Heap)-heapSlack), len(m.Stack)-m.FrameRoom
}

// share lays out an arena of some size: the heap at its start, and the stack at its end.
func (m *Machine) share(size, heap, stack int) {
	if len(m.arena) < size {
		m.spare = nil
		m.arena = resized(m.Heap[:m.free], size)
	}
	inUse := m.Stack[:min(len(m.Stack), m.leastStack())]
	// The stack is moved only if it is in the heap's way or lacks room.
	if start := len(m.arena) - cap(m.Stack); start < heap || cap(m.Stack) < stack || &m.arena[start] != &m.Stack[0] {
		m.Stack = m.arena[len(m.arena)-stack:]
		copy(m.Stack, inUse)
	}
	m.Heap, m.Stack = m.arena[:heap], m.Stack[:stack]
	clear(m.Stack[len(inUse):])
	m.heapEnd, m.stackEnd = heap-heapSlack, stack-m.FrameRoom
}

func resized(words []code.Word, size int) []code.Word {
	if size > largeWords {
		runtime.GC()
	}
	larger := make([]code.Word, size)
	copy(larger, words)
	return larger
}
