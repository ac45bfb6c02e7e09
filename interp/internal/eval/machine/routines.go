package machine

// routines are the instructions that belong to no form of the program: what a
// delimiter does, and the work on tuples that may have to run delayed code.
// They have frames like any function's, so a continuation can capture them.
type routines struct {
	handOver, leave          *instruction
	component, componentDone *instruction
	fetch, compare           *instruction

	delimiterEnd word
	// The labels at which a routine's frame receives a value.
	argumentLabel, componentLabel, leftLabel, rightLabel, answerLabel int
}

// routineLabel is the slot of a routine's frame that names the site for which it works.
const routineLabel = 0

func (m *Machine) addRoutines() {
	m.frameRoom = 2 * callSlack
	m.labelOf(nil) // label 0 names no place
	between := func(words int32, routine func(*Machine)) *instruction {
		return &instruction{op: opRoutine, need: 1, notes: &notes{top: words, routine: routine}}
	}
	step := func(rule Rule, words int32, routine func(*Machine)) *instruction {
		in := between(words, routine)
		in.takeSteps([]*site{{rule: rule}})
		return in
	}
	r := &m.routines
	r.handOver = &instruction{op: opReturn, need: 1, x: inSlot(0), notes: &notes{top: 1}}
	r.leave = step(RuleLeave, delimiterWords, (*Machine).leave)
	r.delimiterEnd = frameEnd(delimiterWords, m.addLabel(label{in: between(delimiterWords, (*Machine).arrive), dst: delimiterValue}))

	waitFor := func(slot int32, then *instruction) int { return m.addLabel(label{in: then, dst: slot, deepen: 1}) }
	r.argumentLabel = waitFor(resumeArgument, step(RuleResume, resumeWords, (*Machine).resume))

	r.component = step(RuleComponent, forceDone, (*Machine).forceComponent)
	r.componentDone = between(forceDone, (*Machine).keepComponent)
	r.componentLabel = waitFor(forceValue, r.componentDone)

	r.fetch = between(equalWords, (*Machine).fetchPair)
	r.compare = step(RuleCompare, equalWords, (*Machine).comparePair)
	r.leftLabel = waitFor(equalLeftItem, between(equalWords, (*Machine).forcePair))
	r.rightLabel = waitFor(equalRightItem, r.compare)
	r.answerLabel = waitFor(equalLeftItem, between(equalWords, (*Machine).takeAnswer))
}

// wait lets a routine's frame of so many words wait at label, and starts a new one.
func (m *Machine) wait(words, label int) {
	m.stack[m.base+words] = frameEnd(words+1, label)
	m.base += words + 1
	m.depth++
}

func (m *Machine) enterThunk(thunk word, words, label int) {
	m.wait(words, label)
	m.stack[m.base], m.stack[m.base+1] = m.field(thunk, 1), thunk
	m.in = m.labels[m.heap[thunk.address()].label()].in
}

// kept is the value of a thunk that was forced, and any other word itself.
func (m *Machine) kept(w word) word {
	if m.kindOf(w) == kindForced {
		return m.field(w, 1)
	}
	return w
}

// The frame that evaluates a tuple all the way down, into a new one: under
// call by name, or resumed twice, the same tuple may give different values.
const (
	forceTuple = 1 + iota // once the last component is taken only its header, so that the rest can be freed
	forceCount            // how many components are done
	forceValue            // the next one
	forceDone             // those that are done start here
)

func (m *Machine) startForceAll() {
	tuple := m.read(m.in.x)
	if m.kindOf(tuple) != kindLazyTuple {
		m.give(tuple)
		return
	}
	m.pushFrame()
	m.forceAll(tuple, m.in.end.label())
}

func (m *Machine) forceAll(tuple word, label int) {
	frame := m.stack[m.base:]
	frame[routineLabel], frame[forceTuple], frame[forceCount], frame[forceValue] = small(label), tuple, 0, 0
	m.in = m.routines.component
}

func (m *Machine) forceComponent() {
	frame := m.stack[m.base:]
	count, components := frame[forceCount].number(), m.fields(frame[forceTuple])
	if count == len(components)-1 {
		frame[forceTuple] = m.heap[frame[forceTuple].address()].withKind(kindTuple)
	}
	if frame[forceValue] = m.kept(components[count]); m.kindOf(frame[forceValue]) == kindThunk {
		thunk := frame[forceValue]
		frame[forceValue] = 0
		m.enterThunk(thunk, forceDone+count, m.routines.componentLabel)
	} else {
		m.in = m.routines.componentDone
	}
}

func (m *Machine) keepComponent() {
	frame := m.stack[m.base:]
	count := frame[forceCount].number()
	if inner := frame[forceValue]; m.kindOf(inner) == kindLazyTuple {
		frame[forceValue] = 0
		m.wait(forceDone+count, m.routines.componentLabel)
		m.forceAll(inner, frame[routineLabel].number())
		return
	}
	frame[forceDone+count], frame[forceCount] = frame[forceValue], small(count+1)
	if header := frame[forceTuple]; header.isPointer() {
		m.in = m.routines.component
	} else {
		m.reserve(header.size())
		m.handOver(m.allocate(header, frame[forceDone:forceDone+count+1]...))
	}
}
