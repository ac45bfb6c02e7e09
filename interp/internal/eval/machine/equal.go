package machine

import "github.com/rung/rung/interp/internal/lang/value"

// The frame that compares two tuples of one length. Its answer is whether they are equal.
const (
	equalLeft = 1 + iota
	equalRight
	equalCount // how many pairs of components were equal
	equalLeftItem
	equalRightItem
	equalWords
)

func (m *Machine) startEqual() {
	left, right := m.read(m.in.x), m.read(m.in.y)
	if same := m.sameSurface(left, right); !same || !m.hasComponents(left) {
		m.branch(same)
		return
	}
	m.pushFrame()
	m.compareTuples(left, right, small(m.in.end.label()))
}

func (m *Machine) hasComponents(w word) bool { return m.kindOf(w).isTuple() && len(m.fields(w)) > 0 }

func (m *Machine) sameSurface(left, right word) bool {
	switch {
	case !left.isPointer() && !right.isPointer():
		return left == right
	case m.kindOf(left).isTuple() && m.kindOf(right).isTuple():
		return len(m.fields(left)) == len(m.fields(right))
	case m.isString(left) && m.isString(right):
		return left == right || m.length(left) == m.length(right) && m.text(left) == m.text(right)
	default:
		return value.SameSurface(m.place(), m.operator(), m.glimpse(left), m.glimpse(right))
	}
}

func (m *Machine) compareTuples(left, right, label word) {
	*(*[equalWords]word)(m.stack[m.base:]) = [...]word{label, left, right, 0, 0, 0}
	m.in = m.routines.fetch
}

func (m *Machine) fetchPair() {
	if !m.Stepping {
		m.skipEqualPairs()
	}
	frame := m.stack[m.base:]
	i := 1 + frame[equalCount].number()
	frame[equalLeftItem], frame[equalRightItem] = m.kept(m.field(frame[equalLeft], i)), m.field(frame[equalRight], i)
	if thunk := frame[equalLeftItem]; m.kindOf(thunk) == kindThunk {
		m.enterThunk(thunk, equalWords, m.routines.leftLabel)
	} else {
		m.forcePair()
	}
}

// forcePair goes on once the left component is a value.
func (m *Machine) forcePair() {
	right := m.kept(m.stack[m.base+equalRightItem])
	if m.stack[m.base+equalRightItem] = right; m.kindOf(right) == kindThunk {
		m.enterThunk(right, equalWords, m.routines.rightLabel)
	} else {
		m.in = m.routines.compare
	}
}

func (m *Machine) comparePair() {
	frame := m.stack[m.base:]
	left, right := frame[equalLeftItem], frame[equalRightItem]
	if same := m.sameSurface(left, right); !same || !m.hasComponents(left) {
		frame[equalLeftItem] = boolean(same)
		m.takeAnswer()
		return
	}
	// The answer for the last pair is the answer, so a list needs no stack.
	if !m.atLastPair() {
		m.wait(equalWords, m.routines.answerLabel)
	}
	m.compareTuples(left, right, frame[routineLabel])
}

func (m *Machine) atLastPair() bool {
	return m.stack[m.base+equalCount].number() == len(m.fields(m.stack[m.base+equalLeft]))-1
}

func (m *Machine) takeAnswer() {
	if answer := m.stack[m.base+equalLeftItem]; answer == falseWord || m.atLastPair() {
		m.handOver(answer)
		return
	}
	m.stack[m.base+equalCount] += small(1)
	m.in = m.routines.fetch
}

// skipEqualPairs takes in one loop the steps of the routines above, for as long as
// components are plainly equal. Shared tuples can ask for all the steps there are.
func (m *Machine) skipEqualPairs() {
	stack, heap, base, fuel := m.stack, m.heap, m.base, m.fuel
	answerEnd := frameEnd(equalWords+1, m.routines.answerLabel)
	for ; fuel > 2 && base+equalWords < m.stackEnd; fuel -= 2 {
		frame := (*[2*equalWords + 1]word)(stack[base:])
		i := 1 + frame[equalCount].number()
		last := i == heap[frame[equalLeft].address()].size()-1
		left, right := heap[frame[equalLeft].address()+i], heap[frame[equalRight].address()+i]
		if left.isPointer() && right.isPointer() {
			a, b := heap[left.address()], heap[right.address()]
			if a.kind() == kindForced && b.kind() == kindForced {
				heap[frame[equalLeft].address()+i], heap[frame[equalRight].address()+i] = heap[left.address()+1], heap[right.address()+1]
				fuel += 2
				continue
			}
			if !a.kind().isTuple() || !b.kind().isTuple() || a.size() != b.size() || a.size() == 1 {
				break
			}
			if !last {
				frame[equalWords], frame[equalWords+1+routineLabel] = answerEnd, frame[routineLabel]
				base += equalWords + 1
				m.depth++
			}
			stack[base+equalLeft], stack[base+equalRight], stack[base+equalCount] = left, right, 0
			continue
		}
		if left != right || last && stack[base-1] != answerEnd {
			break
		}
		if last {
			base -= equalWords + 1
			m.depth--
		}
		stack[base+equalCount] += small(1)
	}
	m.base, m.fuel = base, fuel
}
