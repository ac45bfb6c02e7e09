package stage

import (
	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/value"
)

// CheckSize raises a limit error unless code can be written out in the memory, where 0 is
// any amount. Splicing shares code, so a few steps can build more than could ever be.
func CheckSize(code core.Expr, bytesPerForm, memory int64) {
	forms := 0
	var measure func(e core.Expr, depth int)
	measure = func(e core.Expr, depth int) {
		stack.Guard()
		if forms += weight(e); forms > value.MaxCodeForms {
			panic(value.TooMuchCode(code.Span()))
		}
		if depth > fault.MaxNesting {
			panic(value.TooDeepCode(code.Span()))
		}
		for _, part := range core.Children(e) {
			measure(part, depth+1)
		}
	}
	measure(code, 0)
	if memory > 0 && int64(forms)*bytesPerForm > memory {
		panic(fault.TooMuchMemory(code.Span(), memory))
	}
}

// writable is v, which is about to be printed or to be the result.
func (r *run) writable(v Value) Value {
	if code, ok := v.(Code); ok {
		CheckSize(code.Expr, value.BytesPerForm, r.meter.Memory)
	}
	return v
}

// weight counts a long name or a huge number as the several forms whose room it takes.
func weight(e core.Expr) int {
	const longName, bytesOfAForm = 16, 4
	if literal, ok := e.(*core.Const); ok {
		return 1 + value.Bytes(literal.Value)/bytesOfAForm
	}
	name, _ := core.UsedName(e)
	for _, scope := range core.Scopes(e) {
		name = scope.Names[0]
	}
	return 1 + len(name)/longName
}
