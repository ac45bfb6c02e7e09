package interp_test

import (
	"flag"
	"fmt"
	"strings"
	"testing"

	"github.com/rung/rung/interp"
	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/lang/syntax"
	"github.com/rung/rung/interp/internal/teach/cases"
	"github.com/rung/rung/interp/internal/teach/generate"
)

var rewritings = flag.Uint64("rewritings", 40, "how many random programs are rewritten")

func reduced(t *testing.T, text, order string) interp.Response {
	t.Helper()
	return interp.Do(t.Context(), interp.Request{Command: "reduce", Source: text, Order: order, MaxSteps: new(int64(100))})
}

func chain(answer interp.Response) string {
	var terms []string
	for _, reduction := range answer.Reductions {
		terms = append(terms, strings.Join(strings.Fields(reduction.Text), " "))
	}
	return strings.Join(terms, " → ")
}

func TestReductions(t *testing.T) {
	for _, c := range []struct{ front, order, want string }{
		{"", "value", "(λx. x + x) (1 + 2) → (λx. x + x) 3 → 3 + 3 → 6"},
		{"", "name", "(λx. x + x) (1 + 2) → 1 + 2 + (1 + 2) → 3 + (1 + 2) → 3 + 3 → 6"},
		{"", "name", "λx. (λy. y) x"},
		{"", "normal", "λx. (λy. y) x → λx. x"},
		{"", "normal", "(λx y. x y) y → λy1. y y1"},
		{"", "normal", "(λx y. y) y → λy. y"},
		{"", "normal", "f ((λx. x) a) (1 + 2) → f a (1 + 2) → f a 3"},
		{"", "normal", "λx. if x then print (1 + 1) else 1 / 0 → λx. if x then print 2 else 1 / 0"},
		{"", "normal", "letrec f x = g in λg. f 1 → letrec f x = g in λg1. f 1 → letrec f x = g in λg1. g → λg1. g"},
		{"", "value", "1 + reset (2 * shift λk. k 3) → 1 + reset ((λk. k 3) λv. reset (2 * v)) → 1 + reset ((λv. reset (2 * v)) 3) → " +
			"1 + reset reset (2 * 3) → 1 + reset reset 6 → 1 + reset 6 → 1 + 6 → 7"},
		{"", "value", "1 + letrec f x = x in f 2 → letrec f x = x in 1 + f 2 → letrec f x = x in 1 + 2 → 1 + 2 → 3"},
		{"data L = Nil | Cons h t\n", "value", "case Cons (1 + 1) Nil of Nil -> 0 | Cons h _ -> h → case Cons 2 Nil of Nil -> 0 | Cons h _ -> h → 2"},
		{"#lang meta\n", "value", "let h :: t = [1, 1 + 1] in h :: h :: t → let h :: t = [1, 2] in h :: h :: t → [1, 1, 2]"},
		{"#lang meta\n", "value", `lookupEnv (extendEnv emptyEnv "x" 1) "x" → 1`},
	} {
		program, _, _ := strings.Cut(c.want, " → ")
		if answer := reduced(t, c.front+program, c.order); chain(answer) != c.want || answer.Error != nil {
			t.Errorf("by %s, with %v:\n got %s\nwant %s", c.order, answer.Error, chain(answer), c.want)
		}
	}
}

func TestAReductionMarksItsRedexAndSaysWhatItRenames(t *testing.T) {
	terms := reduced(t, "f ((λx y. x y) y) ((λx y. x y) y)", "normal").Reductions
	before, after := terms[1], terms[2]
	if got := before.Text[:before.Redex.Start] + "‹" + before.Text[before.Redex.Start:before.Redex.End] + "›"; got != "f (λy1. y y1) (‹(λx y. x y) y›" {
		t.Errorf("the redex is %s", got)
	}
	if got := after.Text[after.Result.Start:after.Result.End]; got != "λy2. y y2" || !strings.Contains(after.Sentence, "`y` is renamed `y2`") {
		t.Errorf("the result is %s, and the step says: %s", got, after.Sentence)
	}
}

func TestNormalOrderMultipliesChurchNumerals(t *testing.T) {
	terms := reduced(t, "let two f x = f (f x) in let three f x = f (f (f x)) in three two", "normal").Reductions
	count := interp.Do(t.Context(), interp.Request{Command: "run", Source: terms[len(terms)-1].Text, Arguments: "(λn. n + 1) 0"})
	if last := terms[len(terms)-1].Text; *count.Value != "8" || strings.Count(last, "λ") > 2 {
		t.Errorf("%s is not the normal form of 8", last)
	}
}

func TestWhatIsNotRewritten(t *testing.T) {
	for _, c := range []struct{ text, order, kind, says string }{
		{"let x = 1 in x := 2", "value", "rung", "`:=`"},
		{"for i = 1 to 2 do print i", "value", "rung", "`for`"},
		{".<1>.", "value", "rung", "staging"},
		{"#lang meta\nget (ref 1)", "value", "rung", "`get`"},
		{"#lang dyn\n1", "value", "rung", "dynamic"},
		{"#lang need\n1", "", "rung", "by need"},
		{"1", "lazy", "usage", "normal"},
		{"(λx. x x) λx. x x", "normal", "limit", "100"},
		{"letrec f x = f (x, x) in f 1", "name", "limit", "forms"},
		{`letrec f s = f (s ++ s) in f "a"`, "value", "limit", "MiB"},
		{"x + 1", "value", "unbound", "`x`"},
		{"#lang meta\n1 + head []", "value", "user", "`head`"},
	} {
		if got := reduced(t, c.text, c.order).Error; got == nil || got.Kind != c.kind || !strings.Contains(got.Message, c.says) {
			t.Errorf("%s: got %v, want a %s error with %s", c.text, got, c.kind, c.says)
		}
	}
}

func ending(answer interp.Response) string {
	if answer.Error != nil {
		return answer.Error.Kind + " error after " + answer.Output
	}
	return *answer.Value + " after " + answer.Output
}

func declarationsOf(text string) (front string) {
	_ = fault.Catch(func() {
		program := syntax.Parse(source.Decode(text))
		wasMeta := program.Meta
		program.Meta = true
		if front = syntax.Preamble(program); !wasMeta {
			front = strings.TrimPrefix(front, "#lang meta")
		}
	})
	return front
}

// runEachTerm runs every term of a rewriting on the machine. It reports whether the rewriting came to an end.
func runEachTerm(t *testing.T, text, order string) (ended bool, problem string) {
	t.Helper()
	request := interp.Request{Command: "run", Source: text, Strategy: strings.Replace(order, "normal", "name", 1), MaxSteps: new(int64(20_000))}
	want, got := interp.Do(t.Context(), request), reduced(t, text, order)
	if want.Error != nil && (want.Error.Kind == "limit" || want.Error.Kind == "unbound" && order == "normal") || got.Error != nil && got.Error.Kind == "rung" {
		return false, ""
	}
	if ended = got.Error == nil || got.Error.Kind != "limit"; ended && ending(got) != ending(want) {
		return ended, fmt.Sprintf("ends in %s (%v), and run in %s", ending(got), got.Error, ending(want))
	}
	front, printed := declarationsOf(text), ""
	for i, term := range got.Reductions {
		request.Source, request.MaxSteps, printed = front+term.Text, new(int64(1_000_000)), printed+term.Printed
		rest := interp.Do(t.Context(), request)
		if rest.Error != nil && rest.Error.Kind == "match" && got.Error != nil && strings.Contains(got.Error.Message, "library") {
			rest.Error.Kind = "user" // A case that the library brought is now the program's own.
		}
		if rest.Output = printed + rest.Output; ending(rest) != ending(want) {
			return ended, fmt.Sprintf("term %d, by %s,\n%s\nends in %s (%v), and run in %s", i, term.Rule, term.Text, ending(rest), rest.Error, ending(want))
		}
	}
	return ended, ""
}

func TestEveryTermEndsAsTheProgramDoes(t *testing.T) {
	programs := []string{
		"letrec a = b and b = 1 and f x = (a, b, c) and c = f 0 in (a, f 0)",
		"letrec f n = letrec g m = n + m in if n == 0 then g else (let h = f (n - 1) in λx. g (h x)) in f 2 5",
		"data T = A | B x y\ncase (print 1; B (print 2) 3) of A -> 0 | B x y -> x + x + y",
		"data P = P a b\nlet p = (1, 2) in (P p 3, (P p) 4 == [1, [1, 2], 4], π1 (P 1 2))",
		"reset (10 + reset (1 + shift (λk. k (shift (λj. 5) * 2) + 100)))",
		"let k = reset (1 + callcc (λk. shift (λ_. k))) in 10 + reset (100 + k (print 1; 2))",
		"#lang meta\nletrec f 0 _ = 0\n  f 1 [] = 1\n  f n (h :: _) = n + h in f (print 1; 1) (print 2; [3])",
		"#lang meta\nlet append = 0 in letrec concat x = x in (reverse [1, 2] @ [3], length (chars \"añ\"), nth [1, 2] 1, join \"-\" [1, 2])",
		"#lang meta\nlet m = store emptyMemory (allocate emptyMemory) (λx. x) in (dereference m 0 1, allocate m, m)",
		"#lang meta\ncase [| 1 + x |] of ExprAdd a _ -> show a",
	}
	for _, c := range cases.Load(t, "lecture.txt", "syntax.txt", "control.txt", "meta.txt") {
		if strings.HasPrefix(c.Claims[0].Subject, "meta") && !strings.Contains(c.Program, "#lang") {
			c.Program = "#lang meta\n" + c.Program
		}
		programs = append(programs, c.Program)
	}
	for seed := range *rewritings {
		programs = append(programs, generate.Program(seed, generate.Of([]string{"full", "meta"}[seed%2])&^(generate.Assignment|generate.Loops)))
	}
	endings := 0
	for _, text := range programs {
		for _, order := range []string{"value", "name", "normal"} {
			ended, problem := runEachTerm(t, text, order)
			if problem != "" {
				text = generate.Shrink(text, func(text string) bool { _, problem := runEachTerm(t, text, order); return problem != "" })
				_, problem = runEachTerm(t, text, order)
				t.Errorf("by %s,\n%s\n%s", order, text, problem)
				break
			}
			if ended {
				endings++
			}
		}
	}
	if endings < 3*len(programs)/2 {
		t.Errorf("only %d of %d rewritings came to an end", endings, 3*len(programs))
	}
}
