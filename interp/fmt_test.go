package interp_test

import (
	"strings"
	"testing"

	"github.com/rung/rung/interp"
	"github.com/rung/rung/interp/internal/lang/rungs"
	"github.com/rung/rung/interp/internal/teach/cases"
	"github.com/rung/rung/interp/internal/teach/generate"
)

// printed is the program that a request prints.
func printed(t *testing.T, request interp.Request) string {
	t.Helper()
	response := interp.Do(t.Context(), request)
	if response.Error != nil {
		t.Fatalf("%s: %v\n%s", request.Command, response.Error, request.Source)
	}
	return *response.Program
}

// checkRewriting runs a program and what a command makes of it, which must do the same in as many steps.
func checkRewriting(t *testing.T, request interp.Request, command, as string) {
	t.Helper()
	run := func(source, from string) (cases.Answer, int64) {
		request := request
		request.Command, request.Source, request.From, request.MaxSteps = "run", source, from, new(int64(20_000))
		response := interp.Do(t.Context(), request)
		answer := answerOf(response)
		answer.Line, answer.Column = 0, 0
		return answer, response.Steps
	}
	rewrite := request
	rewrite.Command, rewrite.As = command, as
	rewritten := printed(t, rewrite)
	want, wantSteps := run(request.Source, "")
	if got, steps := run(rewritten, as); got != want || steps != wantSteps || want.Kind == "internal" {
		t.Fatalf("%+v\ngives %v in %d steps, but\n%s\ngives %v in %d", request, want, wantSteps, rewritten, got, steps)
	}
}

func TestRewritingAProgramKeepsItsMeaning(t *testing.T) {
	var requests []interp.Request
	for _, rung := range rungs.All {
		if rung != rungs.Meta {
			requests = append(requests, interp.Request{Lang: rung.Name})
		}
	}
	for _, semantics := range rungs.AllSemantics {
		requests = append(requests, interp.Request{Lang: "full", Scope: string(semantics.Scope), Strategy: string(semantics.Strategy)})
	}
	for i, request := range requests {
		for seed := range 100 {
			request.Source = generate.Program(uint64(100*i+seed), generate.Of(request.Lang))
			checkRewriting(t, request, "desugar", "")
			checkRewriting(t, request, "fmt", []string{"", "haskell", "ocaml"}[seed%3])
		}
	}
}

func TestDesugarKeepsTheRungAndItsLetRec(t *testing.T) {
	const source = "#lang full\nletrec f x = x in f"
	for want, request := range map[string]interp.Request{
		"#lang full\nlet f = nil in f := (λx. x); f":   {},
		"#lang full\nletrec f = λx. x in f":            {Strategy: "name"},
		"#lang twolevel\nletrec f = \\x. x in f":       {Lang: "twolevel", ASCII: true},
		"#lang lexmem\nlet f = nil in f := (λx. x); f": {Lang: "lexmem"},
	} {
		request.Command, request.Source = "desugar", source
		if got := printed(t, request); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestTermsAreReadAndWritten(t *testing.T) {
	for _, c := range []struct{ language, lang, term, program string }{
		{"haskell", "", `ExprLet "x" (ExprConstNum (-1)) (ExprAdd (ExprVar "x") (ExprConstBool True))`, "let x = -1 in x + true"},
		{"haskell", "", `ExprWhile (ExprLtNum (ExprVar "i") (ExprVar "n")) (ExprAbort 3)`, "while i < n do abort 3"},
		{"haskell", "", `ExprProj 2 (ExprTuple [ExprNil, ExprAssign "x" (ExprConstString "\n")])`, `π2 [nil, x := "\n"]`},
		{"ocaml", "", `App(Fun("x", Add(Var "x", Int 1)), Add(Int 2, Int(-3)))`, "(λx. x + 1) (2 + -3)"},
		{"ocaml", "", `Reset(Shift(Fun("k", Tuple [Bool true; Var "k"])))`, "reset shift λk. [true, k]"},
		{"ocaml", "", `LetRec([("f", Fun("x", Var "x"))], Var "f")`, "letrec f = λx. x in f"},
		{"ocaml", "", `App(Fun("x", Add(Var "x", Int 1)), Lift(AddS(IntS 2, IntS 3)))`, ".<(λx. x + 1) .~lift (2 + 3)>."},
		{"ocaml", "", `Fun("f", Fun("x", AppS(FunS("y", Var "x"), App(Var "f", Var "x"))))`, ".<λf. λx. .~((λy. x) .<f x>.)>."},
		{"ocaml", "", `LetS("n", IntS 1, Bracket(Var "n"))`, "let n = 1 in .<n>."},
		{"ocaml", "letins", `Add(Int 1, Int 2)`, ".<1 + 2>."},
		{"ocaml", "twolevel", `AddS(IntS 1, IntS 2)`, "1 + 2"},
	} {
		if got := printed(t, interp.Request{Command: "fmt", Lang: c.lang, From: c.language, Source: c.term}); got != c.program {
			t.Errorf("%s: read as %s, want %s", c.term, got, c.program)
		}
		got := printed(t, interp.Request{Command: "fmt", Lang: c.lang, As: c.language, Source: c.program})
		if strings.Join(strings.Fields(got), " ") != c.term {
			t.Errorf("%s: written as %s, want %s", c.program, got, c.term)
		}
	}
}

func TestTermsAsCoursesWriteThem(t *testing.T) {
	for _, c := range [][3]string{
		{"haskell", "EApp (ELam \"x\" $ EMul (EVar \"x\") $ EConstNum $ -2) -- why\n $ {- a {- b -} -} EConstNum 3", "(λx. x * -2) 3"},
		{"haskell", "eval07Lex (ExprEq (ExprConstNum 1) (ExprConstNum 2)) emptyEnv", "1 == 2"},
		{"ocaml", "# eval3 (Fun (\"f\", (* c *) Lift (IntS (1))))\nenv0 k0;;", ".<λf. .~lift 1>."},
		{"ocaml", `ResetS(ShiftS("k", Int 1))`, "reset shift λk. .<1>."},
		{"ocaml", `LetRec("f", Var "f", Int 1);;`, "letrec f = f in 1"},
	} {
		if got := printed(t, interp.Request{Command: "fmt", From: c[0], Source: c[1]}); got != c[2] {
			t.Errorf("%s: read as %s, want %s", c[1], got, c[2])
		}
	}
}

func TestErrorsInTerms(t *testing.T) {
	checkMistakes(t, interp.Request{Command: "run", Lang: "lex", From: "haskell"}, []mistake{
		{"", "syntax 1:1", "a term", ""},
		{"ExprAdd (ExprConstNum 1)\n  (ExprVra \"x\")", "syntax 2:4", "`ExprVra`", "`ExprVar`"},
		{"ExprAdd ExprConstNum 1 ExprConstNum 2", "syntax 1:1", "is 2, but it is given 4", "`ExprAdd e e`"},
		{"ExprAdd 1 2", "syntax 1:9", "", "`ExprConstNum 1`"},
		{"ExprVar x", "syntax 1:9", "", "`\"x\"`"},
		{`ExprVar "let"`, "syntax 1:9", "cannot be the name", ""},
		{"ExprProj 0 ExprNil", "syntax 1:10", "from 1", ""},
		{"ExprNot (ExprNil", "syntax 1:17", "`)`", "line 1"},
		{"Add(Int 1, Int 2)", "syntax 1:1", "", "`--from ocaml`"},
		{"ExprNot (ExprTuple [])", "rung 1:10", "tuples", ""},
		{"ExprLet \"count\" (ExprConstNum 1)\n  (ExprVar \"cuont\")", "unbound 2:4", "", "`count`"},
		{strings.Repeat("(", 1<<22), "limit 1:300001", "nesting", ""},
	})
	checkMistakes(t, interp.Request{Command: "run", Lang: "lex", From: "ocaml"}, []mistake{
		{"Add(Int 1)", "syntax 1:1", "is 2", "`Add(e, e)`"},
		{"Int 1.5", "syntax 1:5", "integers", ""},
		{"Int 1)", "syntax 1:6", "the end", ""},
		{`LetRec([("f", Nil); ("f", Nil)], Nil)`, "syntax 1:22", "twice", ""},
		{"Add(Int 1,\n Div(Int 1, Int 0))", "division 2:2", "", ""},
	})
}
