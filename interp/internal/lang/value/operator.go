package value

import (
	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/source"
)

// Op is a binary operator.
type Op uint8

// The operators.
const (
	Add Op = iota
	Sub
	Mul
	Div
	Mod
	Less
	LessEq
	Greater
	GreaterEq
	Equal
	NotEqual
	Join
)

func (op Op) String() string {
	return [...]string{"+", "-", "*", "/", "%", "<", "<=", ">", ">=", "==", "!=", "++"}[op]
}

// Apply computes `a op b`. Each tuple component that == looks at is a step on
// the meter, since a small tuple can share its way to an astronomical size.
func Apply(meter *fault.Meter, at source.Span, op Op, a, b Value) Value {
	switch op {
	case Equal, NotEqual:
		return Bool(equal(meter, at, op, a, b) == (op == Equal))
	case Join:
		left, right := Display(at, a), Display(at, b)
		if len(left)+len(right) > fault.MaxTextBytes {
			panic(fault.TooLongText(at))
		}
		return Str(left + right)
	default:
		return OnIntegers(at, op, a, b)
	}
}

// OnIntegers computes `a op b` for the operators that take integers only.
func OnIntegers(at source.Span, op Op, a, b Value) Value {
	needInteger(at, op, a)
	needInteger(at, op, b)
	switch op {
	case Less:
		return Bool(compareIntegers(a, b) < 0)
	case LessEq:
		return Bool(compareIntegers(a, b) <= 0)
	case Greater:
		return Bool(compareIntegers(a, b) > 0)
	case GreaterEq:
		return Bool(compareIntegers(a, b) >= 0)
	default:
		return arithmetic(at, op, a, b)
	}
}

func needInteger(at source.Span, op Op, v Value) {
	if v.Kind() == IntKind {
		return
	}
	err := fault.New(fault.Type, at, "run.not-integer", op, Describe(v))
	switch {
	case v.Kind() == StrKind && op == Add:
		panic(err.WithHint("run.not-integer.join"))
	case v.Kind() == FunctionKind:
		panic(err.WithHint("run.not-integer.function"))
	}
	panic(err)
}
