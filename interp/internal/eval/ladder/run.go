package ladder

import (
	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/eval/derive"
	"github.com/rung/rung/interp/internal/lang/core"
)

// run is what stands between an evaluator and its recursive calls. There is a
// kind for each of the slides' signatures, whose eval counts and records a call.
type run struct {
	name     string
	meter    *fault.Meter
	recorder *derive.Recorder
}

// plain runs ⟦e⟧.
type plain struct {
	run
	rules func(*plain, core.Expr) Value
}

func startPlain(rules func(*plain, core.Expr) Value) func(run, core.Expr) Value {
	return func(r run, program core.Expr) Value { return (&plain{r, rules}).eval(program) }
}

func (r *plain) eval(e core.Expr) (v Value) {
	r.meter.Enter(e.Span())
	if r.recorder == nil {
		v = r.rules(r, e)
	} else {
		call := r.recorder.Enter(r.name, e)
		v = r.rules(r, e)
		r.recorder.Leave(call, v)
	}
	r.meter.Leave()
	return v
}

// withEnv runs ⟦e⟧E.
type withEnv[T any] struct {
	run
	rules func(*withEnv[T], core.Expr, *Env[T]) Value
}

func startWithEnv[T any](rules func(*withEnv[T], core.Expr, *Env[T]) Value) func(run, core.Expr) Value {
	return func(r run, program core.Expr) Value { return (&withEnv[T]{r, rules}).eval(program, nil) }
}

func (r *withEnv[T]) eval(e core.Expr, env *Env[T]) (v Value) {
	r.meter.Enter(e.Span())
	if r.recorder == nil {
		v = r.rules(r, e, env)
	} else {
		call := r.recorder.Enter(r.name, e, env)
		v = r.rules(r, e, env)
		r.recorder.Leave(call, v)
	}
	r.meter.Leave()
	return v
}

// withMemory runs ⟦e⟧E M.
type withMemory struct {
	run
	rules memoryRules
}

type memoryRules func(*withMemory, core.Expr, *Env[Addr], Memory) (Value, Memory)

func startWithMemory(rules memoryRules) func(run, core.Expr) Value {
	return func(r run, program core.Expr) Value {
		v, _ := (&withMemory{r, rules}).eval(program, nil, r.emptyMemory())
		return v
	}
}

func (r *withMemory) eval(e core.Expr, env *Env[Addr], m Memory) (v Value, after Memory) {
	r.meter.Enter(e.Span())
	if r.recorder == nil {
		v, after = r.rules(r, e, env, m)
	} else {
		call := r.recorder.Enter(r.name, e, env, m.history)
		v, after = r.rules(r, e, env, m)
		r.recorder.Leave(call, pair(v, after))
	}
	r.meter.Leave()
	return v, after
}

func (r *run) emptyMemory() Memory {
	if r.recorder == nil {
		return Memory{}
	}
	return Memory{history: new(derive.Memory)}
}

func pair(v Value, m Memory) derive.Phrase { return derive.Phrase{"(", v, ", ", m.history, ")"} }
