package timeline

import (
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/eval/machine"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/rungs"
	"github.com/rung/rung/interp/internal/lang/value"
	"github.com/rung/rung/interp/internal/teach/generate"
)

func timelineOf(text string, semantics rungs.Semantics, steps int64) *Timeline {
	program := core.Read(text, core.Options{KeepLetRec: semantics.Strategy.Delays()})
	return New(program, machine.Options{Semantics: semantics, Limits: fault.Limits{Steps: steps, Memory: fault.DefaultMemory}}, func(value.Value) {})
}

func (t *Timeline) at(step int64) wire.State {
	return t.State(step, func(s source.Span) wire.Place { return wire.Place{Column: int(s.Start), EndColumn: int(s.End)} }, message.English)
}

// checkRevisits steps forward through a stretch of a run, then comes to the same steps backwards and at random.
func checkRevisits(t *testing.T, text string, line *Timeline, from, to int64, random *rand.Rand) {
	t.Helper()
	var stepped []wire.State
	for step := from; step <= to; step++ {
		stepped = append(stepped, line.at(step))
	}
	check := func(step int64) {
		if got := line.at(step); !reflect.DeepEqual(got, stepped[step-from]) {
			t.Fatalf("step %d of\n%s\ndepends on how it was reached:\n%s", step, text, cmp.Diff(stepped[step-from], got))
		}
	}
	for step := to; step >= max(from, to-20); step-- {
		check(step)
	}
	for range 10 {
		line.at(random.Int64N(line.Steps + 1))
		check(from + random.Int64N(to-from+1))
	}
}

func TestAStateIsTheSameHoweverItIsReached(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for seed := range uint64(160) {
		text := generate.Program(seed, generate.All)
		line := timelineOf(text, rungs.AllSemantics[seed%8], 300)
		checkRevisits(t, text, line, 0, line.Steps, random)
	}
}

// These are long enough for many checkpoints and collections.
func TestAStateOfALongRunIsTheSameHoweverItIsReached(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	programs := []string{
		"letrec fib n = if n < 2 then n else fib (n - 1) + fib (n - 2) in fib 25",
		"letrec list n = if n == 0 then nil else [n ++ \"\", list (n - 1)] in for i = 1 to 30 do print (list 2000 == list 2000)",
		"let g = reset(for i = 1 to 99999 do shift(λk. [i, k])) in while g != 0 do g := π2 g nil",
	}
	for _, text := range programs {
		for _, semantics := range rungs.AllSemantics {
			line := timelineOf(text, semantics, 300_000)
			from := random.Int64N(max(1, line.Steps-40))
			checkRevisits(t, text, line, from, min(line.Steps, from+40), random)
		}
	}
}

func TestEveryStepHasASentenceAndAContinuation(t *testing.T) {
	programs := []string{
		"let f x = x in let c = .<λy. let z = y in z := .~(lift 1); letrec g n = f n in g z>. in (.!c) 2",
		"let k = reset(1 + shift(λk. k)) in let x = 2 in x; k x + k (3 + 4) + callcc(λj. j 1)",
	}
	for seed := range uint64(120) {
		programs = append(programs, generate.Program(seed, generate.All))
	}
	for i, text := range programs {
		line := timelineOf(text, rungs.AllSemantics[i*3%8], 300)
		for step := range line.Steps + 1 {
			state := line.at(step)
			if message.Has(state.Sentence) || len(state.Sentence) < 10 || state.Sentence[:5] == "rule." {
				t.Fatalf("step %d of\n%s\nsays %q", step, text, state.Sentence)
			}
			if ends := len(state.Frames) > 0 && state.Frames[len(state.Frames)-1].Delimiter; !ends && state.MoreFrames == 0 && !state.Last {
				t.Fatalf("the continuation at step %d of\n%s\ndoes not end in a delimiter: %v", step, text, state.Frames)
			}
		}
	}
}

func TestADeepStateFolds(t *testing.T) {
	line := timelineOf("letrec f n = if n == 0 then error 0 else 2 * f (n - 1) in f 10000", rungs.Default, 0)
	state := line.at(line.Steps)
	if total := int64(len(state.Frames)) + state.MoreFrames; total != 10_001 || len(state.Frames) > 20 || len(state.Boxes) > 40 {
		t.Errorf("%d frames and %d boxes are shown, of %d frames", len(state.Frames), len(state.Boxes), total)
	}
	if state.Rule != "error" || state.Frames[0].Text != "2 * □" {
		t.Errorf("the last step is %s, under %s", state.Rule, state.Frames[0].Text)
	}
}
