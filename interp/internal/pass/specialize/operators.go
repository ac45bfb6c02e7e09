package specialize

import (
	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/value"
	"github.com/rung/rung/interp/internal/pass/specialize/residual"
)

func (s *specializer) project(form *core.Proj, of partial) {
	if tuple, ok := of.(*compound); ok && tuple.lambda == nil && form.Index <= len(tuple.parts) {
		tuple.tested = true
		s.give(tuple.parts[form.Index-1])
	} else if isUnknown(of) {
		s.give(s.residualise(form, of))
	} else {
		s.fail(form, of)
	}
}

func isUnknown(v partial) bool {
	_, ok := v.(*unknown)
	return ok
}

func (s *specializer) binary(form *core.Binary, left, right partial) {
	var result value.Value
	switch form.Op.Class() {
	case value.Equality:
		if equal, known := s.equal(left, right); known {
			result = value.Bool(equal == (form.Op == value.Equal))
		}
	case value.Joining:
		result = s.fold(form, left, right)
	case value.Arithmetic, value.Ordering:
		if !mayBeInteger(left) || !mayBeInteger(right) || dividesByZero(form.Op, right) {
			s.fail(form, left, right)
			return
		}
		result = s.fold(form, left, right)
	}
	if result == nil {
		u := s.residualise(form, left, right)
		u.variable.Type = residual.ResultType(form.Op)
		s.give(u)
		return
	}
	computed := newConstant(form, result)
	computed.born = s.tick()
	computed.operands[0], _ = left.(*constant)
	computed.operands[1], _ = right.(*constant)
	s.give(computed)
}

func isOfKind(v partial, kind value.Kind) bool {
	c, ok := v.(*constant)
	return ok && c.value.Kind() == kind
}

func mayBeInteger(v partial) bool { return isOfKind(v, value.IntKind) || isUnknown(v) }

func dividesByZero(op value.Op, divisor partial) bool {
	c, ok := divisor.(*constant)
	return ok && op.Divides() && c.value == value.Value(value.Int(0))
}

// fold computes an operation that cannot fail. It gives nil if an operand is not known, or is very large.
func (s *specializer) fold(form *core.Binary, left, right partial) value.Value {
	a, leftKnown := asData(left)
	b, rightKnown := asData(right)
	if !leftKnown || !rightKnown {
		return nil
	}
	size := int(left.about().size + right.about().size)
	if size > largestOperands {
		s.notes.add(form, "specialize.large-value")
		return nil
	}
	s.spend(size - 2)
	return value.Apply(new(fault.Meter), form.Span(), form.Op, a, b)
}

// equal follows == from left to right, for as long as that meets only constants and tuples.
func (s *specializer) equal(left, right partial) (equal, known bool) {
	pairs := [][2]partial{{left, right}}
	for visits := 0; len(pairs) > 0; visits++ {
		a, b := pairs[len(pairs)-1][0], pairs[len(pairs)-1][1]
		pairs = pairs[:len(pairs)-1]
		if !isComparable(a) || !isComparable(b) || visits > longestComparison {
			return false, false
		}
		x, y, tuples := alike(a, b)
		if !tuples || x.holds|y.holds == 0 {
			if a != left || !isConstant(a) || !isConstant(b) {
				markTested(a)
				markTested(b)
			}
			if !s.identical(a, b) {
				return false, true
			}
			continue
		}
		s.charge(len(x.parts))
		for i := len(x.parts) - 1; i >= 0; i-- {
			pairs = append(pairs, [2]partial{x.parts[i], y.parts[i]})
		}
	}
	return true, true
}

func isConstant(v partial) bool {
	_, ok := v.(*constant)
	return ok
}

func isComparable(v partial) bool {
	c, ok := v.(*compound)
	return ok && c.lambda == nil || isConstant(v)
}

// truthOf is the value of a condition, if it is a known boolean.
func truthOf(condition partial) (truth, known bool) {
	c, ok := condition.(*constant)
	if !ok {
		return false, false
	}
	markTested(c)
	b, known := c.value.(value.Bool)
	return bool(b), known
}

// markTested notes that the course of specialisation depends on v, and so on all that v was computed from.
func markTested(v partial) {
	v.about().tested = true
	c, ok := v.(*constant)
	if !ok {
		return
	}
	for pending := []*constant{c}; len(pending) > 0; {
		c, pending = pending[len(pending)-1], pending[:len(pending)-1]
		for _, operand := range c.operands {
			if operand != nil {
				operand.tested = true
				pending = append(pending, operand)
			}
		}
		c.operands = [2]*constant{}
	}
}
