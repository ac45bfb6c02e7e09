package interp_test

import (
	"testing"

	"github.com/rung/rung/interp"
	"github.com/rung/rung/interp/internal/teach/cases"
)

// answerOf puts a response in the terms of the cases.
func answerOf(response interp.Response) cases.Answer {
	if failure := response.Error; failure != nil {
		return cases.Answer{Kind: failure.Kind, Line: failure.Line, Column: failure.Column, Output: response.Output}
	}
	return cases.Answer{Value: *response.Value, Output: response.Output}
}

// Enough for every case that ends, and few enough that those that do not are quick.
const caseSteps = 2_000_000

// runCases checks the claims of files whose subjects are rungs and semantics.
func runCases(t *testing.T, patterns ...string) {
	t.Helper()
	for _, c := range cases.Load(t, patterns...) {
		t.Run(c.Title, func(t *testing.T) {
			for _, claim := range c.Claims {
				for _, place := range claim.Places() {
					response := interp.Do(t.Context(), interp.Request{
						Command: "run", Source: c.Program, MaxSteps: new(int64(caseSteps)),
						Lang: place.Lang, Scope: place.Scope, Strategy: place.Strategy,
					})
					if got, want := answerOf(response), claim.Answer(); !want.Allows(got) {
						t.Errorf("%s: got %v, want %v (%v)", place, got, want, response.Error)
					}
				}
			}
		})
	}
}

func TestCases(t *testing.T) {
	runCases(t, "lecture.txt", "syntax.txt", "control.txt", "ladder.txt", "meta.txt")
}
