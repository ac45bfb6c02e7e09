package ladder

import "github.com/rung/rung/interp/internal/lang/core"

// eval03Mem is ⟦e⟧E M = (v, M′). To be assigned, a variable must name an address
// and not a value. Each call takes a memory and returns the next: store passing.
//
//	eval03Mem :: Expr -> Env Addr -> Memory Val -> (Val, Memory Val)
func eval03Mem(r *withMemory, e core.Expr, env *Env[Addr], m Memory) (Value, Memory) {
	switch e := e.(type) {
	case *core.Const:
		return e.Value, m

	case *core.Var: // M(E(x))
		return m.Dereference(lookup(e, env, e.Name)), m

	case *core.Binary: // The right operand sees what the left one stored.
		v1, m1 := r.eval(e.Left, env, m)
		v2, m2 := r.eval(e.Right, env, m1)
		return r.operate(e, v1, v2), m2

	case *core.Let: // Each let has a new cell.
		v, m1 := r.eval(e.Bound, env, m)
		a := m1.Allocate()
		return r.eval(e.Body, env.Extend(e.Name, a), m1.Store(a, v))

	case *core.Assign: // The memory changes; the environment does not.
		v, m1 := r.eval(e.Value, env, m)
		return zero, m1.Store(lookup(e, env, e.Name), v)

	case *core.Seq: // The first value is dropped, and its memory kept.
		_, m1 := r.eval(e.First, env, m)
		return r.eval(e.Second, env, m1)

	case *core.Print:
		v, m1 := r.eval(e.Arg, env, m)
		r.print(e, v)
		return zero, m1
	}
	panic(noRule(e))
}
