package machine

import (
	"fmt"
	"math/big"
	"strings"
	"testing"

	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/rungs"
)

var (
	byValue = rungs.Default
	byName  = rungs.Semantics{Scope: rungs.Lexical, Strategy: rungs.ByName}
	byNeed  = rungs.Semantics{Scope: rungs.Lexical, Strategy: rungs.ByNeed}
	dynamic = rungs.Semantics{Scope: rungs.Dynamic, Strategy: rungs.ByValue}
)

type example struct {
	name, text string
	semantics  rungs.Semantics
	want       string
}

func check(t *testing.T, limits fault.Limits, examples []example) {
	t.Helper()
	for _, e := range examples {
		if got := run(e.text, e.semantics, limits); got.answer != e.want {
			t.Errorf("%s, %s: got %v, want %.200s", e.name, e.semantics, got, e.want)
		}
	}
}

// Each of these goes through a short cut that the compiler takes with variables in slots.
func TestShortCutsKeepTheMeaning(t *testing.T) {
	examples := []example{
		{"arguments change places in a tail call", "letrec f a b c d e n = if n == 0 then [a, b, c, d, e] else f e a b c d (n - 1) in f 1 2 3 4 5 7", byValue, "[4, 5, 1, 2, 3]"},
		{"a function takes its arguments one at a time", "let k = (λx. x) 9 in let f a b c = [a, b, c, k] in let g = f 1 in let h = g 2 in [h 3, g 4 5]", byValue, "[[1, 2, 3, 9], [1, 4, 5, 9]]"},
		{"a function takes more arguments than it has", "let f a = if a then (λx y. x) else (λx y. y) in f false 1 2", byValue, "2"},
		{"partial calls share an assigned parameter", "let f n d = (n := n + d; n) in let g = f 10 in [g 1, g 1]", byValue, "[11, 12]"},
		{"an operand is read before a later assignment", "let x = 1 in let f a b = [a, b] in f x (x := 5; x)", byValue, "[1, 5]"},
		{"a let copies an assigned variable", "let x = 1 in let y = x in x := 2; y", byValue, "1"},
		{"a letrec's function is replaced", "letrec f n = g n and g n = 1 in g := (λn. 2); f 0", byValue, "2"},
		{"closures of one letrec hold each other", "let z = (λx. x) 0 in letrec a n = if n == z then 1 else b (n - 1) and b n = c n and c n = a n and d n = (λ_. d) in [a 5, d 1 2]", byValue, "[1, <function>]"},
		{"a huge index", "π99999999999 [1]", byValue, "run.no-component"},
		{"a second evaluation yields the kept value", "let k = nil in let n = 0 in let x = callcc(λc. k := c; 1) in let y = x in n := y + n; if n < 3 then k 50 else [n, x]", byNeed, "[3, 1]"},
		{"the result's components may shift", "[1, shift(λk. [k 2, shift(λj. j 7)])]", byNeed, "[[1, 2], 7]"},
		{"a continuation's argument is not delayed", "let x = 1 in reset(let y = shift(λk. k (x := 5; 0)) in y; x)", byName, "5"},
	}
	check(t, defaultLimits, examples)
}

func TestIntegersAtTheEdgeOfAWord(t *testing.T) {
	var edges []*big.Int
	for _, bits := range []uint{0, 1, 30, 31, 32, 61, 62, 63, 64} {
		for _, offset := range []int64{-1, 0, 1} {
			n := new(big.Int).Add(new(big.Int).Lsh(big.NewInt(1), bits), big.NewInt(offset))
			edges = append(edges, n, new(big.Int).Neg(n))
		}
	}
	for _, a := range edges {
		for _, b := range edges {
			text := fmt.Sprintf("let a = %v + 0 in let b = %v in [a + b, a - b, a * b, a < b, a <= b, a > b, a >= b, a == b, a != b, if b == 0 then 0 else [a / b, a %% b]]", a, b)
			order, division := a.Cmp(b), "0"
			if b.Sign() != 0 {
				division = fmt.Sprintf("[%v, %v]", new(big.Int).Quo(a, b), new(big.Int).Rem(a, b))
			}
			want := fmt.Sprintf("[%v, %v, %v, %v, %v, %v, %v, %v, %v, %s]", new(big.Int).Add(a, b), new(big.Int).Sub(a, b), new(big.Int).Mul(a, b),
				order < 0, order <= 0, order > 0, order >= 0, order == 0, order != 0, division)
			check(t, defaultLimits, []example{{text, text, byValue, want}})
		}
	}
}

func TestRopes(t *testing.T) {
	var want strings.Builder
	for i := 999; i >= 0; i-- {
		fmt.Fprintf(&want, "é%d", i)
	}
	for i := range 1000 {
		fmt.Fprintf(&want, "[%d]", i)
	}
	const build = `let s = "" in for i = 0 to 999 do s := "é" ++ i ++ s ++ [i]; `
	check(t, defaultLimits, []example{
		{"built from both ends", build + "s", byValue, `"` + want.String() + `"`},
		{"against a literal", build + `[s == "` + want.String() + `", s ++ 1 == s ++ 2]`, byValue, "[true, false]"},
	})
}

const (
	deepSum  = "letrec sum n = if n == 0 then 0 else n + sum (n - 1) in sum 1000000"
	longList = "data L = Nil | Cons x r\nletrec list n = if n == 0 then Nil else Cons 7 (list (n - 1)) in "
)

func TestAMillionDeepFitsTheDefaultLimits(t *testing.T) {
	printed := strings.Repeat("[2, 7, ", 1_000_000) + "[1]" + strings.Repeat("]", 1_000_000)
	var examples []example
	for _, semantics := range rungs.AllSemantics {
		if semantics.Strategy != rungs.ByName { // by name, n alone takes a million steps
			examples = append(examples,
				example{"recursion", deepSum, semantics, "500000500000"},
				example{"printing", longList + "list 1000000", semantics, printed},
				example{"comparing", longList + "list 1000000 == list 1000000", semantics, "true"},
				example{"comparing to the left", "letrec t n = if n == 0 then 0 else [t (n - 1), n] in t 1000000 == t 1000000", semantics, "true"},
			)
		}
	}
	examples = append(examples, example{"a chain of thunks", "letrec f n a = if n == 0 then a else f (n - 1) (a + 1) in f 1000000 0", byNeed, "1000000"})
	check(t, defaultLimits, examples)
}

func TestLoopsRunInConstantMemory(t *testing.T) {
	const generator = "let yield v = shift(λk. [v, k]) in letrec total g s = if g == nil then s else total (π2 g nil) (s + π1 g) in "
	check(t, fault.Limits{Memory: fault.MiB}, []example{
		{"50 million tail calls", "letrec f n = if n == 0 then 0 else f (n - 1) in f 50000000", byValue, "0"},
		{"through unknown functions", "let apply f x = f x in letrec f n = if n == 0 then 0 else apply (λm. f m) (n - 1) in f 1000000", byValue, "0"},
		{"through a thunk", "let n = 0 in let pick c a b = if c then a else b in letrec go = (n := n + 1; pick (n < 300000) go n) in go", byName, "300000"},
		{"a generator", generator + "total reset(for i = 1 to 500000 do yield i; nil) 0", byValue, "125000250000"},
		{"a loop made of callcc", "let n = 0 in let k = nil in callcc(λc. k := c); n := n + 1; if n < 500000 then k 0 else n", byValue, "500000"},
		{"running one piece of code", "let s = 0 in for i = 1 to 20000 do s := s + .! .<1 + 1>.; s", byValue, "40000"},
	})
}

func TestEveryLimitEndsARun(t *testing.T) {
	const doubled = "let t = 0 in for i = 1 to 100 do t := [t, t]; "
	check(t, fault.Limits{Steps: 30_000_000, Memory: 32 * fault.MiB}, []example{
		{"an endless loop", "while true do 0", byValue, "limit.steps"},
		{"endless recursion", "letrec f n = 1 + f n in f 0", byValue, "limit.memory"},
		{"endless recursion", "let f n = 1 + f n in f 0", dynamic, "limit.memory"},
		{"a thunk that needs itself", "letrec x = x in x", byNeed, "limit.memory"},
		{"a thunk that needs itself", "letrec x = x in x", byName, "limit.steps"},
		{"an endless result", "letrec ones = [1, ones] in ones", byNeed, "limit.memory"},
		{"a number squared", "let n = 2 in while true do n := n * n", byValue, "limit.digits"},
		{"a string doubled", `let s = "a" in while true do s := s ++ s`, byValue, "limit.string"},
		{"a tuple doubled", "let t = 0 in while true do t := [t, t]", byValue, "limit.memory"},
		{"and printed", doubled + "print t", byValue, "limit.string"},
		{"and compared", doubled + "t == t", byValue, "limit.steps"},
		{"and lifted", doubled + "lift t", byValue, "limit.memory"},
		{"endless printing", `while true do print "0123456789"`, byValue, "limit.output"},
		{"growing code", "let c = .<0>. in while true do c := .<1 + .~c>.", byValue, "limit.memory"},
	})
	check(t, defaultLimits, []example{{"endless recursion", "letrec f n = 1 + f n in f 0", byValue, "limit.frames"}})
	check(t, fault.Limits{}, []example{
		{"code doubled", doubled + "lift t", byValue, "code.too-large"},
		{"deep code", "let c = .<0>. in for i = 1 to 200000 do c := .<1 + .~c>.; c", byValue, "code.too-deep"},
	})
}

func TestCancellingStopsARun(t *testing.T) {
	done := make(chan struct{})
	close(done)
	check(t, fault.Limits{Done: done}, []example{{"no limit", "while true do 0", byValue, "limit.stopped"}})
}

// Flat closures would copy a quadratic number of variables here, so the machine falls back on environments.
func TestManyNestedClosures(t *testing.T) {
	var text, sum strings.Builder
	const count = 3000
	for i := range count {
		fmt.Fprintf(&text, "next (λx%d. ", i)
		fmt.Fprintf(&sum, "x%d + ", i)
	}
	program := "let next f = f 2 in " + text.String() + sum.String() + "0" + strings.Repeat(")", count)
	for _, semantics := range []rungs.Semantics{byValue, dynamic} {
		check(t, defaultLimits, []example{{"nested", program, semantics, fmt.Sprint(2 * count)}})
	}
}

func TestProgramDefinesWhatCrossed(t *testing.T) {
	for text, want := range map[string]string{
		"[1, \"a\"]": `[1, "a"]`,
		"let n = 2 in let mul x = x * n in let twice x = mul (mul x) in .<λmul. twice mul>.": "let n = 2 in let mul = λx. x * n in let twice = λx. mul (mul x) in λmul. twice mul",
		"letrec even n = n == 0 || odd (n - 1) and odd n = not (even n) in .<even 2>.":       "letrec odd = λn. if even n then false else true and even = λn. if n == 0 then true else odd (n - 1) in even 2",
		"let add n = λx. x + n in let f = add 1 in let g = add 2 in .<f (g 0)>.":             "let n = 1 in let f = λx. x + n in let n = 2 in let g = λx. x + n in f (g 0)",
		"let n = 0 in let f x = n in n := 1; .<f 1>.":                                        "code.needs-assigned",
		"shift(λk. .<k 1>.)": "code.needs-continuation",
		"λx. x":              "code.no-program",
	} {
		m, got := load(text, Options{Semantics: byValue}), ""
		if raised := fault.Catch(func() { m.Run(); got = core.Text(m.Program()) }); raised != nil {
			got = raised.Message.ID
		}
		if got != want {
			t.Errorf("%s\n got %s\nwant %s", text, got, want)
		}
	}
}
