package machine

import (
	"flag"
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
		if m.Advance(1); !m.Done() && len(m.Heap) > 0 {
			m.reclaim()
			for i := m.permanent; i < len(m.spare); i++ {
				m.spare[i] = code.Pointer(1 << 40)
			}
			m.spare = m.spare[:min(len(m.spare), len(m.Heap))]
		}
	})
}

func TestRunningAndSteppingAgree(t *testing.T) {
	for seed := range *programs {
		text := generate.Program(seed, generate.All)
		for _, semantics := range rungs.AllSemantics {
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

func TestSteppingStopsAfterEachStep(t *testing.T) {
	for seed := range *programs {
		text := generate.Program(seed, generate.All)
		m := load(text, Options{Semantics: rungs.AllSemantics[seed%8], Limits: fault.Limits{Steps: 2000}, Stepping: true})
		finish(m, func() {
			before := m.Steps()
			if m.Advance(1); m.Steps() != before+1 {
				t.Fatalf("seed %d: went from step %d to %d in\n%s", seed, before, m.Steps(), text)
			}
		})
	}
}
