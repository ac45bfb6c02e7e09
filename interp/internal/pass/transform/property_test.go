package transform_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/eval/machine"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/rungs"
	"github.com/rung/rung/interp/internal/lang/syntax"
	"github.com/rung/rung/interp/internal/lang/value"
	"github.com/rung/rung/interp/internal/pass/transform"
	"github.com/rung/rung/interp/internal/teach/generate"
)

var (
	programs  = flag.Uint64("programs", 200, "how many generated programs each property is tried on")
	firstSeed = flag.Uint64("seed", 0, "the seed of the first one")
)

func parse(program string) *syntax.Program { return syntax.Parse(source.Decode(program)) }

// outcome is what a pass must keep.
type outcome struct {
	value, output string
	errorKind     fault.Kind
}

// A transformed program gets many more steps than the original, so that a limit there is a fault.
const originalSteps, transformedSteps = 20_000, 5_000_000

func run(tree *syntax.Program, strategy rungs.Strategy, steps int64) (o outcome) {
	semantics := rungs.Semantics{Scope: rungs.Lexical, Strategy: strategy}
	e := core.Expand(tree, core.Options{KeepLetRec: rungs.Full.KeepsLetRec(semantics)})
	m := machine.New(e, machine.Options{Semantics: semantics, Meta: tree.Meta, Limits: fault.Limits{Steps: steps, Memory: fault.DefaultMemory}})
	if raised := fault.Catch(func() { o.value = value.Show(e.Span(), m.Run()) }); raised != nil {
		o.errorKind = raised.Kind
	}
	o.output = m.Output()
	return o
}

// trial is what to do with a program.
type trial struct {
	// pipelines are tried one by one. Each is written as for `--to`.
	pipelines []string
	// only picks the names for `--only` from the program's functions. It is nil for all.
	only func(functions []string) []string
	// The program is applied to the arguments, if there are any, once it is transformed.
	arguments string
}

func (c trial) run(tree *syntax.Program, steps int64) outcome {
	if c.arguments != "" {
		tree = parse(tree.File.Text)
		syntax.ParseArguments(tree, tree.File.Append(c.arguments))
	}
	return run(tree, rungs.ByValue, steps)
}

// try says what a pass did wrong, if one did, and counts the runs that it compared.
func (c trial) try(program string, compared map[string]uint64) (complaint string) {
	tree := parse(program)
	want := c.run(tree, originalSteps)
	var only []string
	if c.only != nil {
		only = c.only(transform.Functions(tree))
	}
	for _, to := range c.pipelines {
		passes, stages := strings.Split(to, ","), []transform.Result{{Tree: tree}}
		hasDefun := slices.Contains(passes, "defun")
		if raised := fault.Catch(func() { stages = append(stages, transform.Through(passes, tree, only)...) }); raised != nil {
			if hasDefun && raised.Message.ID == "transform.assigned" {
				continue
			}
			return "error: " + raised.Error()
		}
		after := stages[len(passes)]
		gave := fmt.Sprintf("\n--to %s --only %v gave\n%s", to, only, after.Text)
		if len(only) == 0 && c.arguments == "" {
			if wrong := formFault(passes[len(passes)-1], stages[len(passes)-1].Tree, after.Tree); wrong != "" {
				return "form: " + wrong + gave
			}
		}
		if want.errorKind == fault.Limit || hasDefun && (want.errorKind == fault.Type || strings.Contains(want.value+want.output, "<function>")) {
			continue
		}
		if got := c.run(after.Tree, transformedSteps); got != want {
			return fmt.Sprintf("outcome: got %+v, want %+v%s", got, want, gave)
		}
		compared[to]++
	}
	return ""
}

// tryGenerated runs a trial for each seed, and shows the smallest program for each of the first few that fail.
func tryGenerated(t *testing.T, generated func(seed uint64) (program string, c trial)) {
	t.Helper()
	tried, compared, failures := map[string]uint64{}, map[string]uint64{}, 0
	for seed := *firstSeed; seed < *firstSeed+*programs && failures < 5; seed++ {
		program, c := generated(seed)
		for _, to := range c.pipelines {
			tried[to]++
		}
		if kind, _, failed := strings.Cut(c.try(program, compared), ":"); failed {
			failures++
			program = generate.Shrink(program, func(program string) bool { return strings.HasPrefix(c.try(program, map[string]uint64{}), kind) })
			t.Errorf("seed %d, arguments %q:\n%s\n%s", seed, c.arguments, program, c.try(program, map[string]uint64{}))
		}
	}
	t.Logf("tried %v, compared the runs of %v", tried, compared)
	for to, count := range tried {
		if compared[to] < count/3 { // defun refuses a program whose functions capture an assigned variable
			t.Errorf("--to %s: only %d of %d runs could be compared", to, compared[to], count)
		}
	}
}

func pick(seed uint64, choices ...string) []string {
	return []string{choices[seed%uint64(len(choices))]}
}

// featuresFor takes turns at both rungs, with all their forms and with those that change how a pass works left out.
func featuresFor(seed uint64) generate.Features {
	rung := []generate.Features{generate.All, generate.Of("meta")}[seed%2]
	return rung &^ []generate.Features{0, generate.Shift, generate.Control, generate.Assignment, generate.Mistakes}[seed/2%5]
}

func TestEachPassKeepsTheOutcomeAndGivesItsForm(t *testing.T) {
	tryGenerated(t, func(seed uint64) (string, trial) {
		return generate.Program(seed, featuresFor(seed)), trial{pipelines: transform.Passes()}
	})
}

func TestPassesFollowOneAnother(t *testing.T) {
	tryGenerated(t, func(seed uint64) (string, trial) {
		pipelines := pick(seed, "cps,defun", "anf,cps", "cps,anf", "defun,cps", "cps,cps", "anf,cps,defun", "defun,defun")
		return generate.Program(seed, featuresFor(seed)), trial{pipelines: pipelines}
	})
}

func TestFunctionsThatArePassedReturnedAndShared(t *testing.T) {
	tryGenerated(t, func(seed uint64) (string, trial) {
		program, arguments := generate.HigherOrder(seed, generate.All&^generate.Mistakes, generate.All&^generate.Mistakes)
		return "(" + program + ") " + arguments, trial{pipelines: pick(seed, "anf", "cps", "defun", "cps,defun")}
	})
}

func TestOnlySomeFunctionsAreTransformed(t *testing.T) {
	tryGenerated(t, func(seed uint64) (string, trial) {
		half := func(functions []string) []string {
			rand.New(rand.NewPCG(seed, 0)).Shuffle(len(functions), func(i, j int) { functions[i], functions[j] = functions[j], functions[i] })
			return functions[:(len(functions)+1)/2]
		}
		pipelines := pick(seed, "cps", "cps", "cps", "defun", "anf", "cps,defun", "cps,defun")
		return generate.Program(seed, featuresFor(seed)), trial{pipelines: pipelines, only: half}
	})
}

func TestAProgramThatIsAFunctionCanStillBeApplied(t *testing.T) {
	tryGenerated(t, func(seed uint64) (string, trial) {
		pipelines := pick(seed/2, "anf", "cps", "defun", "cps,defun")
		if seed%2 == 0 {
			program, arguments := generate.DataFunction(seed, generate.Of("meta")&^generate.Control)
			return program, trial{pipelines: pipelines, arguments: strings.Join(arguments[:], " ")}
		}
		program, arguments := generate.Function(seed, generate.All&^generate.Control, generate.All&^generate.Control)
		return program, trial{pipelines: pipelines, arguments: arguments}
	})
}

func TestAfterCPSTheStrategyDoesNotMatter(t *testing.T) {
	var compared, toldApart uint64
	for seed := *firstSeed; seed < *firstSeed+*programs; seed++ {
		tree := parse(generate.Program(seed, generate.Of("lex")))
		want := run(tree, rungs.ByValue, originalSteps)
		if want.errorKind != "" {
			continue
		}
		if compared++; run(tree, rungs.ByName, originalSteps) != want {
			toldApart++
		}
		after := transform.Apply(transform.CPS, tree, nil)
		for _, strategy := range []rungs.Strategy{rungs.ByValue, rungs.ByReference, rungs.ByName, rungs.ByNeed} {
			if got := run(after.Tree, strategy, transformedSteps); got != want {
				t.Fatalf("seed %d by %s: got %+v, want %+v\n%s\n%s", seed, strategy, got, want, tree.File.Text, after.Text)
			}
		}
	}
	if t.Logf("compared %d programs, of which %d had differed by name", compared, toldApart); compared < *programs/2 || toldApart == 0 {
		t.Error("the programs do not put the property to the test")
	}
}

func TestAnInputMayBeAFunctionOrNot(t *testing.T) {
	for _, c := range [][2]string{
		{"λn b. if b then n 1 else n + 1", "5 false"},
		{"λn b. let same x = x in if b then n 1 else same n", "5 false"},
		{"λf. let twice g x = g (g x) in twice f (f 1)", "(λx. x * 3)"},
		{"λf. let twice g x = g (g x) in twice f 1 + twice (λx. x + 1) 1", "(λx. x * 3)"},
		{"λf. let g x = x + 1 in f g 2", "(λh x. h (h x))"},
		{"λf. 1 + callcc (λk. (if f 1 == 1 then f else k) 2)", "(λx. x)"},
		{"#lang meta\nλf. (map f [1, 2], map (λx. f (x + 1)) [3])", "(λx. x * 3)"},
	} {
		compared := map[string]uint64{}
		if complaint := (trial{pipelines: []string{"anf", "cps", "defun", "cps,defun"}, arguments: c[1]}).try(c[0], compared); complaint != "" || len(compared) < 4 {
			t.Errorf("%s, compared %v: %s", c[0], compared, complaint)
		}
	}
}
