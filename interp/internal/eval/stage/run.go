package stage

import (
	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/eval/derive"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/value"
)

// run is what stands between an evaluator and its recursive calls.
type run struct {
	meter    *fault.Meter
	recorder *derive.Recorder
	namer    core.Namer
	built    int // forms of code
}

// build counts the code of a dynamic form, so that code that grows for ever stops before it fills the memory.
func (r *run) build(e core.Expr) {
	if _, buildsNothing := e.(*core.Escape); buildsNothing {
		return
	}
	if r.built++; r.built > value.MaxCodeForms {
		panic(value.TooMuchCode(e.Span()))
	}
}

// enter starts a call of the named function, which leave ends.
func (r *run) enter(function string, e core.Expr, env *Env) *derive.Call {
	r.meter.Enter(e.Span())
	if r.recorder == nil {
		return nil
	}
	return r.recorder.Enter(function, e, env)
}

func (r *run) leave(call *derive.Call, result Value) {
	r.meter.Leave()
	if call != nil {
		r.recorder.Leave(call, result)
	}
}

type stagedRun struct{ run }

func (r *stagedRun) code(e core.Expr, env *Env) core.Expr {
	call := r.enter("eval", e, env)
	c := eval(r, e, env)
	r.leave(call, Code{c})
	return c
}

type twolevelRun struct{ run }

func (r *twolevelRun) eval(e core.Expr, env *Env) Value {
	call := r.enter("eval2", e, env)
	v := eval2(r, e, env)
	r.leave(call, v)
	return v
}

func (r *twolevelRun) code(e core.Expr, env *Env) core.Expr {
	r.build(e)
	call := r.enter("code2", e, env)
	c := code2(r, e, env)
	r.leave(call, Code{c})
	return c
}
