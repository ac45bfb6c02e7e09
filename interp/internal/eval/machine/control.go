package machine

import "github.com/rung/rung/interp/internal/eval/machine/code"

// Capturing moves the frames above the innermost delimiter to a list on the
// heap, which the continuation and the delimiter then share. They come back to
// the stack one at a time, as values reach them. So a frame is moved out once
// for each time that it was entered, and resuming costs nothing in itself.
// A generator does all that for each item, so dispatch does it. Here is what is rare.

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

// handOver ends the current frame with a value, as the first thing after this step.
func (m *Machine) handOver(w code.Word) {
	m.Stack[m.Base], m.In = w, m.Routines.HandOver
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

// captureWords is enough heap for the continuation that an instruction captures in the frame at base.
func captureWords(stack []code.Word, bottom, base int, in *code.Instruction) int {
	words := base + int(in.Shift) - bottom + 2*(frameWords+1)
	for ; base > bottom; base -= stack[base-1].Size() {
		words += frameWords + 1
	}
	return words
}

// DepthOf is how many forms wait in a list of frames on the heap.
func (m *Machine) DepthOf(frames code.Word) int64 {
	if frames == code.Void {
		return 0
	}
	return int64(m.Field(frames, frameDepth).Number())
}

// The frame in which a continuation waits for its argument, which is never left delayed.
const (
	ResumeContinuation = 1 + iota
	ResumeArgument
	resumeWords
)

// forceArgument lets a continuation wait for an argument that may be delayed.
func (m *Machine) forceArgument() {
	argument := &m.Stack[m.Base+ResumeArgument]
	if m.KindOf(*argument) == code.KindEnvironment {
		*argument = m.Field(*argument, code.EnvContent)
	}
	if *argument = m.kept(*argument); m.KindOf(*argument) == code.KindThunk {
		m.enterThunk(*argument, resumeWords, m.Routines.ArgumentLabel)
	} else {
		m.In = m.Routines.resume
	}
}

// forceResult takes a value that has reached the last delimiter.
func (m *Machine) forceResult() {
	frame := m.Stack[m.Base:]
	result := frame[DelimiterValue]
	if !m.KindOf(result).IsLazy() {
		m.In = m.Routines.leave
		return
	}
	frame[DelimiterValue] = m.Routines.DelimiterEnd
	m.Base += delimiterWords
	m.forceAll(result, frame[RoutineLabel].Number())
}

// finish takes a value past the last delimiter, which makes it the result.
func (m *Machine) finish() {
	result := m.Stack[m.Base+DelimiterValue]
	m.needClosedCode(result)
	m.Roots[RootResult], m.done = result, true
}
