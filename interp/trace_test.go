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

func TestSeek(t *testing.T) {
	const text = "let square x = x * x in\nlet both a = square a + square 3 in\nboth 2 + 1"
	stepOf := func(words string) int64 { return stateSaying(t, interp.Request{Source: text}, words).Step }
	var session interp.Session
	for _, c := range []struct {
		move     string
		line     int
		from, to string
	}{
		{"over", 0, "`square` is called", "`2 * 2` is `4`"},
		{"over", 0, "`2` is already", "`4 + 9` is `13`"},
		{"over", 0, "about to run", "`λx. x * x` becomes"},
		{"out", 0, "`x` is looked up", "`2 * 2` is `4`"},
		{"out", 0, "`2 * 2` is `4`", "`4 + 9` is `13`"},
		{"line", 1, "`both` is called", "`x` is looked up"},
		{"line", 9, "about to run", "the program's result"},
	} {
		got := session.Do(t.Context(), interp.Request{Command: "seek", Source: text, Move: c.move, Line: c.line, FromStep: stepOf(c.from)})
		if got.States[0].Step != stepOf(c.to) {
			t.Errorf("%s from %s lands on %s, want %s", c.move, c.from, got.States[0].Sentence, c.to)
		}
	}
}

func TestWhereTwoSemanticsPart(t *testing.T) {
	const twice = "let twice x y = x + x in twice (1 * 2) (3 * 4)"
	for _, c := range []struct{ text, a, b, want string }{
		{sumaProgram, "dyn", "lex", "They part at `x`: `dyn` finds the binding of line 3, which is `0`, and `lex` finds the binding of line 1, which is `5`."},
		{"let f n = if n < 1 then 0 else f 0 in f 1", "lexical/value", "dynamic/value", "`lexical/value` finds no binding"},
		{"let make n = λ_. n in let a = make 1 in (λn. a 0) 2", "lexical/need", "dynamic/need", "stands for `1`"},
		{twice, "lexical/name", "lexical/value", "`lexical/value` evaluates `1 * 2` now, and `lexical/name` does not"},
		{twice, "need", "name", "`name` evaluates `1 * 2` at this use, and `need` does not"},
		{"let x = 1 in (λa. a := 2) x; x", "lexical/value", "lexical/reference", "under `lexical/reference` it shares the cell of `x`"},
		{"letrec f n = n + 1 in let x = 2 in f x", "lexical/value", "lexical/need", "never part"},
		{"1 + reset(shift(λk. k 1))", "lexical/value", "lexical/name", "never part"},
		{"nowhere := 1", "lexical/value", "lexical/name", "never part"},
		{"while true do 0", "lexical/value", "dynamic/value", "had not parted"},
	} {
		got := interp.Do(t.Context(), interp.Request{Command: "part", Source: c.text, With: []string{c.a, c.b}, MaxSteps: new(int64(1000))})
		if got.Error != nil || !strings.Contains(got.Parting.Sentence, c.want) {
			t.Errorf("%s: got %+v %v, want %s", c.text, got.Parting, got.Error, c.want)
		}
	}
}

func TestPartingStepsAreThoseOfTheTraces(t *testing.T) {
	text := "letrec id n = n in " + sumaProgram
	parting := interp.Do(t.Context(), interp.Request{Command: "part", Source: text, With: []string{"dynamic/value", "lexical/value"}}).Parting
	for i, scope := range []string{"dynamic", "lexical"} {
		if want := stateSaying(t, interp.Request{Source: text, Scope: scope}, "`x` is looked up").Step; parting.Steps[i] != want {
			t.Errorf("under %s scope they part at step %d, want %d", scope, parting.Steps[i], want)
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
