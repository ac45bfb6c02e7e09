package interp_test

import (
	"fmt"
	"regexp"
	"runtime"
	"testing"

	"github.com/rung/rung/interp"
)

// Each builds a string in %d rounds.
var stringBuilders = []string{
	`let s = "" in for i = 1 to %d do s := s ++ "año"; s`,
	`let s = "" in for i = 1 to %d do s := i %% 10 ++ s; s`,
	`let s = "" in let t = "" in for i = 1 to %d do (s := "(" ++ s ++ ")"; t := t ++ [i %% 3]; s == ""); [s, t]`,
	`letrec text n = if n == 0 then "" else "ab" ++ text (n - 1) in text %d`,
}

func TestLexmemAllocatesInProportionToTheStringThatItBuilds(t *testing.T) {
	allocated := func(program string, rounds int) float64 {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		if response := interp.Do(t.Context(), interp.Request{Command: "run", Lang: "lexmem", Source: fmt.Sprintf(program, rounds)}); response.Error != nil {
			t.Fatal(response.Error)
		}
		runtime.ReadMemStats(&after)
		return float64(after.TotalAlloc - before.TotalAlloc)
	}
	for _, program := range stringBuilders {
		if ratio := allocated(program, 20_000) / allocated(program, 2000); ratio > 15 {
			t.Errorf("%s: ten times the rounds allocate %.0f times as much", program, ratio)
		}
	}
}

func TestLongStringsOnLexmemAreThoseOfTheMachine(t *testing.T) {
	for _, builder := range stringBuilders {
		for _, use := range []string{"print a; a", `[a == b, a ++ "x" == b ++ "y", a ++ b == b ++ a, a != "", [a] == [b]]`, "error a", "a + 1"} {
			built := fmt.Sprintf(builder, 150)
			program := fmt.Sprintf("let a = (%s) in let b = (%s) in %s", built, built, use)
			for _, command := range []string{"run", "stage"} {
				answer := func(rung string) string {
					text, _ := interp.Do(t.Context(), interp.Request{Command: command, Lang: rung, Source: program}).MarshalJSON()
					return stepCount.ReplaceAllString(string(text), "")
				}
				if got, want := answer("lexmem"), answer("full"); got != want {
					t.Errorf("%s %s\n got %s\nwant %s", command, program, got, want)
				}
			}
		}
	}
}

var stepCount = regexp.MustCompile(`"steps":\d+`)
