package specialize_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/syntax"
	"github.com/rung/rung/interp/internal/pass/specialize"
	"github.com/rung/rung/interp/internal/teach/cases"
)

const caseSteps = 20_000_000

func TestCases(t *testing.T) {
	for _, c := range cases.Load(t, "*specialize*.txt") {
		t.Run(c.Title, func(t *testing.T) {
			residual, notes := residualOf(c.Program)
			t.Logf("residual:\n%s", residual)
			var expectedNotes []string
			for _, claim := range c.Claims {
				if claim.Subject == "notes" {
					expectedNotes = strings.Fields(claim.Text)
				} else {
					checkClaim(t, claim, c.Program, residual)
				}
			}
			if got := noteNames(notes); !slices.Equal(got, expectedNotes) {
				t.Errorf("notes: got %v, want %v", got, expectedNotes)
			}
		})
	}
}

func noteNames(notes []specialize.Note) (names []string) {
	for _, note := range notes {
		names = append(names, strings.TrimSuffix(strings.TrimPrefix(note.Message.ID, "specialize."), ".named"))
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func checkClaim(t *testing.T, claim cases.Claim, program, residual string) {
	t.Helper()
	if arguments, ok := strings.CutPrefix(claim.Subject, "applied to "); ok {
		before, after := runApplied(program, arguments, caseSteps), runApplied(residual, arguments, caseSteps)
		if want := claim.Answer(); !want.Allows(before.Answer) || !want.Allows(after.Answer) {
			t.Errorf("applied to %s: the original gives %v and the residual %v, want %v", arguments, before.Answer, after.Answer, want)
		}
		if after.steps > before.steps {
			t.Errorf("applied to %s: the residual takes %d steps, and the original only %d", arguments, after.steps, before.steps)
		}
		return
	}
	switch tokens := tokensOf(t, residual); claim.Subject {
	case "without":
		for word := range strings.FieldsSeq(claim.Text) {
			if slices.Contains(tokens, word) {
				t.Errorf("the residual has %s", word)
			}
		}
	case "tokens":
		if float64(len(tokens)) > number(t, claim.Text) {
			t.Errorf("the residual has %d tokens, want at most %s", len(tokens), claim.Text)
		}
	case "faster":
		times, arguments, _ := strings.Cut(claim.Text, " on ")
		before, after := runApplied(program, arguments, caseSteps).steps, runApplied(residual, arguments, caseSteps).steps
		if float64(after)*number(t, times) > float64(before) {
			t.Errorf("%d steps against %d, want %s times fewer", after, before, times)
		}
	case "residual":
		if _, got := expanded(residual); got != core.Text(core.Expand(parse(syntax.Preamble(parse(program))+claim.Text), core.Options{})) {
			t.Errorf("want the residual %s", claim.Text)
		}
	default:
		t.Fatalf("unknown claim %q", claim.Subject)
	}
}

func number(t *testing.T, text string) float64 {
	t.Helper()
	n, err := strconv.ParseFloat(text, 64)
	if err != nil {
		t.Fatal(err)
	}
	return n
}

func BenchmarkCases(b *testing.B) {
	for _, c := range cases.Load(b, "*specialize*.txt") {
		b.Run(c.Title, func(b *testing.B) {
			for b.Loop() {
				residualOf(c.Program)
			}
		})
	}
}

func TestFibCompiledFromAnInterpreterIsAsFastAsFibWrittenDirectly(t *testing.T) {
	all := cases.Load(t, "specialize.txt")
	interpreted := all[slices.IndexFunc(all, func(c cases.Case) bool { return strings.HasSuffix(c.Title, "compiles fib") })]
	residual, _ := residualOf(interpreted.Program)
	compiled := runApplied(residual, "20", caseSteps)
	direct := runApplied("letrec fib n = if n < 2 then n else fib (n - 1) + fib (n - 2) in fib", "20", caseSteps)
	if compiled.Answer != direct.Answer || 10*compiled.steps > 11*direct.steps {
		t.Errorf("got %v in %d steps, want %v in at most 1.1 times %d", compiled.Answer, compiled.steps, direct.Answer, direct.steps)
	}
}
