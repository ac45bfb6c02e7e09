package compile

import (
	"github.com/rung/rung/interp/internal/eval/machine/code"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/value"
)

func opcodeOf(op value.Op) code.Opcode {
	switch op {
	case value.Add:
		return code.OpAdd
	case value.Sub:
		return code.OpSub
	case value.Mul:
		return code.OpMul
	case value.Div:
		return code.OpDiv
	case value.Mod:
		return code.OpMod
	case value.Join:
		return code.OpJoin
	case value.Equal, value.NotEqual:
		return code.OpEqual
	case value.Less, value.LessEq, value.Greater, value.GreaterEq:
	}
	return code.OpLess
}

func (c *compiler) binary(n *node, op value.Op, t target) {
	base := c.top
	if op.Compares() {
		at, yes, no := c.compare(n, op)
		at.Dst = c.slotFor(t)
		c.either(t, yes, no, func(truth bool) {
			c.yield(t, at, code.Constant(code.Boolean(truth)))
		})
		return
	}
	left := c.child(n, 0, nil)
	right := c.child(n, 1, []code.Operand{left})
	if op == value.Join {
		left, right = c.forced(n, left), c.forced(n, right)
	}
	c.produce(t, c.step(code.RuleOperator, n, base), code.Instruction{Op: opcodeOf(op), X: left, Y: right})
}

// compare emits a comparison as a branch, and gives the blanks at which it goes on.
func (c *compiler) compare(n *node, op value.Op) (at *code.Site, yes, no *code.Instruction) {
	base := c.top
	left := c.child(n, 0, nil)
	right := c.child(n, 1, []code.Operand{left})
	at = c.step(code.RuleOperator, n, base)
	in := code.Instruction{Op: opcodeOf(op), X: left, Y: right, Next: new(code.Instruction), Other: new(code.Instruction)}
	if code.SwapsOperands(op) {
		in.X, in.Y = right, left
	}
	var test *code.Instruction
	if in.Op == code.OpEqual {
		// Two tuples are compared in a frame of their own, whose answer comes back to a test.
		test = new(code.Instruction)
		c.waitAt(&in, at, base, code.Label{In: test, Dst: base})
	}
	c.emit(at, in)
	c.top = base
	if test != nil {
		c.blank = test
		c.emit(at, code.Instruction{Op: code.OpTest, X: code.InSlot(base), Next: in.Next, Other: in.Other})
	}
	if code.SwapsBranches(op) {
		return at, in.Other, in.Next
	}
	return at, in.Next, in.Other
}

// condition evaluates the first child of n and branches on it. Each branch must then take the steps in pending.
func (c *compiler) condition(n *node, rule code.Rule) (at *code.Site, yes, no *code.Instruction, pending []*code.Site) {
	base := c.top
	if test, ok := n.children[0].form.(*core.Binary); ok && c.fuses && test.Op.Compares() {
		leave := c.enterHole(n, 0, nil)
		_, yes, no = c.compare(n.children[0], test.Op)
		leave()
		at = c.site(rule, n)
		return at, yes, no, []*code.Site{at}
	}
	truth := c.child(n, 0, nil)
	at = c.step(rule, n, base)
	in := c.emit(at, code.Instruction{Op: code.OpTest, X: truth, Other: new(code.Instruction)})
	c.top = base
	return at, in.Next, in.Other, nil
}

// either compiles both sides of a branch, and joins them unless they return.
func (c *compiler) either(t target, yes, no *code.Instruction, side func(truth bool)) {
	join := new(code.Instruction)
	for _, start := range [...]*code.Instruction{yes, no} {
		c.blank = start
		side(start == yes)
		if t != toCaller {
			c.jump(join)
		}
	}
}

func (c *compiler) conditional(n *node, t target) {
	_, yes, no, pending := c.condition(n, code.RuleIf)
	c.either(t, yes, no, func(truth bool) {
		c.pending = pending
		if truth {
			c.compile(n.children[1], t)
		} else {
			c.compile(n.children[2], t)
		}
	})
}

func (c *compiler) loop(n *node, t target) {
	c.flush()
	head := c.blank
	at, yes, no, pending := c.condition(n, code.RuleWhile)
	c.blank, c.pending = yes, pending
	c.discard(n, 1)
	c.jump(head)
	c.blank, c.pending = no, pending
	c.yield(t, at, code.Constant(code.Small(0)))
}
