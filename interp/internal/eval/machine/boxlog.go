package machine

// recentBoxes is how many of the latest boxes are kept for the diagram, even when nothing else needs them.
const recentBoxes = 40

// boxLog numbers the objects that a diagram draws. Objects lie on the heap in
// the order in which they were made until a collection, so they are numbered
// afterwards, and making one costs nothing extra.
type boxLog struct {
	stamped            int // the objects before this address have their numbers
	made, environments int64
	recent             [recentBoxes]word
}

func (k kind) isBox() bool {
	return k <= kindContinuation || k == kindEnvironment || k == kindForced || k == kindThunk
}

// stamp writes in the last word of each new object its serial number and, for an environment, its number among those.
func (m *Machine) stamp() {
	log := &m.boxes
	for m.Stepping && log.stamped < m.free {
		at := log.stamped
		log.stamped += m.heap[at].size()
		m.heap[log.stamped-1] = 0
		if k := m.heap[at].kind(); k.isBox() {
			if k == kindEnvironment {
				log.environments++
			}
			log.recent[log.made%recentBoxes] = pointer(at)
			log.made++
			m.heap[log.stamped-1] = word(log.made)<<32 | word(log.environments)<<1
		}
	}
}

// serial is a box's id, and 0 for any other word.
func (m *Machine) serial(w word) int64 { return int64(m.stampOf(w) >> 32) }

func (m *Machine) environmentNumber(env word) int64 { return int64(uint32(m.stampOf(env)) >> 1) }

func (m *Machine) stampOf(w word) word {
	if !m.kindOf(w).isBox() {
		return 0
	}
	return m.field(w, m.heap[w.address()].size()-1)
}
