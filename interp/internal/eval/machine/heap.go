package machine

import "github.com/rung/rung/interp/internal/eval/machine/code"

const wordBytes = 8

// KindOf is the kind of the object that w points to, or KindImmediate.
func (m *Machine) KindOf(w code.Word) code.Kind {
	if !w.IsPointer() {
		return code.KindImmediate
	}
	return m.Heap[w.Address()].Kind()
}

// Field is a word of an object, where 0 is the header.
func (m *Machine) Field(object code.Word, i int) code.Word { return m.Heap[object.Address()+i] }

// Fields is all the fields of an object.
func (m *Machine) Fields(object code.Word) []code.Word {
	at := object.Address()
	if at < m.permanent {
		return nil
	}
	return m.Heap[at+1 : at+m.Heap[at].Size()-m.StampWords]
}

// Maker is the site that made an object. That of a constructor of meta is not known.
func (m *Machine) Maker(object code.Word) *code.Site {
	return m.Labels[m.Heap[object.Address()].Label()].Site
}

// reserve makes room for objects of so many words in all. Every address may change.
func (m *Machine) reserve(words int) {
	if m.free+words > m.heapEnd {
		m.collect(words)
	}
}

// allocate adds an object, for which room has been reserved.
func (m *Machine) allocate(header code.Word, fields ...code.Word) code.Word {
	at := m.free
	m.Heap[at], m.free = header, at+header.Size()
	copy(m.Heap[at+1:], fields)
	return code.Pointer(at)
}

// Top is the end of the stack in use. Slots below it may be stale, but
// never dangle: each collection updates those below and clears those above.
func (m *Machine) Top() int {
	if m.In == m.Routines.component || m.In == m.Routines.componentDone {
		return m.Base + ForceDone + m.Stack[m.Base+ForceCount].Number()
	}
	return m.Base + int(m.In.Top)
}

// roots lists the words from which all that is live can be reached.
func (m *Machine) roots() [4][]code.Word {
	return [...][]code.Word{m.Stack[:m.Top()], m.Roots[:], m.Boxes.Recent[:], m.Pinned}
}

// reclaim frees what is unreachable.
func (m *Machine) reclaim() {
	m.Stamp()
	clear(m.Stack[m.Top():])
	if m.arena == nil {
		m.copyLive()
	} else {
		m.compact()
	}
	m.Boxes.stamped = m.free
}
