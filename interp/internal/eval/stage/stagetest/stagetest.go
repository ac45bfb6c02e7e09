// Package stagetest holds what the tests of staging, tags and annotation share.
package stagetest

import (
	"flag"
	"testing"

	"github.com/rung/rung/interp"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/resolve"
	"github.com/rung/rung/interp/internal/teach/cases"
	"github.com/rung/rung/interp/internal/teach/generate"
)

var programs = flag.Uint64("programs", 0, "how many programs each property test tries, if not its own quick number")

// Programs is how many programs a property test tries.
func Programs(quick uint64) uint64 {
	if *programs > 0 {
		return *programs
	}
	return quick
}

// Hostile is what an unknown function may do: print, assign, abort, capture and resume, and fail.
const Hostile = generate.All &^ generate.Data

// Run is how a program ends on a rung, the place of an error aside.
func Run(t testing.TB, lang, source string) cases.Answer {
	t.Helper()
	const steps = 1_000_000
	response := interp.Do(t.Context(), interp.Request{Command: "run", Lang: lang, Source: source, MaxSteps: new(int64(steps))})
	if failure := response.Error; failure != nil {
		if failure.Kind == "internal" || failure.Kind == "syntax" || failure.Kind == "rung" {
			t.Fatalf("%s on %s: %v", source, lang, failure)
		}
		return cases.Answer{Kind: failure.Kind, Output: response.Output}
	}
	return cases.Answer{Value: *response.Value, Output: response.Output}
}

// Apply is how `(program) arguments` ends on full.
func Apply(t testing.TB, program, arguments string) cases.Answer {
	t.Helper()
	return Run(t, "full", "("+program+") "+arguments)
}

// Program is what a command prints, which must succeed and run no print.
func Program(t testing.TB, request interp.Request) string {
	t.Helper()
	response := interp.Do(t.Context(), request)
	if response.Error != nil || response.Output != "" {
		t.Fatalf("%s of %s: error %v, output %q", request.Command, request.Source, response.Error, response.Output)
	}
	return *response.Program
}

// SameCode reports whether two texts are one program, up to renaming and layout.
func SameCode(a, b string) bool {
	options := core.Options{KeepLetRec: true}
	return resolve.AlphaEqual(core.Read(a, options), core.Read(b, options))
}

// Tally counts the runs that ended in a value, so that a property test cannot pass on errors alone.
type Tally struct{ runs, values int }

// Add counts a run.
func (c *Tally) Add(answer cases.Answer) {
	if c.runs++; answer.Kind == "" {
		c.values++
	}
}

// Check fails the test unless half of the runs did.
func (c *Tally) Check(t testing.TB) {
	t.Helper()
	t.Logf("%d programs were compared, and %d of them ended in a value", c.runs, c.values)
	if c.values == 0 || c.values*2 < c.runs {
		t.Error("too few programs ended in a value")
	}
}
