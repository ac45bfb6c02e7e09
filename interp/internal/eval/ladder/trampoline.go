package ladder

import (
	"github.com/rung/rung/interp/internal/eval/derive"
	"github.com/rung/rung/interp/internal/lang/core"
)

// withCont runs ⟦e⟧E M k. Every call in that style is a tail call, but Go keeps
// a frame for each. So now and then eval and send return the call that they were
// about to make, which empties Go's stack, and a loop at the bottom makes it.
type withCont struct {
	run
	rules contRules
	calls int // on Go's stack
}

type contRules func(*withCont, core.Expr, *Env[Addr], Memory, Cont) Result

// Result is the value of the whole program or, until there is one, the next call to make.
type Result struct {
	Value Value
	next  func() Result
}

// Few enough for any browser's stack, with no need for stack.Guard.
const callsBetweenBounces = 32

func startWithCont(rules contRules) func(run, core.Expr) Value {
	return func(shared run, program core.Expr) Value {
		r := &withCont{run: shared, rules: rules}
		result := r.eval(program, nil, r.emptyMemory(), func(v Value, _ Memory) Result { return Result{Value: v} })
		for result.next != nil {
			r.calls = 0
			result = result.next()
		}
		if r.recorder != nil {
			r.recorder.Abort(result.Value)
		}
		return result.Value
	}
}

func (r *withCont) eval(e core.Expr, env *Env[Addr], m Memory, k Cont) Result {
	if r.calls++; r.calls > callsBetweenBounces {
		return Result{next: func() Result { return r.eval(e, env, m, k) }}
	}
	r.meter.Step(e.Span())
	if r.recorder == nil {
		return r.rules(r, e, env, m, k)
	}
	call := r.recorder.Enter(r.name, e, env, m.history, derive.Continuation{})
	return r.rules(r, e, env, m, func(v Value, after Memory) Result {
		call.Value = v
		r.recorder.Leave(call, derive.Phrase{derive.Continuation{}, pair(v, after)})
		return r.send(k, v, after)
	})
}

// send is k(v, m).
func (r *withCont) send(k Cont, v Value, m Memory) Result {
	if r.calls++; r.calls > callsBetweenBounces {
		return Result{next: func() Result { return k(v, m) }}
	}
	return k(v, m)
}
