package judge

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/eval/machine"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/rungs"
	"github.com/rung/rung/interp/internal/lang/syntax"
	"github.com/rung/rung/interp/internal/lang/value"
)

// Meta judges a program of meta whose value is a function from a syntax tree to a result.
// It raises an error, with what to change, for a program that cannot be judged.
func Meta(tree *syntax.Program, options Options) *Verdict {
	r, declared := referenceNamed(options.Against), declarationsOf(tree)
	declared.checkNames(tree)
	l := declared.language
	if l.formSet &= formsOn(r.Rung); options.Forms != nil {
		l.formSet = options.chosenForms(r)
		for f := range (l.formSet &^ declared.formSet).all() {
			panic(fault.New(fault.Type, declared.at, "judge.undeclared", syntax.LibraryConstructor(f.String()).Declaration()))
		}
	}
	student := start(tree, declared, options)
	s := newSearch(options, l, r, student)
	student.checkShape(s)
	d := s.smallest(s.suite)
	v := s.verdict(d, declared.spell)
	if options.Forms == nil {
		v.Untried = declared.besides(v.Forms)
	}
	if d != nil {
		v.student, v.found = student, d.program
		v.Unwritten = declared.unwritten(student.program, l, d).names(declared.spell)
		if options.Like {
			v.Like = s.like(d)
		}
	}
	return v
}

// A run is far longer than the reference's once it has taken leastSteps, and stepsForEach for each of the reference's.
const (
	leastSteps   = 500_000
	stepsForEach = 5_000
	// workPerStep is how many operations on the words of a huge number, or of a memory that is copied, cost as much as a step.
	workPerStep = 4
	mostMemory  = 64 * fault.MiB
	shownWidth  = 80
)

// interpreter is a program of meta that has run as far as its function.
type interpreter struct {
	declarations
	tree *syntax.Program
	// judged is the program as it is run, which under a lazy strategy is wrapped.
	program, judged core.Expr
	semantics       rungs.Semantics
	machine         *machine.Machine
	function        *machine.Function
	limits          fault.Limits
	// stepsToStart led to the function, and spent counts them with the steps of all its runs.
	stepsToStart, spent int64
}

func start(tree *syntax.Program, declared declarations, options Options) *interpreter {
	semantics := rungs.Semantics{Scope: rungs.Lexical, Strategy: cmp.Or(options.Strategy, rungs.ByValue)}
	rungs.Meta.Check(tree, semantics)
	in := &interpreter{declarations: declared, tree: tree, semantics: semantics}
	in.program = core.Expand(tree, core.Options{KeepLetRec: rungs.Meta.KeepsLetRec(semantics)})
	in.limits = fault.Limits{Steps: options.Limits.Steps, Work: workPerStep * options.Limits.Steps, Memory: options.Limits.Memory, Done: options.Limits.Done}
	run := func(program core.Expr) {
		in.judged, in.machine = program, machine.New(program, machine.Options{Semantics: semantics, Meta: true, Limits: in.limits})
		v := in.machine.Run()
		if v.Kind() != value.FunctionKind || in.machine.Function() == nil {
			panic(fault.New(fault.Type, lastExpression(in.program), "judge.no-function", value.Describe(v)).WithHint("judge.wrap"))
		}
	}
	if run(in.program); semantics.Strategy.Delays() {
		run(forcingResultsOnly(in.program, tree))
	}
	in.function, in.stepsToStart, in.spent = in.machine.Function(), in.machine.Steps(), in.machine.Steps()
	return in
}

// lastExpression is the place of what a program gives, after its definitions.
func lastExpression(e core.Expr) source.Span {
	for core.Is[*core.Let](e) || core.Is[*core.LetRec](e) || core.Is[*core.Seq](e) {
		children := core.Children(e)
		e = children[len(children)-1]
	}
	return e.Span()
}

func (in *interpreter) outcomes(trials iter.Seq[trial]) iter.Seq2[trial, Outcome] {
	return func(yield func(trial, Outcome) bool) {
		for t := range trials {
			if outcome, _ := in.run(t); !yield(t, outcome) {
				return
			}
		}
	}
}

// run also gives the value, if there is one, which is good until the next run.
func (in *interpreter) run(t trial) (outcome Outcome, v value.Value) {
	if total := in.limits.Steps; total > 0 && in.spent > total {
		panic(fault.New(fault.Limit, lastExpression(in.program), "judge.too-slow", message.Count(total)).WithHint("limit.steps.raise"))
	}
	steps := leastSteps + stepsForEach*t.steps
	limits := fault.Limits{Steps: steps, Work: workPerStep * steps, Memory: mostMemory + int64(in.function.Bytes()), Done: in.limits.Done}
	outcome.Error = fault.Catch(func() {
		v = in.function.Call(t.program.tree(&in.constructors, in.bareAbort), limits)
		outcome.result, outcome.output = resultOf(v), in.machine.Output()
		if outcome.shown = outcome.result; outcome.result != t.expected.result && v.Kind() != value.FunctionKind {
			outcome.shown = value.Brief(v, shownWidth)
		}
	})
	in.spent += in.machine.Steps() + (in.machine.Work()+int64(in.function.Bytes()/8))/workPerStep
	switch failure := outcome.Error; {
	case failure == nil || failure.Kind != fault.Limit:
	case failure.IsStop():
		panic(failure)
	case in.machine.Steps() >= steps:
		return Outcome{cut: message.New("judge.runs-on", message.Count(steps))}, nil
	default:
		return Outcome{cut: message.New("judge.overworks")}, nil
	}
	return outcome, v
}

// checkShape raises an error if the function gives, for the simplest program, something that could never be a result.
func (in *interpreter) checkShape(s *search) {
	for t := range s.trials(slices.Values(s.small), map[uint64]bool{}) {
		if !t.expected.hasValue() {
			continue
		}
		got, v := in.run(t)
		at := lastExpression(in.program)
		switch {
		case !got.hasValue():
		case v.Kind() == value.FunctionKind && t.expected.result != opaque:
			panic(fault.New(fault.Type, at, "judge.wants-more", t.program.String()).WithHint("judge.wrap"))
		case v.Kind() == value.TupleKind && v.(value.Compound).Len() == 2 && holdsMemory(v.(value.Compound).At(1)),
			strings.HasPrefix(got.result, "[") && !strings.HasPrefix(t.expected.result, "[") && t.expected.result != opaque:
			panic(fault.New(fault.Type, at, "judge.gives-more", t.program.String(), value.Brief(v, shownWidth)).WithHint("judge.take-first"))
		}
		return
	}
}

func holdsMemory(v value.Value) bool {
	return value.MakerOf(v) != nil && value.MakerOf(v).Type.Notation == value.AsMemory
}

// forcingResultsOnly wraps an interpreter that runs by name or by need. A program's value is evaluated all the
// way down, which would run the thunks in a closure's environment. So each closure is first replaced by a λ.
func forcingResultsOnly(program core.Expr, tree *syntax.Program) core.Expr {
	bind := func(name string) *core.Pattern { return &core.Pattern{Kind: core.NamePattern, Name: name} }
	call := func(function string, argument core.Expr) core.Expr {
		return &core.App{Fun: &core.Var{Name: function}, Arg: argument}
	}
	fields := func(count int) (patterns []*core.Pattern, results []core.Expr) {
		for i := range count {
			name := strings.Repeat("v", i+1)
			patterns, results = append(patterns, bind(name)), append(results, call("result", &core.Var{Name: name}))
		}
		return patterns, results
	}
	var arms []core.Arm
	makers := []*value.Constructor{value.Cons}
	for _, name := range tree.ConstructorNames() {
		makers = append(makers, tree.Constructor(name).Value)
	}
	for _, ctor := range makers {
		patterns, results := fields(ctor.Fields)
		var body core.Expr = &core.Construct{Ctor: ctor, Fields: results}
		if ctor.Fields > 1 && ctor != value.Cons {
			body = &core.Lam{Param: "v", Body: &core.Var{Name: "v"}}
		}
		arms = append(arms, core.Arm{Pattern: &core.Pattern{Kind: core.DataPattern, Ctor: ctor, Parts: patterns}, Body: body})
	}
	for length := 1; length <= longestTuple; length++ {
		patterns, results := fields(length)
		arms = append(arms, core.Arm{Pattern: &core.Pattern{Kind: core.TuplePattern, Parts: patterns}, Body: &core.Tuple{Items: results, Round: true}})
	}
	arms = append(arms, core.Arm{Pattern: bind("v"), Body: &core.Var{Name: "v"}})
	wrapped := &core.LetRec{
		Bindings: []core.Binding{{Name: "result", Bound: &core.Lam{Param: "v", Body: &core.Case{Subject: &core.Var{Name: "v"}, Arms: arms}}}},
		Body:     &core.Lam{Param: "e", Body: call("result", call("interpreter", &core.Var{Name: "e"}))},
	}
	return &core.Case{Subject: program, Arms: []core.Arm{{Pattern: bind("interpreter"), Body: wrapped}}}
}
