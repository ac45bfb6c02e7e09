package examples

import (
	"strings"
	"testing"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/interp"
	"github.com/rung/rung/wasm/page/internal/link"
	"github.com/rung/rung/wasm/page/internal/program"
)

func paperExample(t *testing.T, name string) link.Params {
	t.Helper()
	for _, group := range Groups() {
		for _, example := range group.Examples(message.English) {
			if example.Title == "paper."+name {
				return example.Link
			}
		}
	}
	t.Fatalf("there is no example %s", name)
	return nil
}

// answerOnOneLine is the output, and then the program or the value.
func answerOnOneLine(t *testing.T, command, lang, source string) string {
	t.Helper()
	response := interp.Do(t.Context(), interp.Request{Command: command, Lang: lang, Source: source, From: program.GuessTerm(source)})
	if response.Error != nil {
		t.Fatal(response.Error)
	}
	text := response.Program
	if text == nil {
		text = response.Value
	}
	return strings.Join(strings.Fields(response.Output+*text), " ")
}

func TestThePapersExamplesGiveWhatTheirCommentsSay(t *testing.T) {
	for _, c := range []struct{ name, command, want string }{
		{"partial", "specialize", "λn. n * 3"},
		{"by-hand", "stage", "λn. n * 3"},
		{"shift", "run", "13"},
		{"all-dynamic", "stage", "(λx. x + 1) (2 + 3)"},
		{"all-dynamic-term", "stage", "(λx. x + 1) (2 + 3)"},
		{"static-sum", "stage", "(λx. x + 1) 5"},
		{"static-sum-term", "stage", "(λx. x + 1) 5"},
		{"dropped-call", "stage", "λf. λx. let a = f x in x"},
		{"dropped-call-term", "stage", "λf. λx. let a = f x in x"},
		{"static-shift", "stage", "λx. let a = 2 * x in let b = 2 * a in 1 + b"},
		{"dynamic-shift", "stage", "λf. let g = reset (let a = f 2 in let d = shift λk. let b = k 3 in k b in a * d) in 1 + g"},
		{"eval", "stage", "(λv. v + 1) (2 + 3)"},
		{"eval2", "stage", "(λv. v + 1) 5"},
		{"eval3", "stage", "λv. λv1. let a = v v1 in v1"},
		{"more.power", "stage", "λx. x * (x * (x * 1))"},
		{"more.copied-call", "stage", "λf. let a = f 1 in a + a"},
		{"more.genlet", "stage", "λf. let a = f 1 in a + a"},
		{"more.run", "run", "35"},
		{"more.coroutines", "run", `ping 1 pong 1 ping 2 pong 2 ping 3 "all done"`},
	} {
		t.Run(c.name, func(t *testing.T) {
			example := paperExample(t, c.name)
			if got := answerOnOneLine(t, c.command, example["lang"], example["code"]); got != c.want {
				t.Errorf("got %s, want %s", got, c.want)
			}
		})
	}
}

func TestTheInterpretersInRungTakeOtherTerms(t *testing.T) {
	const (
		copied  = `(Fun("f", AppS(FunS("y", Add(Var "y", Var "y")), App(Var "f", Int 1))))`
		shifted = `(Lift(AddS(IntS 1, ResetS(AddS(IntS 2, ShiftS("k", AppS(Var "k", AppS(Var "k", IntS 3))))))))`
	)
	for _, c := range []struct{ name, arguments, want string }{
		{"eval", `(Fun("x", Fun("y", App(Fun("x", Var "x"), Var "x")))) env0`, "λv. λv1. (λv. v) v"},
		{"eval2", copied + " env0", "λv. v 1 + v 1"},
		{"eval3", copied + " env0 k0", "λv. let a = v 1 in let a = a + a in a"},
		{"eval3", shifted + " env0 k0", "8"},
	} {
		interpreter, _, _ := strings.Cut(paperExample(t, c.name)["code"], "\nin\n")
		if got := answerOnOneLine(t, "stage", "", interpreter+" in "+c.name+" "+c.arguments); got != c.want {
			t.Errorf("%s %s: got %s, want %s", c.name, c.arguments, got, c.want)
		}
	}
}
