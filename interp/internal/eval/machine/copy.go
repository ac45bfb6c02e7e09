package machine

import "github.com/rung/rung/interp/internal/eval/machine/code"

// copyLive is Cheney's collector: it copies what is reachable to the spare space, and swaps the two.
func (m *Machine) copyLive() {
	if len(m.spare) < len(m.Heap) {
		m.spare = resized(nil, len(m.Heap))
	}
	c := copier{from: m.Heap, to: m.spare, permanent: m.permanent, dropsThunks: !m.Stepping}
	c.free = copy(c.to, c.from[:m.permanent])
	for _, words := range m.roots() {
		c.forward(words)
	}
	// Headers and raw bytes read as integers, so the new space is scanned without regard to objects.
	for scanned := m.permanent; scanned < c.free; {
		end := c.free
		c.forward(c.to[scanned:end])
		scanned = end
	}
	m.Heap, m.spare, m.free = c.to, c.from, c.free
	m.sweepNumbers(func(object code.Word) code.Word {
		if moved := c.from[object.Address()]; moved.IsPointer() {
			return moved
		}
		return code.Void
	})
}

type copier struct {
	from, to        []code.Word
	free, permanent int
	// dropsThunks replaces a forced thunk by its value.
	dropsThunks bool
}

// forward moves the objects that words point to, and leaves each new address in place of the old header.
func (c *copier) forward(words []code.Word) {
	from, to, free := c.from, c.to, c.free
	for i, w := range words {
		if !w.IsPointer() {
			continue
		}
		head := from[w.Address()]
		if head.Kind() == code.KindForced && c.dropsThunks {
			if w = from[w.Address()+1]; !w.IsPointer() {
				words[i] = w
				continue
			}
			head = from[w.Address()]
		}
		at := w.Address()
		switch size := head.Size(); {
		case head.IsPointer():
			words[i] = head
		case at < c.permanent:
			words[i] = w
		default:
			if size <= 4 {
				// Most objects are this small, and the spaces have slack for copying too much.
				old, fresh := (*[4]code.Word)(from[at:]), (*[4]code.Word)(to[free:])
				fresh[0], fresh[1], fresh[2], fresh[3] = head, old[1], old[2], old[3]
			} else {
				copy(to[free:], from[at:at+size])
			}
			from[at], words[i] = code.Pointer(free), code.Pointer(free)
			free += size
		}
	}
	c.free = free
}
