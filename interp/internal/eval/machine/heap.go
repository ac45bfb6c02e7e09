package machine

import (
	"runtime"

	"github.com/rung/rung/interp/internal/base/fault"
)

const (
	wordBytes = 8
	// A run starts with a small heap, as most are short. One that outgrows it gets room to allocate freely.
	firstHeapWords = 1 << 10
	leastHeapWords = 1 << 16
	// largeWords is where it pays to let Go free an old space before it is asked for a new one.
	largeWords = 1 << 20
)

func (m *Machine) kindOf(w word) kind {
	if !w.isPointer() {
		return kindImmediate
	}
	return m.heap[w.address()].kind()
}

func (m *Machine) field(object word, i int) word { return m.heap[object.address()+i] }

func (m *Machine) fields(object word) []word {
	at := object.address()
	if at < m.permanent {
		return nil
	}
	return m.heap[at+1 : at+m.heap[at].size()-m.stampWords]
}

// maker is the site that made an object.
func (m *Machine) maker(object word) *site { return m.labels[m.heap[object.address()].label()].site }

// reserve makes room for objects of so many words in all. Every address may change.
func (m *Machine) reserve(words int) {
	if m.free+words > m.heapEnd {
		m.collect(words)
	}
}

// allocate adds an object, for which room has been reserved.
func (m *Machine) allocate(header word, fields ...word) word {
	at := m.free
	m.heap[at], m.free = header, at+header.size()
	copy(m.heap[at+1:], fields)
	return pointer(at)
}

// top is the end of the stack in use. Slots below it may be stale, but
// never dangle: each collection updates those below and clears those above.
func (m *Machine) top() int {
	if m.in == m.routines.component || m.in == m.routines.componentDone {
		return m.base + forceDone + m.stack[m.base+forceCount].number()
	}
	return m.base + int(m.in.top)
}

// collect frees what is unreachable, checks the memory limit, and leaves room for needed words.
func (m *Machine) collect(needed int) {
	least := firstHeapWords
	if m.free > m.permanent {
		least = leastHeapWords
		m.copyLive()
		m.poll()
	}
	live := m.free + needed
	m.checkMemory(live + m.top())

	// A collection costs as much as the live heap and the stack, so as much again may be allocated before the next.
	size := live + max(least, 2*live+len(m.stack)/2)
	if limit := int(m.Limits.Memory / wordBytes); limit > 0 {
		size = min(size, live+max(limit-live, limit/4))
	}
	if room := len(m.heap) - heapSlack; room < size-(size-live)/2 {
		m.spare = nil
		m.heap = resized(m.heap[:m.free], size+heapSlack)
	}
	m.heapEnd = min(size, len(m.heap)-heapSlack)
}

func (m *Machine) checkMemory(words int) {
	if limit := m.Limits.Memory; limit > 0 && int64(words)*wordBytes+m.generatedBytes > limit {
		panic(fault.TooMuchMemory(m.place(), limit))
	}
}

func resized(words []word, size int) []word {
	if size > largeWords {
		runtime.GC()
	}
	larger := make([]word, size)
	copy(larger, words)
	return larger
}

func (m *Machine) growStack() {
	used := m.base + m.frameRoom
	size := 2 * used
	if limit := int(m.Limits.Memory / wordBytes); limit > 0 && size+m.free > limit {
		m.collect(0)
		m.checkMemory(m.free + used)
		size = min(size, limit-m.free+limit/64)
	}
	m.resizeStack(size)
}

// resizeStack makes the stack at least size words long, with room for the current frame.
func (m *Machine) resizeStack(size int) {
	if size = max(size, m.base+2*m.frameRoom); size > len(m.stack) {
		m.stack = resized(m.stack, size)
	}
	m.stackEnd = len(m.stack) - m.frameRoom
}

// copyLive is Cheney's collector: it copies what is reachable to the spare space, and swaps the two.
func (m *Machine) copyLive() {
	m.stamp()
	if len(m.spare) < len(m.heap) {
		m.spare = resized(nil, len(m.heap))
	}
	c := copier{from: m.heap, to: m.spare, permanent: m.permanent, dropsThunks: !m.Stepping}
	c.free = copy(c.to, c.from[:m.permanent])
	top := m.top()
	c.forward(m.stack[:top])
	clear(m.stack[top:])
	c.forward(m.roots[:])
	c.forward(m.boxes.recent[:])
	// Headers and raw bytes read as integers, so the new space is scanned without regard to objects.
	for scanned := m.permanent; scanned < c.free; {
		end := c.free
		c.forward(c.to[scanned:end])
		scanned = end
	}
	m.heap, m.spare, m.free, m.boxes.stamped = c.to, c.from, c.free, c.free
}

type copier struct {
	from, to        []word
	free, permanent int
	// dropsThunks replaces a forced thunk by its value.
	dropsThunks bool
}

// forward moves the objects that words point to, and leaves each new address in place of the old header.
func (c *copier) forward(words []word) {
	from, to, free := c.from, c.to, c.free
	for i, w := range words {
		if !w.isPointer() {
			continue
		}
		head := from[w.address()]
		if head.kind() == kindForced && c.dropsThunks {
			if w = from[w.address()+1]; !w.isPointer() {
				words[i] = w
				continue
			}
			head = from[w.address()]
		}
		at := w.address()
		switch size := head.size(); {
		case head.isPointer():
			words[i] = head
		case at < c.permanent:
			words[i] = w
		default:
			if size <= 4 {
				// Most objects are this small, and the spaces have slack for copying too much.
				old, fresh := (*[4]word)(from[at:]), (*[4]word)(to[free:])
				fresh[0], fresh[1], fresh[2], fresh[3] = head, old[1], old[2], old[3]
			} else {
				copy(to[free:], from[at:at+size])
			}
			from[at], words[i] = pointer(free), pointer(free)
			free += size
		}
	}
	c.free = free
}
