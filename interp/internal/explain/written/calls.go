package written

import (
	"slices"

	"github.com/rung/rung/internal/abridge"
	"github.com/rung/rung/interp/internal/eval/machine"
	"github.com/rung/rung/interp/internal/eval/machine/code"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/resolve"
	"github.com/rung/rung/interp/internal/lang/rungs"
	"github.com/rung/rung/interp/internal/lang/value"
)

// The machine has an environment for each name. This file finds the calls that they belong to.

// longestWalk is how many environments or frames are passed in search of anything.
const longestWalk = 256

func (r *Run) parent(env code.Word) code.Word { return r.Field(env, code.EnvParent) }

func (r *Run) binder(env code.Word) core.Expr { return r.Maker(env).Variable.Binder }

func (r *Run) isParameter(env code.Word) bool {
	return env != code.Void && r.Maker(env).Rule == code.RuleCall
}

// nearestParameter is the last parameter of the call that env was made in, or Void.
func (r *Run) nearestParameter(env code.Word) code.Word {
	for passed := 0; env != code.Void && passed < longestWalk; passed++ {
		if r.isParameter(env) {
			return env
		}
		env = r.parent(env)
	}
	return code.Void
}

// previousParameter is the parameter before another of the same function, or Void.
func (r *Run) previousParameter(parameter code.Word) code.Word {
	f := r.origin(r.binder(parameter)).function
	if f == nil || f.lambdas[0] == r.binder(parameter) || r.Semantics.Scope == rungs.Dynamic {
		return code.Void
	}
	return r.nearestParameter(r.parent(parameter))
}

// startsCall reports whether env is the first of those that one call made. A function
// that was given some of its arguments earlier has them in the box of that earlier call.
func (r *Run) startsCall(env code.Word) bool {
	if !r.isParameter(env) {
		return false
	}
	previous := r.previousParameter(env)
	if previous == code.Void {
		return true
	}
	call, earlier := r.CallOf(env), r.CallOf(previous)
	if app, ok := call.(*core.App); ok {
		return app.Fun != earlier
	}
	return call != nil || earlier != nil
}

// parameters lists those of the function whose last is given, in order.
func (r *Run) parameters(last code.Word) (all []code.Word) {
	for ; last != code.Void && len(all) < longestWalk; last = r.previousParameter(last) {
		all = append(all, last)
	}
	slices.Reverse(all)
	return all
}

// callText writes the call that env was made in, with its arguments' values, or is "" outside any call.
// A parameter that may have been assigned since is written by its name, unless the call is new.
func (r *Run) callText(env code.Word, isNew bool, width int) string {
	const mostArguments = 12
	parameters := r.parameters(r.nearestParameter(env))
	if parameters == nil {
		return ""
	}
	parameters = r.givenByName(parameters)
	words := []string{r.calleeText(parameters)}
	for _, parameter := range parameters[:min(len(parameters), mostArguments)] {
		v, cell := r.Maker(parameter).Variable, machine.Owner(r.Heap, parameter)
		switch {
		case cell != parameter:
			words = append(words, core.BaseName(r.Maker(cell).Variable.Name))
		case r.mayChange(v) && !isNew && !r.madeUp(v.Name) && v.Name != "_":
			words = append(words, core.BaseName(v.Name))
		case r.takesUnit(parameter):
			words = append(words, "()")
		default:
			words = append(words, r.showArgument(r.Field(cell, code.EnvContent), r.enumOf(parameter), width))
		}
	}
	if len(parameters) > mostArguments {
		words = append(words, "…")
	}
	return abridge.Words(words, width)
}

// givenByName drops the parameters of an earlier call whose result was then called by a name: `f 3`, not `suma 5 3`.
func (r *Run) givenByName(parameters []code.Word) []code.Word {
	for i, parameter := range slices.Backward(parameters) {
		if call, ok := r.CallOf(parameter).(*core.App); ok && core.Is[*core.Var](call.Fun) {
			return parameters[i:]
		}
	}
	return parameters
}

func (r *Run) takesUnit(parameter code.Word) bool {
	call, ok := r.CallOf(parameter).(*core.App)
	return ok && isUnit(r.origin(call.Arg).node)
}

// mayChange reports whether a variable can be assigned, by its own name or by one that shares its cell.
func (r *Run) mayChange(v *code.Variable) bool {
	shares := r.Semantics.Strategy == rungs.ByReference || r.Semantics.Strategy == rungs.ByName
	return v.IsAssigned() || r.Semantics.Scope == rungs.Dynamic && r.assigned[v.Name] || shares && len(r.assigned) > 0
}

func (r *Run) enumOf(env code.Word) *value.Type {
	return r.enums.variables[variable{r.binder(env), r.Maker(env).Variable.Name}]
}

func (r *Run) calleeText(parameters []code.Word) string {
	const width = 28
	lambda := r.binder(parameters[0])
	if f := r.origin(lambda).function; f != nil && f.name != "" && f.lambdas[0] == lambda {
		return abridge.Code(f.name, width)
	}
	if call, ok := r.CallOf(parameters[0]).(*core.App); ok {
		if name, ok := call.Fun.(*core.Var); ok {
			return abridge.Code(core.BaseName(name.Name), width)
		}
	}
	return "(" + r.text(lambda, width) + ")"
}

// remembered is the nearest environment from env on that a function or a delayed form can use, or Void.
func (r *Run) remembered(env code.Word, form core.Expr) code.Word {
	if r.Semantics.Scope == rungs.Dynamic {
		return env // whatever it calls can use any name
	}
	free := r.freeNames(form)
	for passed := 0; env != code.Void && passed < longestWalk; passed++ {
		if free == nil || free[r.Maker(env).Variable.Name] {
			break
		}
		env = r.parent(env)
	}
	return env
}

// freeNames is nil for a form that is too large to look through.
func (p *Program) freeNames(form core.Expr) map[string]bool {
	const largest = 1 << 14
	free, known := p.free[form]
	if span := form.Span(); !known && span.End-span.Start < largest {
		free = map[string]bool{}
		for _, v := range resolve.Resolve(form, resolve.Options{}).Free() {
			free[v.Name] = true
		}
		p.free[form] = free
	}
	return free
}
