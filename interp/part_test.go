package interp_test

import (
	"flag"
	"strings"
	"testing"

	"github.com/rung/rung/interp"
	"github.com/rung/rung/interp/internal/teach/generate"
)

var partings = flag.Uint64("partings", 60, "how many random programs are followed side by side")

func TestWhereTwoSemanticsPart(t *testing.T) {
	const twice = "let twice x y = x + x in twice (1 * 2) (3 * 4)"
	for _, c := range []struct{ text, a, b, want string }{
		{sumaProgram, "dyn", "lex", "They part at `x`: `dyn` finds the binding of line 3, which is `0`, and `lex` finds the binding of line 1, which is `5`."},
		{"let f n = if n < 1 then 0 else f 0 in f 1", "lexical/value", "dynamic/value", "`lexical/value` finds no binding"},
		{"let make n = λ_. n in let a = make 1 in (λn. a 0) 2", "lexical/need", "dynamic/need", "stands for `1`"},
		{twice, "lexical/name", "lexical/value", "`lexical/value` evaluates `1 * 2` now, and `lexical/name` does not"},
		{twice, "need", "name", "`name` evaluates `1 * 2` at this use, and `need` does not"},
		{"let x = 1 in (λa. a := 2) x; x", "lexical/value", "lexical/reference", "under `lexical/reference` it shares the cell of `x`"},
		{"let x = [1, 2] in let f = λa. (x := [5, 6]; a) in f x", "lexical/value", "lexical/reference", "They part at `a`"},
		{"let make n = λ_. n in let x = make 1 in (λa. (x := make 2; a)) x 0", "lexical/value", "lexical/reference", "They part at `a`"},
		{"let x = 1 in let g = (λa. λ_. a) x in x := 2; g 0", "lexical/value", "lexical/reference", "They part at `a`"},
		{"#lang meta\nlet x = range 1 300 in (λa. (x := range 1 301; a)) x", "meta/value", "meta/reference", "They part at `a`"},
		{"let f g = λn. if n then g else f in let g = λx. 1 in let h g = λ_. g in h (λx. 2) 0", "lexical/value", "dynamic/value", "They part at `g`"},
		{"print [1, 2]; [3, [4]] == [3, [4]]", "lexical/value", "lexical/name", "never part"},
		{"let x = 2 in x + x", "name", "need", "never part"},
		{"letrec f n = n + 1 in let x = 2 in f x", "lexical/value", "lexical/need", "never part"},
		{"1 + reset(shift(λk. k 1))", "lexical/value", "lexical/name", "never part"},
		{"nowhere := 1", "lexical/value", "lexical/name", "never part"},
		{"while true do 0", "lexical/value", "dynamic/value", "had not parted"},
	} {
		got := interp.Do(t.Context(), interp.Request{Command: "part", Source: c.text, With: []string{c.a, c.b}, MaxSteps: new(int64(100_000))})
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

func TestNameAndNeedPartAtTheSecondUse(t *testing.T) {
	for _, c := range []struct{ text, use string }{
		{"let twice x = x + x in twice (1 * 2)", "x in twice"},
		{"let y = 1 in let x = y in x; y := 2; 0 + x + 3", "x + 3"},
		{"let y = 1 * 2 in let x = y in y + x + 3", "x + 3"},
		{"let t = [1 * 2] in π1 t + π1 t + 3", "π1 t + 3"},
		{"let t = [1 * 2] in print t; print t; 3", "print t; 3"},
		{"#lang meta\nlet t = (1 * 2, 0) in π1 t + (case t of (2, _) -> 1)", "case t"},
	} {
		lang, prefix := "full", "lexical/"
		if strings.HasPrefix(c.text, "#lang") {
			lang, prefix = "meta", "meta/"
		}
		strategies := []string{"name", "need"}
		parting := interp.Do(t.Context(), interp.Request{Command: "part", Source: c.text, With: []string{prefix + "name", prefix + "need"}}).Parting
		for i, strategy := range strategies {
			at := interp.Do(t.Context(), interp.Request{Command: "trace", Source: c.text, Lang: lang, Strategy: strategy, FromStep: parting.Steps[i], Count: 1}).States[0]
			if rest := string([]rune(strings.Split(c.text, "\n")[at.Place.Line-1])[at.Place.Column-1:]); !parting.Found || !strings.HasPrefix(rest, c.use) {
				t.Errorf("%s: by %s they part at %q, want %q: %s", c.text, strategy, rest, c.use, parting.Sentence)
			}
		}
	}
}

func TestPartAgreesWithCompare(t *testing.T) {
	separated, together := 0, 0
	for seed := range *partings {
		text := generate.Program(seed, generate.Of([]string{"full", "lexmem", "meta"}[seed%3]))
		request := interp.Request{Command: "compare", Source: text, MaxSteps: new(int64(3000))}
		rows := interp.Do(t.Context(), request).Results
		for i, a := range rows {
			for _, b := range rows[:i] {
				request.Command, request.With = "part", []string{a.Semantics, b.Semantics}
				answer := interp.Do(t.Context(), request)
				if answer.Error != nil {
					t.Fatalf("%s\n%v: %v", text, request.With, answer.Error)
				}
				never := strings.Contains(answer.Parting.Sentence, "never part")
				differ := a.Group != "" && b.Group != "" && a.Group != b.Group
				if differ && !answer.Parting.Found || never && (a.Group == "" || a.Group != b.Group) {
					t.Fatalf("%s\ncompare gives %+v and %+v, but: %s", text, a, b, answer.Parting.Sentence)
				}
				if differ {
					separated++
				} else if never {
					together++
				}
			}
		}
	}
	if separated == 0 || together == 0 {
		t.Errorf("%d pairs were separated and %d never part: the programs test too little", separated, together)
	}
}
