package stage

import (
	"fmt"

	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/value"
)

// What the evaluators share. Each takes the form that it serves, which is the place of its error.

func lookup(e *core.Var, env *Env) Value {
	v, bound := env.Lookup(e.Name)
	if !bound {
		panic(fault.NotBound(e.Span(), e.Name))
	}
	return v
}

func closure(e core.Expr, v Value) *Closure {
	f, ok := v.(*Closure)
	if !ok {
		panic(value.NotAFunction(e.Span(), v))
	}
	return f
}

// withClosures binds the functions of a static letrec, each closed over them all.
func withClosures(e *core.LetRec, env *Env) *Env {
	closures := make([]Closure, len(e.Bindings))
	for i, binding := range e.Bindings {
		env = env.Extend(binding.Name, &closures[i])
	}
	for i, binding := range e.Bindings {
		closures[i] = Closure{binding.Bound.(*core.Lam), env}
	}
	return env
}

func isTrue(e core.Expr, v Value) bool { return value.Truth(e.Span(), v) }

func (r *run) operate(e *core.Binary, v1, v2 Value) Value {
	result := value.Apply(r.meter, e.Span(), e.Op, v1, v2)
	r.meter.MadeInteger(value.Bytes(result))
	r.meter.Allocated(e.Span(), value.Bytes(result))
	return result
}

func (r *run) print(e *core.Print, v Value) Value {
	r.meter.PrintLine(e.Span(), value.Display(e.Span(), r.writable(v)))
	return value.Int(0)
}

// fresh is a variable that differs from all others, and will be written as name unless that would clash.
func (r *run) fresh(e core.Expr, name string) *core.Var {
	return &core.Var{At: core.From(e), Name: r.namer.Fresh(name)}
}

// freshBindings renames the functions of a dynamic letrec. Their code is for the caller to fill in.
func (r *run) freshBindings(e *core.LetRec, env *Env) ([]core.Binding, *Env) {
	bindings := make([]core.Binding, len(e.Bindings))
	for i, binding := range e.Bindings {
		f := r.fresh(e, binding.Name)
		bindings[i].Name, env = f.Name, env.Extend(binding.Name, Code{f})
	}
	return bindings, env
}

func lift(e core.Expr, v Value) core.Expr {
	literal, ok := core.Quote(core.From(e), v)
	if !ok {
		panic(value.NotLiftable(e.Span(), v))
	}
	return literal
}

func splice(e core.Expr, v Value) core.Expr {
	code, ok := v.(Code)
	if !ok {
		panic(value.NotCode(e.Span(), v))
	}
	// A variable's origin is where it is used, not where it was bound.
	if variable, ok := code.Expr.(*core.Var); ok {
		return &core.Var{At: core.From(e), Name: variable.Name}
	}
	return code.Expr
}

// asCode is for a variable or a boundary, which needs no mark: code is spliced, and another value lifted.
func asCode(e core.Expr, v Value) core.Expr {
	if v.Kind() == value.CodeKind {
		return splice(e, v)
	}
	if variable, ok := e.(*core.Var); ok && v.Kind() == value.FunctionKind {
		panic(value.Crosses(e.Span(), variable.Name))
	}
	return lift(e, v)
}

// noRule is a fault of Rung's own: a program is checked against its rung before it runs.
func noRule(e core.Expr) error { return fmt.Errorf("the evaluator has no case for %T", e) }
