package ladder

import "github.com/rung/rung/interp/internal/lang/core"

// eval09LexMem is ⟦e⟧E M = (v, M′) with closures and assignment together. A closure
// holds addresses, so it sees later assignments: that is how letrec can be sugar.
//
//	eval09LexMem :: Expr -> Env Addr -> Memory Val -> (Val, Memory Val)
func eval09LexMem(r *withMemory, e core.Expr, env *Env[Addr], m Memory) (Value, Memory) {
	switch e := e.(type) {
	case *core.Const:
		return e.Value, m

	case *core.Var:
		return m.Dereference(lookup(e, env, e.Name)), m

	case *core.Lam:
		return &Closure[Addr]{e, env}, m

	case *core.App: // The parameter gets a new cell at each call.
		v1, m1 := r.eval(e.Fun, env, m)
		v2, m2 := r.eval(e.Arg, env, m1)
		f := callee[*Closure[Addr]](e, v1)
		a := m2.Allocate()
		return r.eval(f.Body, f.Env.Extend(f.Param, a), m2.Store(a, v2))

	case *core.Let:
		v, m1 := r.eval(e.Bound, env, m)
		a := m1.Allocate()
		return r.eval(e.Body, env.Extend(e.Name, a), m1.Store(a, v))

	case *core.Assign:
		v, m1 := r.eval(e.Value, env, m)
		return zero, m1.Store(lookup(e, env, e.Name), v)

	case *core.Binary:
		v1, m1 := r.eval(e.Left, env, m)
		v2, m2 := r.eval(e.Right, env, m1)
		return r.operate(e, v1, v2), m2

	case *core.Seq:
		_, m1 := r.eval(e.First, env, m)
		return r.eval(e.Second, env, m1)

	case *core.If:
		v, m1 := r.eval(e.Cond, env, m)
		if isTrue(e, v) {
			return r.eval(e.Then, env, m1)
		}
		return r.eval(e.Else, env, m1)

	case *core.While:
		for {
			v, m1 := r.eval(e.Cond, env, m)
			if !isTrue(e, v) {
				return zero, m1
			}
			_, m = r.eval(e.Body, env, m1)
		}

	case *core.Tuple:
		items := make([]Value, len(e.Items))
		for i, item := range e.Items {
			items[i], m = r.eval(item, env, m)
		}
		return &Tuple{Items: items, Ctor: e.Ctor}, m

	case *core.Proj:
		v, m1 := r.eval(e.Of, env, m)
		return project(e, v), m1

	case *core.Print:
		v, m1 := r.eval(e.Arg, env, m)
		r.print(e, v)
		return zero, m1

	case *core.Error:
		v, _ := r.eval(e.Arg, env, m)
		panic(userError(e, v))
	}
	panic(noRule(e))
}
