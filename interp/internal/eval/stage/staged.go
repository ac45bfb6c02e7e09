package stage

import "github.com/rung/rung/interp/internal/lang/core"

// eval is the paper's first staged interpreter (§5). It computes nothing: where
// an interpreter would add, it returns the code of an addition. The environment
// gives each variable its code, so it is used up before that code runs.
//
// The paper's code has tags, such as VInt. Here they are a later pass.
//
//	eval : term -> (string -> code) -> code
func eval(r *stagedRun, e core.Expr, env *Env) core.Expr {
	switch e := e.(type) {
	case *core.Const:
		return e

	case *core.Var: // An unbound name is found now, even in a branch that will not run.
		return asCode(e, lookup(e, env))

	case *core.Lam: // The body is translated once, however often it will be called.
		x := r.fresh(e, e.Param)
		body := r.code(e.Body, env.Extend(e.Param, Code{x}))
		return &core.Lam{At: e.At, Param: x.Name, Body: body}

	case *core.App:
		c1 := r.code(e.Fun, env)
		c2 := r.code(e.Arg, env)
		return &core.App{At: e.At, Fun: c1, Arg: c2}

	case *core.Let:
		bound := r.code(e.Bound, env)
		x := r.fresh(e, e.Name)
		body := r.code(e.Body, env.Extend(e.Name, Code{x}))
		return &core.Let{At: e.At, Name: x.Name, Bound: bound, Body: body}

	case *core.Binary:
		c1 := r.code(e.Left, env)
		c2 := r.code(e.Right, env)
		return &core.Binary{At: e.At, Op: e.Op, Left: c1, Right: c2}

	case *core.If: // Both branches are translated.
		cond := r.code(e.Cond, env)
		return &core.If{At: e.At, Cond: cond, Then: r.code(e.Then, env), Else: r.code(e.Else, env)}

	case *core.Seq:
		c1 := r.code(e.First, env)
		c2 := r.code(e.Second, env)
		return &core.Seq{At: e.At, First: c1, Second: c2}

	case *core.Print:
		return &core.Print{At: e.At, Arg: r.code(e.Arg, env)}
	}
	panic(noRule(e))
}
