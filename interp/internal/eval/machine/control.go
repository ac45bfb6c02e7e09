package machine

import (
	"github.com/rung/rung/interp/internal/eval/machine/code"
	"github.com/rung/rung/interp/internal/lang/value"
)

// Capturing moves the frames above the innermost delimiter to a list on the
// heap, which the continuation and the delimiter then share. They come back to
// the stack one at a time, as values reach them. So a frame is moved out once
// for each time that it was entered, and resuming costs nothing in itself.

// The frame of a delimiter.
const (
	delimiterRest  = 1 + iota // the frames above it that are on the heap
	DelimiterOuter            // the base of the next delimiter's frame
	delimiterDepth            // the depth with it and without its rest
	DelimiterValue            // the end of the frame, and where a value arrives
	delimiterWords
)

const NoDelimiter = -1

// The fields of a frame on the heap, before its words.
const (
	frameNext  = 1
	frameDepth = 2
	frameWords = 3
)

// delimit turns the current frame into a delimiter, and starts a new one above.
func (m *Machine) delimit(label, outer int, depth int64) {
	frame := m.Stack[m.Base:]
	frame[RoutineLabel], frame[delimiterRest] = code.Small(label), code.Void
	frame[DelimiterOuter], frame[delimiterDepth] = code.Small(outer), code.Small(int(depth))
	frame[DelimiterValue] = m.Routines.DelimiterEnd
	m.delimiter, m.Depth = m.Base, depth
	m.Base += delimiterWords
}

// pushFrame starts the frame of the current instruction's call.
func (m *Machine) pushFrame() {
	m.Stack[m.Base+int(m.In.EndSlot)] = m.In.End
	m.Base += int(m.In.Shift)
	m.Depth += int64(m.In.Deepen)
}

// handOver ends the current frame with a value. While stepping, that is the first thing after this step.
func (m *Machine) handOver(w code.Word) {
	if m.Stepping || m.Base > m.stackEnd {
		m.Stack[m.Base], m.In = w, m.Routines.HandOver
		return
	}
	end := m.Stack[m.Base-1]
	back := &m.Labels[end.Label()]
	m.Base -= end.Size()
	m.Depth -= int64(back.Deepen)
	if m.Stack[m.Base+int(back.Dst)], m.In = w, back.In; end == m.Routines.DelimiterEnd {
		m.arrive()
	}
}

func (m *Machine) reset() {
	start := m.Read(m.In.X)
	m.pushFrame()
	m.delimit(m.In.Caller.Number(), m.delimiter, m.Depth+1)
	m.Stack[m.Base], m.Stack[m.Base+1], m.In = start, start, m.In.Other
}

func (m *Machine) abort() {
	result := m.Read(m.In.X)
	m.Base = 0
	m.delimit(m.programLabel, NoDelimiter, 0)
	m.handOver(result)
}

// capture is shift and callcc.
func (m *Machine) capture() {
	in := m.In
	if receiver := m.Read(in.X); m.KindOf(receiver) != code.KindClosure {
		m.needContinuation(receiver)
	}
	bottom := m.delimiter + delimiterWords
	words := in.Header.Size() + int(in.Shift) + frameWords + m.StampWords
	for end := m.Base; end > bottom; end -= m.Stack[end-1].Size() {
		words += m.Stack[end-1].Size() + frameWords + m.StampWords
	}
	m.reserve(words)

	receiver, env := m.Read(in.X), m.Read(in.Z)
	m.pushFrame()
	frames := m.moveFramesToHeap()
	if in.Site.Rule == code.RuleShift {
		m.replaceFrames(code.Void)
	} else {
		m.replaceFrames(frames)
	}
	continuation := m.allocate(in.Header, frames)
	if m.KindOf(receiver) != code.KindClosure {
		m.callContinuation(receiver, continuation, in.Caller.Number())
		return
	}
	m.Stack[m.Base], m.Stack[m.Base+1], m.Stack[m.Base+2] = continuation, receiver, env
	m.In, m.caller, m.called = m.Labels[m.Heap[receiver.Address()].Label()].In, in.Caller, in.Caller
}

// moveFramesToHeap lists the frames between the current one and the delimiter, innermost first.
func (m *Machine) moveFramesToHeap() code.Word {
	rest := m.Stack[m.delimiter+delimiterRest]
	first, link := rest, -1
	depth := int(m.Depth) - m.Stack[m.delimiter+delimiterDepth].Number()
	for end := m.Base; end > m.delimiter+delimiterWords; {
		last := m.Stack[end-1]
		frame := m.allocate(m.Header(code.KindFrame, frameWords-1+last.Size(), 0), rest, code.Small(depth))
		copy(m.Heap[frame.Address()+frameWords:], m.Stack[end-last.Size():end])
		if link < 0 {
			first = frame
		} else {
			m.Heap[link] = frame
		}
		link, end = frame.Address()+frameNext, end-last.Size()
		depth -= int(m.Labels[last.Label()].Deepen)
	}
	return first
}

// replaceFrames makes frames all that waits above the delimiter, and starts a new frame.
func (m *Machine) replaceFrames(frames code.Word) {
	m.Stack[m.delimiter+delimiterRest] = frames
	m.Base = m.delimiter + delimiterWords
	m.Depth = int64(m.Stack[m.delimiter+delimiterDepth].Number()) + m.DepthOf(frames)
}

func (m *Machine) DepthOf(frames code.Word) int64 {
	if frames == code.Void {
		return 0
	}
	return int64(m.Field(frames, frameDepth).Number())
}

func (m *Machine) needContinuation(w code.Word) {
	if m.KindOf(w) != code.KindContinuation {
		panic(value.NotAFunction(m.place(), m.Glimpse(w)))
	}
}

// The frame in which a continuation waits for its argument, which is never left delayed.
const (
	ResumeContinuation = 1 + iota
	ResumeArgument
	resumeWords
)

// callContinuation uses the current frame, which is new, for a call made at label.
func (m *Machine) callContinuation(continuation, argument code.Word, label int) {
	if m.KindOf(argument) == code.KindEnvironment {
		argument = m.Field(argument, code.EnvContent)
	}
	frame := m.Stack[m.Base:]
	frame[RoutineLabel], frame[ResumeContinuation], frame[ResumeArgument] = code.Small(label), continuation, m.kept(argument)
	if m.KindOf(frame[ResumeArgument]) == code.KindThunk {
		m.enterThunk(frame[ResumeArgument], resumeWords, m.Routines.ArgumentLabel)
	} else {
		m.resume()
	}
}

func (m *Machine) resume() {
	label, continuation, argument := m.Stack[m.Base+RoutineLabel], m.Stack[m.Base+ResumeContinuation], m.Stack[m.Base+ResumeArgument]
	if m.Maker(continuation).Rule == code.RuleShift {
		m.delimit(label.Number(), m.delimiter, m.Depth+1)
	}
	m.replaceFrames(m.Field(continuation, 1))
	m.handOver(argument)
}

// arrive takes a value that has reached a delimiter's frame.
func (m *Machine) arrive() {
	frame := m.Stack[m.Base:]
	result, rest := frame[DelimiterValue], frame[delimiterRest]
	if rest == code.Void && (frame[DelimiterOuter].Number() != NoDelimiter || !m.KindOf(result).IsLazy()) {
		m.In = m.Routines.leave
		return
	}
	frame[DelimiterValue] = m.Routines.DelimiterEnd
	m.Base += delimiterWords
	if rest == code.Void {
		m.forceAll(result, frame[RoutineLabel].Number())
		return
	}
	frame[delimiterRest] = m.Field(rest, frameNext)
	m.Base += copy(frame[delimiterWords:], m.Fields(rest)[frameWords-1:])
	m.handOver(result)
}

// leave takes a value past a delimiter. Past the last, it is the result.
func (m *Machine) leave() {
	result := m.Stack[m.Base+DelimiterValue]
	if outer := m.Stack[m.Base+DelimiterOuter].Number(); outer != NoDelimiter {
		m.delimiter = outer
		m.Depth--
		m.handOver(result)
		return
	}
	m.needClosedCode(result)
	m.Roots[RootResult], m.done = result, true
}
