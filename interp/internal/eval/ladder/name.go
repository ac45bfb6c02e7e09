package ladder

import "github.com/rung/rung/interp/internal/lang/core"

// eval08ByName is ⟦e⟧E with call by name. An environment holds thunks: each an
// expression, not yet evaluated, and the environment in which it stands.
//
//	eval08ByName :: Expr -> Env Thunk -> Val
func eval08ByName(r *withEnv[*Thunk], e core.Expr, env *Env[*Thunk]) Value {
	switch e := e.(type) {
	case *core.Const:
		return e.Value

	case *core.Var: // The thunk is evaluated at every use.
		thunk := lookup(e, env, e.Name)
		return r.eval(thunk.Expr, thunk.Env)

	case *core.Lam:
		return &Closure[*Thunk]{e, env}

	case *core.App: // The argument is not evaluated.
		f := callee[*Closure[*Thunk]](e, r.eval(e.Fun, env))
		return r.eval(f.Body, f.Env.Extend(f.Param, delay(e.Arg, env)))

	case *core.Let:
		return r.eval(e.Body, env.Extend(e.Name, &Thunk{e.Bound, env}))

	case *core.Binary:
		v1 := r.eval(e.Left, env)
		v2 := r.eval(e.Right, env)
		return r.operate(e, v1, v2)

	case *core.If:
		if isTrue(e, r.eval(e.Cond, env)) {
			return r.eval(e.Then, env)
		}
		return r.eval(e.Else, env)

	case *core.Seq:
		r.eval(e.First, env)
		return r.eval(e.Second, env)

	case *core.Print:
		r.print(e, r.eval(e.Arg, env))
		return zero
	}
	panic(noRule(e))
}

// delay is an argument's thunk. A variable has one already, so passing it along builds no chain.
func delay(arg core.Expr, env *Env[*Thunk]) *Thunk {
	if variable, ok := arg.(*core.Var); ok {
		if thunk, bound := env.Lookup(variable.Name); bound {
			return thunk
		}
	}
	return &Thunk{arg, env}
}
