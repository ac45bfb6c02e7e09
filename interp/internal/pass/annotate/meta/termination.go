package meta

import (
	"github.com/rung/rung/interp/internal/base/flow"
	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/lang/core"
)

// Building the code goes into every branch of a dynamic test, and into the body of a dynamic λ. So it can
// go on for ever where the program would not. This file and sizechange.go leave as code what might.

// leaveCircularFunctions finds the static functions that can get or give themselves, as in `(λx. x x) (λx. x x)`
// or among the values of an interpreter. Without those, only a letrec can loop. It reports whether there were any.
func (a *analysis) leaveCircularFunctions() (found bool) {
	// The vertices are the producers, and then the slots.
	edges := make([][]int, len(a.producers)+len(a.slots))
	for _, p := range a.producers {
		inside := p.fields
		if p.kind == function {
			inside = []*slot{p.param, p.result}
		}
		for _, s := range inside {
			edges[p.id] = append(edges[p.id], len(a.producers)+s.id)
		}
	}
	for _, s := range a.slots {
		if s.code == nil {
			a.spend(len(s.producers))
			for _, p := range s.producers {
				edges[len(a.producers)+s.id] = append(edges[len(a.producers)+s.id], p.id)
			}
		}
	}
	for _, component := range flow.Components(edges) {
		for _, id := range component.Members {
			if component.Cyclic && id < len(a.producers) && a.producers[id].kind == function {
				f := a.producers[id].node
				a.leave(f, because(f, "no-simple-type"))
				found = true
			}
		}
	}
	return found
}

// control is what stands between the start of a function's body and a form in it.
type control struct {
	// dynamic says that the form is reached even if the program, when it runs, would not reach it.
	dynamic bool
	// tested says that it is in a branch.
	tested bool
}

func (c control) then(next control) control {
	return control{c.dynamic || next.dynamic, c.tested || next.tested}
}

// endsWithProgram reports whether a loop like this stops where the program's own stops.
func (c control) endsWithProgram() bool { return c.tested && !c.dynamic }

// controlOf is what n adds for one of its parts.
func controlOf(n *node, part int) control {
	switch {
	case core.Is[*core.While](n.Expr):
		return control{true, true}
	case part > 0 && (core.Is[*core.If](n.Expr) || core.Is[*core.Case](n.Expr)):
		return control{n.dynamic != nil || n.splits != nil, true}
	}
	return control{dynamic: core.Is[*core.Lam](n.Expr) && n.dynamic != nil}
}

// isCalledByName reports whether n is a library's name whose copy is not used.
func (n *node) isCalledByName() bool { return core.Is[*core.Var](n.Expr) && n.dynamic != nil }

// callGraph has an edge from each static function to those that its body calls or makes.
type callGraph struct {
	edges    [][]int
	controls [][]control
}

func (g *callGraph) add(n *node, from int, c control) {
	stack.Guard()
	reach := func(f *producer) {
		g.edges[from], g.controls[from] = append(g.edges[from], f.id), append(g.controls[from], c)
	}
	switch {
	case n.isCalledByName():
		return
	case n.dynamic != nil:
	case core.Is[*core.Lam](n.Expr):
		reach(n.made)
		from, c = n.made.id, control{}
	case core.Is[*core.App](n.Expr):
		for _, f := range n.parts[0].slot.producers {
			reach(f)
		}
	}
	for i, part := range n.parts {
		g.add(part, from, c.then(controlOf(n, i)))
	}
}

// staticLoops tells, for each function's id, whether all the recursions that it is part of are under static control.
func (a *analysis) staticLoops() []bool {
	top := len(a.producers)
	g := callGraph{make([][]int, top+1), make([][]control, top+1)}
	g.add(a.root, top, control{})
	components, componentOf := flow.Components(g.edges), make([]int, top+1)
	for i, component := range components {
		for _, f := range component.Members {
			componentOf[f] = i
		}
	}
	loops := make([]control, len(components))
	for from, edges := range g.edges {
		a.spend(1 + len(edges))
		for i, to := range edges {
			if c := componentOf[from]; c == componentOf[to] {
				loops[c] = loops[c].then(g.controls[from][i])
			}
		}
	}
	static := make([]bool, top)
	for f := range static {
		static[f] = loops[componentOf[f]].endsWithProgram() || !components[componentOf[f]].Cyclic
	}
	return static
}
