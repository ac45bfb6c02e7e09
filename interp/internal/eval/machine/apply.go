package machine

import (
	"math"
	"math/big"

	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/eval/machine/code"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/value"
)

// Function is the closure that a run has given, to be called many times with no more compiling.
// Each call starts from the memory as that run left it.
type Function struct {
	m          *Machine
	start      *Checkpoint
	tupleLabel int
}

// Function is the result of a finished run, or nil if that is no closure.
func (m *Machine) Function() *Function {
	if m.KindOf(m.Roots[RootResult]) != code.KindClosure {
		return nil
	}
	return &Function{m, m.Save(math.MaxInt), m.LabelOf(&code.Site{Rule: code.RuleTuple, Form: &core.Tuple{Round: m.Meta}})}
}

// Bytes is the memory that each call copies before it starts.
func (f *Function) Bytes() int { return f.start.Bytes() }

// Call is Run for the function applied to some data. The machine's steps, work and output are then those of this call.
func (f *Function) Call(argument value.Value, limits fault.Limits) value.Value {
	m := f.m
	m.Limits = limits
	m.Restore(f.start)
	for i, number := range m.numbers.held { // A collection would hand the checkpoint's own digits to another number.
		m.numbers.held[i].Int = new(big.Int).Set(number.Int)
	}
	m.reserve(f.wordsFor(argument))
	word, closure := f.build(argument), m.Roots[RootResult]

	m.horizon, m.fuel, m.work, m.Printed, m.output, m.done = 0, 0, 0, 0, m.output[:0], false
	m.Base, m.caller = 0, 0
	m.delimit(m.programLabel, NoDelimiter, 0)
	m.Stack[m.Base], m.Stack[m.Base+1], m.Stack[m.Base+2] = word, closure, code.Void
	m.In = m.Labels[m.Heap[closure.Address()].Label()].In
	return m.Run()
}

func (f *Function) wordsFor(v value.Value) int {
	compound, ok := v.(value.Compound)
	if !ok {
		return 0
	}
	stack.Guard()
	words := 1 + compound.Len() + f.m.StampWords
	for i := range compound.Len() {
		words += f.wordsFor(compound.At(i))
	}
	return words
}

// build puts data on the heap, where room has been reserved.
func (f *Function) build(v value.Value) code.Word {
	m := f.m
	compound, ok := v.(value.Compound)
	if !ok {
		return m.Intern(v)
	}
	stack.Guard()
	kind, label := code.KindTuple, f.tupleLabel
	if ctor := value.MakerOf(v); ctor != nil {
		if kind, label = code.KindData, m.LabelOfConstructor(ctor); ctor.Fields == 0 {
			return code.Bare(label)
		}
	}
	object := m.allocate(m.Header(kind, compound.Len(), label))
	for i := range compound.Len() {
		m.Heap[object.Address()+1+i] = f.build(compound.At(i))
	}
	return object
}
