package judge

import (
	"slices"

	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/eval/machine"
	"github.com/rung/rung/interp/internal/eval/machine/inspect"
	"github.com/rung/rung/interp/internal/explain/calls"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/value"
)

// A derivation of the student's interpreter is cut short after so many calls, or steps.
const (
	mostCalls        = 500
	mostStepsDerived = 200_000
)

// Calls derives the calls that the student's eval makes on Program. It is nil if the interpreter
// is a command, or if none of its functions is seen to take that program.
func (v *Verdict) Calls(place func(source.Span) wire.Place) *wire.Tree {
	if v.student == nil || v.Agrees() {
		return nil
	}
	const mostTried = 8
	functions := calls.FunctionsOf(v.student.program)
	names := slices.Insert(slices.Clone(functions.Names), 0, functions.Likeliest())
	for _, name := range names[:min(len(names), mostTried)] {
		if tree := v.student.derive(v.found, functions, name, place); len(tree.Nodes) > 0 && tree.Nodes[0].Function == "" {
			return tree
		}
	}
	return nil
}

func (in *interpreter) derive(program *term, functions calls.Functions, name string, place func(source.Span) wire.Place) *wire.Tree {
	run := &core.App{Fun: in.judged, Arg: building(program.tree(&in.constructors, in.bareAbort))}
	steps := in.stepsToStart + mostStepsDerived
	limits := fault.Limits{Steps: steps, Work: workPerStep * steps, Memory: in.limits.Memory, Done: in.limits.Done}
	m := inspect.New(run, machine.Options{Semantics: in.semantics, Meta: true, Limits: limits})
	recorder := calls.NewRecorder(m, functions, name, mostCalls)
	raised := fault.Catch(func() {
		m.Advance(in.stepsToStart) // The program may try its eval on examples of its own.
		recorder.Run()
	})
	if raised != nil && raised.IsStop() {
		panic(raised)
	}
	return recorder.Tree(in.tree, raised, place)
}

// building is an expression that builds a syntax tree.
func building(v value.Value) core.Expr {
	compound, ok := v.(value.Compound)
	if !ok {
		return &core.Const{Value: v}
	}
	var parts []core.Expr
	for i := range compound.Len() {
		parts = append(parts, building(compound.At(i)))
	}
	if ctor := value.MakerOf(v); ctor != nil {
		return &core.Construct{Ctor: ctor, Fields: parts}
	}
	return &core.Tuple{Items: parts, Round: true}
}
