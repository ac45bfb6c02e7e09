package stage_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/interp"
	"github.com/rung/rung/interp/internal/eval/stage/stagetest"
)

func power(n int) string {
	return fmt.Sprintf("letrec power n x = if n == 0 then .<1>. else .<.~x * .~(power (n - 1) x)>. in .<λx. .~(power %d x)>.", n)
}

func stage(lang, source string) interp.Request {
	return interp.Request{Command: "stage", Lang: lang, Source: source}
}

func TestStagePrintsCodeWithTheSourcesNames(t *testing.T) {
	for _, c := range []struct{ lang, source, want string }{
		{"staged", "(fun x → x + 1) (2 + 3)", "(λx. x + 1) (2 + 3)"},
		{"staged", "print 1; 1 / 0", "print 1; 1 / 0"},
		{"twolevel", "2 - 5", "-3"},
		{"lexmem", `[1, "a"]`, `[1, "a"]`},
		{"full", power(2), "λx. x * (x * 1)"},
		{"twolevel", "let add y = .<λx. x + y>. in .<λx. .~(add x)>.", "λx. λx1. x1 + x"},
		{"letins", power(3), "λx. let a = x * 1 in let b = x * a in x * b"},
		{"letins", ".<λa. let total = a 1 + 2 in total * total>.", "λa. let b = a 1 in let total = b + 2 in total * total"},
	} {
		if got := strings.Join(strings.Fields(stagetest.Program(t, stage(c.lang, c.source))), " "); got != c.want {
			t.Errorf("%s on %s:\ngot  %s\nwant %s", c.source, c.lang, got, c.want)
		}
	}
}

func TestStageErrors(t *testing.T) {
	const (
		doubling = "letrec big n c = if n == 0 then c else big (n - 1) .<c + c>. in "
		wrapping = "letrec wrap n c = if n == 0 then c else wrap (n - 1) .<λf. f c c>. in "
		chain    = "letrec ten f x = f (f (f (f (f (f (f (f (f (f x))))))))) in ten (ten (ten (ten (ten (λc. .<1 + (1 + c)>.))))) .<0>."
	)
	for _, c := range []struct{ title, langs, source, kind string }{
		{"a function is the result", "twolevel letins lex full", "λx. x", "stage"},
		{"a static error", "twolevel letins full", ".<1 + .~(lift (1 / 0))>.", "division"},
		{"shared code", "twolevel", doubling + "big 100 .<1>.", "limit"},
		{"shared code is printed", "twolevel", doubling + "print (big 100 .<1>.)", "limit"},
		{"a shared λ", "letins", wrapping + "wrap 100 .<1>.", "limit"},
		{"a shared huge number", "twolevel", doubling + "letrec sq n x = if n == 0 then x else sq (n - 1) (x * x) in big 18 (lift (sq 18 10))", "limit"},
		{"endless code", "twolevel letins", "letrec grow c = grow .<c + 1>. in grow .<0>.", "limit"},
		{"code too deep to read", "twolevel letins", chain, "limit"},
		{"an endless static loop", "twolevel letins", "(λw. w w) (λw. w w)", "limit"},
		{"an endless static shift", "letins", "letrec f x = shift(λk. f x) in f 1", "limit"},
		{"endless resumptions", "letins", "let k = shift(λc. c c) in (1 + (1 + (1 + (1 + 1)))) + k k", "limit"},
		{"a tree of code", "twolevel", "letrec f n = if n == 0 then .<1 + 1 + 1 + 1>. else .<.~(f (n - 1)) + .~(f (n - 1))>. in f 40", "limit"},
		{"endless dynamic λs", "twolevel letins", "letrec f x = .<λy. .~(f y)>. in f 1", "limit"},
	} {
		for lang := range strings.FieldsSeq(c.langs) {
			t.Run(c.title+" on "+lang, func(t *testing.T) {
				response := interp.Do(t.Context(), stage(lang, c.source))
				if response.Error == nil || response.Error.Kind != c.kind || response.Program != nil {
					t.Errorf("got %v, want a %s error", response.Error, c.kind)
				}
			})
		}
	}
}

func TestWritingCodeCountsAsMemory(t *testing.T) {
	const source = "letrec big n c = if n == 0 then c else big (n - 1) .<c + c>. in big 12 .<1>."
	for _, c := range []struct {
		command, tags string
		memory        int64
		fits          bool
	}{{"run", "", 1, false}, {"stage", "none", 1, false}, {"stage", "none", 4, true}, {"stage", "all", 4, false}} {
		request := interp.Request{Command: c.command, Lang: "twolevel", Source: source, Tags: c.tags, MaxMemory: c.memory}
		if failure := interp.Do(t.Context(), request).Error; (failure == nil) != c.fits || failure != nil && failure.Kind != "limit" {
			t.Errorf("%+v: got %v", c, failure)
		}
	}
}

func TestStaticOutputIsKept(t *testing.T) {
	for _, lang := range []string{"twolevel", "letins", "full"} {
		response := interp.Do(t.Context(), stage(lang, "print 1; .<print 2; .~(print 3; 4)>."))
		if response.Output != "1\n3\n" || response.Error == nil {
			t.Errorf("%s: output %q and error %v", lang, response.Output, response.Error)
		}
	}
}

func TestLongCodeRuns(t *testing.T) {
	for _, lang := range []string{"twolevel", "letins"} {
		if got := stagetest.Apply(t, stagetest.Program(t, stage(lang, power(10_001))), "(-1)"); got.Value != "-1" {
			t.Errorf("%s: got %v", lang, got)
		}
	}
}

// at is a stretch of a text of one line.
func at(text string, place wire.Place) string {
	return string([]rune(text)[place.Column-1 : place.EndColumn-1])
}

func TestDetailLinksCodeToItsSource(t *testing.T) {
	const source = "let n = 2 in .<λx. x * .~(lift (n + 1))>."
	for _, lang := range []string{"twolevel", "letins", "full"} {
		request := stage(lang, source)
		request.Detail = true
		response := interp.Do(t.Context(), request)
		var stages, origins []string
		for _, stretch := range response.Staging.Stages {
			stages = append(stages, fmt.Sprintf("%t: %s", stretch.Dynamic, at(source, stretch.Place)))
		}
		for _, origin := range response.Staging.Origins {
			origins = append(origins, at(*response.Program, origin.Code)+" ← "+at(source, origin.Source))
		}
		if want := []string{"false: let n = 2 in ", "true: .<λx. x * ", "false: .~(lift (n + 1))", "true: >."}; !slices.Equal(stages, want) {
			t.Errorf("%s: stages %q", lang, stages)
		}
		want := []string{"λx. x * 3 ← λx. x * .~(lift (n + 1))", "x * 3 ← x * .~(lift (n + 1))", "x ← x", "3 ← lift (n + 1)"}
		if !slices.Equal(origins, want) {
			t.Errorf("%s: origins %q", lang, origins)
		}
	}
}

// Ten times the exponent should take about ten times as long.
func BenchmarkPower(b *testing.B) {
	for _, lang := range []string{"twolevel", "letins", "full"} {
		for _, n := range []int{1000, 10_000} {
			b.Run(fmt.Sprintf("%s/%d", lang, n), func(b *testing.B) {
				for b.Loop() {
					stagetest.Program(b, stage(lang, power(n)))
				}
			})
		}
	}
}
