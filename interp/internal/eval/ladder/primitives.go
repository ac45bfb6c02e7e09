package ladder

import (
	"fmt"

	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/value"
)

// What the evaluators share. Each takes the form that it serves, which is the place of its error.

// lookup is E(name).
func lookup[T any](e core.Expr, env *Env[T], name string) T {
	content, bound := env.Lookup(name)
	if !bound {
		panic(fault.NotBound(e.Span(), name))
	}
	return content
}

// callee checks that v is a function, of the evaluator's own kind F.
func callee[F Value](e *core.App, v Value) F {
	function, ok := v.(F)
	if !ok {
		panic(value.NotAFunction(e.Span(), v))
	}
	return function
}

func isTrue(e core.Expr, v Value) bool {
	truth, ok := v.(value.Bool)
	if !ok {
		panic(value.NotABoolean(e.Span(), v))
	}
	return bool(truth)
}

func project(e *core.Proj, v Value) Value { return value.Project(e.Span(), e.Index, v) }

func userError(e *core.Error, v Value) *fault.Error {
	return fault.Raised(e.Span(), value.Display(e.Span(), v))
}

func (r *run) operate(e *core.Binary, v1, v2 Value) Value {
	if e.Op == value.Join {
		return value.Concat(r.meter, e.Span(), v1, v2)
	}
	result := value.Apply(r.meter, e.Span(), e.Op, v1, v2)
	if bytes := value.Bytes(result); bytes > 0 {
		r.meter.MadeInteger(bytes)
		r.meter.Allocated(e.Span(), bytes)
	}
	return result
}

func (r *run) print(e *core.Print, v Value) {
	r.meter.PrintLine(e.Span(), value.Display(e.Span(), v))
}

// noRule is a fault of Rung's own: a program is checked against its rung before it runs.
func noRule(e core.Expr) error { return fmt.Errorf("the evaluator has no case for %T", e) }
