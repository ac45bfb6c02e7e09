package compile

import (
	"slices"

	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/eval/machine/code"
	"github.com/rung/rung/interp/internal/lang/core"
)

func (e *environments) staging(n *node, t target) {
	base := e.top
	switch n.form.(core.Staging).(type) {
	case *core.Escape:
		panic(core.Unexpected(n.form))
	case *core.Bracket:
		e.quote(n.children[0], t)
	case *core.Lift:
		lifted := e.child(n, 0, nil)
		at := e.step(code.RuleLift, n, base)
		e.produce(t, at, code.Instruction{Op: code.OpLift, X: lifted, Header: e.m.Header(code.KindCode, 1, e.m.LabelOf(at))})
	case *core.Run:
		tree := e.child(n, 0, nil)
		e.call(t, e.step(code.RuleRun, n, base), base, code.Instruction{Op: code.OpRun, X: tree})
	}
}

// quote compiles the building of n's code. It is ordinary evaluation of the
// children, so a shift in an escape captures the unfinished bracket too.
func (e *environments) quote(n *node, t target) {
	stack.Guard()
	base := e.top
	switch form := n.form.(type) {
	case *core.Escape:
		tree := e.child(n, 0, nil)
		e.produce(t, e.step(code.RuleSplice, n, base), code.Instruction{Op: code.OpSplice, X: tree})
	case *core.Var:
		at := e.step(code.RuleBuild, n, base)
		if n.variable.inLibrary() { // It stays a name, since the library is around the code too.
			e.object(t, at, code.KindCode, e.m.LabelOf(at))
		} else if content, ok := e.content(n, form.Name, at); ok {
			e.produce(t, at, code.Instruction{Op: code.OpQuote, X: content, Header: e.m.Header(code.KindCode, 1, e.m.LabelOf(at))})
		} else {
			e.fail(t, at)
		}
	case *core.Assign:
		stored := e.quoteChild(n, 0, nil)
		at := e.step(code.RuleBuild, n, base)
		if name, ok := e.content(n, form.Name, at); ok && n.variable.Quoted {
			e.object(t, at, code.KindCode, e.m.LabelOf(at), stored, name)
		} else {
			e.fail(t, at)
		}
	case *core.Bracket, *core.Lift, *core.Run:
		panic(core.Unexpected(form))
	case *core.Const, *core.Lam, *core.App, *core.Let, *core.LetRec, *core.Seq, *core.If, *core.While, *core.Binary,
		*core.Tuple, *core.Proj, *core.Print, *core.Error, core.Control, core.Meta:
		fields := e.quoteChildren(n)
		at := e.step(code.RuleBuild, n, base)
		e.object(t, at, code.KindCode, e.m.LabelOf(at), fields...)
	}
	e.top = base
}

func (e *environments) content(n *node, name string, at *code.Site) (code.Operand, bool) {
	path, ok := e.pathTo(n, name)
	if !ok {
		return code.Operand{}, false
	}
	return e.temporary(func(t target) {
		e.emit(at, code.Instruction{Op: code.OpLookup, Dst: int32(t), X: e.caller(), Path: path})
	}), true
}

// quoteChildren builds the code of each child, and gives it followed by the names that n binds.
func (e *environments) quoteChildren(n *node) []code.Operand {
	var fields, names []code.Operand
	scopes, endScope := core.Scopes(n.form), e.keepScope()
	for i, child := range n.children {
		if len(scopes) > 0 && i == scopes[0].First {
			names = append(names, e.rename(n, slices.Concat(n.binds, child.armBinds))...)
		}
		fields = append(fields, e.quoteChild(n, i, fields))
		if len(scopes) > 0 && i == scopes[0].Last {
			endScope()
			scopes = scopes[1:]
		}
	}
	return append(fields, names...)
}

// rename binds each of some variables of n to the code of a fresh name.
func (e *environments) rename(n *node, variables []*variable) (names []code.Operand) {
	for _, v := range variables {
		at := e.step(code.RuleRename, n, e.top)
		at.Variable = v.Variable
		name := e.temporary(func(t target) { e.object(t, at, code.KindName, e.m.LabelOf(at)) })
		at.Dst = e.top
		e.extend(at, v, e.top, code.Instruction{Op: code.OpBind, X: e.caller(), Y: name})
		names = append(names, name)
	}
	return names
}

func (e *environments) quoteChild(n *node, i int, before []code.Operand) code.Operand {
	defer e.enterHole(n, i, before)()
	e.hole.Quoted = true
	return e.temporary(func(t target) { e.quote(n.children[i], t) })
}
