package stage

import "github.com/rung/rung/interp/internal/lang/core"

// Cont is what remains to be done with a static value, up to the nearest static
// reset or boundary. CodeCont is the same for the code of a dynamic form.
type (
	Cont     = func(Value) Answer
	CodeCont = func(core.Expr) Answer
)

// eval3 is the static half of the paper's last interpreter (§6.2 and §6.3). It
// is eval2 in continuation-passing style, which is all that shift and reset need.
//
//	eval3 : term -> (string -> value) -> (value -> value) -> value
func eval3(r *letinsRun, e core.Expr, env *Env, k Cont) Answer {
	switch e := e.(type) {
	case *core.Reset: // The body starts from the empty continuation.
		return k(r.finish(e, r.eval(e.Arg, env, done)))

	case *core.Shift: // k becomes a function, and is otherwise dropped.
		return r.eval(e.Arg, env, func(f Value) Answer {
			return apply(r, e, f, &Continuation{k}, done)
		})

	case *core.Bracket:
		return r.code(e.Arg, env, func(c core.Expr) Answer { return k(Code{c}) })

	case *core.Lift:
		return r.eval(e.Arg, env, func(v Value) Answer { return k(Code{lift(e, v)}) })

	case *core.Const:
		return k(e.Value)

	case *core.Var:
		return k(lookup(e, env))

	case *core.Lam:
		return k(&Closure{e, env})

	case *core.App:
		return r.eval(e.Fun, env, func(v1 Value) Answer {
			return r.eval(e.Arg, env, func(v2 Value) Answer { return apply(r, e, v1, v2, k) })
		})

	case *core.Let:
		return r.eval(e.Bound, env, func(v Value) Answer {
			return r.eval(e.Body, env.Extend(e.Name, v), k)
		})

	case *core.LetRec:
		return r.eval(e.Body, withClosures(e, env), k)

	case *core.Binary:
		return r.eval(e.Left, env, func(v1 Value) Answer {
			return r.eval(e.Right, env, func(v2 Value) Answer { return k(r.operate(e, v1, v2)) })
		})

	case *core.If:
		return r.eval(e.Cond, env, func(v Value) Answer {
			if isTrue(e, v) {
				return r.eval(e.Then, env, k)
			}
			return r.eval(e.Else, env, k)
		})

	case *core.Seq:
		return r.eval(e.First, env, func(Value) Answer { return r.eval(e.Second, env, k) })

	case *core.Print:
		return r.eval(e.Arg, env, func(v Value) Answer { return k(r.print(e, v)) })
	}
	panic(noRule(e))
}

// apply is a static call. A continuation runs to its own end, and then returns to k.
func apply(r *letinsRun, e core.Expr, f, arg Value, k Cont) Answer {
	if captured, ok := f.(*Continuation); ok {
		return k(r.finish(e, captured.Resume(arg)))
	}
	c := closure(e, f)
	return r.eval(c.Body, c.Env.Extend(c.Param, arg), k)
}

// code3 is the dynamic half. Work is never given to k, which might drop or copy
// it: insert binds it with a let, and k gets the variable. So k only ever gets a
// variable, a literal or a λ, and the code is in K-normal form.
func code3(r *letinsRun, e core.Expr, env *Env, k CodeCont) Answer {
	switch e := e.(type) {
	case *core.Escape:
		return r.eval(e.Arg, env, func(v Value) Answer { return k(splice(e, v)) })

	case *core.Const:
		return k(e)

	case *core.Var:
		return k(asCode(e, lookup(e, env)))

	case *core.Lam:
		return k(r.function(e, env))

	case *core.App: // let a = c1 c2 in k(a)
		return r.code(e.Fun, env, func(c1 core.Expr) Answer {
			return r.code(e.Arg, env, func(c2 core.Expr) Answer {
				return k(r.insert(e, &core.App{At: e.At, Fun: c1, Arg: c2}))
			})
		})

	case *core.Binary:
		return r.code(e.Left, env, func(c1 core.Expr) Answer {
			return r.code(e.Right, env, func(c2 core.Expr) Answer {
				return k(r.insert(e, &core.Binary{At: e.At, Op: e.Op, Left: c1, Right: c2}))
			})
		})

	case *core.If: // Each branch is a boundary, so that no work moves above its guard.
		return r.code(e.Cond, env, func(c core.Expr) Answer {
			return k(r.insert(e, &core.If{At: e.At, Cond: c, Then: r.boundary(e.Then, env), Else: r.boundary(e.Else, env)}))
		})

	case *core.Let: // The work is bound already, so the name just stands for its code.
		return r.code(e.Bound, env, func(c core.Expr) Answer {
			if _, isFunction := c.(*core.Lam); isFunction {
				c = r.insert(e, c)
			}
			return r.code(e.Body, env.Extend(e.Name, Code{c}), k)
		})

	case *core.LetRec:
		bindings, inner := r.freshBindings(e, env)
		for i, binding := range e.Bindings {
			bindings[i].Bound = r.function(binding.Bound.(*core.Lam), inner)
		}
		r.insertRecursive(e, bindings)
		return r.code(e.Body, inner, k)

	case *core.Seq:
		return r.code(e.First, env, func(core.Expr) Answer { return r.code(e.Second, env, k) })

	case *core.Print:
		return r.code(e.Arg, env, func(c core.Expr) Answer {
			return k(r.insert(e, &core.Print{At: e.At, Arg: c}))
		})

	// The paper leaves these two open. A dynamic reset is a boundary, so that no
	// call leaves it. A dynamic shift is then work like any other: the lets that
	// follow it, up to that reset, are just the continuation that it will capture.
	case *core.Reset:
		return k(r.insert(e, &core.Reset{At: e.At, Arg: r.boundary(e.Arg, env)}))

	case *core.Shift:
		return r.code(e.Arg, env, func(c core.Expr) Answer {
			return k(r.insert(e, &core.Shift{At: e.At, Arg: c}))
		})
	}
	panic(noRule(e))
}

// function is the code of a dynamic λ, whose body is a boundary.
func (r *letinsRun) function(e *core.Lam, env *Env) core.Expr {
	x := r.fresh(e, e.Param)
	return &core.Lam{At: e.At, Param: x.Name, Body: r.boundary(e.Body, env.Extend(e.Param, Code{x}))}
}

// boundary is the code of e, inside the lets that were inserted while it was built.
func (r *letinsRun) boundary(e core.Expr, env *Env) core.Expr {
	call, outer := r.enter("boundary", e, env), r.inserted
	r.inserted = nil
	result := r.finish(e, r.code(e, env, func(c core.Expr) Answer { return done(Code{c}) }))
	code := wrap(r.inserted, asCode(e, result))
	r.inserted = outer
	r.leave(call, Code{code})
	return code
}
