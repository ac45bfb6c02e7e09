package meta_test

import (
	"strings"
	"testing"

	"github.com/rung/rung/interp"
	"github.com/rung/rung/interp/internal/eval/stage/stagetest"
	"github.com/rung/rung/interp/internal/teach/generate"
)

func TestWhatIsLeft(t *testing.T) {
	for _, c := range []struct{ title, program, want string }{
		{"a known list of unknown items", "λx y. nth (map (λv. v * 2) [x, y]) 1", "λx y. let t = x * 2 in let t = y * 2 in t"},
		{"known names and unknown values", `λx. lookupEnv (extendEnv (extendEnv emptyEnv "a" x) "b" 2) "a"`, "λx. x"},
		{"a known constructor", "λf. case Just (f 1) of Nothing -> 0 | Just v -> v + v", "λf. let t = f 1 in t + t"},
		{"a field that is dropped", "λf. fst (1, f 2)", "λf. let t = f 2 in 1"},
		{"fields that are swapped", "λf. let (a, b) = (f 1, f 2) in (b, a)", "λf. let (a, b) = (f 1, f 2) in (b, a)"},
		{"a pattern that looks into code", "λx. case (1, x) of (0, _) -> 0 | (1, Just v) -> v | _ -> 2", "λx. case x of Just v -> v | _ -> 2"},
		{"strings", `λs. s ++ join "," (map show (range 1 3))`, `λs. s ++ "1,2,3"`},
		{"the library on unknown values", "λxs. length (reverse xs)", "λxs. length (reverse xs)"},
		{"the library at two binding times", "λxs. length xs + length [xs, xs]", "λxs. length xs + 2"},
		{"work in a function that gives a known value", "λf. let g x = (f x; 1) in g 2 + g 3", "λf. f 2; f 3; 2"},
		{"a hidden value", "λx. dynamic 2 * 3", "λx. 2 * 3"},
		{"an assigned variable", "λx. let n = 1 + 1 in n := n + x; n", "λx. let n = 2 in n := n + x; n"},
	} {
		if got := body(trial{lang: "meta", program: c.program}.code(t)); got != c.want {
			t.Errorf("%s:\ngot  %s\nwant %s", c.title, got, c.want)
		}
	}
}

func TestTraps(t *testing.T) {
	for _, c := range []struct{ title, program, known, later, want string }{
		{"an effect before the static argument", "print 1; λn. print 2; λx. n + x", "3", "4", `7 after "1\n2\n"`},
		{"a missing arm that is not reached", "λe d. if d then (case e of Just v -> v) else 0", "Nothing", "false", "0"},
		{"and one that is", "λe d. if d then (case e of Just v -> v) else 0", "Nothing", "true", "error match"},
		{"a known list that is too short", "λxs d. if d then head xs + nth xs 3 + length (tail xs) else 0", "[]", "false", "0"},
		{"and is reached", "λxs d. if d then nth xs 3 else 0", "[1]", "true", "error user"},
		{"a known string that is no number", "λs d. if d then toInt s else 0", `"x"`, "false", "0"},
		{"a known divisor", "λn d. if d then 1 / n else 0", "0", "false", "0"},
		{"a known function with an effect", "λf x. f 1 + f x", "(λv. print v; v)", "2", `3 after "1\n2\n"`},
		{"a function in known data", "λp x. fst p x", "((λv. v + 1), 0)", "2", "3"},
		{"a known environment", `λenv x. lookupEnv (extendEnv env "b" x) "a" + x`, `(extendEnv emptyEnv "a" 1)`, "2", "3"},
		{"an unbound name in an environment", `λx. print x; lookupEnv emptyEnv "a" + 1`, "", "2", `error user after "2\n"`},
		{"an environment is no triple", `λx. case extendEnv emptyEnv "a" x of (_, _, _) -> 1 | _ -> 2`, "", "0", "2"},
		{"an environment that is printed", `λx. extendEnv emptyEnv "a" x`, "", "1", "∅[a := 1]"},
		{"a cell is made at each call", "λn. let count _ = (let r = ref n in set r (get r + 1); get r) in λx. count x + count x", "1", "0", "4"},
		{"a hidden library name", "let head xs = 7 in λx. head [] + length (tail [x])", "", "0", "7"},
		{"a hidden constructor", "data M = Just a b\nλx. lookup 1 [(1, x)]", "", "5", "Just 5"},
		{"a hidden append", "λxs. let append a b = 0 in xs @ [append 1 2]", "", "[1]", "[1, 0]"},
		{"a helper that is passed on", "let un v = case v of Just x -> x in λn m. (λf. f) un m + n", "1", "(Just 2)", "3"},
		{"a helper with a loop", "let up n = (let i = 0 in while i < n do i := i + 1; i) in λk. λf. f up + k", "1", "(λg. g 3)", "4"},
		{"a list that grows", "letrec go n xs = if n == 0 then length xs else go (n - 1) (n :: xs) in λn. go n []", "", "5", "5"},
		{"a tree that is rebuilt", "data T = A t | B t | C\nletrec f t d = if d then 0 else (case t of A u -> f (B u) d | B u -> f (A u) d | C -> 1) in f", "(A C)", "true", "0"},
		{"a loop through data", "data F = F f\nλd. if d then (let w = F (λv. let F g = v in g v) in let F g = w in g w) else 1", "", "false", "1"},
		{"a loop through map", "letrec f xs d = if d then 0 else sum (map (λx. f [x, x] d) xs) in f", "[1]", "true", "0"},
		{"a continuation that is resumed twice", "λf. let p = (f 1, print 2) in 3", "", "(λ_. shift (λk. k 0 + k 0))", `6 after "2\n2\n"`},
	} {
		test := trial{lang: "meta", program: c.program, later: c.later}
		if c.known != "" {
			test.known = []string{c.known}
		}
		t.Run(c.title, func(t *testing.T) {
			if got := test.check(t).String(); got != c.want {
				t.Errorf("got %s, want %s", got, c.want)
			}
		})
	}
}

func TestProgramsOnFull(t *testing.T) {
	for _, c := range []struct {
		trial
		want string
	}{
		{trial{program: "letrec power n x = if n == 0 then 1 else x * power (n - 1) x in power", known: []string{"2"}}, "λx. x * (x * 1)"},
		{trial{program: "λa b c. a * b + c", known: []string{"2", "3"}}, "λc. 6 + c"},
		{trial{program: `λx. π2 [x, "a" ++ 1]`}, `λx. "a1"`},
	} {
		if got := c.code(t); got != c.want {
			t.Errorf("%s: got %s, want %s", c.program, got, c.want)
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct {
		program string
		static  int
		want    string
	}{
		{"data T = A | B\nλt. case t of A -> 1 | B -> 2", 0, "rung error: `annotate` takes `data` only on the rung `meta`."},
		{"#lang meta\nλd. if d then nowhere else 1", 0, "unbound error"},
		{"λxs. length [xs]", 0, "unbound error"},
		{"#lang meta/need\nλx. x", 0, "rung error: `annotate` works under lexical scope and by value"},
		{"#lang meta\nλx. .<x>.", 1, "rung error: This program has staging forms already"},
		{"#lang meta\n1 + 2", 1, "type error: The program's value takes too few arguments: `static` is 1, and it takes 0."},
		{"let f x = x + 1 in f", 2, "type error: The program's value takes too few arguments: `static` is 2, and it takes 1."},
		{"λx. x", -1, "usage error"},
	} {
		failure := interp.Do(t.Context(), interp.Request{Command: "annotate", Source: c.program, Static: c.static}).Error
		if failure == nil || !strings.HasPrefix(failure.Error(), c.want) {
			t.Errorf("%s: got %v, want %s", c.program, failure, c.want)
		}
	}
}

func TestReasons(t *testing.T) {
	for _, c := range []struct{ program, form, want string }{
		{"λn. (n + 1, 2 + 3)", "n + 1", "It depends on 'n', which is an input."},
		{"λn. (n + 1, 2 + 3)", "2 + 3", ""},
		{"λn. ref 1", "ref 1", "It depends on 'ref', which must have its effect when the code runs, not while it is built."},
		{"λn. dynamic 1 + 2", "dynamic 1 + 2", "It depends on 'dynamic', which hides its argument."},
		{"let x = 1 in x := 2; x + 3", "x + 3", "It depends on 'x', which is assigned."},
	} {
		var got string
		for _, reason := range interp.Do(t.Context(), interp.Request{Command: "annotate", Lang: "meta", Source: c.program, Detail: true}).Staging.Reasons {
			if reason.Form == c.form {
				got = strings.ReplaceAll(reason.Text, "`", "'")
			}
		}
		if got != c.want {
			t.Errorf("%s in %s:\ngot  %s\nwant %s", c.form, c.program, got, c.want)
		}
	}
}

func TestDeepPrograms(t *testing.T) {
	const depth = 2000
	for _, program := range []string{
		"λx. " + strings.Repeat("let x = x + 1 in ", depth) + "x",
		"λx. " + strings.Repeat("if x < 0 then 0 else ", depth) + "2000",
		"λx. length [" + strings.Repeat("x, ", depth-1) + "x]",
		"let f0 x = x in " + strings.Repeat("let f0 x = f0 x + 1 in ", depth) + "f0",
	} {
		if got := (trial{lang: "meta", program: program, later: "0"}).check(t); got.Value != "2000" {
			t.Errorf("%.30s…: got %v", program, got)
		}
	}
}

func TestWideAndDeepRandomPrograms(t *testing.T) {
	for seed := range stagetest.Programs(1000) / 100 {
		trial{lang: "meta", program: prefixed(nowhere, generate.Large(seed, generate.Of("meta")))}.check(t)
	}
}
