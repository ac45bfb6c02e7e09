package machine

import (
	"math/big"

	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/eval/machine/code"
	"github.com/rung/rung/interp/internal/lang/value"
)

// numbers keeps the large integers beside the heap, as math/big has them, so that
// neither an operation nor a collection copies one. An object on the heap stands for each.
type numbers struct {
	held []heldNumber
	// words is their size in all. Once it passes wordsEnd, a collection is due.
	words, wordsEnd int
	// unused are those that the last collection freed, whose room is used again.
	unused []*big.Int
	// operands are for the small integers that meet large ones.
	operands [2]big.Int
	// largest is the size in bits of the largest that was made since the last poll.
	largest int
}

type heldNumber struct {
	*big.Int
	object code.Word
}

const (
	// wordsPerNumber is about what a number takes besides its digits.
	wordsPerNumber = 6
	// leastNumberWords may be made between two collections. It is small enough to stay in the processor's cache.
	leastNumberWords = 1 << 16
)

func wordsOf(n *big.Int) int { return wordsPerNumber + len(n.Bits()) }

func (m *Machine) numberHeader() code.Word { return m.Header(code.KindBig, 1, 0) }

// number is the integer w, which the caller must not change or keep, and nil if w is none. It may use scratch.
func (m *Machine) number(w code.Word, scratch *big.Int) *big.Int {
	switch {
	case w.IsSmall():
		return scratch.SetInt64(int64(w >> 1))
	case m.KindOf(w) == code.KindBig:
		return m.numbers.held[m.Field(w, 1).Number()].Int
	case w.IsLiteral() && m.Constant(w).Kind() == value.IntKind:
		return value.ToBig(m.Constant(w))
	default:
		return nil
	}
}

// integers gives two operands as numbers, and accounts for the operator's work on them. It raises an error if they are not.
func (m *Machine) integers(op value.Op, left, right code.Word) (x, y *big.Int) {
	x, y = m.number(left, &m.numbers.operands[0]), m.number(right, &m.numbers.operands[1])
	if x == nil || y == nil {
		value.NeedIntegers(m.place(), op, m.Glimpse(left), m.Glimpse(right))
	}
	m.spend(value.Work(op, x, y))
	return x, y
}

// arithmetic is for operands, or a result, that do not fit in a word.
func (m *Machine) arithmetic(op value.Op) code.Word {
	if m.numbers.words > m.numbers.wordsEnd {
		m.collect(0)
	}
	m.reserve(m.numberHeader().Size())
	x, y := m.integers(op, m.Read(m.In.X), m.Read(m.In.Y))
	words := max(len(x.Bits()), len(y.Bits())) + 1
	if op == value.Mul {
		words = len(x.Bits()) + len(y.Bits())
	}
	return m.keepNumber(value.Compute(m.place(), op, m.numbers.blank(words), x, y))
}

// blank is a number with room for so many words. A new one has some to spare, since numbers tend to grow.
func (n *numbers) blank(words int) *big.Int {
	if last := len(n.unused) - 1; last >= 0 {
		number := n.unused[last]
		if n.unused = n.unused[:last]; words <= cap(number.Bits()) && cap(number.Bits()) <= 2*words {
			return number
		}
	}
	return new(big.Int).SetBits(make([]big.Word, 0, words+words/16))
}

// keepNumber is the word for a number that nothing else holds. Room for its object has been reserved.
func (m *Machine) keepNumber(number *big.Int) code.Word {
	n := &m.numbers
	if w := code.Word(number.Int64()) << 1; number.IsInt64() && int64(w>>1) == number.Int64() {
		n.unused = append(n.unused[:min(len(n.unused), leastNumberWords)], number)
		return w
	}
	if cap(number.Bits()) > 2*wordsOf(number) { // a remainder or a difference that came out short
		number = new(big.Int).Set(number)
	}
	object := m.allocate(m.numberHeader(), code.Small(len(n.held)))
	n.held, n.words, n.largest = append(n.held, heldNumber{number, object}), n.words+wordsOf(number), max(n.largest, number.BitLen())
	return object
}

// sweepNumbers drops the numbers whose objects a collection did not keep. moved gives where an object is now, or Void.
func (m *Machine) sweepNumbers(moved func(object code.Word) code.Word) {
	n := &m.numbers
	all := n.held
	n.held, n.unused, n.words = all[:0], n.unused[:0], 0
	for _, number := range all {
		if number.object = moved(number.object); number.object != code.Void {
			m.Heap[number.object.Address()+1] = code.Small(len(n.held))
			n.held, n.words = append(n.held, number), n.words+wordsOf(number.Int)
		} else if !m.Stepping { // or else a checkpoint may hold it
			n.unused = append(n.unused, number.Int)
		}
	}
	clear(all[len(n.held):])
}

const (
	// workBetweenPolls is about a millisecond of it.
	workBetweenPolls   = 1 << 20
	workPerByteWritten = 8
)

// spend accounts for work that is not in proportion to the steps: that on large numbers and long strings.
func (m *Machine) spend(work int64) {
	before := m.work
	if m.work += work; m.Limits.Work > 0 && m.work > m.Limits.Work {
		panic(fault.TooMuchWork(m.place()))
	}
	if m.work/workBetweenPolls != before/workBetweenPolls {
		m.poll()
	}
}

// Work is how much the run has done on large numbers and long strings, as fault.Limits counts it.
func (m *Machine) Work() int64 { return m.work }
