package ladder

import "github.com/rung/rung/interp/internal/lang/core"

// eval07Lex is ⟦e⟧E with lexical scope. A function is a closure: its source and
// the environment in which it was made.
//
//	eval07Lex :: Expr -> Env Val -> Val
func eval07Lex(r *withEnv[Value], e core.Expr, env *Env[Value]) Value {
	switch e := e.(type) {
	case *core.Const:
		return e.Value

	case *core.Var:
		return lookup(e, env, e.Name)

	case *core.Lam: // The environment is remembered.
		return &Closure[Value]{e, env}

	case *core.App: // The body runs in the closure's environment.
		v1 := r.eval(e.Fun, env)
		v2 := r.eval(e.Arg, env)
		f := callee[*Closure[Value]](e, v1)
		return r.eval(f.Body, f.Env.Extend(f.Param, v2))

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
