package specialize_test

import (
	"flag"
	"fmt"
	"strings"
	"testing"
)

var depth = flag.Int("depth", 150, "how many times the large programs repeat their part")

// largeProgram is `λf. λx. start (open n times) middle (close n times)`. A # in open is the number of the round.
type largeProgram struct{ name, start, open, middle, close string }

var largePrograms = []largeProgram{
	{"lets", "", "let x = x + # in ", "x", ""},
	{"far variables", "", "let y# = # in ", "y0 + x", ""},
	{"operators", "", "", "x", " + x"},
	{"calls", "", "f (", "x", ")"},
	{"else if", "", "if x == # then # else ", "0", ""},
	{"tests in a row", "", "(if x < # then 1 else 0) + ", "0", ""},
	{"tests inside tests", "", "1 + (if x < # then 0 else ", "0", ")"},
	{"guards", "", "if x == -# then error 1; ", "x", ""},
	{"tests that assign", "let a = 0 in let b = 0 in ", "if x < # then (a := a + 1; b := b + a); ", "a + b", ""},
	{"tests that shift", "reset (", "if x == # then shift (λk. #); ", "0)", ""},
	{"shifts that go on", "reset (", "if x == # then shift (λk. 1 + k 0); ", "0)", ""},
	{"tests that build", "let l = nil in ", "if x > # then l := [#, l]; ", "l", ""},
	{"resets", "", "reset (", "f x", " + 1)"},
	{"lambdas", "", "λy. ", "x", ""},
	{"lambdas that capture all", "let s = 0 in ", "λy#. f y0; let s = [s, y#] in ", "s", ""},
	{"redexes", "", "(λx. ", "x", ") (x + 1)"},
	{"tuples", "", "[#, ", "x", "]"},
	{"chain of functions", "let g = λy. y + 1 in ", "let g = λy. g (g y) in ", "if x == 0 then g x else 0", ""},
	{"chain of escaping functions", "let g = f in ", "let g = λy. if y then [g, x] else [x, g] in ", "g", ""},
	{"cells that escape", "", "let c = # in f (λ_. c := c + 1); ", "x", ""},
	{"cells assigned at the end", "", "let c = # in (", "f 0", "; c := 1; c)"},
	{"loops in a row", "let s = 0 in ", "for i = 1 to x do s := s + i; ", "s", ""},
	{"loops inside loops", "let s = 0 in ", "for i = 3 to x do ", "s := s + 1; s", ""},
	{"known loops inside loops", "let s = 0 in if x == 0 then ", "for i = 1 to 3 do ", "s := s + 1; s", ""},
	{"recursions inside recursions", "", "letrec r n = if n <= 2 then 0 else r (n - 1) + (", "1", ") in r x"},
	{"endless recursions", "", "if x == -# then (letrec r n = r (n + 1) in r 0); ", "x", ""},
}

func (p largeProgram) text(n int) string {
	var text strings.Builder
	text.WriteString("λf. λx. " + p.start)
	for i := range n {
		text.WriteString(strings.ReplaceAll(p.open, "#", fmt.Sprint(i)))
	}
	return text.String() + p.middle + strings.Repeat(p.close, n)
}

func TestLargeProgramsKeepTheirMeaningAndTheirSize(t *testing.T) {
	for _, p := range largePrograms {
		t.Run(p.name, func(t *testing.T) {
			program := p.text(*depth)
			residual, notes := residualOf(program)
			if _, difference := compareRuns(program, residual, "□ (λv. print 1; v) 3"); difference != "" {
				t.Error(difference)
			}
			_, plain := expanded(program)
			if before, after := len(tokensOf(t, plain)), len(tokensOf(t, residual)); after > 4*before {
				t.Errorf("%d tokens become %d, with the notes %v", before, after, noteNames(notes))
			}
		})
	}
}

func BenchmarkLargePrograms(b *testing.B) {
	for _, p := range largePrograms {
		for _, n := range []int{*depth, 10 * *depth} {
			b.Run(fmt.Sprint(p.name, "/", n), func(b *testing.B) {
				for program := p.text(n); b.Loop(); {
					residualOf(program)
				}
			})
		}
	}
}
