package machine

import (
	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/lang/core"
)

// staging compiles a bracket, a lift or a run.
func (e *environments) staging(n *node, t target) {
	base := e.top
	switch n.form.(type) {
	case *core.Bracket:
		e.quote(n.children[0], t)
	case *core.Lift:
		lifted := e.child(n, 0, nil)
		at := e.step(RuleLift, n, base)
		e.produce(t, at, instruction{op: opLift, x: lifted, header: e.m.header(kindCode, 1, e.m.labelOf(at))})
	case *core.Run:
		code := e.child(n, 0, nil)
		e.call(t, e.step(RuleRun, n, base), base, instruction{op: opRun, x: code})
	}
}

// quote compiles the building of n's code. It is ordinary evaluation of the
// children, so a shift in an escape captures the unfinished bracket too.
func (e *environments) quote(n *node, t target) {
	stack.Guard()
	base := e.top
	switch form := n.form.(type) {
	case *core.Escape:
		code := e.child(n, 0, nil)
		e.produce(t, e.step(RuleSplice, n, base), instruction{op: opSplice, x: code})
	case *core.Var:
		at := e.step(RuleBuild, n, base)
		if content, ok := e.content(n, form.Name, at); ok {
			e.produce(t, at, instruction{op: opQuote, x: content, header: e.m.header(kindCode, 1, e.m.labelOf(at))})
		} else {
			e.fail(t, at)
		}
	case *core.Assign:
		stored := e.quoteChild(n, 0, nil)
		at := e.step(RuleBuild, n, base)
		if name, ok := e.content(n, form.Name, at); ok && n.variable.quoted {
			e.object(t, at, kindCode, e.m.labelOf(at), stored, name)
		} else {
			e.fail(t, at)
		}
	default:
		fields := e.quoteChildren(n)
		at := e.step(RuleBuild, n, base)
		e.object(t, at, kindCode, e.m.labelOf(at), fields...)
	}
	e.top = base
}

func (e *environments) content(n *node, name string, at *site) (operand, bool) {
	path, ok := e.pathTo(n, name)
	if !ok {
		return operand{}, false
	}
	return e.temporary(func(t target) {
		e.emit(at, instruction{op: opLookup, dst: int32(t), x: e.caller(), path: path})
	}), true
}

// quoteChildren builds the code of each child, and gives it followed by the names that n binds.
func (e *environments) quoteChildren(n *node) []operand {
	defer e.keepScope()()
	firstInScope := 0
	if _, isLet := n.form.(*core.Let); isLet {
		firstInScope = 1
	}
	var fields, names []operand
	for i := range n.children {
		if i == firstInScope {
			names = e.rename(n)
		}
		fields = append(fields, e.quoteChild(n, i, fields))
	}
	return append(fields, names...)
}

// rename binds each of n's variables to the code of a fresh name.
func (e *environments) rename(n *node) (names []operand) {
	for _, v := range n.binds {
		at := e.step(RuleRename, n, e.top)
		at.variable = v
		name := e.temporary(func(t target) { e.object(t, at, kindName, e.m.labelOf(at)) })
		at.dst = e.top
		e.extend(at, v, e.top, instruction{op: opBind, x: e.caller(), y: name})
		names = append(names, name)
	}
	return names
}

func (e *environments) quoteChild(n *node, i int, before []operand) operand {
	defer e.enterHole(n, i, before)()
	e.hole.quoted = true
	return e.temporary(func(t target) { e.quote(n.children[i], t) })
}
