package value

import (
	"fmt"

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

// Class says what an operator takes and gives.
type Class uint8

// The classes.
const (
	Arithmetic Class = iota // two integers to an integer
	Ordering                // two integers to a boolean
	Equality                // any data to a boolean
	Joining                 // any values to a string
)

// Precedence is how tightly an operator binds; a higher one binds more tightly.
type Precedence uint8

// The precedences.
const (
	OfComparison Precedence = iota
	OfSum
	OfProduct
)

var operators = [...]struct {
	spelling   string
	class      Class
	precedence Precedence
	divides    bool
}{
	Add:       {"+", Arithmetic, OfSum, false},
	Sub:       {"-", Arithmetic, OfSum, false},
	Mul:       {"*", Arithmetic, OfProduct, false},
	Div:       {"/", Arithmetic, OfProduct, true},
	Mod:       {"%", Arithmetic, OfProduct, true},
	Less:      {"<", Ordering, OfComparison, false},
	LessEq:    {"<=", Ordering, OfComparison, false},
	Greater:   {">", Ordering, OfComparison, false},
	GreaterEq: {">=", Ordering, OfComparison, false},
	Equal:     {"==", Equality, OfComparison, false},
	NotEqual:  {"!=", Equality, OfComparison, false},
	Join:      {"++", Joining, OfSum, false},
}

// Operators lists them all.
func Operators() (all []Op) {
	for op := range operators {
		all = append(all, Op(op))
	}
	return all
}

func (op Op) String() string { return operators[op].spelling }

// Class is the operator's class.
func (op Op) Class() Class { return operators[op].class }

// Precedence is how tightly the operator binds.
func (op Op) Precedence() Precedence { return operators[op].precedence }

// Compares reports whether the operator gives a boolean.
func (op Op) Compares() bool { return op.Class() == Ordering || op.Class() == Equality }

// Divides reports whether the operator fails on a right operand of zero.
func (op Op) Divides() bool { return operators[op].divides }

// Apply computes `a op b`. Each tuple component that == looks at is a step on
// the meter, since a small tuple can share its way to an astronomical size.
func Apply(meter *fault.Meter, at source.Span, op Op, a, b Value) Value {
	switch op.Class() {
	case Equality:
		return Bool(equal(meter, at, op, a, b) == (op == Equal))
	case Joining:
		left, right := Display(at, a), Display(at, b)
		if len(left)+len(right) > fault.MaxTextBytes {
			panic(fault.TooLongText(at))
		}
		return Str(left + right)
	case Arithmetic, Ordering:
	}
	if Bytes(a)+Bytes(b) > 0 {
		meter.Spend(at, Work(op, ToBig(a), ToBig(b)))
	}
	return OnIntegers(at, op, a, b)
}

// OnIntegers computes `a op b` for the operators that take integers only.
func OnIntegers(at source.Span, op Op, a, b Value) Value {
	NeedIntegers(at, op, a, b)
	switch op {
	case Less:
		return Bool(compareIntegers(a, b) < 0)
	case LessEq:
		return Bool(compareIntegers(a, b) <= 0)
	case Greater:
		return Bool(compareIntegers(a, b) > 0)
	case GreaterEq:
		return Bool(compareIntegers(a, b) >= 0)
	case Add, Sub, Mul, Div, Mod:
		return arithmetic(at, op, a, b)
	case Equal, NotEqual, Join:
	}
	panic(notOnIntegers(op))
}

func notOnIntegers(op Op) error { return fmt.Errorf("%s is not computed here", op) }

// NeedIntegers raises the error for the first operand that is no integer, if there is one.
func NeedIntegers(at source.Span, op Op, a, b Value) {
	needInteger(at, op, a)
	needInteger(at, op, b)
}

// NoStringToJoin is the error, on meta, for `a ++ b` where neither is a string.
func NoStringToJoin(at source.Span, a, b Value) *fault.Error {
	err := fault.New(fault.Type, at, "run.no-string", Describe(a), Describe(b))
	if isList(a) && isList(b) {
		return err.WithHint("run.no-string.lists")
	}
	return err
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
