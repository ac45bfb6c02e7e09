package interp_test

import (
	"strings"
	"testing"

	"github.com/rung/rung/interp"
)

func TestStagingCases(t *testing.T) { runCases(t, "staging.txt", "letins.txt") }

func TestAResultThatIsNotCodeIsNotBlamedOnLift(t *testing.T) {
	for _, c := range [][2]string{
		{"full", "let c = .<λx. x + 2>. in .!c"},
		{"meta", "[.<1>., .<2>.]"},
		{"twolevel", "λx. .<x>."},
		{"letins", "λx. .<x>."},
	} {
		got := interp.Do(t.Context(), interp.Request{Command: "stage", Lang: c[0], Source: c[1]}).Error
		if got == nil || got.Kind != "stage" || !strings.Contains(got.Message, "no generated program") {
			t.Errorf("%s on %s: got %v", c[1], c[0], got)
		}
	}
}
