package interp_test

import (
	"os"
	"strings"
	"testing"

	"github.com/rung/rung/interp"
)

// slipped is one of the judge's right interpreters with some text replaced.
func slipped(t *testing.T, name, old, replacement string) string {
	t.Helper()
	text, err := os.ReadFile("internal/teach/judge/testdata/right/" + name + ".rung")
	if err != nil || !strings.Contains(string(text), old) {
		t.Fatalf("%s does not have %q: %v", name, old, err)
	}
	return strings.Replace(string(text), old, replacement, 1)
}

func TestBothDerivationsOpenWhereTheyPart(t *testing.T) {
	for _, test := range []struct{ from, old, replacement, yours, reference, sentence string }{
		{"lex", "extendEnv saved", "extendEnv env", "⟦x⟧", "⟦x⟧", "first to end differently"},
		{"mem", "eval b env m1 in", "eval b env m in", "⟦x⟧", "⟦x⟧", "first to end differently"},
		{"need", "(v, store m1 address v)", "(v, m1)", "⟦print", "⟦x⟧", "yours goes on to evaluate `print"},
		{"control", "eval (ExprWhile c body) env m2", "eval (ExprWhile c body) env m", "⟦x⟧", "⟦x⟧", "first to end differently"},
		{"need", "eval a env m in\n    let (v2, m2) = eval b env m1", "eval b env m in\n    let (v2, m2) = eval a env m1", "⟦print", "⟦print", "where `need` evaluates"},
		{"cont", "k = VN n", "k = k (VN n, m)", "⟦abort", "⟦abort", "first to end differently"},
		{"cont", "eval b env m1 (λ(v2", "eval b env m (λ(v2", "", "", "cannot tell"},
		{"name-inherited", "meta/name", "meta/need", "⟦x⟧", "⟦print", "and yours does not"},
	} {
		against, _, _ := strings.Cut(test.from, "-")
		request := interp.Request{Command: "judge", Source: slipped(t, test.from, test.old, test.replacement), Against: against, Count: 1000, Detail: true}
		response := interp.Do(t.Context(), request)
		if response.Error != nil || response.Judgement.Agrees {
			t.Fatalf("%s: got %v, %v", test.replacement, response.Error, response.Judgement)
		}
		d, sentence := response.Judgement.Derivations, ""
		for _, part := range d.Sentence {
			sentence += map[bool]string{false: part.Text, true: "`" + part.Text + "`"}[part.Code]
		}
		if d.Yours == nil || d.Reference == nil {
			t.Fatalf("%s: %s", test.replacement, sentence)
		}
		yours, reference := d.Yours.Nodes[d.YourCall].String(), d.Reference.Nodes[d.ReferenceCall].String()
		if !strings.HasPrefix(yours, test.yours) || !strings.HasPrefix(reference, test.reference) || !strings.Contains(sentence, test.sentence) {
			t.Errorf("%s: on %s they part at %s and %s: %s", test.replacement, *response.Judgement.Program, yours, reference, sentence)
		}
	}
}

func TestTheCallsShownAreThoseOnTheProgramFound(t *testing.T) {
	const source = `#lang meta
data Expr = ExprConstNum Int | ExprAdd Expr Expr
let minus a b = a - b in
letrec go (ExprConstNum n) = n and go (ExprAdd a b) = minus (go a) (go b) in
print (go [| 5 + 6 |]); go`
	ruling := interp.Do(t.Context(), interp.Request{Command: "judge", Source: source, Detail: true}).Judgement
	if yours := ruling.Derivations.Yours; ruling.Against != "arith" || len(yours.Nodes) != 3 || yours.Nodes[0].String() != "⟦0 + 1⟧ = -1" {
		t.Errorf("against %s, the calls are %v", ruling.Against, yours.Nodes)
	}
}

func TestTheProgramThatTellsTwoApartDoesSoWhenItIsRun(t *testing.T) {
	names := []string{"lexical/value", "lexical/reference", "lexical/name", "lexical/need", "dynamic/value", "dynamic/reference", "dynamic/name", "dynamic/need"}
	for i, first := range names {
		for _, second := range names[:i] {
			found := interp.Do(t.Context(), interp.Request{Command: "distinguish", With: []string{first, second}, NoErrors: true, Count: 1000}).Program
			if found == nil {
				t.Fatalf("nothing tells %s from %s", first, second)
			}
			rows := interp.Do(t.Context(), interp.Request{Command: "compare", With: []string{first, second}, Source: *found}).Results
			if rows[0].Group == rows[1].Group || rows[0].Error != nil || rows[1].Error != nil {
				t.Errorf("%s and %s on %s: %v", first, second, *found, rows)
			}
		}
	}
}
