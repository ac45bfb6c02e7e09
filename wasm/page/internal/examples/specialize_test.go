package examples

import (
	"slices"
	"strings"
	"testing"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/interp"
)

func specializerExample(t *testing.T, name string) string {
	t.Helper()
	for _, group := range Groups() {
		examples := group.Examples(message.English)
		if i := slices.IndexFunc(examples, func(e Example) bool { return e.Title == "specialize.example."+name }); i >= 0 {
			return examples[i].Link["code"]
		}
	}
	t.Fatalf("no example %s", name)
	return ""
}

func succeed(t *testing.T, request interp.Request) interp.Response {
	t.Helper()
	response := interp.Do(t.Context(), request)
	if response.Error != nil {
		t.Fatalf("%v in\n%s", response.Error, request.Source)
	}
	return response
}

func residualOf(t *testing.T, program string) string {
	t.Helper()
	response := succeed(t, interp.Request{Command: "specialize", Source: program})
	if notes := response.Residual.Notes; len(notes) > 0 {
		t.Errorf("work was left undone: %v", notes)
	}
	return *response.Program
}

func applied(t *testing.T, program, arguments string) interp.Response {
	t.Helper()
	return succeed(t, interp.Request{Command: "run", Source: program, Arguments: arguments})
}

func TestTheSpecialisersExamplesGetFasterOnTheArgumentsThatTheySuggest(t *testing.T) {
	for _, c := range []struct{ name, arguments, value string }{
		{"power", "2", "32"},
		{"ackermann", "20", "43"},
		{"exceptions", "5 0", `"caught: division by zero"`},
		{"matcher", "[1, 2, 3, 4]", "true"},
		{"while", "10", "3628800"},
		{"stack", "100", "5050"},
		{"core", "15", "610"},
	} {
		program := specializerExample(t, c.name)
		residual := residualOf(t, program)
		before, after := applied(t, program, c.arguments), applied(t, residual, c.arguments)
		if !strings.Contains(program, c.arguments+".") || *after.Value != c.value || 3*after.Steps > 2*before.Steps {
			t.Errorf("%s: %s in %d steps against %d, from\n%s", c.name, *after.Value, after.Steps, before.Steps, residual)
		}
		annotated := succeed(t, interp.Request{Command: "annotate", Source: program})
		staged := succeed(t, interp.Request{Command: "stage", Source: *annotated.Program})
		if got := applied(t, *staged.Program, c.arguments); *got.Value != c.value {
			t.Errorf("%s: %s from the annotated program's code\n%s", c.name, *got.Value, *staged.Program)
		}
	}
}

// A specialiser is Jones-optimal if it can remove a whole layer of interpretation.
func TestTheInterpreterOfTheCoreLeavesNoOverhead(t *testing.T) {
	example := specializerExample(t, "core")
	interpreter, fib, _ := strings.Cut(example, "-- The program:")
	const helpers = `let n = Var "n" in let less e = Op "-" e (Lit 1) in let zero e = Op "==" e (Lit 0) in
		let call f a = App (Var f) a in `
	for _, c := range []struct{ name, direct, interpreted, arguments string }{
		{"fib", "letrec fib n = if n < 2 then n else fib (n - 1) + fib (n - 2) in fib", fib, "15"},
		{
			"mutual recursion",
			"letrec even n = if n == 0 then true else odd (n - 1) and odd n = if n == 0 then false else even (n - 1) in even",
			helpers + `run (LetRec [("even", Fun "n" (If (zero n) (Lit true) (call "odd" (less n)))),
				("odd", Fun "n" (If (zero n) (Lit false) (call "even" (less n))))] (Var "even"))`,
			"101",
		},
		{
			"tuples and let",
			"letrec go n = if n == 0 then [0, 1] else let p = go (n - 1) in [nth p 1, nth p 0 + nth p 1] in λn. nth (go n) 0",
			helpers + `let p k = Proj k (Var "p") in run (LetRec [("go", Fun "n" (If (zero n) (Tuple [Lit 0, Lit 1])
				(Let "p" (call "go" (less n)) (Tuple [p 2, Op "+" (p 1) (p 2)]))))] (Fun "n" (Proj 1 (call "go" n))))`,
			"50",
		},
		{
			"a function of functions",
			"letrec times f n = if n == 0 then 1 else f (times f (n - 1)) in times",
			helpers + `run (LetRec [("times", Fun "f" (Fun "n" (If (zero n) (Lit 1)
				(call "f" (App (call "times" (Var "f")) (less n))))))] (Var "times"))`,
			"(λx. x + x) 50",
		},
	} {
		residual := residualOf(t, interpreter+c.interpreted)
		direct, compiled := applied(t, "#lang meta\n"+c.direct, c.arguments), applied(t, residual, c.arguments)
		t.Logf("%s: %d steps, and %d written directly:\n%s", c.name, compiled.Steps, direct.Steps, residual)
		if *compiled.Value != *direct.Value || 10*compiled.Steps > 11*direct.Steps {
			t.Errorf("%s: got %s, want %s in at most 1.1 times the steps", c.name, *compiled.Value, *direct.Value)
		}
	}
}
