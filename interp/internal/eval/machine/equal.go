package machine

import (
	"github.com/rung/rung/interp/internal/eval/machine/code"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/value"
)

// The frame that compares two tuples of one length. Its answer is whether they are equal.
const (
	equalLeft = 1 + iota
	equalRight
	equalCount // how many pairs of components were equal
	EqualLeftItem
	EqualRightItem
	equalWords
)

func (m *Machine) startEqual() {
	left, right := m.Read(m.In.X), m.Read(m.In.Y)
	if same := m.sameSurface(left, right); !same || !m.hasComponents(left) {
		m.branch(same)
		return
	}
	m.pushFrame()
	m.compareTuples(left, right, code.Small(m.In.End.Label()))
}

func (m *Machine) hasComponents(w code.Word) bool {
	return m.KindOf(w).IsCompound() && len(m.Fields(w)) > 0
}

func (m *Machine) sameSurface(left, right code.Word) bool {
	switch {
	case !left.IsPointer() && !right.IsPointer():
		return left == right
	case m.KindOf(left).IsTuple() && m.KindOf(right).IsTuple():
		return len(m.Fields(left)) == len(m.Fields(right))
	case m.KindOf(left).IsCompound() && m.KindOf(right).IsCompound():
		return m.Heap[left.Address()].Label() == m.Heap[right.Address()].Label()
	case m.KindOf(left) == code.KindRef && m.KindOf(right) == code.KindRef:
		return left == right
	case m.isString(left) && m.isString(right):
		return left == right || m.length(left) == m.length(right) && m.text(left) == m.text(right)
	}
	if x, y := m.number(left, &m.numbers.operands[0]), m.number(right, &m.numbers.operands[1]); x != nil && y != nil {
		m.spend(value.Work(value.Equal, x, y))
		return x.Cmp(y) == 0
	}
	op := value.Equal // for a pattern
	if comparison, ok := m.site().Form.(*core.Binary); ok {
		op = comparison.Op
	}
	return value.SameSurface(m.place(), op, m.Glimpse(left), m.Glimpse(right))
}

func (m *Machine) compareTuples(left, right, label code.Word) {
	*(*[equalWords]code.Word)(m.Stack[m.Base:]) = [...]code.Word{label, left, right, 0, 0, 0}
	m.In = m.Routines.fetch
}

func (m *Machine) fetchPair() {
	if !m.Stepping {
		m.skipEqualPairs()
	}
	frame := m.Stack[m.Base:]
	i := 1 + frame[equalCount].Number()
	frame[EqualLeftItem], frame[EqualRightItem] = m.kept(m.Field(frame[equalLeft], i)), m.Field(frame[equalRight], i)
	if thunk := frame[EqualLeftItem]; m.KindOf(thunk) == code.KindThunk {
		m.enterThunk(thunk, equalWords, m.Routines.LeftLabel)
	} else {
		m.forcePair()
	}
}

// forcePair goes on once the left component is a value.
func (m *Machine) forcePair() {
	right := m.kept(m.Stack[m.Base+EqualRightItem])
	if m.Stack[m.Base+EqualRightItem] = right; m.KindOf(right) == code.KindThunk {
		m.enterThunk(right, equalWords, m.Routines.RightLabel)
	} else {
		m.In = m.Routines.compare
	}
}

func (m *Machine) comparePair() {
	frame := m.Stack[m.Base:]
	left, right := frame[EqualLeftItem], frame[EqualRightItem]
	if same := m.sameSurface(left, right); !same || !m.hasComponents(left) {
		frame[EqualLeftItem] = code.Boolean(same)
		m.takeAnswer()
		return
	}
	// The answer for the last pair is the answer, so a list needs no stack.
	if !m.atLastPair() {
		m.wait(equalWords, m.Routines.answerLabel)
	}
	m.compareTuples(left, right, frame[RoutineLabel])
}

func (m *Machine) atLastPair() bool {
	return m.Stack[m.Base+equalCount].Number() == len(m.Fields(m.Stack[m.Base+equalLeft]))-1
}

func (m *Machine) takeAnswer() {
	if answer := m.Stack[m.Base+EqualLeftItem]; answer == code.FalseWord || m.atLastPair() {
		m.handOver(answer)
		return
	}
	m.Stack[m.Base+equalCount] += code.Small(1)
	m.In = m.Routines.fetch
}

// skipEqualPairs takes in one loop the steps of the routines above, for as long as
// components are plainly equal. Shared tuples can ask for all the steps there are.
func (m *Machine) skipEqualPairs() {
	stack, heap, base, fuel := m.Stack, m.Heap, m.Base, m.fuel
	answerEnd := code.FrameEnd(equalWords+1, m.Routines.answerLabel)
	for ; fuel > 2 && base+equalWords < m.stackEnd; fuel -= 2 {
		frame := (*[2*equalWords + 1]code.Word)(stack[base:])
		i := 1 + frame[equalCount].Number()
		last := i == heap[frame[equalLeft].Address()].Size()-1
		left, right := heap[frame[equalLeft].Address()+i], heap[frame[equalRight].Address()+i]
		if left.IsPointer() && right.IsPointer() {
			a, b := heap[left.Address()], heap[right.Address()]
			if a.Kind() == code.KindForced && b.Kind() == code.KindForced {
				heap[frame[equalLeft].Address()+i], heap[frame[equalRight].Address()+i] = heap[left.Address()+1], heap[right.Address()+1]
				fuel += 2
				continue
			}
			sameTuple := a.Kind().IsTuple() && b.Kind().IsTuple() && a.Size() == b.Size() && a.Size() > 1
			if !sameTuple && (!a.Kind().IsCompound() || a.Kind().IsTuple() || a.Label() != b.Label()) {
				break
			}
			if !last {
				frame[equalWords], frame[equalWords+1+RoutineLabel] = answerEnd, frame[RoutineLabel]
				base += equalWords + 1
				m.Depth++
			}
			stack[base+equalLeft], stack[base+equalRight], stack[base+equalCount] = left, right, 0
			continue
		}
		if left != right || last && stack[base-1] != answerEnd {
			break
		}
		if last {
			base -= equalWords + 1
			m.Depth--
		}
		stack[base+equalCount] += code.Small(1)
	}
	m.Base, m.fuel = base, fuel
}
