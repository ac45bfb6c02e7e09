package ladder

import "github.com/rung/rung/interp/internal/lang/core"

// eval06Dyn is ⟦e⟧E with dynamic scope. A function is only its source, so its
// free variables mean whatever they mean where it is called.
//
//	eval06Dyn :: Expr -> Env Val -> Val
func eval06Dyn(r *withEnv[Value], e core.Expr, env *Env[Value]) Value {
	switch e := e.(type) {
	case *core.Const:
		return e.Value

	case *core.Var:
		return lookup(e, env, e.Name)

	case *core.Lam: // The environment is forgotten.
		return Function{e}

	case *core.App: // The body runs in the caller's environment.
		v1 := r.eval(e.Fun, env)
		v2 := r.eval(e.Arg, env)
		f := callee[Function](e, v1)
		return r.eval(f.Body, env.Extend(f.Param, v2))

	case *core.Let:
		v := r.eval(e.Bound, env)
		return r.eval(e.Body, env.Extend(e.Name, v))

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
