package ladder

import "github.com/rung/rung/interp/internal/lang/core"

// evalNeed is ⟦e⟧E M = (v, M′) with call by need. Nothing can be assigned, yet
// it needs a memory: a cell holds a thunk until its first use, and then its value.
//
//	evalNeed :: Expr -> Env Addr -> Memory Val -> (Val, Memory Val)
func evalNeed(r *withMemory, e core.Expr, env *Env[Addr], m Memory) (Value, Memory) {
	switch e := e.(type) {
	case *core.Const:
		return e.Value, m

	case *core.Var: // The first use replaces the thunk with its value.
		a := lookup(e, env, e.Name)
		thunk, delayed := m.Dereference(a).(*StoredThunk)
		if !delayed {
			return m.Dereference(a), m
		}
		v, m1 := r.eval(thunk.Expr, thunk.Env, m)
		return v, m1.Store(a, v)

	case *core.Lam:
		return &Closure[Addr]{e, env}, m

	case *core.App: // The argument is stored, not evaluated.
		v, m1 := r.eval(e.Fun, env, m)
		f := callee[*Closure[Addr]](e, v)
		a := m1.Allocate()
		m2 := m1.Store(a, &StoredThunk{e.Arg, env})
		return r.eval(f.Body, f.Env.Extend(f.Param, a), m2)

	case *core.Let:
		a := m.Allocate()
		m1 := m.Store(a, &StoredThunk{e.Bound, env})
		return r.eval(e.Body, env.Extend(e.Name, a), m1)

	case *core.Binary:
		v1, m1 := r.eval(e.Left, env, m)
		v2, m2 := r.eval(e.Right, env, m1)
		return r.operate(e, v1, v2), m2

	case *core.If:
		v, m1 := r.eval(e.Cond, env, m)
		if isTrue(e, v) {
			return r.eval(e.Then, env, m1)
		}
		return r.eval(e.Else, env, m1)

	case *core.Seq:
		_, m1 := r.eval(e.First, env, m)
		return r.eval(e.Second, env, m1)

	case *core.Print:
		v, m1 := r.eval(e.Arg, env, m)
		r.print(e, v)
		return zero, m1
	}
	panic(noRule(e))
}
