package specialize_test

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

// quoted are programs for the self-interpreters of testdata. Each is a function of one integer.
var quoted = []struct{ name, program, argument string }{
	{"factorial", "letrec fact n = if n == 0 then 1 else n * fact (n - 1) in fact", "20"},
	{"fib", "letrec fib n = if n < 2 then n else fib (n - 1) + fib (n - 2) in fib", "12"},
	{"gcd", "letrec gcd a b = if b == 0 then a else gcd b (a % b) in λn. gcd (n * n + 1) (n + 377)", "4181"},
	{"ackermann", "letrec ack m n = if m == 0 then n + 1 else if n == 0 then ack (m - 1) 1 else ack (m - 1) (ack m (n - 1)) in λn. ack n n", "2"},
	{"accumulator", "letrec sum i n total = if n < i then total else sum (i + 1) n (total + i) in λn. sum 1 n 0", "50"},
	{"even and odd", "letrec even n = if n == 0 then true else odd (n - 1) and odd n = if n == 0 then false else even (n - 1) in even", "51"},
	{"hofstadter", "letrec f n = if n == 0 then 1 else n - m (f (n - 1)) and m n = if n == 0 then 0 else n - f (m (n - 1)) in f", "9"},
	{"fib by pairs", "letrec go n = if n == 0 then (0, 1) else let p = go (n - 1) in (π2 p, π1 p + π2 p) in λn. π1 (go n)", "40"},
	{"map and fold", `letrec upto n = if n == 0 then nil else (n, upto (n - 1))
		and each f l = if l == nil then nil else (f (π1 l), each f (π2 l))
		and fold f z l = if l == nil then z else f (π1 l) (fold f z (π2 l))
		in λn. fold (λa b. a + b) 0 (each (λx. x * n) (upto n))`, "30"},
	{"Z combinator", "let fix f = (λx. f (λv. x x v)) (λx. f (λv. x x v)) in fix (λfact n. if n == 0 then 1 else n * fact (n - 1))", "20"},
	{"composition", "let compose f g x = f (g x) in letrec times n f = if n == 0 then λx. x else compose f (times (n - 1) f) in λn. times n (λx. x + n) 0", "30"},
	{"church numerals", "letrec church n = if n == 0 then λs z. z else let c = church (n - 1) in λs z. s (c s z) in λn. church n (church 2) (λx. x + 1) 0", "6"},
	{"factorial in CPS", "letrec fact n k = if n == 0 then k 1 else fact (n - 1) (λv. k (n * v)) in λn. fact n (λv. v)", "20"},
	{"fib in CPS", "letrec fib n k = if n < 2 then k n else fib (n - 1) (λa. fib (n - 2) (λb. k (a + b))) in λn. fib n (λv. v)", "10"},
	{"mutual recursion in CPS", `letrec even n k = if n == 0 then k true else odd (n - 1) (λb. k b)
		and odd n k = if n == 0 then k false else even (n - 1) (λb. if b then k true else k false) in λn. even n (λb. b)`, "31"},
	{"stream", `letrec from n = (n, λu. from (n + 1)) and at s n = if n == 0 then π1 s else at (π2 s nil) (n - 1)
		and scale s = (2 * π1 s, λu. scale (π2 s nil)) in λn. at (scale (from n)) n`, "30"},
}

// given is a program of testdata, which ends in the name of a function, applied to its first argument.
func given(t *testing.T, name, argument string) string {
	t.Helper()
	text, err := os.ReadFile("testdata/" + name + ".rung")
	if err != nil {
		t.Fatal(err)
	}
	return strings.TrimSpace(string(text)) + " " + argument
}

func interpreting(t *testing.T, interpreter, program string) string {
	t.Helper()
	return given(t, "interpreters/"+interpreter, "[| "+program+" |]")
}

// A specialiser is Jones-optimal if it can remove a whole layer of interpretation.
func TestASelfInterpreterLeavesNoTreeAndNoOverhead(t *testing.T) {
	for _, interpreter := range []string{"functions", "environments"} {
		for _, q := range quoted {
			t.Run(interpreter+"/"+q.name, func(t *testing.T) {
				residual, notes := residualOf(interpreting(t, interpreter, q.program))
				direct, compiled := runApplied(q.program, q.argument, caseSteps), runApplied(residual, q.argument, caseSteps)
				t.Logf("%d steps, and %d directly:\n%s", compiled.steps, direct.steps, residual)
				if compiled.Answer != direct.Answer || direct.Kind != "" || 10*compiled.steps > 11*direct.steps {
					t.Errorf("got %v in %d steps, want %v in at most 1.1 times %d", compiled.Answer, compiled.steps, direct.Answer, direct.steps)
				}
				if strings.Contains(residual, "Expr") || strings.Contains(residual, `"`) || notes != nil {
					t.Errorf("some of the program stays as data, with the notes %v", noteNames(notes))
				}
			})
		}
	}
}

// These keep some overhead: a ref that outlives its call stays one, and so does a closure that is data and grows.
func TestOtherStylesOfInterpreterLoseTheTreeOrSayWhyNot(t *testing.T) {
	for _, interpreter := range []string{"cells", "closures"} {
		for _, q := range quoted {
			t.Run(interpreter+"/"+q.name, func(t *testing.T) {
				program := interpreting(t, interpreter, q.program)
				residual, notes := residualOf(program)
				before, after := runApplied(program, q.argument, caseSteps), runApplied(residual, q.argument, caseSteps)
				stays := strings.Contains(residual, "Expr")
				if after.Answer != before.Answer || before.Kind != "" || !stays && after.steps > before.steps/3 {
					t.Errorf("got %v in %d steps, and the interpreter %v in %d", after.Answer, after.steps, before.Answer, before.steps)
				}
				if stays != (notes != nil) || stays && interpreter == "cells" {
					t.Errorf("the notes are %v, for\n%s", noteNames(notes), residual)
				}
			})
		}
	}
}

func TestAMatcherOfSixtyFourCharactersKeepsNoPatternAndNeverGoesBack(t *testing.T) {
	const mostStepsPerCharacter = 60
	for _, matcher := range []string{"consel-danvy", "positions", "prefix"} {
		for _, word := range []string{strings.Repeat("a", 63) + "b", strings.Repeat("abaababa", 7) + "abaababb"} {
			t.Run(matcher+"/"+word[56:], func(t *testing.T) {
				residual, notes := residualOf(given(t, "matchers/"+matcher, fmt.Sprintf("(chars %q)", word)))
				if notes != nil || strings.Contains(residual, `["`) {
					t.Fatalf("the notes are %v, for\n%s", noteNames(notes), residual)
				}
				for _, text := range []string{"", word, word[1:], word[:60] + word[:33] + word + "a", strings.Repeat(word[:56], 9)} {
					got := runApplied(residual, fmt.Sprintf("(chars %q)", text), caseSteps)
					if got.Value != fmt.Sprint(strings.Contains(text, word)) || got.steps > int64(mostStepsPerCharacter*max(len(text), len(word))) {
						t.Errorf("on %q: %v in %d steps", text, got.Answer, got.steps)
					}
				}
			})
		}
	}
}
