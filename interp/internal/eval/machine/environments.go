package machine

import (
	"strings"

	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/rungs"
)

// environments keeps each variable in an object of its own, chained to the one
// before, as the lecture does. It serves every semantics, and is what diagrams show.
//
// A function's frame starts with its argument, its closure and its caller's
// environment; a thunk's with its environment and the thunk.
type environments struct {
	*compiler
	function *function
	level    int
}

func (e *environments) caller() operand { return inSlot(e.env) }

func (e *environments) inPlace(*variable, bool) (operand, bool) { return operand{}, false }

// pathTo is the way from the environment to the cell of the name that n reads or assigns, if there can be one.
func (e *environments) pathTo(n *node, name string) (path string, ok bool) {
	switch v := n.variable; {
	case e.Scope == rungs.Lexical && v == nil:
		return "", false
	case e.Scope == rungs.Lexical:
		return e.m.links.path(e.level, v.level), true
	case v.isNear(e.function, e.level):
		return strings.Repeat(toParent, e.level-v.level), true
	default:
		return toLink + e.m.table.path(name), true
	}
}

func (e *environments) lookup(n *node, t target) {
	at := e.step(RuleLookup, n, e.top)
	if path, ok := e.pathTo(n, n.form.(*core.Var).Name); ok {
		e.call(t, at, e.top, instruction{op: opLookup, x: e.caller(), path: path})
	} else {
		e.fail(t, at)
	}
}

func (e *environments) assign(n *node, t target) {
	base := e.top
	content := e.child(n, 0, nil)
	at := e.step(RuleAssign, n, base)
	path, ok := e.pathTo(n, n.form.(*core.Assign).Name)
	if !ok || n.variable != nil && n.variable.quoted {
		e.fail(t, at)
		return
	}
	e.emit(at, instruction{op: opAssign, x: e.caller(), y: content, path: path})
	e.yield(t, at, constant(small(0)))
}

// extend binds v in a new environment, which it leaves in a slot as the current one.
func (e *environments) extend(at *site, v *variable, slot int32, fill instruction) {
	binding := *at
	binding.variable = v
	e.level++
	fill.dst, fill.path = slot, toLink
	if e.Scope == rungs.Lexical {
		fill.path = e.m.links.fromParent(e.level)
	}
	fill.header = e.m.header(kindEnvironment, envContent+e.m.stampWords, e.m.labelOf(&binding))
	e.emit(at, fill)
	e.env, e.top = slot, max(e.top, slot+1)
	if e.Scope == rungs.Dynamic && e.m.table.has(v.name) {
		e.emit(at, instruction{
			op: opPublish, x: e.caller(), path: e.m.table.path(v.name), header: e.m.header(kindTable, tableWidth, 0),
		})
	}
}

// keepScope returns what ends the scope of the variables bound from now on.
func (e *environments) keepScope() (restore func()) {
	env, level := e.env, e.level
	return func() { e.env, e.level = env, level }
}

func (e *environments) let(n *node, t target) {
	defer e.keepScope()()
	base, slot := e.top, e.top
	if t == toCaller {
		slot = e.env // nothing waits that needs the old one
	}
	switch _, recursive := n.form.(*core.LetRec); {
	case recursive:
		e.letRec(n, slot)
	case e.Strategy.Delays():
		at := e.step(RuleLet, n, base)
		at.dst = slot
		e.extend(at, n.binds[0], slot, instruction{op: opBind, x: e.caller(), y: e.delay(n.children[0], at)})
	default:
		content := e.strictly(n, 0, nil)
		at := e.step(RuleLet, n, base)
		at.dst = slot
		e.extend(at, n.binds[0], slot, instruction{op: opBind, x: e.caller(), y: content})
	}
	e.top = max(base, slot+1)
	e.compile(n.children[len(n.children)-1], t)
}

// letRec is for name and need: the new cells hold their expressions, delayed in the new environment.
func (e *environments) letRec(n *node, slot int32) {
	at := e.step(RuleLetRec, n, e.top)
	at.dst = slot
	for _, v := range n.binds {
		e.extend(at, v, slot, instruction{op: opBind, x: e.caller(), y: constant(nilWord)})
	}
	cell := e.temporary(func(t target) { e.deliver(t, e.caller()) })
	for i := len(n.binds) - 1; i >= 0; i-- {
		e.emit(at, instruction{op: opStore, x: cell, y: e.delay(n.children[i], at), field: envContent})
		e.emit(at, instruction{op: opField, dst: cell.slot, x: cell, field: envParent})
		e.top = cell.slot + 1
	}
}

// strictly evaluates a child that name and need would delay.
func (e *environments) strictly(n *node, i int, before []operand) operand {
	outer := e.argument
	defer func() { e.argument = outer }()
	e.argument = n.children[i].form
	return e.child(n, i, before)
}

func (e *environments) delay(n *node, at *site) operand {
	label := e.thunk(n)
	return e.temporary(func(t target) {
		e.emit(at, instruction{op: opPair, dst: int32(t), x: e.caller(), header: e.m.header(kindThunk, 1, label)})
	})
}

// thunk compiles a delayed expression, and gives the label of its entry.
func (e *environments) thunk(n *node) int {
	entry := new(instruction)
	e.inFunction(entry, 1, func() {
		e.argument = n.form
		if e.Strategy == rungs.ByName {
			e.compile(n, toCaller)
			return
		}
		e.top = 2
		leave := e.enterHole(n, holeOfThunk, nil)
		result := e.operand(n, false)
		leave()
		e.produce(toCaller, e.step(RuleKeep, n, 1), instruction{op: opKeep, x: inSlot(1), y: result})
	})
	return e.m.addLabel(label{in: entry, site: e.site(RuleForce, n)})
}

func (e *environments) component(n *node, i int, before []operand) operand {
	if !e.Strategy.Delays() {
		return e.strictly(n, i, before)
	}
	// A literal is left as it is, so a constructor's number needs no thunk.
	if literal, ok := n.children[i].form.(*core.Const); ok {
		return constant(e.m.intern(literal.Value))
	}
	return e.delay(n.children[i], e.site(RuleTuple, n))
}

func (e *environments) lambda(n *node, t target) {
	at, entry := e.step(RuleFunction, n, e.top), new(instruction)
	remembered, enter := e.caller(), instruction{op: opEnter, x: inSlot(1), y: inSlot(0)}
	if e.Scope == rungs.Dynamic {
		remembered, enter.op, enter.x = constant(void), opBind, inSlot(2)
	}
	e.object(t, at, kindClosure, e.m.addLabel(label{in: entry, site: at}), remembered)

	outer, level := e.function, e.level
	e.function = n.function
	e.inFunction(entry, 1, func() {
		e.extend(e.site(RuleCall, n), n.binds[0], 0, enter)
		e.compile(n.children[0], toCaller)
	})
	e.function, e.level = outer, level
}

func (e *environments) apply(n *node, t target) {
	base := e.top
	function := e.child(n, 0, nil)
	var at *site
	var argument operand
	switch cell, shares := e.sharedCell(n.children[1]); {
	case shares:
		at = e.step(RuleCall, n, base)
		argument = e.temporary(func(t target) {
			cell.dst = int32(t)
			e.emit(e.site(RuleLookup, n.children[1]), cell)
		})
	case e.Strategy.Delays():
		at = e.step(RuleCall, n, base)
		argument = e.delay(n.children[1], at)
	default:
		argument = e.strictly(n, 1, []operand{function})
		at = e.step(RuleCall, n, base)
	}
	e.callUnknown(t, at, function, argument)
}

// sharedCell is the instruction that finds an argument's cell, if the argument is just a variable and the strategy shares.
func (e *environments) sharedCell(argument *node) (instruction, bool) {
	name, isName := argument.form.(*core.Var)
	if !isName || e.Strategy != rungs.ByReference && e.Strategy != rungs.ByName {
		return instruction{}, false
	}
	path, ok := e.pathTo(argument, name.Name)
	in := instruction{op: opShare, x: e.caller(), path: path}
	if ok && e.Scope == rungs.Dynamic && e.Strategy == rungs.ByName {
		// Should the name turn out to be unbound, it is delayed like any other argument.
		in.header = e.m.header(kindThunk, 1, e.thunk(argument))
	}
	return in, ok
}

func (e *environments) delimited(n *node) (*instruction, operand) {
	entry := new(instruction)
	e.inFunction(entry, 1, func() { e.compile(n.children[0], toCaller) })
	return entry, e.caller()
}
