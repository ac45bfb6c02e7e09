package stage

import (
	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/eval/derive"
	"github.com/rung/rung/interp/internal/lang/core"
)

// letinsRun runs ⟦e⟧E k. Every call in that style is a tail call, but Go keeps
// a frame for each. So eval, code and the continuations that they pass on return
// the call that they were about to make, and the loop in finish makes it.
// They do so every time, since delimiters nest and each keeps the frames under it.
type letinsRun struct {
	run
	letNames
	// depth counts the evaluations whose continuation has not been called yet.
	depth int
	// inserted are the lets that wait for the innermost boundary, in the order reached.
	inserted []insertion
}

// Answer is the value of a delimited computation or, until there is one, the next call to make.
type Answer struct {
	value Value
	next  func() Answer
}

// done is the empty continuation.
func done(v Value) Answer { return Answer{value: v} }

// finish runs a computation to its end. It is the delimiter: no static shift reaches past it.
func (r *letinsRun) finish(e core.Expr, answer Answer) Value {
	r.meter.Enter(e.Span())
	depth := r.depth
	for answer.next != nil {
		answer = answer.next()
	}
	r.depth = depth
	r.meter.Leave()
	return answer.value
}

func (r *letinsRun) eval(e core.Expr, env *Env, k Cont) Answer {
	return Answer{next: func() Answer { return eval3(r, e, env, enterWith(r, "eval3", e, env, k)) }}
}

func (r *letinsRun) code(e core.Expr, env *Env, k CodeCont) Answer {
	r.build(e)
	return Answer{next: func() Answer { return code3(r, e, env, enterWith(r, "code3", e, env, k)) }}
}

// enterWith starts a call of the named function, and returns the continuation that ends it and goes on with k.
func enterWith[T any](r *letinsRun, function string, e core.Expr, env *Env, k func(T) Answer) func(T) Answer {
	r.meter.Step(e.Span())
	depth := r.depth
	if r.depth++; r.depth > fault.MaxEvaluations {
		panic(fault.TooManyEvaluations(e.Span()))
	}
	var call *derive.Call
	if r.recorder != nil {
		call = r.recorder.Enter(function, e, env, "k")
	}
	return func(result T) Answer {
		r.depth = depth
		if call != nil {
			r.recorder.Leave(call, derive.Phrase{"k(", asValue(result), ")"})
		}
		return Answer{next: func() Answer { return k(result) }}
	}
}

func asValue(result any) any {
	if _, isValue := result.(Value); !isValue {
		return Code{result.(core.Expr)}
	}
	return result
}
