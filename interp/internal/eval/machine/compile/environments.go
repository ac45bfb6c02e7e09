package compile

import (
	"strings"

	"github.com/rung/rung/interp/internal/eval/machine/code"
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

func (e *environments) caller() code.Operand { return code.InSlot(e.env) }

func (e *environments) inPlace(*variable, bool) (code.Operand, bool) { return code.Operand{}, false }

// pathTo is the way from the environment to the cell of the name that n reads or assigns, if there can be one.
func (e *environments) pathTo(n *node, name string) (path string, ok bool) {
	switch v := n.variable; {
	case e.Scope == rungs.Lexical && (v == nil || v.inLibrary()):
		return "", false
	case e.Scope == rungs.Lexical:
		return e.m.links.path(e.level, v.Level), true
	case v.isNear(e.function, e.level):
		return strings.Repeat(toParent, e.level-v.Level), true
	default:
		return toLink + e.m.table.path(name), true
	}
}

func (e *environments) lookup(n *node, t target) {
	if v := n.variable; v.inLibrary() {
		e.fromLibrary(v, t, e.step(code.RuleLibrary, n, e.top))
		return
	}
	at := e.step(code.RuleLookup, n, e.top)
	path, ok := e.pathTo(n, n.form.(*core.Var).Name)
	if !ok {
		e.fail(t, at)
		return
	}
	e.call(t, at, e.top, code.Instruction{Op: code.OpLookup, X: e.caller(), Path: path})
	if t >= 0 && e.Strategy.Delays() { // by value, the let has checked it
		e.top = max(e.top, int32(t)+1)
		e.check(n.variable, code.InSlot(int32(t)))
	}
}

func (e *environments) fromLibrary(v *variable, t target, at *code.Site) {
	if v.function == nil {
		e.yield(t, at, v.home)
	} else {
		e.object(t, at, code.KindClosure, v.function.label, code.Constant(code.Void))
	}
}

func (e *environments) assign(n *node, t target) {
	base := e.top
	content := e.child(n, 0, nil)
	at := e.step(code.RuleAssign, n, base)
	path, ok := e.pathTo(n, n.form.(*core.Assign).Name)
	if !ok || n.variable != nil && n.variable.Quoted {
		e.fail(t, at)
		return
	}
	e.emit(at, code.Instruction{Op: code.OpAssign, X: e.caller(), Y: content, Path: path})
	e.yield(t, at, code.Constant(code.Small(0)))
}

// extend binds v in a new environment, which it leaves in a slot as the current one.
func (e *environments) extend(at *code.Site, v *variable, slot int32, fill code.Instruction) {
	binding := *at
	binding.Variable = v.Variable
	e.level++
	fill.Dst, fill.Path = slot, toLink
	if e.Scope == rungs.Lexical {
		fill.Path = e.m.links.fromParent(e.level)
	}
	fill.Header = e.m.Header(code.KindEnvironment, code.EnvContent+e.m.StampWords, e.m.LabelOf(&binding))
	e.emit(at, fill)
	e.env, e.top = slot, max(e.top, slot+1)
	if e.Scope == rungs.Dynamic && e.m.table.has(v.Name) {
		e.emit(at, code.Instruction{
			Op: code.OpPublish, X: e.caller(), Path: e.m.table.path(v.Name), Header: e.m.Header(code.KindTable, code.TableWidth, 0),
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
		at := e.step(code.RuleLet, n, base)
		at.Dst = slot
		e.extend(at, n.binds[0], slot, code.Instruction{Op: code.OpBind, X: e.caller(), Y: e.delay(n.children[0], at)})
	default:
		content := e.strictly(n, 0, nil)
		at := e.step(code.RuleLet, n, base)
		at.Dst = slot
		e.check(n.binds[0], content)
		e.extend(at, n.binds[0], slot, code.Instruction{Op: code.OpBind, X: e.caller(), Y: content})
	}
	e.top = max(base, slot+1)
	e.compile(n.children[len(n.children)-1], t)
}

func (e *environments) bindParts(at *code.Site, names []*variable, parts []code.Operand, t target, body func()) {
	defer e.keepScope()()
	if at.Dst = e.env; t != toCaller && len(names) > 0 {
		at.Dst = e.top
	}
	for i, v := range names {
		e.extend(at, v, at.Dst, code.Instruction{Op: code.OpBind, X: e.caller(), Y: parts[i]})
	}
	body()
}

// letRec is for name and need: the new cells hold their expressions, delayed in the new environment.
func (e *environments) letRec(n *node, slot int32) {
	at := e.step(code.RuleLetRec, n, e.top)
	at.Dst = slot
	for _, v := range n.binds {
		e.extend(at, v, slot, code.Instruction{Op: code.OpBind, X: e.caller(), Y: code.Constant(code.NilWord)})
	}
	cell := e.temporary(func(t target) { e.deliver(t, e.caller()) })
	for i := len(n.binds) - 1; i >= 0; i-- {
		e.emit(at, code.Instruction{Op: code.OpStore, X: cell, Y: e.delay(n.children[i], at), Field: code.EnvContent})
		e.emit(at, code.Instruction{Op: code.OpField, Dst: cell.Slot, X: cell, Field: code.EnvParent})
		e.top = cell.Slot + 1
	}
}

// strictly evaluates a child that name and need would delay.
func (e *environments) strictly(n *node, i int, before []code.Operand) code.Operand {
	outer := e.argument
	defer func() { e.argument = outer }()
	e.argument = n.children[i].form
	return e.child(n, i, before)
}

func (e *environments) delay(n *node, at *code.Site) code.Operand {
	label := e.thunk(n)
	return e.temporary(func(t target) {
		e.emit(at, code.Instruction{Op: code.OpPair, Dst: int32(t), X: e.caller(), Header: e.m.Header(code.KindThunk, 1, label)})
	})
}

// thunk compiles a delayed expression, and gives the label of its entry.
func (e *environments) thunk(n *node) int {
	entry := new(code.Instruction)
	e.inFunction(entry, 1, func() {
		e.argument = n.form
		if e.Strategy == rungs.ByName {
			e.compile(n, toCaller)
			return
		}
		e.top = 2
		leave := e.enterHole(n, code.HoleOfThunk, nil)
		result := e.operand(n, false)
		leave()
		e.produce(toCaller, e.step(code.RuleKeep, n, 1), code.Instruction{Op: code.OpKeep, X: code.InSlot(1), Y: result})
	})
	return e.m.AddLabel(code.Label{In: entry, Site: e.site(code.RuleForce, n)})
}

func (e *environments) component(n *node, i int, before []code.Operand) code.Operand {
	if !e.Strategy.Delays() {
		return e.strictly(n, i, before)
	}
	// A literal is left as it is, so a constructor's number needs no thunk.
	if literal, ok := e.constant(n.children[i]); ok {
		return literal
	}
	return e.delay(n.children[i], e.site(code.RuleTuple, n))
}

func (e *environments) lambda(n *node, t target) {
	at, remembered := e.step(code.RuleFunction, n, e.top), e.caller()
	if e.Scope == rungs.Dynamic {
		remembered = code.Constant(code.Void)
	}
	e.declare(n.function)
	e.object(t, at, code.KindClosure, n.function.label, remembered)
	e.define(n.function)
}

// declareClosed gives no closure, since one that a diagram can draw is made where it is used.
func (e *environments) declareClosed(f *function) code.Operand {
	e.declare(f)
	return code.Operand{}
}

func (e *environments) declare(f *function) {
	f.entry = new(code.Instruction)
	f.label = e.m.AddLabel(code.Label{In: f.entry, Site: e.site(code.RuleFunction, f.lambdas[0])})
}

func (e *environments) define(f *function) {
	enter := code.Instruction{Op: code.OpEnter, X: code.InSlot(1), Y: code.InSlot(0)}
	if e.Scope == rungs.Dynamic {
		enter.Op, enter.X = code.OpBind, code.InSlot(2)
	}
	outer, level := e.function, e.level
	e.function = f
	e.inFunction(f.entry, 1, func() {
		e.extend(e.site(code.RuleCall, f.lambdas[0]), f.params[0], 0, enter)
		e.about = f.about
		e.compile(f.body, toCaller)
	})
	e.function, e.level = outer, level
}

func (e *environments) apply(n *node, t target) {
	base := e.top
	function := e.child(n, 0, nil)
	var at *code.Site
	var argument code.Operand
	switch cell, shares := e.sharedCell(n.children[1]); {
	case shares:
		at = e.step(code.RuleCall, n, base)
		argument = e.temporary(func(t target) {
			cell.Dst = int32(t)
			e.emit(e.site(code.RuleLookup, n.children[1]), cell)
		})
	case e.Strategy.Delays():
		at = e.step(code.RuleCall, n, base)
		argument = e.delay(n.children[1], at)
	default:
		argument = e.strictly(n, 1, []code.Operand{function})
		at = e.step(code.RuleCall, n, base)
	}
	e.callUnknown(t, at, function, argument)
}

// sharedCell is the instruction that finds an argument's cell, if the argument is just a variable and the strategy shares.
func (e *environments) sharedCell(argument *node) (code.Instruction, bool) {
	name, isName := argument.form.(*core.Var)
	if !isName || e.Strategy != rungs.ByReference && e.Strategy != rungs.ByName {
		return code.Instruction{}, false
	}
	path, ok := e.pathTo(argument, name.Name)
	in := code.Instruction{Op: code.OpShare, X: e.caller(), Path: path}
	if ok && e.Scope == rungs.Dynamic && e.Strategy == rungs.ByName {
		// Should the name turn out to be unbound, it is delayed like any other argument.
		in.Header = e.m.Header(code.KindThunk, 1, e.thunk(argument))
	}
	return in, ok
}

func (e *environments) delimited(n *node) (*code.Instruction, code.Operand) {
	entry := new(code.Instruction)
	e.inFunction(entry, 1, func() { e.compile(n.children[0], toCaller) })
	return entry, e.caller()
}
