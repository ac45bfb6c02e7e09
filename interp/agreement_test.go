package interp_test

import (
	"flag"
	"strings"
	"testing"

	"github.com/rung/rung/interp"
	"github.com/rung/rung/interp/internal/teach/cases"
	"github.com/rung/rung/interp/internal/teach/generate"
)

var agreementPrograms = flag.Uint64("agreement", 500, "how many generated programs each test of agreement tries")

func runAt(t *testing.T, place cases.Place, program string) cases.Answer {
	t.Helper()
	return answerOf(interp.Do(t.Context(), interp.Request{
		Command: "run", Source: program, MaxSteps: new(int64(100_000)),
		Lang: place.Lang, Scope: place.Scope, Strategy: place.Strategy,
	}))
}

// agreeOnGenerated checks that two places give one value, output, kind of error and place of error, limits aside.
func agreeOnGenerated(t *testing.T, a, b cases.Place, features generate.Features) {
	t.Helper()
	differ := func(program string) bool {
		left, right := runAt(t, a, program), runAt(t, b, program)
		return left != right && left.Kind != "limit" && right.Kind != "limit"
	}
	var values uint64
	for seed := range *agreementPrograms {
		program := generate.Program(seed, features)
		if seed%10 == 0 {
			program = generate.Large(seed/10, features)
		}
		if differ(program) {
			program = generate.Shrink(program, differ)
			t.Fatalf("seed %d: %s\n%s: %v\n%s: %v", seed, program, a, runAt(t, a, program), b, runAt(t, b, program))
		}
		switch answer := runAt(t, a, program); answer.Kind {
		case "":
			values++
		case "syntax", "rung", "internal":
			t.Fatalf("seed %d: %s gives %v for %s", seed, a, answer, program)
		}
	}
	t.Logf("%d of %d programs end in a value", values, *agreementPrograms)
	if values*2 <= *agreementPrograms {
		t.Error("most programs should")
	}
}

func machineAt(scope, strategy string) cases.Place {
	return cases.Place{Lang: "full", Scope: scope, Strategy: strategy}
}

func TestEachLectureRungAgreesWithTheMachine(t *testing.T) {
	byValue := machineAt("lexical", "value")
	for rung, machine := range map[string]cases.Place{
		"arith": byValue, "env": byValue, "mem": byValue, "control": byValue, "cont": byValue, "lex": byValue, "lexmem": byValue,
		"dyn": machineAt("dynamic", "value"), "name": machineAt("lexical", "name"), "need": machineAt("lexical", "need"),
	} {
		t.Run(rung, func(t *testing.T) { agreeOnGenerated(t, cases.Place{Lang: rung}, machine, generate.Of(rung)) })
	}
}

func TestNameAndNeedAgreeWithoutEffects(t *testing.T) {
	pure := generate.All &^ generate.Effects
	agreeOnGenerated(t, cases.Place{Lang: "name"}, cases.Place{Lang: "need"}, generate.Of("name")&pure)
	agreeOnGenerated(t, machineAt("lexical", "name"), machineAt("lexical", "need"), pure)
	agreeOnGenerated(t, machineAt("dynamic", "name"), machineAt("dynamic", "need"), pure)
}

func TestValueAndReferenceAgreeWithoutAssignment(t *testing.T) {
	agreeOnGenerated(t, machineAt("lexical", "value"), machineAt("lexical", "reference"), generate.All&^generate.Assignment)
}

// Without effects, each strategy gives a wide or deep program the value that it has by value.
func TestLargeShapesAgreeUnderEveryStrategy(t *testing.T) {
	for _, rung := range []string{"full", "meta"} {
		for seed := range *agreementPrograms / 10 {
			program := generate.Large(seed, generate.Of(rung)&^generate.Effects)
			want := runAt(t, cases.Place{Lang: rung}, program)
			for _, strategy := range []string{"reference", "name", "need"} {
				if got := runAt(t, cases.Place{Lang: rung, Strategy: strategy}, program); want.Kind != "" || got != want && got.Kind != "limit" {
					t.Errorf("seed %d on %s: by value %v, by %s %v\n%.300s", seed, rung, want, strategy, got, program)
				}
			}
		}
	}
}

func TestTuplesOfEveryWidthUnderEverySemantics(t *testing.T) {
	for _, width := range []int{1, 55, 56, 57, 64, 300, 5000} {
		zeros := "[0" + strings.Repeat(", 0", width-1) + "]"
		response := interp.Do(t.Context(), interp.Request{Command: "compare", Source: "let t = " + zeros + " in if t == t then t else 1"})
		if len(response.Results) != 8 {
			t.Fatalf("%d zeros: %d rows, %v", width, len(response.Results), response.Error)
		}
		for _, row := range response.Results {
			if row.Error != nil || *row.Value != zeros {
				t.Errorf("%d zeros, %s: %v", width, row.Semantics, row.Error)
			}
		}
	}
}
