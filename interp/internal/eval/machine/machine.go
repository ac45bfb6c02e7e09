// Package machine runs the rungs full and meta: one virtual machine for all eight
// semantics, built for speed, depth and stepping. docs/architecture.md gives
// the reasons for its shape.
//
// Package compile turns a program into the instructions of package code, which run
// over a stack and a heap of plain words (dispatch.go). Only large integers live on Go's
// heap, so live memory is known exactly, and a checkpoint is a copy of a few slices.
// The machine's state is exported for package inspect, which describes it.
package machine

import (
	"slices"

	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/eval/machine/code"
	"github.com/rung/rung/interp/internal/eval/machine/compile"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/rungs"
	"github.com/rung/rung/interp/internal/lang/value"
)

// Options say how a program is to run.
type Options struct {
	Semantics rungs.Semantics
	// Meta is true on that rung.
	Meta   bool
	Limits fault.Limits
	// Stepping lets the machine stop after any step, and keeps what a diagram needs.
	Stepping bool
}

// Machine is one run of a program.
type Machine struct {
	registers
	Stack, Heap []code.Word
	// A frame may start up to stackEnd, and an object up to heapEnd.
	stackEnd, heapEnd int
	spare             []code.Word // the copying collector's other space
	arena             []code.Word // holds the stack and the heap, once they are large
	// permanent is the end of the image's objects, at the start of the heap.
	permanent int
	numbers   numbers

	Options
	code.Image
	compiler     *compile.Compiler
	programLabel int
	Routines     routines
	// generated remembers the code that was run, and generatedBytes estimates its size.
	generated      map[string]*code.Instruction
	generatedBytes int64

	// Pinned are values that an inspector keeps alive. They are no part of a checkpoint.
	Pinned []code.Word

	// Warnings are about the cases on full that took a value of another type.
	Warnings []*fault.Error
	warned   map[source.Span]bool
	// replaying is true once the run is known to stay within its limits.
	replaying bool
	output    []byte // all that was ever printed, which a restored checkpoint prints again
}

// registers are the state of a run, but for its stack and heap.
type registers struct {
	In        *code.Instruction
	Base      int       // of the current frame
	free      int       // the first unused word of the heap
	delimiter int       // the base of the innermost delimiter's frame
	Depth     int64     // how many forms wait below the current frame
	caller    code.Word // the label of the latest call in the user's code
	called    code.Word // that of the latest call of all, which is 0 if the library made it

	// The count of steps is horizon once all fuel is used.
	horizon, fuel int64
	work          int64
	Printed       int
	done          bool

	Roots [rootCount]code.Word
	Boxes boxLog
}

// The values that are kept alive outside the stack.
const (
	RootResult      = iota
	rootDefinitions // the environment of the REPL

	// The rest describe the step that is being observed.
	RootStart       // the environment before it
	RootEnvironment // and after it
	RootLeft
	RootRight
	RootCell    // the environment that it found
	RootContent // the thunk that it met
	RootValue
	rootCount
)

// New compiles a program, and is ready to run it.
func New(program core.Expr, options Options) *Machine {
	m := NewOpen(options)
	m.start(program, m.compiler.Program(program))
	return m
}

// NewOpen makes a machine that runs one program after another with Enter, in one memory.
func NewOpen(options Options) *Machine {
	m := &Machine{
		Options: options, Image: code.NewImage(options.Stepping),
		generated: map[string]*code.Instruction{}, warned: map[source.Span]bool{},
	}
	m.compiler = compile.New(&m.Image, compile.Options{Semantics: options.Semantics, Meta: options.Meta, Stepping: options.Stepping})
	m.Roots[rootDefinitions] = code.Void
	m.addRoutines()
	return m
}

// Enter readies an open machine to run a program among the definitions so far.
// If it reaches its form definitions, what is bound there stays bound.
func (m *Machine) Enter(program, definitions core.Expr, limits fault.Limits) {
	var defined []*code.Variable
	for env := m.Roots[rootDefinitions]; env != code.Void; env = m.Field(env, code.EnvParent) {
		defined = append(defined, m.Maker(env).Variable)
	}
	slices.Reverse(defined)
	m.Limits, m.Warnings = limits, nil
	m.start(program, m.compiler.Entry(program, definitions, defined))
}

// start enters a program's first frame, under the delimiter that every program has.
func (m *Machine) start(program core.Expr, entry *code.Instruction) {
	if m.Heap == nil {
		m.Heap, m.permanent = slices.Clone(m.Statics), len(m.Statics)
		m.free, m.Boxes.stamped = m.permanent, m.permanent
	}
	m.programLabel = m.LabelOf(&code.Site{Rule: code.RuleEnd, Form: program})
	m.horizon, m.fuel, m.work, m.Printed, m.output, m.done = 0, 0, 0, 0, nil, false
	m.Base, m.In, m.caller = 0, entry, 0
	m.fitStack()
	m.delimit(m.programLabel, NoDelimiter, 0)
	m.Stack[m.Base] = m.Roots[rootDefinitions]
}

// Run runs to the end, and gives the result, which is good until the machine runs again. It raises any error.
func (m *Machine) Run() value.Value {
	for !m.done {
		m.Advance(maxAdvance)
	}
	return m.view(m.Roots[RootResult])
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
	defer m.explain()
	for goal := m.Steps() + count; !m.done && m.Steps() < goal; {
		m.burn(0, 1)
		allowed := min(goal-m.Steps(), stepsBetweenPolls, max(framesPastLimit, fault.MaxFrames-m.Depth))
		allowed = max(allowed, int64(len(m.In.Steps)))
		if limit := m.Limits.Steps; limit > 0 {
			left := limit - m.Steps()
			if left < int64(len(m.In.Steps)) {
				m.horizon, m.fuel = limit, 0
				panic(fault.TooManySteps(m.SiteOfStep(int(left)).Form.Span(), limit))
			}
			allowed = min(allowed, left)
		}
		m.burn(allowed, 2*allowed)
		if m.Depth > fault.MaxFrames && !m.replaying {
			panic(fault.TooManyFrames(m.place()))
		}
		if allowed > 1 && !m.done {
			m.poll()
		}
	}
}

// Settle does the work that lies between steps, up to the instruction that takes the next.
func (m *Machine) Settle() {
	defer m.explain()
	m.burn(0, 1)
}

func (m *Machine) burn(steps, fuel int64) {
	m.horizon, m.fuel = m.Steps()+steps, fuel
	for !m.done {
		if m.Base > m.stackEnd {
			m.growStack()
		}
		switch in := m.In; {
		case m.fuel < int64(in.Need):
			return
		case in.Op == code.OpRoutine && in.Field > routineLeave: // It spares two calls.
			m.fuel -= int64(in.Cost)
			m.Routines.work[in.Field](m)
		case m.dispatch():
			m.execute()
		}
	}
}

func (m *Machine) poll() {
	if m.Limits.OnActivity != nil {
		m.Limits.OnActivity(m.activity())
	}
	m.Limits.Poll(m.place(), m.Steps())
}

// Steps is the number of steps so far, with one that failed.
func (m *Machine) Steps() int64 { return m.horizon - m.fuel>>1 }

// Done reports whether the program has given its result.
func (m *Machine) Done() bool { return m.done }

// Output is all that was printed so far.
func (m *Machine) Output() string { return string(m.output[:m.Printed]) }

// PrintedSince is the output from an offset on, up to so many bytes.
func (m *Machine) PrintedSince(offset, most int) string {
	return string(m.output[offset:min(m.Printed, offset+most)])
}

// site is that of the current instruction. A routine works for the one named in its frame.
func (m *Machine) site() *code.Site {
	switch {
	case m.In.Op == code.OpRoutine:
		return m.Labels[m.Stack[m.Base+RoutineLabel].Number()].Site
	case m.In.Site == nil:
		return m.Labels[m.programLabel].Site
	default:
		return m.In.Site
	}
}

// SiteOfStep is that of one of the steps that the current instruction takes.
func (m *Machine) SiteOfStep(i int) *code.Site {
	if m.In.Op == code.OpRoutine {
		return m.site()
	}
	return m.In.Steps[i]
}

func (m *Machine) place() source.Span { return m.site().Form.Span() }

// Read is the value of an operand in the current frame.
func (m *Machine) Read(o code.Operand) code.Word { return o.Read(m.Stack, m.Base) }

// give ends the current instruction with a value.
func (m *Machine) give(w code.Word) { m.Stack[m.Base+int(m.In.Dst)], m.In = w, m.In.Next }
