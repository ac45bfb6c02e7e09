package fault

import (
	"runtime"

	"github.com/rung/rung/interp/internal/base/source"
)

// What a step allocates and what a nested evaluation keeps on Go's stack, about.
const (
	bytesPerStep       = 64
	bytesPerEvaluation = 256
)

// heapWatch estimates a run's live memory. An evaluator that recurses in Go
// keeps its roots on Go's stack, so only Go's collector can tell what is live:
// the estimate is how much Go's heap has grown since the run began to allocate.
type heapWatch struct {
	allocated int64 // by this run, live or not
	looked    int64 // allocated, at the last look
	baseline  int64
}

// looksPerLimit bounds by how much a run can pass the limit unseen, and what looking costs.
const looksPerLimit = 8

// Allocated reports a value whose size a step does not account for, such as a
// long string. Making one takes time too, so this also polls.
func (m *Meter) Allocated(at source.Span, bytes int) {
	h := &m.heap
	h.allocated += int64(bytes)
	if m.Memory == 0 || h.allocated-h.looked < m.Memory/looksPerLimit {
		return
	}
	m.poll(at)
	if h.looked == 0 {
		runtime.GC()
		h.baseline = heapInUse()
	}
	h.looked = h.allocated
	room := m.Memory - int64(m.depth)*bytesPerEvaluation
	// A run that has allocated little is not to blame for what other goroutines hold.
	if 2*h.allocated < room || heapInUse()-h.baseline <= room {
		return
	}
	if runtime.GC(); heapInUse()-h.baseline > room {
		panic(TooMuchMemory(at, m.Memory))
	}
}

func heapInUse() int64 {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}
