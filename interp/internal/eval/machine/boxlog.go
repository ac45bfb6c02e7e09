package machine

import "github.com/rung/rung/interp/internal/eval/machine/code"

// RecentBoxes is how many of the latest boxes are kept for the diagram, even when nothing else needs them.
const RecentBoxes = 40

// boxLog numbers the objects that a diagram draws. Objects lie on the heap in
// the order in which they were made until a collection, so they are numbered
// afterwards, and making one costs nothing extra.
type boxLog struct {
	stamped            int // the objects before this address have their numbers
	Made, environments int64
	Recent             [RecentBoxes]code.Word
}

// IsBox reports whether a diagram draws objects of a kind.
func IsBox(k code.Kind) bool {
	return k <= code.KindContinuation || k == code.KindRef || k == code.KindEnvironment || k == code.KindForced || k == code.KindThunk
}

// Stamp writes in the last word of each new object its serial number and, for an environment, its number among those.
func (m *Machine) Stamp() {
	log := &m.Boxes
	for m.Stepping && log.stamped < m.free {
		at := log.stamped
		log.stamped += m.Heap[at].Size()
		m.Heap[log.stamped-1] = 0
		if k := m.Heap[at].Kind(); IsBox(k) {
			if k == code.KindEnvironment {
				log.environments++
			}
			log.Recent[log.Made%RecentBoxes] = code.Pointer(at)
			log.Made++
			m.Heap[log.stamped-1] = code.Word(log.Made)<<32 | code.Word(log.environments)<<1
		}
	}
}

// Serial is a box's id, and 0 for any other word.
func (m *Machine) Serial(w code.Word) int64 { return int64(m.stampOf(w) >> 32) }

func (m *Machine) EnvironmentNumber(env code.Word) int64 { return int64(uint32(m.stampOf(env)) >> 1) }

func (m *Machine) stampOf(w code.Word) code.Word {
	if !IsBox(m.KindOf(w)) {
		return 0
	}
	return m.Field(w, m.Heap[w.Address()].Size()-1)
}
