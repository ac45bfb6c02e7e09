package machine

import (
	"slices"

	"github.com/rung/rung/interp/internal/lang/core"
)

// emitter writes instructions, and keeps count of the steps that they stand for.
type emitter struct {
	m *Machine
	// fuses lets an instruction take many steps. Without it the machine can stop after each.
	fuses bool
	skips []*instruction
	cursor
}

// cursor is where the emitter stands in one function.
type cursor struct {
	blank   *instruction // to be filled in next
	pending []*site      // steps that no instruction takes yet
	top     int32        // the first free slot
	env     int32        // the slot of the environment
	hole    *hole
	// argument is the innermost expression around that a strategy may delay.
	argument core.Expr
}

// target is where a form's value goes: a slot, or one of these.
type target int32

const (
	toCaller  target = -1
	toNowhere target = -2
)

// callSlack is the room above a frame for the start of a call and for a delimiter.
const callSlack = 16

func (e *emitter) site(rule Rule, n *node) *site {
	s := &site{rule: rule, form: n.form, variable: n.variable, argument: e.argument, hole: e.hole, env: e.env, operands: e.top}
	if len(n.binds) > 0 {
		s.variable = n.binds[0]
	}
	return s
}

// step notes that a rule fires on n, whose operands start at a slot. The next instruction takes the step.
func (e *emitter) step(rule Rule, n *node, operands int32) *site {
	if !e.fuses {
		e.flush()
	}
	s := e.site(rule, n)
	s.operands = operands
	e.pending = append(e.pending, s)
	return s
}

func (e *emitter) flush() {
	if len(e.pending) > 0 {
		e.jump(new(instruction))
	}
}

// jump goes on at an instruction, which may still be blank.
func (e *emitter) jump(to *instruction) {
	skip := e.emit(nil, instruction{op: opSkip, next: to})
	e.skips = append(e.skips, skip)
}

func (e *emitter) emit(at *site, fill instruction, items ...operand) *instruction {
	in := e.blank
	*in = fill
	in.notes = &notes{site: at, top: max(e.top, in.x.slot+1, in.y.slot+1, in.z.slot+1), items: items}
	in.takeSteps(e.pending)
	if in.site == nil && len(e.pending) > 0 {
		in.site = e.pending[len(e.pending)-1]
	}
	if in.next == nil && in.op != opReturn {
		in.next = new(instruction)
	}
	e.blank, e.pending = in.next, nil
	e.m.frameRoom = max(e.m.frameRoom, int(max(in.top, in.dst, in.endSlot, in.field))+callSlack)
	return in
}

func (in *instruction) takeSteps(steps []*site) {
	in.steps, in.cost = steps, int32(2*len(steps))
	in.need = in.cost
	if in.need == 0 && (in.op == opReturn || in.op == opForceAll) {
		in.need = 1
	}
}

// slotFor is the slot in which to make a value that goes to t.
func (e *emitter) slotFor(t target) int32 {
	if t < 0 {
		return e.top
	}
	return int32(t)
}

// produce emits an instruction that makes the value of a step, for t.
func (e *emitter) produce(t target, at *site, fill instruction, items ...operand) *instruction {
	fill.dst = e.slotFor(t)
	at.dst = fill.dst
	in := e.emit(at, fill, items...)
	e.deliver(t, inSlot(fill.dst))
	return in
}

// yield hands t the value of a step that needs no instruction to compute it.
func (e *emitter) yield(t target, at *site, value operand) {
	if e.fuses {
		e.deliver(t, value)
	} else {
		e.produce(t, at, instruction{op: opMove, x: value})
	}
}

func (e *emitter) deliver(t target, value operand) {
	switch {
	case t == toCaller:
		e.emit(nil, instruction{op: opReturn, x: value})
	case t != toNowhere && value != inSlot(int32(t)):
		e.emit(nil, instruction{op: opMove, dst: int32(t), x: value})
	}
}

// call emits an instruction that may start a frame, whose value goes to t. The
// slots from base up are not needed afterwards. A tail call replaces the frame.
func (e *emitter) call(t target, at *site, base int32, fill instruction) *instruction {
	if t == toCaller {
		fill.endSlot = max(e.top, fill.field) + 3
	} else {
		fill.next = new(instruction)
		e.waitAt(&fill, at, base, label{in: fill.next, dst: e.slotFor(t)})
	}
	return e.produce(t, at, fill)
}

// waitAt lets the frame wait, with its slots below base, for a value that arrives at back.
func (e *emitter) waitAt(in *instruction, at *site, base int32, back label) {
	back.deepen, back.site = at.hole.count(), at
	in.shift, in.endSlot, in.deepen = base+1, base, back.deepen
	in.end = frameEnd(int(in.shift), e.m.addLabel(back))
}

// object emits the making of an object from its fields.
func (e *emitter) object(t target, at *site, k kind, label int, fields ...operand) {
	fill := instruction{op: opObject, header: e.m.header(k, len(fields), label)}
	if len(fields) <= 3 {
		three := append(slices.Clone(fields), operand{}, operand{}, operand{})
		fill.op, fill.x, fill.y, fill.z, fields = opPair, three[0], three[1], three[2], nil
	}
	e.produce(t, at, fill, fields...)
}

// temporary makes a value in the first free slot, and keeps the slot.
func (e *emitter) temporary(build func(target)) operand {
	slot := e.top
	build(target(slot))
	e.top = slot + 1
	return inSlot(slot)
}

// enterHole notes that n waits for a child, and returns what ends the wait.
func (e *emitter) enterHole(n *node, child int, values []operand) (leave func()) {
	outer := e.hole
	e.hole = &hole{outer: outer, form: n.form, child: child, values: values, env: e.env, depth: outer.count() + 1}
	return func() { e.hole = outer }
}

// maxMergedSteps keeps a long chain of skips from copying its steps again and again.
const maxMergedSteps = 32

// removeSkips turns each skip into a copy of the instruction after it.
func (e *emitter) removeSkips() {
	// The second round serves the skips that lead back to one at the head of a loop.
	for range 2 {
		for _, skip := range slices.Backward(e.skips) {
			if skip.op != opSkip || skip.next.notes == nil {
				continue
			}
			after, steps := *skip.next, skip.steps
			if len(steps) > 0 {
				if !e.fuses || len(steps)+len(after.steps) > maxMergedSteps {
					continue
				}
				merged := *after.notes
				after.notes = &merged
				after.takeSteps(slices.Concat(steps, merged.steps))
			}
			*skip = after
		}
	}
}
