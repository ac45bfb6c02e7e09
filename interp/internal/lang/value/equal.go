package value

import (
	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/source"
)

// SameSurface is == without a look at components: two tuples of one length pass.
func SameSurface(at source.Span, op Op, a, b Value) bool {
	for _, v := range [...]Value{a, b} {
		if v.Kind() == FunctionKind || v.Kind() == CodeKind {
			panic(fault.New(fault.Type, at, "run.not-comparable", op, Describe(v)))
		}
	}
	switch {
	case a.Kind() != b.Kind():
		return false
	case a.Kind() == IntKind:
		return compareIntegers(a, b) == 0
	case a.Kind() == StrKind:
		return sameText(a, b)
	case a.Kind() == TupleKind:
		return a.(Compound).Len() == b.(Compound).Len()
	case a.Kind() == DataKind:
		return MakerOf(a) == MakerOf(b)
	default:
		return a == b
	}
}

// A pair of tuples that took this many steps is remembered, so that shared
// tuples reach the step limit at once and not after minutes.
const (
	costlyPair      = 1 << 10
	pairsRemembered = 1 << 12
)

type pair struct{ left, right Compound }

func equal(meter *fault.Meter, at source.Span, op Op, a, b Value) bool {
	type openPair struct {
		pair
		next  int
		start int64 // the count of steps when it was opened
	}
	var open []openPair
	var costs map[pair]int64
	for SameSurface(at, op, a, b) {
		if left, ok := a.(Compound); ok {
			tuples := pair{left, b.(Compound)}
			if cost, known := costs[tuples]; known {
				meter.Skip(at, cost)
			} else {
				open = append(open, openPair{pair: tuples, start: meter.Taken()})
			}
		}
		for ; len(open) > 0 && open[len(open)-1].next == open[len(open)-1].left.Len(); open = open[:len(open)-1] {
			done := open[len(open)-1]
			if cost := meter.Taken() - done.start; cost >= costlyPair && len(costs) < pairsRemembered {
				if costs == nil {
					costs = map[pair]int64{}
				}
				costs[done.pair] = cost
			}
		}
		if len(open) == 0 {
			return true
		}
		meter.Step(at)
		top := &open[len(open)-1]
		a, b = top.left.At(top.next), top.right.At(top.next)
		top.next++
	}
	return false
}
