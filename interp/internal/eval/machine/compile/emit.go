package compile

import (
	"slices"

	"github.com/rung/rung/interp/internal/eval/machine/code"
	"github.com/rung/rung/interp/internal/lang/core"
)

// emitter writes instructions, and keeps count of the steps that they stand for.
type emitter struct {
	m *Compiler
	// fuses lets an instruction take many steps. Without it the machine can stop after each.
	fuses bool
	skips []*code.Instruction
	cursor
}

// cursor is where the emitter stands in one function.
type cursor struct {
	blank   *code.Instruction // to be filled in next
	pending []*code.Site      // steps that no instruction takes yet
	top     int32             // the first free slot
	env     int32             // the slot of the environment
	hole    *code.Hole
	// argument is the innermost expression around that a strategy may delay.
	argument core.Expr
	about    *code.Function
}

// target is where a form's value goes: a slot, or one of these.
type target int32

const (
	toCaller  target = -1
	toNowhere target = -2
)

func (e *emitter) site(rule code.Rule, n *node) *code.Site {
	s := &code.Site{Rule: rule, Form: n.form, Argument: e.argument, Hole: e.hole, Function: e.about, Env: e.env, Operands: e.top}
	s.CallsLibrary = rule == code.RuleCall && n.callsLibrary()
	if len(n.binds) > 0 {
		s.Variable = n.binds[0].Variable
	} else if n.variable != nil {
		s.Variable = n.variable.Variable
	}
	return s
}

// step notes that a rule fires on n, whose operands start at a slot. The next instruction takes the step.
func (e *emitter) step(rule code.Rule, n *node, operands int32) *code.Site {
	if !e.fuses {
		e.flush()
	}
	s := e.site(rule, n)
	s.Operands = operands
	e.pending = append(e.pending, s)
	return s
}

func (e *emitter) flush() {
	if len(e.pending) > 0 {
		e.jump(new(code.Instruction))
	}
}

// jump goes on at an instruction, which may still be blank.
func (e *emitter) jump(to *code.Instruction) {
	skip := e.emit(nil, code.Instruction{Op: code.OpSkip, Next: to})
	e.skips = append(e.skips, skip)
}

func (e *emitter) emit(at *code.Site, fill code.Instruction, items ...code.Operand) *code.Instruction {
	in := e.blank
	*in = fill
	in.Notes = &code.Notes{Site: at, Top: max(e.top, in.X.Slot+1, in.Y.Slot+1, in.Z.Slot+1), Items: items}
	in.TakeSteps(e.pending)
	if in.Site == nil && len(e.pending) > 0 {
		in.Site = e.pending[len(e.pending)-1]
	}
	if in.Next == nil && in.Op != code.OpReturn {
		in.Next = new(code.Instruction)
	}
	e.blank, e.pending = in.Next, nil
	e.m.FrameRoom = max(e.m.FrameRoom, int(max(in.Top, in.Dst, in.EndSlot, in.Field))+code.CallSlack)
	return in
}

// slotFor is the slot in which to make a value that goes to t.
func (e *emitter) slotFor(t target) int32 {
	if t < 0 {
		return e.top
	}
	return int32(t)
}

// produce emits an instruction that makes the value of a step, for t.
func (e *emitter) produce(t target, at *code.Site, fill code.Instruction, items ...code.Operand) *code.Instruction {
	fill.Dst = e.slotFor(t)
	at.Dst = fill.Dst
	in := e.emit(at, fill, items...)
	e.deliver(t, code.InSlot(fill.Dst))
	return in
}

// yield hands t the value of a step that needs no instruction to compute it.
func (e *emitter) yield(t target, at *code.Site, value code.Operand) {
	if e.fuses {
		e.deliver(t, value)
	} else {
		e.produce(t, at, code.Instruction{Op: code.OpMove, X: value})
	}
}

func (e *emitter) deliver(t target, value code.Operand) {
	switch {
	case t == toCaller:
		e.emit(nil, code.Instruction{Op: code.OpReturn, X: value})
	case t != toNowhere && value != code.InSlot(int32(t)):
		e.emit(nil, code.Instruction{Op: code.OpMove, Dst: int32(t), X: value})
	}
}

// call emits an instruction that may start a frame, whose value goes to t. The
// slots from base up are not needed afterwards. A tail call replaces the frame.
func (e *emitter) call(t target, at *code.Site, base int32, fill code.Instruction) *code.Instruction {
	if t == toCaller {
		fill.EndSlot = max(e.top, fill.Field) + 3
	} else {
		fill.Next = new(code.Instruction)
		e.waitAt(&fill, at, base, code.Label{In: fill.Next, Dst: e.slotFor(t)})
	}
	return e.produce(t, at, fill)
}

// waitAt lets the frame wait, with its slots below base, for a value that arrives at back.
func (e *emitter) waitAt(in *code.Instruction, at *code.Site, base int32, back code.Label) {
	back.Deepen, back.Site = at.Hole.Count(), at
	in.Shift, in.EndSlot, in.Deepen = base+1, base, back.Deepen
	in.End = code.FrameEnd(int(in.Shift), e.m.AddLabel(back))
}

// object emits the making of an object from its fields.
func (e *emitter) object(t target, at *code.Site, k code.Kind, label int, fields ...code.Operand) {
	fill := code.Instruction{Op: code.OpObject, Header: e.m.Header(k, len(fields), label)}
	if len(fields) <= 3 {
		three := append(slices.Clone(fields), code.Operand{}, code.Operand{}, code.Operand{})
		fill.Op, fill.X, fill.Y, fill.Z, fields = code.OpPair, three[0], three[1], three[2], nil
	}
	e.produce(t, at, fill, fields...)
}

// temporary makes a value in the first free slot, and keeps the slot.
func (e *emitter) temporary(build func(target)) code.Operand {
	slot := e.top
	build(target(slot))
	e.top = slot + 1
	return code.InSlot(slot)
}

// enterHole notes that n waits for a child, and returns what ends the wait.
func (e *emitter) enterHole(n *node, child int, values []code.Operand) (leave func()) {
	outer := e.hole
	e.hole = &code.Hole{Outer: outer, Form: n.form, Child: child, Values: values, Env: e.env, Depth: outer.Count() + 1}
	return func() { e.hole = outer }
}

// maxMergedSteps keeps a long chain of skips from copying its steps again and again.
const maxMergedSteps = 32

// removeSkips turns each skip into a copy of the instruction after it.
func (e *emitter) removeSkips() {
	// The second round serves the skips that lead back to one at the head of a loop.
	for range 2 {
		for _, skip := range slices.Backward(e.skips) {
			if skip.Op != code.OpSkip || skip.Next.Notes == nil {
				continue
			}
			after, steps := *skip.Next, skip.Steps
			if len(steps) > 0 {
				if !e.fuses || len(steps)+len(after.Steps) > maxMergedSteps {
					continue
				}
				merged := *after.Notes
				after.Notes = &merged
				after.TakeSteps(slices.Concat(steps, merged.Steps))
			}
			*skip = after
		}
	}
}
