package meta_test

import (
	"flag"
	"strings"
	"testing"

	"github.com/rung/rung/interp"
	"github.com/rung/rung/interp/internal/eval/stage/stagetest"
	"github.com/rung/rung/interp/internal/teach/cases"
	"github.com/rung/rung/interp/internal/teach/generate"
)

var firstSeed = flag.Uint64("from", 0, "the first seed of TestMeaningIsPreserved, for a long run in parts")

// trial is a program on a rung, with the arguments that are known when its code is built and those that come later.
type trial struct {
	lang, program string
	known         []string
	later         string
}

func (c trial) run(t *testing.T, program, arguments string) cases.Answer {
	t.Helper()
	const steps = 1_000_000
	response := interp.Do(t.Context(), interp.Request{Command: "run", Lang: c.lang, Source: program, Arguments: arguments, MaxSteps: new(int64(steps))})
	if failure := response.Error; failure != nil {
		if failure.Kind == "internal" || failure.Kind == "syntax" || failure.Kind == "rung" {
			t.Fatalf("%s\napplied to %s: %v", program, arguments, failure)
		}
		return cases.Answer{Kind: failure.Kind, Output: response.Output}
	}
	return cases.Answer{Value: *response.Value, Output: response.Output}
}

func (c trial) annotate(t *testing.T) string {
	t.Helper()
	return stagetest.Program(t, interp.Request{Command: "annotate", Lang: c.lang, Source: c.program, Static: len(c.known)})
}

// code is what the annotated program builds. Building it must end, print nothing and raise no error.
func (c trial) code(t *testing.T) string {
	t.Helper()
	return stagetest.Program(t, interp.Request{Command: "stage", Source: c.annotate(t), Arguments: strings.Join(c.known, " ")})
}

// check is how the program ends. Its code must end so too.
func (c trial) check(t *testing.T) cases.Answer {
	t.Helper()
	want := c.run(t, c.program, strings.Join(c.known, " ")+" "+c.later)
	if code := c.code(t); want.Kind != "limit" {
		if got := c.run(t, code, c.later); got != want {
			t.Fatalf("%s\nannotated %s\nleaves, for %q, %s\napplied to %s\ngot %v, want %v", c.program, c.annotate(t), c.known, code, c.later, got, want)
		}
	}
	return want
}

func randomTrial(seed uint64) trial {
	c, features := trial{lang: "meta"}, generate.Of("meta")
	if seed%3 == 0 {
		features &^= generate.Effects // Then more is static.
	}
	if seed%5 < 2 || seed%8 > 4 {
		features &^= generate.Mistakes // A static argument is trusted to be of the kind that the program takes it for.
	}
	switch seed % 8 {
	case 0:
		c.program = generate.Program(seed, features)
	case 1:
		c.program, c.known = prefixed("λunused. ", generate.Program(seed, features)), []string{"0"}
	case 2:
		c.program, c.later = generate.Function(seed, features, stagetest.Hostile|generate.Meta)
	case 3:
		c.program, c.later = generate.HigherOrder(seed, features&(generate.Of("letins")|generate.Meta), stagetest.Hostile|generate.Meta)
	default:
		program, arguments := generate.DataFunction(seed, features)
		c.program, c.known, c.later = program, arguments[:seed%4], strings.Join(arguments[seed%4:], " ")
	}
	return c
}

// prefixed puts text between a program's declarations and its expression.
func prefixed(text, program string) string {
	declarations := strings.Join(preamble.FindAllString(program, -1), "")
	return declarations + text + strings.TrimPrefix(program, declarations)
}

// nowhere defines the name that generated programs leave unbound, since annotate refuses one at once.
const nowhere = "let nowhere = true in "

func TestMeaningIsPreserved(t *testing.T) {
	var tally stagetest.Tally
	for seed := range stagetest.Programs(300) {
		c := randomTrial(*firstSeed + seed)
		c.program = prefixed(nowhere, c.program)
		tally.Add(c.check(t))
	}
	tally.Check(t)
}

func TestMeaningIsPreservedOnFull(t *testing.T) {
	var tally stagetest.Tally
	for seed := range stagetest.Programs(1000) / 10 {
		program, arguments := generate.Function(seed, generate.All&^generate.Data, stagetest.Hostile)
		tally.Add(trial{lang: "full", program: nowhere + "let _ = [] in " + program, later: arguments}.check(t))
	}
	tally.Check(t)
}
