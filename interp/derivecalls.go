package interp

import (
	"cmp"
	"slices"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/eval/machine/inspect"
	"github.com/rung/rung/interp/internal/explain/calls"
	"github.com/rung/rung/interp/internal/lang/rungs"
	"github.com/rung/rung/interp/internal/lang/value"
)

// deriveCalls derives the calls of the request's function or, if it names none, of the likeliest.
func (j *job) deriveCalls(p *program) {
	if !p.rung.OnMachine() {
		panic(usage("derive.calls.rung", p.rung.Name))
	}
	functions := j.offerFunctions(p)
	name := cmp.Or(j.Calls, functions.Likeliest())
	switch {
	case len(functions.Names) == 0:
		panic(fault.New(fault.Rung, p.expr.Span(), "derive.calls.none").WithHint("derive.no-rung.trace"))
	case !slices.Contains(functions.Names, name):
		const width = 200
		panic(suggest(usage("derive.calls.unknown", value.Clip(name, width), value.Clip(rungs.List(functions.Names), width)), name, functions.Names))
	}
	mostCalls := fault.DefaultDeriveSteps
	if j.MaxSteps != nil && !j.Detail { // a view has no use for more
		mostCalls = 0
	}
	m := inspect.New(p.expr, p.machineOptions(j.limits(fault.DefaultCompareSteps)))
	recorder := calls.NewRecorder(m, functions, name, mostCalls)
	raised := fault.Catch(func() {
		defer j.keepRun(m.Machine)
		recorder.Run()
		j.showValue(p.expr.Span(), m.Run())
	})
	derivation := recorder.Tree(p.tree, raised, j.place)
	derivation.Rung = p.rung.Name
	switch {
	case len(derivation.Nodes) == 0:
		derivation.Note = message.New("derive.calls.never", name).In(j.language)
	case j.Calls == "" && len(functions.Names) > 1 && !j.Detail:
		derivation.Note = message.New("derive.calls.chosen", name).In(j.language)
	}
	j.showTree(derivation, raised)
}

// offerFunctions finds the program's functions. A view gets their names, even if nothing can be derived.
func (j *job) offerFunctions(p *program) calls.Functions {
	const most = 500
	functions := calls.FunctionsOf(p.expr)
	if j.Detail && len(functions.Names) > 0 {
		j.response.Tree = &wire.Tree{Rung: p.rung.Name, Functions: functions.Names[:min(len(functions.Names), most)]}
	}
	return functions
}
