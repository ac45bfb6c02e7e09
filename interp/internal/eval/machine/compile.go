package machine

import (
	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/rungs"
	"github.com/rung/rung/interp/internal/lang/value"
)

// compiler turns forms into instructions. Those that deal in variables and
// functions have two translations, behind the interface binder.
type compiler struct {
	emitter
	rungs.Semantics
	binder
	// definitions is the form of a REPL entry at which its definitions are all made.
	definitions core.Expr
}

// binder is a way to keep variables: in slots, or in environments.
type binder interface {
	// inPlace is where a variable can be read with no instruction, if anywhere.
	inPlace(v *variable, mayChange bool) (operand, bool)
	lookup(n *node, t target)
	assign(n *node, t target)
	let(n *node, t target)
	lambda(n *node, t target)
	apply(n *node, t target)
	// component is the operand for a tuple's component.
	component(n *node, i int, before []operand) operand
	// delimited compiles the body of a reset as a function, and gives what its frame starts with.
	delimited(n *node) (entry *instruction, start operand)
	// caller is the environment that a function called from here may run in.
	caller() operand
}

func (c *compiler) compile(n *node, t target) {
	stack.Guard()
	base := c.top
	if n.form == c.definitions {
		c.emit(c.site(RuleLet, n), instruction{op: opDefine, x: c.caller()})
	}
	switch form := n.form.(type) {
	case *core.Const:
		c.yield(t, c.step(RuleConstant, n, base), constant(c.m.intern(form.Value)))
	case *core.Var:
		c.lookup(n, t)
	case *core.Assign:
		c.assign(n, t)
	case *core.Let, *core.LetRec:
		c.let(n, t)
	case *core.Lam:
		c.lambda(n, t)
	case *core.App:
		c.apply(n, t)
	case *core.Seq:
		c.discard(n, 0)
		c.step(RuleSequence, n, base)
		c.compile(n.children[1], t)
	case *core.If:
		c.conditional(n, t)
	case *core.While:
		c.loop(n, t)
	case *core.Binary:
		c.binary(n, form.Op, t)
	case *core.Tuple:
		c.tuple(n, t)
	case *core.Proj:
		tuple := c.child(n, 0, nil)
		// No tuple is as long as the index to which a larger one is cut.
		field := int32(min(form.Index, 1<<28))
		in := c.call(t, c.step(RuleProject, n, base), base, instruction{op: opProject, x: tuple})
		in.field, in.header = field, word(int(field)+c.m.stampWords)
	case *core.Print:
		text := c.forced(n, c.child(n, 0, nil))
		c.produce(t, c.step(RulePrint, n, base), instruction{op: opPrint, x: text})
	case *core.Error:
		text := c.forced(n, c.child(n, 0, nil))
		c.produce(t, c.step(RuleError, n, base), instruction{op: opError, x: text})
	case *core.Abort:
		result := c.child(n, 0, nil)
		c.produce(t, c.step(RuleAbort, n, base), instruction{op: opAbort, x: result})
	case *core.Reset:
		at := c.step(RuleReset, n, base)
		entry, start := c.delimited(n)
		c.call(t, at, base, instruction{op: opReset, x: start, other: entry, header: c.m.header(0, 0, c.m.labelOf(at))})
	case *core.Shift:
		c.capture(n, RuleShift, t)
	case *core.Callcc:
		c.capture(n, RuleCallcc, t)
	default:
		c.binder.(*environments).staging(n, t)
	}
	c.top = base
}

// child evaluates a child of n while n waits, after the children whose values are before.
func (c *compiler) child(n *node, i int, before []operand) operand {
	defer c.enterHole(n, i, before)()
	return c.operand(n.children[i], n.assigns)
}

// operand evaluates n and says where its value is. That stays true even if
// mayChange warns that an assignment comes before the value is used.
func (c *compiler) operand(n *node, mayChange bool) operand {
	switch form := n.form.(type) {
	case *core.Const:
		if c.fuses {
			c.step(RuleConstant, n, c.top)
			return constant(c.m.intern(form.Value))
		}
	case *core.Var:
		if home, ok := c.inPlace(n.variable, mayChange); ok {
			c.step(RuleLookup, n, c.top)
			return home
		}
	}
	return c.temporary(func(t target) { c.compile(n, t) })
}

func (c *compiler) discard(n *node, i int) {
	defer c.enterHole(n, i, nil)()
	c.compile(n.children[i], toNowhere)
}

// forced evaluates a tuple all the way down, where the strategy delays components.
func (c *compiler) forced(n *node, v operand) operand {
	if c.Strategy.Delays() && !v.isConstant() {
		at := c.site(RuleComponent, n)
		in := instruction{op: opForceAll, x: v, dst: v.slot, next: new(instruction)}
		c.waitAt(&in, at, c.top, label{in: in.next, dst: v.slot})
		c.emit(at, in)
	}
	return v
}

func (c *compiler) tuple(n *node, t target) {
	base := c.top
	k, at := kindTuple, (*site)(nil)
	if c.Strategy.Delays() && len(n.children) > 0 {
		k, at = kindLazyTuple, c.step(RuleTuple, n, base)
	}
	components := make([]operand, 0, len(n.children))
	for i := range n.children {
		components = append(components, c.component(n, i, components))
	}
	if at == nil {
		at = c.step(RuleTuple, n, base)
	}
	c.object(t, at, k, c.m.labelOf(at), components...)
}

func (c *compiler) callUnknown(t target, at *site, function, argument operand) {
	c.call(t, at, at.operands, instruction{
		op: opApply, x: function, y: argument, z: c.caller(), header: small(c.m.labelOf(at)),
	})
}

func (c *compiler) capture(n *node, rule Rule, t target) {
	base := c.top
	receiver := c.child(n, 0, nil)
	at := c.step(rule, n, base)
	c.call(t, at, base, instruction{
		op: opCapture, x: receiver, z: c.caller(), header: c.m.header(kindContinuation, 1, c.m.labelOf(at)),
	})
}

var arithmetic = map[value.Op]opcode{
	value.Add: opAdd, value.Sub: opSub, value.Mul: opMul, value.Div: opDiv, value.Mod: opMod, value.Join: opJoin,
}

func (c *compiler) binary(n *node, op value.Op, t target) {
	base := c.top
	code, computes := arithmetic[op]
	if !computes {
		at, yes, no := c.compare(n, op)
		at.dst = c.slotFor(t)
		c.either(t, yes, no, func(truth bool) {
			c.yield(t, at, constant(boolean(truth)))
		})
		return
	}
	left := c.child(n, 0, nil)
	right := c.child(n, 1, []operand{left})
	if op == value.Join {
		left, right = c.forced(n, left), c.forced(n, right)
	}
	c.produce(t, c.step(RuleOperator, n, base), instruction{op: code, x: left, y: right})
}

// compare emits a comparison as a branch, and gives the blanks at which it goes on.
func (c *compiler) compare(n *node, op value.Op) (at *site, yes, no *instruction) {
	base := c.top
	left := c.child(n, 0, nil)
	right := c.child(n, 1, []operand{left})
	at = c.step(RuleOperator, n, base)
	in := instruction{op: opLess, x: left, y: right, next: new(instruction), other: new(instruction)}
	if swapsOperands(op) {
		in.x, in.y = right, left
	}
	var test *instruction
	if op == value.Equal || op == value.NotEqual {
		// Two tuples are compared in a frame of their own, whose answer comes back to a test.
		in.op, test = opEqual, new(instruction)
		c.waitAt(&in, at, base, label{in: test, dst: base})
	}
	c.emit(at, in)
	c.top = base
	if test != nil {
		c.blank = test
		c.emit(at, instruction{op: opTest, x: inSlot(base), next: in.next, other: in.other})
	}
	if swapsBranches(op) {
		return at, in.other, in.next
	}
	return at, in.next, in.other
}

// All four orderings are opLess: a > b is b < a, and a >= b is not a < b.
func swapsOperands(op value.Op) bool { return op == value.Greater || op == value.LessEq }

func swapsBranches(op value.Op) bool {
	return op == value.GreaterEq || op == value.LessEq || op == value.NotEqual
}

// condition evaluates the first child of n and branches on it. Each branch must then take the steps in pending.
func (c *compiler) condition(n *node, rule Rule) (at *site, yes, no *instruction, pending []*site) {
	base := c.top
	if test, ok := n.children[0].form.(*core.Binary); ok && c.fuses {
		if _, computes := arithmetic[test.Op]; !computes {
			leave := c.enterHole(n, 0, nil)
			_, yes, no = c.compare(n.children[0], test.Op)
			leave()
			at = c.site(rule, n)
			return at, yes, no, []*site{at}
		}
	}
	truth := c.child(n, 0, nil)
	at = c.step(rule, n, base)
	in := c.emit(at, instruction{op: opTest, x: truth, other: new(instruction)})
	c.top = base
	return at, in.next, in.other, nil
}

// either compiles both sides of a branch, and joins them unless they return.
func (c *compiler) either(t target, yes, no *instruction, side func(truth bool)) {
	join := new(instruction)
	for _, start := range [...]*instruction{yes, no} {
		c.blank = start
		side(start == yes)
		if t != toCaller {
			c.jump(join)
		}
	}
}

func (c *compiler) conditional(n *node, t target) {
	_, yes, no, pending := c.condition(n, RuleIf)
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
	at, yes, no, pending := c.condition(n, RuleWhile)
	c.blank, c.pending = yes, pending
	c.discard(n, 1)
	c.jump(head)
	c.blank, c.pending = no, pending
	c.yield(t, at, constant(small(0)))
}

// inFunction compiles code that has a frame of its own, with slots up to top in use, and starts at entry.
func (c *compiler) inFunction(entry *instruction, top int32, body func()) {
	outer := c.cursor
	c.cursor = cursor{blank: entry, top: top}
	body()
	c.cursor = outer
}

// fail emits a step that cannot succeed: execute works out the error from the site.
func (c *compiler) fail(t target, at *site) {
	c.produce(t, at, instruction{op: opFail})
}
