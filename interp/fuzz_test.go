package interp_test

import (
	"context"
	"testing"

	"github.com/rung/rung/interp"
	"github.com/rung/rung/interp/internal/teach/cases"
)

var releasedCases = []string{"syntax.txt", "lecture.txt", "control.txt", "staging.txt"}

func FuzzRung(f *testing.F)    { fuzzReader(f, "", "", releasedCases...) }
func FuzzMeta(f *testing.F)    { fuzzReader(f, "", "#lang meta\n", "meta.txt") }
func FuzzHaskell(f *testing.F) { fuzzReader(f, "haskell", "", releasedCases...) }
func FuzzOCaml(f *testing.F)   { fuzzReader(f, "ocaml", "", releasedCases...) }

// fuzzReader starts from the cases. Whatever parses must go through every command
// with no fault of Rung's own, and what fmt and desugar print must parse too.
func fuzzReader(f *testing.F, from, firstLine string, files ...string) {
	for _, c := range cases.Load(f, files...) {
		if from == "" {
			f.Add(c.Program)
		} else if written := interp.Do(context.Background(), interp.Request{Command: "fmt", As: from, Source: c.Program}); written.Error == nil {
			f.Add(*written.Program)
		}
	}
	f.Fuzz(func(t *testing.T, source string) {
		do := func(command string) interp.Response {
			response := interp.Do(t.Context(), interp.Request{
				Command: command, Source: firstLine + source, From: from, MaxSteps: new(int64(300)), MaxMemory: 8, Count: 10,
				To: []string{"cps", "defun"}, Line: 2, Column: 5,
			})
			if response.Error != nil && (response.Error.Kind == "internal" || response.Error.Kind == "usage") {
				t.Fatalf("%s: %v", command, response.Error)
			}
			return response
		}
		formatted := do("fmt")
		if formatted.Error != nil {
			return
		}
		printed(t, interp.Request{Command: "fmt", Source: *formatted.Program})
		if expanded := do("desugar"); expanded.Error == nil {
			for _, same := range []string{*formatted.Program, *expanded.Program} {
				if again := printed(t, interp.Request{Command: "desugar", Source: same}); again != *expanded.Program {
					t.Fatalf("%s\nexpands to\n%s\nand not to\n%s", same, again, *expanded.Program)
				}
			}
		}
		for _, command := range []string{"diagnose", "run", "trace", "compare", "names", "specialize", "annotate", "transform"} {
			do(command)
		}
	})
}
