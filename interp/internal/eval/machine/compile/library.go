package compile

import (
	"slices"

	"github.com/rung/rung/interp/internal/eval/machine/code"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/library"
	"github.com/rung/rung/interp/internal/lang/resolve"
)

// The library's definitions are constants: closed functions, and constructors that
// have no fields. Only those that a program can reach are compiled, and they cost no step.

func (v *variable) inLibrary() bool { return v != nil && v.Binder == nil }

// link is the variable for one of the library's names.
func (a *analyser) link(name string) *variable {
	if i := slices.IndexFunc(a.linked, func(v *variable) bool { return v.Name == name }); i >= 0 {
		return a.linked[i]
	}
	v := &variable{Variable: &code.Variable{Name: name}, fixed: true}
	a.linked = append(a.linked, v)
	definition := library.Find(name)
	root := a.start(definition.Value, 0, func(free *resolve.Variable) *variable { return a.link(free.Name) })
	v.definition = a.named(root, code.Function{Name: definition.Owner()})
	v.function = v.definition.function
	return v
}

// withOwnCells gives the program a copy of each of the library's names that it assigns. The library keeps its own.
func withOwnCells(program core.Expr, isBound func(name string) bool) core.Expr {
	at := core.From(program)
	for _, free := range resolve.Resolve(program, resolve.Options{}).Free() {
		if free.Assignments > 0 && library.Has(free.Name) && !isBound(free.Name) {
			program = &core.Let{At: at, Name: free.Name, Bound: &core.Var{At: at, Name: free.Name}, Body: program}
		}
	}
	return program
}

// compileLibrary compiles the definitions that were linked. They may use each other, so all are declared first.
func (c *compiler) compileLibrary(linked []*variable) {
	for _, v := range linked {
		if v.function != nil {
			v.home = c.declareClosed(v.function)
		} else {
			v.home, _ = c.constant(v.definition)
		}
	}
	for _, v := range linked {
		if v.function != nil {
			c.define(v.function)
		}
	}
}

// callsLibrary reports whether n is a call of a name that the program leaves to the library.
func (n *node) callsLibrary() bool {
	for i := 0; i < maxArity && core.Is[*core.App](n.form); i++ {
		n = n.children[0]
	}
	return core.Is[*core.Var](n.form) && n.variable.inLibrary()
}

// application keeps the user's frame under a call of the library, so that an error in there has a place.
func (c *compiler) application(n *node, t target) {
	if t == toCaller && !n.form.Span().InLibrary() && n.callsLibrary() {
		c.deliver(t, c.temporary(func(t target) { c.apply(n, t) }))
	} else {
		c.apply(n, t)
	}
}

func (c *compiler) primitive(n *node, op core.PrimitiveOp, t target) {
	base := c.top
	var args []code.Operand
	for i := range n.children {
		args = append(args, c.child(n, i, args))
	}
	if op == core.Show {
		args[0] = c.forced(n, args[0])
	}
	args = append(args, code.Operand{})
	c.produce(t, c.step(code.RulePrimitive, n, base), code.Instruction{Op: code.OpPrimitive, X: args[0], Y: args[1]})
}
