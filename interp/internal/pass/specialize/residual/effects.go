package residual

import (
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/value"
)

// effects is the set of things that a piece of code may do besides giving a value.
type effects uint8

const (
	reads      effects = 1 << iota // makes a cell or looks into one
	mistypes                       // may stop with a type error
	interferes                     // anything else: output, assignment, control, another error, a loop
)

// commutes reports whether two pieces of code can run in either order. Two
// that can only mistype can: whichever fails, the kind of error is the same.
func (e effects) commutes(other effects) bool {
	return e == 0 || other == 0 || (e|other)&interferes == 0
}

// effects are those of the statement itself, not of its blocks.
func (s *Statement) effects() effects {
	switch s.Action {
	case Compute:
		if s.NeedsString {
			return mistypesUnless(TypeOf(s.Operands[0]) == String || TypeOf(s.Operands[1]) == String)
		}
		return computing(s.Form, s.Operands)
	case Delimit, Build, Copy:
		return 0
	case Declare, Read:
		return reads
	case Branch:
		if s.Arms == nil {
			return mistypesUnless(TypeOf(s.Operands[0]) == Boolean)
		}
		if s.Arms[len(s.Arms)-1].Pattern.Looks() {
			return interferes
		}
		return 0
	default:
		return interferes
	}
}

func computing(form core.Expr, operands []Operand) effects {
	switch form := form.(type) {
	case *core.Tuple, *core.Construct:
		return 0
	case *core.Proj:
		return mistypes
	case *core.Binary:
		return operating(form.Op, operands[0], operands[1])
	case *core.Const, *core.Var, *core.Lam, *core.App, *core.Let, *core.LetRec, *core.Assign, *core.Seq, *core.If, *core.While,
		*core.Print, *core.Error, core.Control:
		return interferes
	case core.Staging, *core.Case, *core.Primitive:
	}
	panic(core.Unexpected(form))
}

func operating(op value.Op, left, right Operand) effects {
	switch op.Class() {
	case value.Joining:
		return 0
	case value.Equality:
		return mistypesUnless(TypeOf(left) != Any && TypeOf(right) != Any)
	case value.Arithmetic, value.Ordering:
	}
	if divisor, known := right.(*Literal); op.Divides() && (!known || divisor.Value == value.Value(value.Int(0))) {
		return interferes
	}
	return mistypesUnless(TypeOf(left) == Integer && TypeOf(right) == Integer)
}

func mistypesUnless(safe bool) effects {
	if safe {
		return 0
	}
	return mistypes
}

// ResultType is the type of what an operator gives.
func ResultType(op value.Op) Type {
	switch op.Class() {
	case value.Arithmetic:
		return Integer
	case value.Ordering, value.Equality:
		return Boolean
	case value.Joining:
	}
	return String
}
