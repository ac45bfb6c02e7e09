package specialize

import (
	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/value"
	"github.com/rung/rung/interp/internal/pass/specialize/partial"
	"github.com/rung/rung/interp/internal/pass/specialize/residual"
)

func (s *rules) project(form *core.Proj, of partial.Value) {
	of = s.known.refine(of)
	if tuple, ok := of.(*partial.Compound); ok && tuple.IsTuple() && form.Index <= len(tuple.Parts) {
		partial.MarkTested(tuple)
		s.give(tuple.Parts[form.Index-1])
	} else if partial.IsUnknown(of) {
		s.give(s.residualise(form, of))
	} else {
		s.fail(form, of)
	}
}

func (s *rules) binary(form *core.Binary, left, right partial.Value) {
	left, right = s.known.constant(left), s.known.constant(right)
	var result value.Value
	switch form.Op.Class() {
	case value.Equality:
		if equal, known := s.equal(left, right); known {
			result = value.Bool(equal == (form.Op == value.Equal))
		}
	case value.Joining:
		if !s.tree.Meta || partial.IsOfKind(left, value.StrKind) || partial.IsOfKind(right, value.StrKind) {
			result = s.fold(form, left, right)
		}
	case value.Arithmetic, value.Ordering:
		if !mayBeInteger(left) || !mayBeInteger(right) || dividesByZero(form.Op, right) {
			s.keepOperator(form, left, right)
			s.stop()
			return
		}
		result = s.fold(form, left, right)
	}
	if result == nil {
		s.keepOperator(form, left, right)
	} else {
		s.give(s.values.Computed(form, result, left, right))
	}
}

func (s *rules) keepOperator(form *core.Binary, left, right partial.Value) {
	if s.current.needsKnownKeys() {
		s.callByName(s.current, mayReturn)
		return
	}
	operands := s.liftAll([]partial.Value{left, right}, neededWhole)
	u := s.emitValue(residual.Statement{Form: form, Operands: operands, NeedsString: s.tree.Meta && form.Op == value.Join})
	u.Variable.Type = residual.ResultType(form.Op)
	if subject, data := unknownAndData(left, right); subject != nil && form.Op.Class() == value.Equality {
		*u.Consequences(form.Op == value.Equal) = []partial.Claim{{Subject: subject, Data: data, Equal: true}}
		*u.Consequences(form.Op != value.Equal) = []partial.Claim{{Subject: subject, Data: data}}
	}
	s.give(u)
}

// unknownAndData sorts two operands of which one is unknown and the other a literal. For any others it gives nil.
func unknownAndData(a, b partial.Value) (*partial.Unknown, partial.Value) {
	if u, ok := a.(*partial.Unknown); ok && b.About().IsLiteral() {
		return u, b
	}
	if u, ok := b.(*partial.Unknown); ok && a.About().IsLiteral() {
		return u, a
	}
	return nil, nil
}

func mayBeInteger(v partial.Value) bool {
	return partial.IsOfKind(v, value.IntKind) || partial.IsUnknown(v)
}

func dividesByZero(op value.Op, divisor partial.Value) bool {
	c, ok := divisor.(*partial.Constant)
	return ok && op.Divides() && c.Value == value.Value(value.Int(0))
}

// fold computes an operation that cannot fail. It gives nil if an operand is not known, or is very large.
func (s *rules) fold(form *core.Binary, left, right partial.Value) value.Value {
	a, leftKnown := partial.AsData(left)
	b, rightKnown := partial.AsData(right)
	if !leftKnown || !rightKnown || !s.affords(form, left.About().Size+right.About().Size-1) {
		return nil
	}
	return value.Apply(new(fault.Meter), form.Span(), form.Op, a, b)
}

// affords charges for an operation on known values of some size, unless they are too large.
func (s *rules) affords(form core.Expr, size int32) bool {
	if int(size) > partial.Largest*s.scale {
		s.report.add(s.place(form), "specialize.large-value")
		return false
	}
	s.spend(partial.Work(size-1) * partial.Step)
	return true
}

// equal follows == from left to right, for as long as that meets only known data.
func (s *rules) equal(left, right partial.Value) (equal, known bool) {
	if u, data := unknownAndData(left, right); u != nil && s.known.differs(s.values, u, data) {
		return false, true
	}
	pairs := [][2]partial.Value{{left, right}}
	for visits := 0; len(pairs) > 0; visits++ {
		a, b := s.known.refine(pairs[len(pairs)-1][0]), s.known.refine(pairs[len(pairs)-1][1])
		pairs = pairs[:len(pairs)-1]
		if !isComparable(a) || !isComparable(b) || visits > partial.Largest*s.scale {
			return false, false
		}
		x, y, alike := partial.Alike(a, b)
		if !alike || x.IsLiteral() && y.IsLiteral() {
			if a != left || !partial.IsConstant(a) || !partial.IsConstant(b) {
				partial.MarkTested(a)
				partial.MarkTested(b)
			}
			if !s.values.Identical(a, b) {
				return false, true
			}
			continue
		}
		s.charge(len(x.Parts))
		for i := len(x.Parts) - 1; i >= 0; i-- {
			pairs = append(pairs, [2]partial.Value{x.Parts[i], y.Parts[i]})
		}
	}
	return true, true
}

func isComparable(v partial.Value) bool {
	c, ok := v.(*partial.Compound)
	return ok && c.IsData() && !c.IsIndex || partial.IsConstant(v)
}

// truthOf is the value of a condition, if it is a known boolean.
func (s *state) truthOf(condition partial.Value) (truth, known bool) {
	if condition = s.known.constant(condition); partial.IsConstant(condition) {
		partial.MarkTested(condition)
	}
	return booleanOf(condition)
}

func booleanOf(v partial.Value) (truth, known bool) {
	if !partial.IsOfKind(v, value.BoolKind) {
		return false, false
	}
	return v.(*partial.Constant).Value == value.Value(value.Bool(true)), true
}
