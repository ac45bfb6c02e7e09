package value

import (
	"cmp"
	"math"
	"math/big"
	"sync"

	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/source"
)

// FromBig is the integer n, as an Int where it fits. It keeps n, which must not change afterwards.
func FromBig(n *big.Int) Value {
	if n.IsInt64() {
		return Int(n.Int64())
	}
	return Big{n}
}

// ToBig is an integer value as a number, which the caller must not change.
func ToBig(v Value) *big.Int {
	if large, ok := v.(Big); ok {
		return large.number
	}
	small, _ := v.(Int)
	return big.NewInt(int64(small))
}

func compareIntegers(a, b Value) int {
	if x, ok := a.(Int); ok {
		if y, ok := b.(Int); ok {
			return cmp.Compare(x, y)
		}
	}
	return ToBig(a).Cmp(ToBig(b))
}

func arithmetic(at source.Span, op Op, a, b Value) Value {
	if op.Divides() && b == Value(Int(0)) {
		panic(fault.New(fault.Division, at, "run.division", op))
	}
	if x, ok := a.(Int); ok {
		if y, ok := b.(Int); ok {
			if result, fits := smallArithmetic(op, x, y); fits {
				return result
			}
		}
	}
	result := bigArithmetic(op, ToBig(a), ToBig(b))
	if tooManyDigits(result) {
		panic(fault.TooManyDigits(at))
	}
	return FromBig(result)
}

func smallArithmetic(op Op, x, y Int) (result Int, fits bool) {
	switch op {
	case Add:
		return x + y, (x+y > x) == (y > 0)
	case Sub:
		return x - y, (x-y < x) == (y > 0)
	case Mul:
		return x * y, x == Int(int32(x)) && y == Int(int32(y))
	case Div:
		return x / y, x != math.MinInt64
	case Mod:
		return x % y, true
	case Less, LessEq, Greater, GreaterEq, Equal, NotEqual, Join:
	}
	panic(notOnIntegers(op))
}

func bigArithmetic(op Op, x, y *big.Int) *big.Int {
	result := new(big.Int)
	switch op {
	case Add:
		return result.Add(x, y)
	case Sub:
		return result.Sub(x, y)
	case Mul:
		return result.Mul(x, y)
	case Div:
		return result.Quo(x, y)
	case Mod:
		return result.Rem(x, y)
	case Less, LessEq, Greater, GreaterEq, Equal, NotEqual, Join:
	}
	panic(notOnIntegers(op))
}

var smallestTooLong = sync.OnceValue(func() *big.Int {
	return new(big.Int).Exp(big.NewInt(10), big.NewInt(fault.MaxDigits), nil)
})

// tooManyDigits decides by the number of bits, but for the one length at which that is not enough.
func tooManyDigits(n *big.Int) bool {
	borderBits := int(math.Ceil(fault.MaxDigits * math.Ln10 / math.Ln2))
	if n.BitLen() != borderBits {
		return n.BitLen() > borderBits
	}
	return n.CmpAbs(smallestTooLong()) >= 0
}
