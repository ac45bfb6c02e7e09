package stage

import (
	"slices"

	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/value"
)

// The paper inserts a let by wrapping it around the code that the continuation
// returns. That needs the continuation to return code, which one that ends at a
// static reset may not do. Here a let waits in a list until its boundary ends,
// which gives the same code wherever the paper's way gives any.

// insertion is a let or a letrec that has no body yet.
type insertion struct {
	at        core.At
	bindings  []core.Binding
	recursive bool
}

// insert binds the code of the dynamic form e at the innermost boundary, and returns the variable.
func (r *letinsRun) insert(e, work core.Expr) core.Expr {
	a := r.fresh(e, r.nameFor(e))
	r.wait(insertion{a.At, []core.Binding{{Name: a.Name, Bound: work}}, false})
	return a
}

func (r *letinsRun) insertRecursive(e *core.LetRec, bindings []core.Binding) {
	r.wait(insertion{e.At, bindings, true})
}

func (r *letinsRun) wait(let insertion) {
	if len(r.inserted) >= fault.MaxNesting {
		panic(value.TooDeepCode(let.at.Span()))
	}
	r.inserted = append(r.inserted, let)
}

// whole is the outermost boundary, whose result need not be code if nothing was inserted.
func (r *letinsRun) whole(program core.Expr) Value {
	call := r.enter("boundary", program, nil)
	result := r.finish(program, r.eval(program, nil, done))
	if len(r.inserted) > 0 {
		result = Code{wrap(r.inserted, asCode(program, result))}
	}
	r.leave(call, result)
	return result
}

func wrap(lets []insertion, body core.Expr) core.Expr {
	for _, let := range slices.Backward(lets) {
		first := let.bindings[0]
		if let.recursive {
			body = &core.LetRec{At: let.at, Bindings: let.bindings, Body: body}
		} else if result, ok := body.(*core.Var); ok && result.Name == first.Name {
			body = first.Bound // `let a = e in a` is e.
		} else {
			body = &core.Let{At: let.at, Name: first.Name, Bound: first.Bound, Body: body}
		}
	}
	return body
}
