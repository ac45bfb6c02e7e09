// Package machine is the rung `full`: one abstract machine for all eight
// semantics, built for speed, depth and stepping. docs/architecture.md gives
// the reasons for its shape.
//
// A program is compiled to instructions (compile.go) that run over a stack and
// a heap of plain words (dispatch.go). Nothing of a run lives on Go's stack or
// heap, so live memory is known exactly, and a copy of two slices is a checkpoint.
package machine

import (
	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/rungs"
	"github.com/rung/rung/interp/internal/lang/value"
)

// Options say how a program is to run.
type Options struct {
	Semantics rungs.Semantics
	Limits    fault.Limits
	// Stepping lets the machine stop after any step, and keeps what a diagram needs.
	Stepping bool
}

// Machine is one run of a program.
type Machine struct {
	registers
	stack, heap []word
	// A frame may start up to stackEnd, and an object up to heapEnd.
	stackEnd, heapEnd int
	spare             []word // the collector's other space

	Options
	image
	observed observation
	// replaying is true once the run is known to stay within its limits.
	replaying bool
	output    []byte // all that was ever printed, which a restored checkpoint prints again
}

// registers are the state of a run, but for its stack and heap.
type registers struct {
	in        *instruction
	base      int   // of the current frame
	free      int   // the first unused word of the heap
	delimiter int   // the base of the innermost delimiter's frame
	depth     int64 // how many forms wait below the current frame
	caller    word  // the label of the latest call

	// The count of steps is horizon once all fuel is used.
	horizon, fuel int64
	printed       int
	done          bool

	roots [rootCount]word
	boxes boxLog
}

// The values that are kept alive outside the stack.
const (
	rootResult      = iota
	rootDefinitions // the environment of the REPL

	// The rest describe the step that is being observed.
	rootStart       // the environment before it
	rootEnvironment // and after it
	rootLeft
	rootRight
	rootCell    // the environment that it found
	rootContent // the thunk that it met
	rootValue
	rootCount
)

// New compiles a program, and is ready to run it.
func New(program core.Expr, options Options) *Machine {
	m := blank(options)
	m.start(m.compileProgram(program))
	return m
}

func blank(options Options) *Machine {
	m := &Machine{Options: options}
	if options.Stepping {
		m.stampWords = 1
	}
	m.roots[rootDefinitions] = void
	m.addPermanent(header(kindVoid, 1+tableWidth, 0), void, void, void, void)
	m.addRoutines()
	return m
}

// start enters a program's first frame, under the delimiter that every program has.
func (m *Machine) start(entry *instruction) {
	m.horizon, m.fuel, m.printed, m.output, m.done = 0, 0, 0, nil, false
	m.base, m.in = 0, entry
	m.resizeStack(0)
	m.delimit(m.programLabel, noDelimiter, 0)
	m.stack[m.base] = m.roots[rootDefinitions]
}

// Run runs to the end, and gives the result, which is good until the machine runs again. It raises any error.
func (m *Machine) Run() value.Value {
	for !m.done {
		m.Advance(maxAdvance)
	}
	return m.view(m.roots[rootResult])
}

const (
	maxAdvance = 1 << 60
	// stepsBetweenPolls is about a millisecond of work.
	stepsBetweenPolls = 1 << 17
	// framesPastLimit is how far the depth may overshoot before it is noticed.
	framesPastLimit = 256
)

// Advance takes count more steps, or fewer if the program ends. It raises any
// error. A machine that is not Stepping may take a few more.
func (m *Machine) Advance(count int64) {
	for goal := m.Steps() + count; !m.done && m.Steps() < goal; {
		m.settle()
		allowed := min(goal-m.Steps(), stepsBetweenPolls, max(framesPastLimit, fault.MaxFrames-m.depth))
		allowed = max(allowed, int64(len(m.in.steps)))
		if limit := m.Limits.Steps; limit > 0 {
			left := limit - m.Steps()
			if left < int64(len(m.in.steps)) {
				m.horizon, m.fuel = limit, 0
				panic(fault.TooManySteps(m.siteOfStep(int(left)).form.Span(), limit))
			}
			allowed = min(allowed, left)
		}
		m.burn(allowed, 2*allowed)
		if m.depth > fault.MaxFrames && !m.replaying {
			panic(fault.TooManyFrames(m.place()))
		}
		if allowed > 1 && !m.done {
			m.poll()
		}
	}
}

// settle does the work that lies between steps, up to the instruction that takes the next.
func (m *Machine) settle() { m.burn(0, 1) }

func (m *Machine) burn(steps, fuel int64) {
	m.horizon, m.fuel = m.Steps()+steps, fuel
	for !m.done {
		if m.base > m.stackEnd {
			m.growStack()
		}
		switch in := m.in; {
		case m.fuel < int64(in.need):
			return
		case in.op == opRoutine:
			m.fuel -= int64(in.cost)
			in.routine(m)
		case m.dispatch():
			m.execute()
		}
	}
}

func (m *Machine) poll() { m.Limits.Poll(m.place(), m.Steps()) }

// Steps is the number of steps so far, with one that failed.
func (m *Machine) Steps() int64 { return m.horizon - m.fuel>>1 }

// Done reports whether the program has given its result.
func (m *Machine) Done() bool { return m.done }

// Output is all that was printed so far.
func (m *Machine) Output() string { return string(m.output[:m.printed]) }

// site is that of the current instruction. A routine works for the one named in its frame.
func (m *Machine) site() *site {
	switch {
	case m.in.op == opRoutine:
		return m.labels[m.stack[m.base+routineLabel].number()].site
	case m.in.site == nil:
		return m.labels[m.programLabel].site
	default:
		return m.in.site
	}
}

// siteOfStep is that of one of the steps that the current instruction takes.
func (m *Machine) siteOfStep(i int) *site {
	if m.in.op == opRoutine {
		return m.site()
	}
	return m.in.steps[i]
}

func (m *Machine) place() source.Span { return m.site().form.Span() }

func (m *Machine) read(o operand) word { return o.read(m.stack, m.base) }

// give ends the current instruction with a value.
func (m *Machine) give(w word) { m.stack[m.base+int(m.in.dst)], m.in = w, m.in.next }
