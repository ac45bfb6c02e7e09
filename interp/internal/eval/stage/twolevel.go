package stage

import "github.com/rung/rung/interp/internal/lang/core"

// eval2 is the static half of the paper's two-level interpreter (§6.1): its
// cases IntS, AddS, FunS and AppS. It computes, and code is one kind of value.
//
//	eval2 : term -> (string -> value) -> value
func eval2(r *twolevelRun, e core.Expr, env *Env) Value {
	switch e := e.(type) {
	case *core.Bracket: // From here on, the forms are dynamic.
		return Code{r.code(e.Arg, env)}

	case *core.Lift:
		return Code{lift(e, r.eval(e.Arg, env))}

	case *core.Const:
		return e.Value

	case *core.Var:
		return lookup(e, env)

	case *core.Lam:
		return &Closure{e, env}

	case *core.App: // If the argument is code, the body may drop it, or splice it twice.
		v1 := r.eval(e.Fun, env)
		v2 := r.eval(e.Arg, env)
		f := closure(e, v1)
		return r.eval(f.Body, f.Env.Extend(f.Param, v2))

	case *core.Let:
		v := r.eval(e.Bound, env)
		return r.eval(e.Body, env.Extend(e.Name, v))

	case *core.LetRec:
		return r.eval(e.Body, withClosures(e, env))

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
		return r.print(e, r.eval(e.Arg, env))
	}
	panic(noRule(e))
}

// code2 is the dynamic half: the cases Int, Add, Fun and App. It builds code.
func code2(r *twolevelRun, e core.Expr, env *Env) core.Expr {
	switch e := e.(type) {
	case *core.Escape: // From here on, the forms are static again.
		return splice(e, r.eval(e.Arg, env))

	case *core.Const:
		return e

	case *core.Var: // Code is spliced, and a number or a boolean is lifted.
		return asCode(e, lookup(e, env))

	case *core.Lam: // The parameter gets a fresh name, so that it captures nothing spliced in.
		x := r.fresh(e, e.Param)
		body := r.code(e.Body, env.Extend(e.Param, Code{x}))
		return &core.Lam{At: e.At, Param: x.Name, Body: body}

	case *core.Let:
		bound := r.code(e.Bound, env)
		x := r.fresh(e, e.Name)
		body := r.code(e.Body, env.Extend(e.Name, Code{x}))
		return &core.Let{At: e.At, Name: x.Name, Bound: bound, Body: body}

	case *core.LetRec:
		bindings, inner := r.freshBindings(e, env)
		for i, binding := range e.Bindings {
			bindings[i].Bound = r.code(binding.Bound, inner)
		}
		return &core.LetRec{At: e.At, Bindings: bindings, Body: r.code(e.Body, inner)}

	case *core.App, *core.Binary, *core.If, *core.Seq, *core.Print: // The same form, around the code of its parts.
		parts := core.Children(e)
		for i, part := range parts {
			parts[i] = r.code(part, env)
		}
		return core.Rebuild(e, parts)
	}
	panic(noRule(e))
}
