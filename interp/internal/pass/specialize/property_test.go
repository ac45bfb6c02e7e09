package specialize_test

import (
	"flag"
	"fmt"
	"strings"
	"testing"

	"github.com/rung/rung/interp/internal/teach/generate"
)

var (
	programs  = flag.Uint64("programs", 500, "how many generated programs to specialise")
	firstSeed = flag.Uint64("seed", 0, "the seed of the first one")
)

const (
	shortRun = 20_000
	longRun  = 100 * shortRun
)

// onFull takes one program in four from the project's generator, and the others from the stressor.
func onFull(seed uint64) (program string, callers []string) {
	if seed%4 != 0 {
		return stressProgram(seed, false)
	}
	program, arguments := generate.Function(seed, generate.All, generate.All)
	return program, []string{"□ " + arguments}
}

// onMeta takes half from the generator. Of those, half work on data, of which the first argument may be known.
func onMeta(seed uint64) (program string, callers []string) {
	features := generate.Of("meta")
	switch seed % 8 {
	case 0, 4:
		program, arguments := generate.Function(seed, features, features)
		return program, []string{"□ " + arguments}
	case 2:
		program, arguments := generate.DataFunction(seed, features)
		return program, []string{fmt.Sprintf("□ (%s) (%s) (%s)", arguments[0], arguments[1], arguments[2])}
	case 6:
		program, arguments := generate.DataFunction(seed, features)
		return calledBy("□ ("+arguments[0]+")", program), []string{fmt.Sprintf("□ (%s) (%s)", arguments[1], arguments[2])}
	default:
		return stressProgram(seed, true)
	}
}

func TestResidualsOnFullAgreeWithTheirOriginals(t *testing.T) { checkAgreement(t, onFull) }
func TestResidualsOnMetaAgreeWithTheirOriginals(t *testing.T) { checkAgreement(t, onMeta) }

func checkAgreement(t *testing.T, generated func(seed uint64) (program string, callers []string)) {
	t.Helper()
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
	if values := endings[""]; values < int(*programs)/2 {
		t.Errorf("only %d runs ended in a value", values)
	}
}

// compareRuns gives the original's kind of error, and how the residual's run differs, if it does.
func compareRuns(program, residual, caller string) (ending, difference string) {
	runBoth := func(steps int64) (want, got outcome) {
		return run(calledBy(caller, program), steps), run(calledBy(caller, residual), steps)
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
