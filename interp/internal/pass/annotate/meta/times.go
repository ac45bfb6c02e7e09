package meta

import (
	"cmp"
	"slices"

	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/library"
	"github.com/rung/rung/interp/internal/lang/value"
	"github.com/rung/rung/interp/internal/pass/annotate"
)

// This file decides what is dynamic. Everything starts static, and the rules are applied until
// none changes anything. They keep this true: a static form cannot fail and has no effect.

func because(n *node, matter string) *annotate.Cause {
	if n.copy != nil {
		n = n.copy
	}
	return &annotate.Cause{Form: n.source, Matter: matter}
}

func (a *analysis) decideTimes() {
	for _, n := range slices.Backward(a.nodes) {
		if a.call.results[n.Expr] {
			a.holdsCode(n.variable.slot, &annotate.Cause{Form: n.source, Name: core.BaseName(n.variable.name), Matter: "input"})
			a.leave(n, because(n, "result"))
		}
	}
	// The checks of termination come last, since what is dynamic already needs none.
	for a.settle(); a.leaveCircularFunctions() || a.leaveEndlessRecursions(); {
		a.settle()
	}
	if a.Static > 0 {
		a.findHelpers()
	}
}

func (a *analysis) settle() {
	for a.changed = true; a.changed; {
		a.changed = false
		a.spend(len(a.nodes) + len(a.slots))
		for _, n := range a.nodes {
			a.rulesFor(n)
		}
		for _, s := range a.slots {
			if s.code != nil {
				a.needCode(s, s.code)
			}
		}
		a.needCode(a.root.slot, nil)
	}
}

// holdsCode makes a slot hold code, and all those that its values go to.
func (a *analysis) holdsCode(s *slot, why *annotate.Cause) {
	if s.code != nil || why == nil {
		return
	}
	a.changed = true
	for pending := []*slot{s}; len(pending) > 0; pending = pending[1:] {
		if s := pending[0]; s.code == nil {
			s.code, pending = why, append(append(pending, s.into...), s.follow...)
		}
	}
}

// needCode sees to it that the values in a slot can be made code. Those that cannot be lifted must be code from the start.
func (a *analysis) needCode(s *slot, need *annotate.Cause) {
	stack.Guard()
	if s.kinds&(function|data) == 0 {
		return
	}
	a.spend(len(s.producers))
	for _, p := range s.producers {
		if p.unliftable && p.node.dynamic == nil {
			a.leave(p.node, a.whyEscapes(p, need))
		}
	}
}

// whyEscapes blames data on the code that it holds, if it does, and anything on a recursion that needs it as code.
func (a *analysis) whyEscapes(p *producer, need *annotate.Cause) *annotate.Cause {
	if a.loops[need] != nil {
		return need
	}
	for _, field := range p.fields {
		if field.code != nil {
			return field.code
		}
	}
	return because(p.node, "reaches-code")
}

// leave makes a form dynamic, if there is a cause.
func (a *analysis) leave(n *node, why *annotate.Cause) {
	if n.dynamic != nil || why == nil {
		return
	}
	n.dynamic, a.changed = why, true
	if a.holdsCode(n.slot, why); n.made != nil && n.made.kind == function {
		a.holdsCode(n.made.param, why)
		a.holdsCode(n.made.result, why)
	}
	a.partsNeedCode(n)
}

func (a *analysis) partsNeedCode(n *node) {
	for _, part := range n.parts {
		a.needCode(part.slot, n.dynamic)
	}
}

// inspects says that n can be static only if its operand is, and is sure to be of the kinds that it takes.
func (a *analysis) inspects(n *node, operand *slot, takes kinds) {
	if a.leave(n, operand.code); n.dynamic == nil && operand.kinds&^takes != 0 {
		a.leave(n, because(n, "ill-typed"))
	}
}

// inspectsWhole is for a form that goes through all of a value, and so must find no code and no function in it.
func (a *analysis) inspectsWhole(n *node, operand *slot) {
	if a.leave(n, operand.code); n.dynamic == nil && !a.isLiftable(operand) {
		a.leave(n, because(n, "partly-known"))
	}
}

func (a *analysis) isLiftable(s *slot) bool {
	a.spend(len(s.producers))
	return !slices.ContainsFunc(s.producers, func(p *producer) bool { return p.unliftable })
}

func (a *analysis) rulesFor(n *node) {
	if n.dynamic != nil {
		a.partsNeedCode(n)
	}
	switch e := n.Expr.(type) {
	case *core.Const, *core.Seq, *core.Lam:
	case *core.Var:
		if n.variable == nil {
			a.libraryName(n, e.Name)
		}
	case *core.App:
		a.application(n)
	case *core.Let:
		if a.assigned[e.Name] && n.variable.slot.code == nil {
			a.holdsCode(n.variable.slot, &annotate.Cause{Form: n.source, Name: core.BaseName(e.Name), Matter: "assigned"})
		}
	case *core.LetRec:
		functions := n.parts[:len(e.Bindings)]
		if i := slices.IndexFunc(functions, func(f *node) bool { return f.dynamic != nil }); i >= 0 {
			for _, f := range functions { // One letrec must bind them all.
				a.leave(f, functions[i].dynamic)
			}
			a.callByName(n, functions[i].dynamic)
		}
	case *core.If:
		a.inspects(n, n.parts[0].slot, boolean|known)
	case *core.Case:
		a.match(n, e)
	case *core.Binary:
		a.operation(n, e.Op)
	case *core.Tuple, *core.Construct:
		a.structure(n)
	case *core.Proj:
		of := n.parts[0].slot
		a.inspects(n, of, data|known)
		if n.dynamic == nil && slices.ContainsFunc(of.producers, func(p *producer) bool { return p.kind == data && !hasComponent(p.shape, e.Index) }) {
			a.leave(n, because(n, "ill-typed"))
		}
	case *core.Primitive:
		a.primitive(n, e)
	case *core.Error, *core.Abort: // They give no value, so what stands around them can be static.
		a.partsNeedCode(n)
	case *core.Print:
		a.always(n, "print")
	case *core.Assign, *core.While, *core.Reset, *core.Shift, *core.Callcc:
		a.always(n, "effect")
	case core.Staging:
		panic(core.Unexpected(e))
	}
}

func (a *analysis) always(n *node, matter string) {
	if n.dynamic == nil {
		a.leave(n, because(n, matter))
	}
}

func (a *analysis) application(n *node) {
	callee := n.parts[0].slot
	if a.leave(n, callee.code); callee.kinds&known != 0 {
		a.always(n, "known-function")
	}
	if a.inspects(n, callee, function); n.dynamic != nil {
		return
	}
	// All the functions that one call can reach must take, and give, the same.
	a.spend(len(callee.producers))
	param := paramCode(callee)
	for _, f := range callee.producers {
		a.holdsCode(f.param, param)
		a.holdsCode(f.result, n.slot.code)
	}
}

// paramCode is why the static functions in a slot take code, if they do.
func paramCode(callee *slot) (why *annotate.Cause) {
	for _, f := range callee.producers {
		why = cmp.Or(why, f.param.code)
	}
	return why
}

func (a *analysis) operation(n *node, op value.Op) {
	left, right := n.parts[0].slot, n.parts[1].slot
	a.leave(n, cmp.Or(left.code, right.code))
	switch op.Class() {
	case value.Arithmetic, value.Ordering:
		a.inspects(n, left, integer|known)
		a.inspects(n, right, integer|known)
		if op.Divides() && right.kinds&^nonzero != 0 {
			a.always(n, "division")
		}
	case value.Joining:
		if left.kinds&^(text|known) != 0 {
			a.inspects(n, right, text|known)
		}
		fallthrough
	case value.Equality:
		a.inspectsWhole(n, left)
		a.inspectsWhole(n, right)
	}
}

func (a *analysis) structure(n *node) {
	made := n.made
	if !made.unliftable && slices.ContainsFunc(made.fields, func(field *slot) bool { return field.code != nil || !a.isLiftable(field) }) {
		made.unliftable, a.changed = true, true
	}
	if made.shape.ctor == models().bound {
		a.needEnvironment(n, made.fields[2])
		a.callByName(n, n.dynamic)
	} else if n.copy != nil && a.isHidden(made.shape.ctor) {
		a.callByName(n, because(n, "hidden-constructor"))
	}
}

// isHidden reports whether a copy of the library cannot be written with the constructor, since its name is the program's.
func (a *analysis) isHidden(ctor *value.Constructor) bool {
	return ctor != nil && a.Declares(ctor.Name)
}

// needEnvironment leaves the use of a model to the library, unless it is sure to get an environment.
func (a *analysis) needEnvironment(n *node, env *slot) {
	a.callByName(n, env.code)
	if slices.ContainsFunc(env.producers, func(p *producer) bool { return p.kind&(emptyEnv|known) == 0 && p.shape.ctor != models().bound }) {
		a.callByName(n, because(n, "ill-typed"))
	}
}

func (a *analysis) primitive(n *node, e *core.Primitive) {
	signature, isPure := primitiveTypes[e.Op]
	switch operand := n.parts[0].slot; {
	case isOriginal(e):
		// It raises an error, unless it looks in an environment that was a static argument.
		if a.partsNeedCode(n); e.Op == "lookupEnv" && operand.kinds&known != 0 {
			a.always(n, "known-environment")
		}
		return
	case isPure:
		a.inspects(n, operand, signature.takes)
		a.inspectsWhole(n, operand)
	default:
		a.always(n, "effect")
	}
	a.callByName(n, n.dynamic)
}

// callByName makes the library's function that n is part of a dynamic one, if there is a cause. The code then calls it by its name.
func (a *analysis) callByName(n *node, why *annotate.Cause) {
	if n.copy != nil {
		a.leave(n.copy, why)
	}
}

func (a *analysis) libraryName(n *node, name string) {
	if slices.Contains(memoryNames, name) {
		a.always(n, "memory")
	}
	if n.dynamic != nil || len(n.parts) == 0 {
		return
	}
	if a.leave(n, n.slot.code); n.dynamic != nil {
		return
	}
	f, allCode := n.slot.producers[0], true
	for i := range library.Find(name).Params {
		if i > 0 {
			f = f.result.producers[0]
		}
		allCode = allCode && f.param.code != nil
	}
	switch {
	case name == "dynamic":
		a.holdsCode(f.result, because(n, "hidden"))
	case allCode && name != "id": // Unfolding it would gain nothing.
		a.leave(n, f.param.code)
	}
}

func (a *analysis) match(n *node, e *core.Case) {
	subject := n.parts[0]
	if a.leave(n, subject.slot.code); n.dynamic != nil {
		a.callByName(n, n.dynamic)
		return
	}
	if core.Is[*core.Tuple](subject.Expr) && len(subject.parts) > 0 &&
		!slices.ContainsFunc(subject.parts, func(item *node) bool { return item.slot.code == nil }) {
		a.leave(subject, subject.parts[0].slot.code) // `case (a, b) of` has nothing static to look at.
		return
	}
	for _, arm := range e.Arms {
		eachLook(arm.Pattern, subject.slot, func(p *core.Pattern, s *slot) {
			a.spend(1)
			n.splits = cmp.Or(n.splits, s.code)
			if p.Ctor == models().bound {
				a.needEnvironment(n, s)
			} else if hasShape(p) && shapeOf(p) == (shape{size: models().bound.Fields}) {
				a.leaveEnvironments(s)
			}
		})
	}
	// The library raises its own error where no arm takes a value.
	if a.holdsCode(n.slot, n.splits); n.copy != nil && n.copy.dynamic == nil {
		if a.callByName(n, n.splits); !a.covers(e.Arms, subject.slot) {
			a.callByName(n, because(n, "ill-typed"))
		}
	}
}

// leaveEnvironments keeps a static environment, which is written as a triple, from a pattern that would take it for one.
func (a *analysis) leaveEnvironments(s *slot) {
	for _, p := range s.producers {
		if p.kind == data && p.shape.ctor == models().bound {
			a.always(p.node, "ill-typed")
		}
	}
}
