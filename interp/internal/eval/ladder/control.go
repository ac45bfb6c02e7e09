package ladder

import "github.com/rung/rung/interp/internal/lang/core"

// eval04MemControl is ⟦e⟧E M = (v, M′): eval03Mem with if and while.
//
//	eval04MemControl :: Expr -> Env Addr -> Memory Val -> (Val, Memory Val)
func eval04MemControl(r *withMemory, e core.Expr, env *Env[Addr], m Memory) (Value, Memory) {
	switch e := e.(type) {
	case *core.If: // Only one branch is evaluated.
		v, m1 := r.eval(e.Cond, env, m)
		if isTrue(e, v) {
			return r.eval(e.Then, env, m1)
		}
		return r.eval(e.Else, env, m1)

	case *core.While: // Each round starts from the memory that the last one left.
		for {
			v, m1 := r.eval(e.Cond, env, m)
			if !isTrue(e, v) {
				return zero, m1
			}
			_, m = r.eval(e.Body, env, m1)
		}

	case *core.Const:
		return e.Value, m

	case *core.Var:
		return m.Dereference(lookup(e, env, e.Name)), m

	case *core.Binary:
		v1, m1 := r.eval(e.Left, env, m)
		v2, m2 := r.eval(e.Right, env, m1)
		return r.operate(e, v1, v2), m2

	case *core.Let:
		v, m1 := r.eval(e.Bound, env, m)
		a := m1.Allocate()
		return r.eval(e.Body, env.Extend(e.Name, a), m1.Store(a, v))

	case *core.Assign:
		v, m1 := r.eval(e.Value, env, m)
		return zero, m1.Store(lookup(e, env, e.Name), v)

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
