package ladder

import "github.com/rung/rung/interp/internal/lang/core"

// eval02Env is ⟦e⟧E. Variables need an environment E, which maps each name to
// its value.
//
//	eval02Env :: Expr -> Env Val -> Val
func eval02Env(r *withEnv[Value], e core.Expr, env *Env[Value]) Value {
	switch e := e.(type) {
	case *core.Const:
		return e.Value

	case *core.Binary:
		v1 := r.eval(e.Left, env)
		v2 := r.eval(e.Right, env)
		return r.operate(e, v1, v2)

	case *core.Var:
		return lookup(e, env, e.Name)

	case *core.Let: // Only the body sees the new name.
		v := r.eval(e.Bound, env)
		return r.eval(e.Body, env.Extend(e.Name, v))
	}
	panic(noRule(e))
}
