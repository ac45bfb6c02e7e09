package machine

import (
	"flag"
	"slices"
	"testing"

	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/eval/machine/code"
	"github.com/rung/rung/interp/internal/lang/rungs"
	"github.com/rung/rung/interp/internal/teach/generate"
)

var programs = flag.Uint64("programs", 400, "how many generated programs each property is tried on")

// The collector runs after every step here, so a slot that it misses or misreads shows as a wrong outcome.
func collectingAlways(text string, options Options) outcome {
	m := load(text, options)
	return finish(m, func() {
		if m.Advance(1); m.Done() {
			return
		}
		if m.Stamp(); m.Steps()%2 == 0 {
			m.reclaim()
		} else {
			clear(m.Stack[m.Top():])
			m.compact()
			m.Boxes.stamped = m.free
		}
		for _, unused := range [][]code.Word{m.spare, m.Heap[m.free:]} {
			for i := range unused[:min(len(unused), 2*firstHeapWords)] {
				unused[i] = code.Pointer(1 << 40)
			}
		}
	})
}

// generated is a program of full or of meta, in turn, and the semantics that it has.
func generated(seed uint64) (string, []rungs.Semantics) {
	if seed%2 == 0 {
		return generate.Program(seed, generate.All), rungs.AllSemantics[:]
	}
	return generate.Program(seed, generate.Of("meta")), slices.DeleteFunc(slices.Clone(rungs.AllSemantics[:]), func(s rungs.Semantics) bool {
		return s.Scope != rungs.Lexical
	})
}

func TestRunningAndSteppingAgree(t *testing.T) {
	for seed := range *programs {
		text, all := generated(seed)
		for _, semantics := range all {
			// A low limit, different for each program, also cuts runs at every sort of step.
			for _, steps := range []int64{1500, int64(1 + seed%97)} {
				options := Options{Semantics: semantics, Limits: fault.Limits{Steps: steps}}
				want := run(text, semantics, options.Limits)
				for _, options.Stepping = range []bool{false, true} {
					if got := collectingAlways(text, options); got != want {
						t.Fatalf("%s, seed %d, stepping %v:\n%s\n got %v\nwant %v", semantics, seed, options.Stepping, text, got, want)
					}
				}
			}
		}
	}
}

func TestRunningAndSteppingAgreeOnLargeShapes(t *testing.T) {
	for seed := range *programs / 5 {
		text, semantics := generate.Large(seed/2, generate.All), rungs.AllSemantics[seed/3%uint64(len(rungs.AllSemantics))]
		if seed%2 == 1 {
			text, semantics.Scope = generate.Large(seed/2, generate.Of("meta")), rungs.Lexical
		}
		limits := fault.Limits{Steps: 50_000}
		m := load(text, Options{Semantics: semantics, Limits: limits, Stepping: true})
		if got, want := finish(m, func() { m.Advance(1) }), run(text, semantics, limits); got != want {
			t.Fatalf("%s, seed %d:\n%s\n got %v\nwant %v", semantics, seed, text, got, want)
		}
	}
}

func TestSteppingStopsAfterEachStep(t *testing.T) {
	for seed := range *programs {
		text, all := generated(seed)
		m := load(text, Options{Semantics: all[seed/2%uint64(len(all))], Limits: fault.Limits{Steps: 2000}, Stepping: true})
		finish(m, func() {
			before := m.Steps()
			if m.Advance(1); m.Steps() != before+1 {
				t.Fatalf("seed %d: went from step %d to %d in\n%s", seed, before, m.Steps(), text)
			}
		})
	}
}
