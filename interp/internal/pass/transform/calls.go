package transform

import (
	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/lang/core"
)

// family is the functions that flow together, and the calls that they may reach. A pass changes all of them, or none.
// A known function is a family by itself.
type family struct {
	members []*function
	calls   []*call
	// arity is how many arguments its functions take at once.
	arity int
	// known is the name of a known function.
	known       string
	transformed bool
	flowType    *flowType
}

// function is as many λs as its family's arity.
type function struct {
	lams   []*core.Lam
	family *family
	// inside is the function whose body has it, or nil.
	inside *function
	// isChosen says that it is a function that `--only` names, or is inside one.
	isChosen bool
}

func (f *function) body() core.Expr { return bodyOf(f.lams[len(f.lams)-1]) }

// call is a function and as many arguments as its family's arity.
type call struct {
	at     core.At
	fun    core.Expr
	args   []core.Expr
	family *family
	// inside is the function whose body has it, or nil.
	inside *function
}

// callGraph divides a program's λs into functions, and its applications into calls.
type callGraph struct {
	*wrapping
	flow *flow
	// functions has the first λ of each, but for the program's result and the λ of a shift or a callcc.
	functions map[*core.Lam]*function
	// calls has the last application of each.
	calls    map[*core.App]*call
	families []*family // in the order of the text
	// captures lists the function that each abort, shift and callcc is in, or nil, and jumps has the names that callcc binds.
	captures []*function
	jumps    map[string]bool

	named   map[string]*family
	typed   map[*flowType]*family
	arities arities
}

func newCallGraph(w *wrapping, pass Pass) *callGraph {
	g := &callGraph{
		wrapping: w, flow: followValues(w.program), functions: map[*core.Lam]*function{}, calls: map[*core.App]*call{},
		jumps: map[string]bool{}, named: map[string]*family{}, typed: map[*flowType]*family{},
	}
	g.arities = g.findArities(pass)
	g.visit(w.body, nil)
	return g
}

func (g *callGraph) knownFamily(name string) *family {
	if g.named[name] == nil {
		g.named[name] = &family{known: name, arity: len(g.parametersOf(name))}
		g.families = append(g.families, g.named[name])
	}
	return g.named[name]
}

// familyAt is the family of a λ, or of the function in an application.
func (g *callGraph) familyAt(e core.Expr) *family {
	t := g.flow.callees[e].root()
	if g.typed[t] == nil {
		g.typed[t] = &family{flowType: t, arity: g.arities[t].arity(t)}
		g.families = append(g.families, g.typed[t])
	}
	return g.typed[t]
}

func (g *callGraph) visit(e core.Expr, inside *function) {
	stack.Guard()
	if lam, ok := e.(*core.Lam); ok && !g.flow.inputs[lam.Param] {
		g.addFunction(lam, g.familyAt(lam), inside)
		return
	}
	if core.Is[*core.App](e) {
		g.addCalls(e, inside)
		return
	}
	children := core.Children(e)
	if core.Is[core.Control](e) && !core.Is[*core.Reset](e) {
		g.captures = append(g.captures, inside)
	}
	if k := continuationBinder(e); k != nil {
		g.jumps[k.Param], children = core.Is[*core.Callcc](e), []core.Expr{k.Body}
	}
	for name, lam := range definitions(e) {
		if g.parameters[name] != nil {
			g.addFunction(lam, g.knownFamily(name), inside)
			children = children[1:]
		}
	}
	for _, child := range children {
		g.visit(child, inside)
	}
}

// continuationBinder is the λ of a shift or a callcc, and nil for any other form.
func continuationBinder(e core.Expr) *core.Lam {
	if core.Is[*core.Shift](e) || core.Is[*core.Callcc](e) {
		return core.Children(e)[0].(*core.Lam)
	}
	return nil
}

func (g *callGraph) addFunction(first *core.Lam, of *family, inside *function) {
	f := &function{lams: []*core.Lam{first}, family: of, inside: inside, isChosen: g.chosen[first.Param] || inside != nil && inside.isChosen}
	for len(f.lams) < of.arity {
		f.lams = append(f.lams, f.body().(*core.Lam))
	}
	g.functions[first], of.members = f, append(of.members, f)
	g.visit(f.body(), f)
}

func (g *callGraph) addCalls(e core.Expr, inside *function) {
	head, apps := spine(e)
	g.visit(head, inside)
	for len(apps) > 0 {
		c := &call{fun: apps[0].Fun, inside: inside}
		if name := nameOf(c.fun); g.parametersOf(name) != nil {
			c.family = g.knownFamily(name)
		} else {
			c.family = g.familyAt(apps[0])
		}
		last := apps[c.family.arity-1]
		c.at, c.args, apps = last.At, arguments(apps[:c.family.arity]), apps[c.family.arity:]
		g.calls[last], c.family.calls = c, append(c.family.calls, c)
		for _, arg := range c.args {
			g.visit(arg, inside)
		}
	}
}
