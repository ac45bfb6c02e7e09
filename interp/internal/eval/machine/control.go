package machine

import "github.com/rung/rung/interp/internal/lang/value"

// Capturing moves the frames above the innermost delimiter to a list on the
// heap, which the continuation and the delimiter then share. They come back to
// the stack one at a time, as values reach them. So a frame is moved out once
// for each time that it was entered, and resuming costs nothing in itself.

// The frame of a delimiter.
const (
	delimiterRest  = 1 + iota // the frames above it that are on the heap
	delimiterOuter            // the base of the next delimiter's frame
	delimiterDepth            // the depth with it and without its rest
	delimiterValue            // the end of the frame, and where a value arrives
	delimiterWords
)

const noDelimiter = -1

// The fields of a frame on the heap, before its words.
const (
	frameNext  = 1
	frameDepth = 2
	frameWords = 3
)

// delimit turns the current frame into a delimiter, and starts a new one above.
func (m *Machine) delimit(label, outer int, depth int64) {
	frame := m.stack[m.base:]
	frame[routineLabel], frame[delimiterRest] = small(label), void
	frame[delimiterOuter], frame[delimiterDepth] = small(outer), small(int(depth))
	frame[delimiterValue] = m.routines.delimiterEnd
	m.delimiter, m.depth = m.base, depth
	m.base += delimiterWords
}

// pushFrame starts the frame of the current instruction's call.
func (m *Machine) pushFrame() {
	m.stack[m.base+int(m.in.endSlot)] = m.in.end
	m.base += int(m.in.shift)
	m.depth += int64(m.in.deepen)
}

// handOver ends the current frame with a value. While stepping, that is the first thing after this step.
func (m *Machine) handOver(w word) {
	if m.Stepping || m.base > m.stackEnd {
		m.stack[m.base], m.in = w, m.routines.handOver
		return
	}
	end := m.stack[m.base-1]
	back := &m.labels[end.label()]
	m.base -= end.size()
	m.depth -= int64(back.deepen)
	if m.stack[m.base+int(back.dst)], m.in = w, back.in; end == m.routines.delimiterEnd {
		m.arrive()
	}
}

func (m *Machine) reset() {
	start := m.read(m.in.x)
	m.pushFrame()
	m.delimit(m.in.header.label(), m.delimiter, m.depth+1)
	m.stack[m.base], m.stack[m.base+1], m.in = start, start, m.in.other
}

func (m *Machine) abort() {
	result := m.read(m.in.x)
	m.base = 0
	m.delimit(m.programLabel, noDelimiter, 0)
	m.handOver(result)
}

// capture is shift and callcc.
func (m *Machine) capture() {
	in := m.in
	if receiver := m.read(in.x); m.kindOf(receiver) != kindClosure {
		m.needContinuation(receiver)
	}
	bottom := m.delimiter + delimiterWords
	words := in.header.size() + int(in.shift) + frameWords + m.stampWords
	for end := m.base; end > bottom; end -= m.stack[end-1].size() {
		words += m.stack[end-1].size() + frameWords + m.stampWords
	}
	m.reserve(words)

	receiver, env := m.read(in.x), m.read(in.z)
	m.pushFrame()
	frames := m.moveFramesToHeap()
	if in.site.rule == RuleShift {
		m.replaceFrames(void)
	} else {
		m.replaceFrames(frames)
	}
	continuation := m.allocate(in.header, frames)
	if m.kindOf(receiver) != kindClosure {
		m.callContinuation(receiver, continuation, in.header.label())
		return
	}
	m.stack[m.base], m.stack[m.base+1], m.stack[m.base+2] = continuation, receiver, env
	m.in, m.caller = m.labels[m.heap[receiver.address()].label()].in, small(in.header.label())
}

// moveFramesToHeap lists the frames between the current one and the delimiter, innermost first.
func (m *Machine) moveFramesToHeap() word {
	rest := m.stack[m.delimiter+delimiterRest]
	first, link := rest, -1
	depth := int(m.depth) - m.stack[m.delimiter+delimiterDepth].number()
	for end := m.base; end > m.delimiter+delimiterWords; {
		last := m.stack[end-1]
		frame := m.allocate(m.header(kindFrame, frameWords-1+last.size(), 0), rest, small(depth))
		copy(m.heap[frame.address()+frameWords:], m.stack[end-last.size():end])
		if link < 0 {
			first = frame
		} else {
			m.heap[link] = frame
		}
		link, end = frame.address()+frameNext, end-last.size()
		depth -= int(m.labels[last.label()].deepen)
	}
	return first
}

// replaceFrames makes frames all that waits above the delimiter, and starts a new frame.
func (m *Machine) replaceFrames(frames word) {
	m.stack[m.delimiter+delimiterRest] = frames
	m.base = m.delimiter + delimiterWords
	m.depth = int64(m.stack[m.delimiter+delimiterDepth].number()) + m.depthOf(frames)
}

func (m *Machine) depthOf(frames word) int64 {
	if frames == void {
		return 0
	}
	return int64(m.field(frames, frameDepth).number())
}

func (m *Machine) needContinuation(w word) {
	if m.kindOf(w) != kindContinuation {
		panic(value.NotAFunction(m.place(), m.glimpse(w)))
	}
}

// The frame in which a continuation waits for its argument, which is never left delayed.
const (
	resumeContinuation = 1 + iota
	resumeArgument
	resumeWords
)

// callContinuation uses the current frame, which is new, for a call made at label.
func (m *Machine) callContinuation(continuation, argument word, label int) {
	if m.kindOf(argument) == kindEnvironment {
		argument = m.field(argument, envContent)
	}
	frame := m.stack[m.base:]
	frame[routineLabel], frame[resumeContinuation], frame[resumeArgument] = small(label), continuation, m.kept(argument)
	if m.kindOf(frame[resumeArgument]) == kindThunk {
		m.enterThunk(frame[resumeArgument], resumeWords, m.routines.argumentLabel)
	} else {
		m.resume()
	}
}

func (m *Machine) resume() {
	label, continuation, argument := m.stack[m.base+routineLabel], m.stack[m.base+resumeContinuation], m.stack[m.base+resumeArgument]
	if m.maker(continuation).rule == RuleShift {
		m.delimit(label.number(), m.delimiter, m.depth+1)
	}
	m.replaceFrames(m.field(continuation, 1))
	m.handOver(argument)
}

// arrive takes a value that has reached a delimiter's frame.
func (m *Machine) arrive() {
	frame := m.stack[m.base:]
	result, rest := frame[delimiterValue], frame[delimiterRest]
	if rest == void && (frame[delimiterOuter].number() != noDelimiter || m.kindOf(result) != kindLazyTuple) {
		m.in = m.routines.leave
		return
	}
	frame[delimiterValue] = m.routines.delimiterEnd
	m.base += delimiterWords
	if rest == void {
		m.forceAll(result, frame[routineLabel].number())
		return
	}
	frame[delimiterRest] = m.field(rest, frameNext)
	m.base += copy(frame[delimiterWords:], m.fields(rest)[frameWords-1:])
	m.handOver(result)
}

// leave takes a value past a delimiter. Past the last, it is the result.
func (m *Machine) leave() {
	result := m.stack[m.base+delimiterValue]
	if outer := m.stack[m.base+delimiterOuter].number(); outer != noDelimiter {
		m.delimiter = outer
		m.depth--
		m.handOver(result)
		return
	}
	m.needClosedCode(result)
	m.roots[rootResult], m.done = result, true
}
