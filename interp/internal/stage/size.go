package stage

import (
	"github.com/rung/rung/interp/internal/core"
	"github.com/rung/rung/interp/internal/fault"
	"github.com/rung/rung/interp/internal/stack"
	"github.com/rung/rung/interp/internal/value"
)

// Named is the code with the source's names. Splicing shares code, so a few steps
// can build more than could ever be written out; that raises a limit error here.
func (c Code) Named() core.Expr {
	room := value.MaxCodeForms
	var measure func(e core.Expr, depth int)
	measure = func(e core.Expr, depth int) {
		stack.Guard()
		if room -= weight(e); room < 0 {
			panic(value.TooMuchCode(c.Expr.Span()))
		}
		if depth > fault.MaxNesting {
			panic(value.TooDeepCode(c.Expr.Span()))
		}
		for _, part := range core.Children(e) {
			measure(part, depth+1)
		}
	}
	measure(c.Expr, 0)
	return core.Rename(c.Expr)
}

// weight counts a long name or a huge number as the several forms whose room it takes.
func weight(e core.Expr) int {
	const longName = 16
	switch e := e.(type) {
	case *core.Const:
		return 1 + value.Bytes(e.Value)
	case *core.Var:
		return 1 + len(e.Name)/longName
	case *core.Lam:
		return 1 + len(e.Param)/longName
	case *core.Let:
		return 1 + len(e.Name)/longName
	default:
		return 1
	}
}
