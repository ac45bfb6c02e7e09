package judge

import "testing"

func TestEveryFormIsTriedInAProgramThatEndsInAValue(t *testing.T) {
	for _, r := range references() {
		l := language{formSet: formsOn(r.Rung)}
		untried := l.formSet
		for trial := range newSearch(Options{NoErrors: true}, l, r, nil).suite {
			if untried &^= trial.program.uses; untried == 0 {
				break
			}
		}
		if untried != 0 {
			t.Errorf("%s is never tried on %v", r.name, untried.names(form.String))
		}
	}
}

func TestAPairSeesWhatIsPrinted(t *testing.T) {
	if v := judged(t, right(t, "need"), Options{Against: "lexical/name", Count: 1000}); v.Agrees() {
		t.Error(said(v))
	}
}

func TestGoingFromRightToLeftIsNoSlipWithoutEffects(t *testing.T) {
	x := named(variable, "x")
	twice := named(lambda, "x", node(apply, x, x))
	endless, lex := node(apply, twice, twice), referenceNamed("lex")
	if !lex.runsOnInAnotherOrder(node(add, x, endless)) || !lex.runsOnInAnotherOrder(node(apply, x, node(add, endless, x))) {
		t.Error("an endless second operand was not seen")
	}
	if lex.runsOnInAnotherOrder(node(add, x, named(lambda, "y", endless))) {
		t.Error("a body that is never called was taken to run")
	}
}
