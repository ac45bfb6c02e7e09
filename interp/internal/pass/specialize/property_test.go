package specialize_test

import (
	"flag"
	"fmt"
	"strings"
	"testing"

	"github.com/rung/rung/interp/internal/teach/generate"
)

var (
	programs  = flag.Uint64("programs", 800, "how many generated programs to specialise")
	firstSeed = flag.Uint64("seed", 0, "the seed of the first one")
)

const (
	shortRun = 20_000
	longRun  = 100 * shortRun
)

// generated takes one program in four from the project's generator, and the others from the stressor.
func generated(seed uint64) (program string, callers []string) {
	if seed%4 != 0 {
		return stressProgram(seed)
	}
	program, arguments := generate.Function(seed, generate.All, generate.All)
	return expanded(program), []string{"□ " + arguments}
}

func TestResidualsAgreeWithTheirOriginals(t *testing.T) {
	endings, notes := map[string]int{}, map[string]int{}
	for seed := *firstSeed; seed < *firstSeed+*programs; seed++ {
		program, callers := generated(seed)
		residual, remarks := residualOf(program)
		for _, name := range noteNames(remarks) {
			notes[name]++
		}
		for _, caller := range callers {
			ending, difference := compareRuns(program, residual, caller)
			if endings[ending]++; difference != "" {
				t.Fatalf("seed %d: %s", seed, shrunk(program, caller))
			}
		}
	}
	t.Logf("runs by kind of error: %v; notes: %v", endings, notes)
	if values := endings[""]; values < int(*programs) {
		t.Errorf("only %d runs ended in a value", values)
	}
}

// compareRuns gives the original's kind of error, and how the residual's run differs, if it does.
func compareRuns(program, residual, caller string) (ending, difference string) {
	runBoth := func(steps int64) (want, got outcome) {
		return run(strings.Replace(caller, "□", "("+program+")", 1), steps), run(strings.Replace(caller, "□", "("+residual+")", 1), steps)
	}
	want, got := runBoth(shortRun)
	if (want.Kind == "limit") != (got.Kind == "limit") {
		want, got = runBoth(longRun)
	}
	loopAlike := want.Kind == "limit" && got.Kind == "limit" &&
		(strings.HasPrefix(want.Output, got.Output) || strings.HasPrefix(got.Output, want.Output))
	if want.Answer == got.Answer || loopAlike {
		return want.Kind, ""
	}
	return want.Kind, fmt.Sprintf("got %.300v, want %.300v", got.Answer, want.Answer)
}

func shrunk(program, caller string) string {
	describe := func(program string) (residual, difference string) {
		residual, _ = residualOf(program)
		_, difference = compareRuns(program, residual, caller)
		return residual, difference
	}
	program = generate.Shrink(program, func(candidate string) bool {
		_, difference := describe(candidate)
		return difference != ""
	})
	residual, difference := describe(program)
	return fmt.Sprintf("%s\nprogram: %s\nresidual: %s\ncaller: %s", difference, program, residual, caller)
}
