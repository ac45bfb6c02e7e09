package interp_test

import (
	"testing"

	"github.com/rung/rung/interp"
)

func TestStagesTellsStagedProgramsFromPlainOnes(t *testing.T) {
	const plain = 0
	for _, c := range []struct {
		lang, source string
		stretches    int
	}{
		{"", "λx. x + 1", plain},
		{"letins", `1 + 2 -- .<3>.`, plain},
		{"", `".<1>."`, plain},
		{"staged", "1 + 2", 1},
		{"", "lift 1", 1},
		{"twolevel", ".<1 + .~(lift 2)>.", 3},
		{"", "while true do 0; .⟨1⟩.", 2},
	} {
		response := interp.Do(t.Context(), interp.Request{Command: "stages", Lang: c.lang, Source: c.source})
		stretches := plain
		if response.Staging != nil {
			stretches = len(response.Staging.Stages)
		}
		if response.Error != nil || stretches != c.stretches {
			t.Errorf("%s: %d stretches, want %d; error %v", c.source, stretches, c.stretches, response.Error)
		}
	}
}

func TestArgumentsLoseTheProgramsConstructors(t *testing.T) {
	const source = "#lang lexmem\ndata List = Nil | Cons head tail\nλl. l -- the end"
	for typed, want := range map[string]string{
		"(Cons 7 Nil) (-1)": "[2, 7, [1]] (-1)",
		"-2":                "(-2)",
		"- 2":               "(-2)",
		"1 -2 −3 -(4)":      "1 (-2) (-3) (-4)",
		"1 - 2":             "1 - 2",
		"1-2":               "1 - 2",
		"λx. x -1":          "λx. x - 1",
		"-":                 "syntax",
		"1 ?":               "syntax",
		"Nil + 1":           "[1] + 1",
		"(abort 1)":         "abort 1",
		"1 && true":         "1 && true",
		"":                  "",
		"(1":                "syntax",
	} {
		response := interp.Do(t.Context(), interp.Request{Command: "arguments", Source: source, Arguments: typed})
		if response.Error != nil {
			response.Program = &response.Error.Kind
		}
		if got := *response.Program; got != want {
			t.Errorf("%s: got %s, want %s", typed, got, want)
		}
	}
}
