package machine

import "github.com/rung/rung/interp/internal/eval/machine/code"

// routines are the instructions that belong to no form of the program: what a
// delimiter does, and the work on tuples that may have to run delayed code.
// They have frames like any function's, so a continuation can capture them.
type routines struct {
	work []func(*Machine) // by the number in the instruction

	HandOver, leave          *code.Instruction
	resume, forceArgument    *code.Instruction
	component, componentDone *code.Instruction
	fetch, compare           *code.Instruction

	DelimiterEnd code.Word
	// The labels at which a routine's frame receives a value.
	ArgumentLabel, ComponentLabel, LeftLabel, RightLabel, answerLabel int
}

// RoutineLabel is the slot of a routine's frame that names the site for which it works.
const RoutineLabel = 0

// The routines that dispatch carries out itself, but at the last delimiter.
const (
	routineResume = iota // a continuation takes its argument
	routineArrive        // a value reaches a delimiter's frame
	routineLeave         // and goes past it
)

func (m *Machine) addRoutines() {
	r := &m.Routines
	r.work = []func(*Machine){routineArrive: (*Machine).forceResult, routineLeave: (*Machine).finish}
	inDispatch := func(routine, words, x, y int32) *code.Instruction {
		return &code.Instruction{Op: code.OpRoutine, Field: routine, X: code.InSlot(x), Y: code.InSlot(y), Notes: &code.Notes{Top: words}}
	}
	between := func(words int32, routine func(*Machine)) *code.Instruction {
		m.Routines.work = append(m.Routines.work, routine)
		return &code.Instruction{Op: code.OpRoutine, Need: 1, Field: int32(len(m.Routines.work) - 1), Notes: &code.Notes{Top: words}}
	}
	step := func(rule code.Rule, in *code.Instruction) *code.Instruction {
		in.TakeSteps([]*code.Site{{Rule: rule}})
		return in
	}
	r.HandOver = &code.Instruction{Op: code.OpReturn, Need: 1, X: code.InSlot(0), Notes: &code.Notes{Top: 1}}
	r.leave = step(code.RuleLeave, inDispatch(routineLeave, delimiterWords, DelimiterOuter, DelimiterValue))
	arrive := inDispatch(routineArrive, delimiterWords, delimiterRest, DelimiterValue)
	arrive.Need = 1
	r.DelimiterEnd = code.FrameEnd(delimiterWords, m.AddLabel(code.Label{In: arrive, Dst: DelimiterValue}))

	waitFor := func(slot int32, then *code.Instruction) int {
		return m.AddLabel(code.Label{In: then, Dst: slot, Deepen: 1})
	}
	// A call of a continuation is one step, or two if its argument has to be evaluated first.
	r.resume = inDispatch(routineResume, resumeWords, ResumeContinuation, ResumeArgument)
	r.forceArgument = between(resumeWords, (*Machine).forceArgument)
	r.forceArgument.Need = 0
	r.ArgumentLabel = waitFor(ResumeArgument, step(code.RuleResume, inDispatch(routineResume, resumeWords, ResumeContinuation, ResumeArgument)))

	r.component = step(code.RuleComponent, between(ForceDone, (*Machine).forceComponent))
	r.componentDone = between(ForceDone, (*Machine).keepComponent)
	r.ComponentLabel = waitFor(forceValue, r.componentDone)

	r.fetch = between(equalWords, (*Machine).fetchPair)
	r.compare = step(code.RuleCompare, between(equalWords, (*Machine).comparePair))
	r.LeftLabel = waitFor(EqualLeftItem, between(equalWords, (*Machine).forcePair))
	r.RightLabel = waitFor(EqualRightItem, r.compare)
	r.answerLabel = waitFor(EqualLeftItem, between(equalWords, (*Machine).takeAnswer))
}

// wait lets a routine's frame of so many words wait at label, and starts a new one.
func (m *Machine) wait(words, label int) {
	m.Stack[m.Base+words] = code.FrameEnd(words+1, label)
	m.Base += words + 1
	m.Depth++
}

func (m *Machine) enterThunk(thunk code.Word, words, label int) {
	m.wait(words, label)
	m.Stack[m.Base], m.Stack[m.Base+1] = m.Field(thunk, 1), thunk
	m.In = m.Labels[m.Heap[thunk.Address()].Label()].In
}

// kept is the value of a thunk that was forced, and any other word itself.
func (m *Machine) kept(w code.Word) code.Word {
	if m.KindOf(w) == code.KindForced {
		return m.Field(w, 1)
	}
	return w
}

// The frame that evaluates a tuple all the way down, into a new one: under
// call by name, or resumed twice, the same tuple may give different values.
const (
	ForceTuple = 1 + iota // once the last component is taken only its header, so that the rest can be freed
	ForceCount            // how many components are done
	forceValue            // the next one
	ForceDone             // those that are done start here
)

func (m *Machine) startForceAll() {
	tuple := m.Read(m.In.X)
	if !m.KindOf(tuple).IsLazy() {
		m.give(tuple)
		return
	}
	m.pushFrame()
	m.forceAll(tuple, m.In.End.Label())
}

func (m *Machine) forceAll(tuple code.Word, label int) {
	frame := m.Stack[m.Base:]
	frame[RoutineLabel], frame[ForceTuple], frame[ForceCount], frame[forceValue] = code.Small(label), tuple, 0, 0
	m.In = m.Routines.component
}

func (m *Machine) forceComponent() {
	frame := m.Stack[m.Base:]
	count, components := frame[ForceCount].Number(), m.Fields(frame[ForceTuple])
	if count == len(components)-1 {
		header := m.Heap[frame[ForceTuple].Address()]
		frame[ForceTuple] = header.WithKind(header.Kind().Strict())
	}
	if frame[forceValue] = m.kept(components[count]); m.KindOf(frame[forceValue]) == code.KindThunk {
		thunk := frame[forceValue]
		frame[forceValue] = 0
		m.enterThunk(thunk, ForceDone+count, m.Routines.ComponentLabel)
	} else {
		m.In = m.Routines.componentDone
	}
}

func (m *Machine) keepComponent() {
	frame := m.Stack[m.Base:]
	count := frame[ForceCount].Number()
	if inner := frame[forceValue]; m.KindOf(inner).IsLazy() {
		frame[forceValue] = 0
		m.wait(ForceDone+count, m.Routines.ComponentLabel)
		m.forceAll(inner, frame[RoutineLabel].Number())
		return
	}
	frame[ForceDone+count], frame[ForceCount] = frame[forceValue], code.Small(count+1)
	if header := frame[ForceTuple]; header.IsPointer() {
		m.In = m.Routines.component
	} else {
		m.reserve(header.Size())
		m.handOver(m.allocate(header, frame[ForceDone:ForceDone+count+1]...))
	}
}
