package ladder

import "github.com/rung/rung/interp/internal/lang/core"

// eval01A is ⟦e⟧. With nothing but numbers and operators, the meaning of a
// program is a number.
//
//	eval01A :: Expr -> Int
func eval01A(r *plain, e core.Expr) Value {
	switch e := e.(type) {
	case *core.Const:
		return e.Value

	case *core.Binary:
		v1 := r.eval(e.Left)
		v2 := r.eval(e.Right)
		return r.operate(e, v1, v2)
	}
	panic(noRule(e))
}
