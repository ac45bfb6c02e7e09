package interp_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/interp"
)

const sumaProgram = "let suma = λx.λy.(x + y) in\nlet f = suma 5 in\nlet x = 0 in\n  f 3"

func stateSaying(t *testing.T, request interp.Request, words string) wire.State {
	t.Helper()
	request.Command = "trace"
	var sentences []string
	for _, state := range interp.Do(t.Context(), request).States {
		if sentences = append(sentences, state.Sentence); strings.Contains(state.Sentence, words) {
			return state
		}
	}
	t.Fatalf("no step says %q:\n%s", words, strings.Join(sentences, "\n"))
	return wire.State{}
}

func waiting(state wire.State) string {
	var texts []string
	for _, frame := range state.Frames {
		texts = append(texts, frame.Text)
	}
	return strings.Join(texts, " | ")
}

func TestTraceExplainsEachSemantics(t *testing.T) {
	const twice = "let twice x = x + x in twice (2 * 3)"
	for _, c := range []struct {
		request          interp.Request
		sentence, frames string
	}{
		{interp.Request{Source: sumaProgram, Lang: "lex"}, "`x` is looked up where `f` was made, and is `5`.", "□ + y | reset □"},
		{interp.Request{Source: sumaProgram, Lang: "dyn"}, "`x` is looked up where `f` was called, and is `0`.", "□ + y | reset □"},
		{interp.Request{Source: twice, Strategy: "name"}, "`x` stands for `2 * 3`", "□ + x | reset □"},
		{interp.Request{Source: twice, Strategy: "need"}, "it is its kept value, `6`", "6 + □ | reset □"},
		{interp.Request{Source: "let x = 1 in (λa. a := 2) x", Strategy: "reference"}, "the cell of `x`, which `a` shares", "reset □"},
		{interp.Request{Source: "1 + reset(2 * shift(λk. k (k 3)))"}, "with `3` in its hole", "2 * □ | reset □ | <continuation> □ | reset □ | 1 + □ | reset □"},
		{interp.Request{Source: ".<1 + .~(lift 2)>."}, "`2` is lifted", ".~□ | .<1 + □>. | reset □"},
		{interp.Request{Source: "data L = Nil | Cons x r\n(λa b. a) 1 (Cons 2 (Cons 3 Nil))"}, "is called", "□ (Cons 2 (Cons 3 Nil)) | reset □"},
		{interp.Request{Source: "[1, 2 + nil, 3]"}, "ends in an error", "[1, □, 3] | reset □"},
	} {
		if got := waiting(stateSaying(t, c.request, c.sentence)); got != c.frames {
			t.Errorf("%s: %s waits, want %s", c.request.Source, got, c.frames)
		}
	}
}

func TestTraceFadesWhatIsUnreachable(t *testing.T) {
	state := stateSaying(t, interp.Request{Source: sumaProgram, Lang: "lex"}, "where `f` was made")
	var live []string
	for _, box := range state.Boxes {
		if !box.Unreachable {
			live = append(live, box.Label+"="+box.Slots[0].Text)
		}
	}
	if want := []string{"x=5", "y=3"}; !slices.Equal(live, want) || state.Memory || len(state.Boxes) != 7 {
		t.Errorf("%v of %d boxes are reachable, want %v of 7, and no memory", live, len(state.Boxes), want)
	}
}

func TestTraceEndsAtTheStepsOfTheRun(t *testing.T) {
	for _, text := range []string{sumaProgram, "print 1; 1 / 0", "while true do print 1"} {
		request := interp.Request{Command: "run", Source: text, MaxSteps: new(int64(50))}
		ran := interp.Do(t.Context(), request)
		request.Command = "trace"
		traced := interp.Do(t.Context(), request)
		last := traced.States[len(traced.States)-1]
		if last.Step != ran.Steps || !last.Last || traced.Steps != ran.Steps || last.OutputBytes != len(ran.Output) {
			t.Errorf("%s: the trace ends at step %d with %d bytes, the run at %d with %q", text, last.Step, last.OutputBytes, ran.Steps, ran.Output)
		}
	}
}

func TestAFunctionIsShownAsItWasTyped(t *testing.T) {
	const text, want = "data L = Nil | Cons x r\nlet f a (b, c) = case b of Nil -> not c | _ -> a in f 1", "λ(b, c). case b of Nil -> not c | _ -> a"
	for _, lang := range []string{"lexmem", "full"} {
		if got := interp.Do(t.Context(), interp.Request{Command: "run", Source: text, Lang: lang}).Readable; got != want {
			t.Errorf("%s: got %s, want %s", lang, got, want)
		}
	}
	if boxes := stateSaying(t, interp.Request{Source: text}, "result").Boxes; boxes[len(boxes)-1].Label != want {
		t.Errorf("its box says %s, want %s", boxes[len(boxes)-1].Label, want)
	}
}
