package residual

import (
	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/value"
)

// choose is `if test then yes else no`, where tested is the operand that test computes.
func choose(at core.At, tested Operand, test, yes, no piece) piece {
	chosen := piece{effects: test.effects | yes.effects | no.effects, zero: yes.zero && no.zero}
	condition := asTest(test.expr)
	if inner, ok := condition.(*core.If); ok && is(inner.Then, false) && is(inner.Else, true) {
		condition, yes, no = inner.Cond, no, yes
	}
	// A condition that was simplified is no longer sure to be a boolean.
	if is(yes.expr, true) && is(no.expr, false) && TypeOf(tested) == Boolean && condition == test.expr {
		chosen.expr = condition
	} else {
		chosen.expr = &core.If{At: at, Cond: condition, Then: yes.expr, Else: no.expr}
	}
	return chosen
}

// asTest simplifies an expression whose value is about to be checked for being a boolean.
func asTest(e core.Expr) core.Expr {
	if choice, ok := e.(*core.If); ok && is(choice.Then, true) && is(choice.Else, false) {
		return choice.Cond
	}
	return e
}

// simplify makes `(if c then 1 else 0) != 0` into `if c then true else false`.
// An interpreter for a language whose truth values are numbers leaves that in every test.
func simplify(e core.Expr) core.Expr {
	binary, ok := e.(*core.Binary)
	if !ok || ResultType(binary.Op) != Boolean {
		return e
	}
	choice, ok := binary.Left.(*core.If)
	if !ok || !isInteger(choice.Then) || !isInteger(choice.Else) || !isInteger(binary.Right) {
		return e
	}
	compare := func(arm core.Expr) core.Expr {
		truth := value.Apply(new(fault.Meter), e.Span(), binary.Op, arm.(*core.Const).Value, binary.Right.(*core.Const).Value)
		return &core.Const{At: core.From(arm), Value: truth}
	}
	return &core.If{At: choice.At, Cond: choice.Cond, Then: compare(choice.Then), Else: compare(choice.Else)}
}

func is(e core.Expr, truth value.Bool) bool {
	constant, ok := e.(*core.Const)
	return ok && constant.Value == value.Value(truth)
}

func isInteger(e core.Expr) bool {
	constant, ok := e.(*core.Const)
	return ok && constant.Value.Kind() == value.IntKind
}
