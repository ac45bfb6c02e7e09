package value

import (
	"cmp"
	"math"
	"math/big"
	"strconv"
	"strings"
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

// ParseInteger reads decimal digits, which may follow a minus.
func ParseInteger(text string) Value {
	if small, err := strconv.ParseInt(text, 10, 64); err == nil {
		return Int(small)
	}
	digits, negative := strings.CutPrefix(text, "-")
	large := decimal(digits)
	if negative {
		large.Neg(large)
	}
	return FromBig(large)
}

// decimal reads a long number by halves, since big.Int's own reading takes quadratic time.
func decimal(digits string) *big.Int {
	const short = 2000
	if len(digits) <= short {
		n, _ := new(big.Int).SetString(digits, 10)
		return n
	}
	half := len(digits) / 2
	high, low := decimal(digits[:len(digits)-half]), decimal(digits[len(digits)-half:])
	scale := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(half)), nil)
	return high.Add(high.Mul(high, scale), low)
}

func arithmetic(at source.Span, op Op, a, b Value) Value {
	if x, ok := a.(Int); ok {
		if y, ok := b.(Int); ok && (y != 0 || !op.Divides()) {
			if result, fits := smallArithmetic(op, x, y); fits {
				return result
			}
		}
	}
	return FromBig(Compute(at, op, new(big.Int), ToBig(a), ToBig(b)))
}

// Compute sets result to `x op y`, for an operator of arithmetic, and returns it.
func Compute(at source.Span, op Op, result, x, y *big.Int) *big.Int {
	if op.Divides() && y.Sign() == 0 {
		panic(fault.New(fault.Division, at, "run.division", op))
	}
	if tooManyDigits(bigArithmetic(op, result, x, y)) {
		panic(fault.TooManyDigits(at))
	}
	return result
}

// Work is about how many operations on words `x op y` takes, as fault.Limits counts it.
func Work(op Op, x, y *big.Int) int64 {
	left, right := int64(len(x.Bits())), int64(len(y.Bits()))
	if op.Precedence() == OfProduct {
		return left * right
	}
	return left + right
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

func bigArithmetic(op Op, result, x, y *big.Int) *big.Int {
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
