package annotate_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/rung/rung/interp"
	"github.com/rung/rung/interp/internal/eval/stage/stagetest"
	"github.com/rung/rung/interp/internal/teach/generate"
)

const power = "letrec power n x = if n == 0 then 1 else x * power (n - 1) x in "

func annotated(t *testing.T, program string) string {
	t.Helper()
	return stagetest.Program(t, interp.Request{Command: "annotate", Source: program})
}

// residual is what letins makes of the annotated program. It must end, print nothing and raise no error.
func residual(t *testing.T, program string) string {
	t.Helper()
	return stagetest.Program(t, interp.Request{Command: "stage", Lang: "letins", Source: annotated(t, program)})
}

func TestAnnotations(t *testing.T) {
	for program, want := range map[string]string{
		"fun n -> n * (1 + 2)":              ".<λn. n * .~(lift (1 + 2))>.",
		"1 + 2":                             "lift (1 + 2)",
		"let k = 6 * 7 in λx. x + k":        "let k = 6 * 7 in .<λx. x + k>.",
		"λx. (λy. y + 1) x":                 ".<λx. .~((λy. .<y + 1>.) x)>.",
		"λx. if 1 < 2 then x else 0":        ".<λx. .~(if 1 < 2 then x else .<0>.)>.",
		"let f x = x in f":                  "let f x = x in .<λx. .~(f x)>.",
		"λx. reset(x + shift(λk. k (k 1)))": ".<λx. .~(reset .<x + .~(shift(λk. k (k .<1>.)))>.)>.",
	} {
		if got := annotated(t, program); !stagetest.SameCode(got, want) {
			t.Errorf("%s:\ngot  %s\nwant %s", program, got, want)
		}
	}
}

func TestWhatIsLeft(t *testing.T) {
	for _, c := range []struct{ title, program, want string }{
		{"a known exponent", power + "power 3", "λx. let a = x * 1 in let b = x * a in x * b"},
		{"known recursion inside a dynamic branch", power + "λx. if x < 0 then 0 else power 1 x", "λx. let a = x < 0 in if a then 0 else x * 1"},
		{"everything known", power + "power 10 2", "1024"},
		{"a known value that is also passed out", "λf. let k = 2 in f k; k * k", "λf. let a = f 2 in 4"},
		{"a divisor that is not 0", "λx. let d = 1 + 1 in x + 10 / d", "λx. x + 5"},
		{"branches of two kinds", "λx. (if 1 < 2 then 1 else true) == 1", "λx. true"},
		{"continuation-passing", "letrec go n k = if n == 0 then k 1 else go (n - 1) (λv. k (v * n)) in λx. go 3 (λv. v + x)", "λx. 6 + x"},
		{"a known reset", "λx. 1 + reset(2 * shift(λk. k (k x)))", "λx. let a = 2 * x in let b = 2 * a in 1 + b"},
		{"a shift in a known function", "let both x = shift(λk. k x + k 0) in λx. reset(print (both x))", "λx. let a = print x in let b = print 0 in a + b"},
		{"a known reset beside an unknown one", "λf. reset(f 1) + reset(2 * shift(λk. k 3))", "λf. let a = reset(f 1) in a + 6"},
		{"a pure function under both", "let inc x = x + 1 in λf. reset(f (inc 1)) + reset(inc shift(λk. k 3))", "λf. let a = reset(f 2) in a + 4"},
		{
			"a known function in a dynamic letrec",
			"letrec down n = if n < 1 then sq 3 else down n and sq x = x * x in down",
			"letrec down n = let a = n < 1 in if a then 9 else down n in down",
		},
		{"a dynamic function is bound once", "λf. let g x = x in f g; f g; 1 + 1", "λf. let g x = x in let a = f g in let b = f g in 2"},
		{"a dynamic letrec inside static work", "λx. 1 + (letrec f n = if n then f n else 0 in f x; 2)", "λx. letrec f n = if n then f n else 0 in let a = f x in 3"},
	} {
		if got := residual(t, c.program); !stagetest.SameCode(got, c.want) {
			t.Errorf("%s:\ngot  %s\nwant %s", c.title, got, c.want)
		}
	}
}

func TestTraps(t *testing.T) {
	for _, c := range []struct{ title, program, arguments, want string }{
		{"an unknown call stays in its reset", "λf. 1 + reset(2 * f 3)", "(λv. shift(λk. 100))", "101"},
		{"so does one through a known function", "let call g = g 3 in λf. 1 + reset(2 * call f)", "(λv. shift(λk. k (k v)))", "13"},
		{"so does a call of what an unknown function returned", "λf. let g = f 0 in 1 + reset(2 * g 3)", "(λ_. λv. shift(λk. 100))", "101"},
		{"a known continuation keeps its reset", "λf. reset(f (shift(λk. 1 + k 0)))", "(λv. shift(λk. 100))", "101"},
		{"the outermost delimiter is not known", "let x = shift(λk. k 1 + k 2) in λy. x * y", "10", "30"},
		{"a shift whose reset is the caller's", "λx. 1 + shift(λk. k (k x))", "5 * 2", "26"},
		{"a shift is not stopped at a dynamic λ", "λf. reset(1 + f (λa. shift(λk. 5)))", "(λg. g 0)", "5"},
		{"nor at a dynamic if", "λx. reset(1 + (if x == 0 then shift(λk. 5) else 2))", "0", "5"},
		{"nor in a dynamic recursion", "λx. reset(letrec f n = if n == 0 then shift(λk. 5) else 1 + f (n - 1) in f x)", "3", "5"},
		{"a continuation that is passed out", "λf. reset(1 + shift(λk. f k))", "(λk. k (k 1))", "3"},
		{"effects happen once, in order", "λf. (λx. λy. y + y) (f 1) (print 2; f 3)", "(λv. print v; v)", `6 after "1\n2\n3\n"`},
		{"an effect before the result's λ", "let f = (print 1; λx. x) in print 2; f", "(print 3)", `0 after "1\n2\n3\n"`},
		{"work stays behind its guard", "λd. λx. (if d then 10 / x else 0) + (if d then print 1 else 1)", "false 0", "1"},
		{"an error in a branch that is not taken", "λd. if d == 0 then 1 / 0 else if d == 1 then 1 + true else if d == 2 then 3 4 else 7", "3", "7"},
		{"and in one that is", "λd. if d then 1 % (2 - 2) else 0", "true", "error division"},
		{"comparing a known function", "λd. if d then (λx. x) == 1 else 0", "true", "error type"},
		{"an unknown function resumes twice", "λf. reset(f 0; print 1); 2", "(λ_. shift(λk. k 0; k 0))", `2 after "1\n1\n"`},
		{"a result that may not be a function", "if 1 < 2 then 1 else λx. x", "", "1"},
		{"an accumulator that grows", "letrec count n total = if n == 0 then total else count (n - 1) (total + 1) in λn. count n 0", "100", "100"},
		{"a function that grows", "letrec go n f = if n == 0 then f 0 else go (n - 1) (λv. f (v + 2)) in λn. go n (λv. v)", "50", "100"},
		{"a loop with no type", "λd. if d then (λw. w w) (λw. w w) else 2", "false", "2"},
		{"a loop with no test", "λd. if d then (letrec loop x = loop (x + 1) in loop 0) else 2", "false", "2"},
		{"a test in another function", "let when c f = if c then f 0 else 0 in λn. letrec up i = when (i < n) (λ_. 1 + up (i + 1)) in up 0", "4", "4"},
		{"a stream", "letrec from n = λk. k n (from (n + 1)) in from 0", "(λ_. λrest. rest (λn. λ_. n))", "1"},
		{"a test in a shift", "λd. reset(letrec up i = if i < 0 then 0 else (shift(λk. if i < d then k 0 else i); up (i + 1)) in up 0)", "4", "4"},
	} {
		for _, program := range []string{c.program, residual(t, c.program)} {
			if got := stagetest.Apply(t, program, c.arguments).String(); got != c.want {
				t.Errorf("%s: %s\ngot %s, want %s", c.title, program, got, c.want)
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	for program, kind := range map[string]string{
		"λd. if d then nowhere else 1": "unbound", ".<1>.": "rung", "λx. lift x": "rung", "data T = A\nA": "rung", "#lang dyn\nλx. x": "rung",
	} {
		if failure := interp.Do(t.Context(), interp.Request{Command: "annotate", Source: program}).Error; failure == nil || failure.Kind != kind {
			t.Errorf("%s: got %v, want an error of kind %s", program, failure, kind)
		}
	}
}

func TestReasons(t *testing.T) {
	for _, c := range []struct{ program, form, want string }{
		{"fun n -> n * (1 + 2)", "n * (1 + 2)", "It depends on 'n', which is an input."},
		{"fun n -> n * (1 + 2)", "n", "'n' is an input."},
		{"fun n -> n * (1 + 2)", "1 + 2", ""},
		{"1 + 1 / 0", "1 / 0", "'1 / 0' may divide by 0."},
		{"1 + 1 / 0", "1 + 1 / 0", "It depends on '1 / 0', which may divide by 0."},
		{power + "λn. power n 2", "power", "'power' calls itself under a dynamic test."},
		{"λf. reset(f 1)", "reset (f 1)", "It depends on 'f 1', which may call an unknown function, and that may capture the continuation."},
	} {
		var got string
		for _, reason := range interp.Do(t.Context(), interp.Request{Command: "annotate", Source: c.program, Detail: true}).Staging.Reasons {
			if reason.Form == c.form {
				got = strings.ReplaceAll(reason.Text, "`", "'")
			}
		}
		if got != c.want {
			t.Errorf("%s in %s:\ngot  %s\nwant %s", c.form, c.program, got, c.want)
		}
	}
}

func TestStagesOfTheSource(t *testing.T) {
	const program = "fun n -> 2 * 3 + n"
	var got []string
	for _, stretch := range interp.Do(t.Context(), interp.Request{Command: "annotate", Source: program, Detail: true}).Staging.Stages {
		if stretch.Dynamic {
			got = append(got, program[stretch.Column-1:stretch.EndColumn-1])
		}
	}
	if want := []string{"fun n -> ", " + n"}; !slices.Equal(got, want) {
		t.Errorf("the dynamic stretches are %q, want %q", got, want)
	}
}

func TestMeaningIsPreserved(t *testing.T) {
	var tally stagetest.Tally
	unended := 0
	for seed := range stagetest.Programs(1000) {
		features, generator := generate.Of("letins"), generate.HigherOrder
		if seed%4 == 0 {
			generator = generate.Function
		}
		if seed%3 == 0 {
			features &^= generate.Mistakes
		}
		program, arguments := generator(seed, features, stagetest.Hostile)
		program = "let nowhere = true in " + program // annotate refuses an unbound name at once.
		twoLevel := annotated(t, program)
		staged := interp.Do(t.Context(), interp.Request{Command: "stage", Lang: "letins", Source: twoLevel})
		if staged.Error != nil && staged.Error.Kind == "limit" {
			unended++
			t.Logf("letins does not end on %s: %v", twoLevel, staged.Error)
			continue
		}
		if staged.Error != nil || staged.Output != "" {
			t.Fatalf("%s\nannotated %s\nerror %v, output %q", program, twoLevel, staged.Error, staged.Output)
		}
		got, want := stagetest.Apply(t, *staged.Program, arguments), stagetest.Apply(t, program, arguments)
		if tally.Add(want); got != want && want.Kind != "limit" {
			t.Fatalf("%s\nannotated %s\nleaves %s\napplied to %s\ngot %v, want %v", program, twoLevel, *staged.Program, arguments, got, want)
		}
	}
	// All recursions that are generated end, so letins has no excuse.
	if tally.Check(t); unended > 0 {
		t.Errorf("letins did not end on %d programs", unended)
	}
}

func TestDeepPrograms(t *testing.T) {
	const depth = 10_000
	for _, program := range []string{
		"λx. " + strings.Repeat("let x = x + 1 in ", depth) + "x",
		"λx. " + strings.Repeat("if x < 0 then 0 else ", depth) + "10000",
		"(" + strings.Repeat("λ_. ", depth) + "λx. x + 10000)" + strings.Repeat(" 0", depth),
	} {
		if got := stagetest.Apply(t, residual(t, program), "0"); got.Value != "10000" {
			t.Errorf("%.30s…: got %v", program, got)
		}
	}
}
