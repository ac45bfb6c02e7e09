package ladder

import "github.com/rung/rung/interp/internal/lang/core"

// Cont is what remains to be done with a value and a memory.
type Cont func(Value, Memory) Result

// eval05Cont is ⟦e⟧E M k. It never returns a value to its caller: it sends the
// value and the memory to the continuation k, which is the rest of the program.
//
//	eval05Cont :: Expr -> Env Addr -> Memory Val -> Cont -> Result
func eval05Cont(r *withCont, e core.Expr, env *Env[Addr], m Memory, k Cont) Result {
	switch e := e.(type) {
	case *core.Const:
		return r.send(k, e.Value, m)

	case *core.Var:
		return r.send(k, m.Dereference(lookup(e, env, e.Name)), m)

	case *core.Abort: // k is never called, so the rest of the program is dropped.
		return r.eval(e.Arg, env, m, func(v Value, _ Memory) Result {
			return Result{Value: v}
		})

	case *core.Binary:
		return r.eval(e.Left, env, m, func(v1 Value, m1 Memory) Result {
			return r.eval(e.Right, env, m1, func(v2 Value, m2 Memory) Result {
				return r.send(k, r.operate(e, v1, v2), m2)
			})
		})

	case *core.Let:
		return r.eval(e.Bound, env, m, func(v Value, m1 Memory) Result {
			a := m1.Allocate()
			return r.eval(e.Body, env.Extend(e.Name, a), m1.Store(a, v), k)
		})

	case *core.Assign:
		return r.eval(e.Value, env, m, func(v Value, m1 Memory) Result {
			return r.send(k, zero, m1.Store(lookup(e, env, e.Name), v))
		})

	case *core.Seq:
		return r.eval(e.First, env, m, func(_ Value, m1 Memory) Result {
			return r.eval(e.Second, env, m1, k)
		})

	case *core.If:
		return r.eval(e.Cond, env, m, func(v Value, m1 Memory) Result {
			if isTrue(e, v) {
				return r.eval(e.Then, env, m1, k)
			}
			return r.eval(e.Else, env, m1, k)
		})

	case *core.While: // A loop is two continuations, each of which leads to the other.
		var afterTest, afterBody Cont
		afterTest = func(v Value, m1 Memory) Result {
			if isTrue(e, v) {
				return r.eval(e.Body, env, m1, afterBody)
			}
			return r.send(k, zero, m1)
		}
		afterBody = func(_ Value, m2 Memory) Result {
			return r.eval(e.Cond, env, m2, afterTest)
		}
		return r.eval(e.Cond, env, m, afterTest)

	case *core.Print:
		return r.eval(e.Arg, env, m, func(v Value, m1 Memory) Result {
			r.print(e, v)
			return r.send(k, zero, m1)
		})
	}
	panic(noRule(e))
}
