package annotate

import (
	"github.com/rung/rung/interp/internal/base/flow"
	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/lang/core"
)

// callGraph says what may run inside what. A vertex is a type of function, the
// branches of an if, or a prompt, which stands for its continuations.
//
// letins goes into both branches of a dynamic if, and into the body of a dynamic
// λ. So a recursion through either would unfold for ever, and must be dynamic.
type callGraph struct {
	edges  [][]int
	guards []guard
}

// guard is an if or a λ, and the edge that leads into it.
type guard struct {
	form     *node
	from, to int
}

func vertexOf(s *flow.Slot) int { return s.Type().ID }

func (g *callGraph) add(n *node, from int) {
	stack.Guard()
	inside := from
	switch n.Expr.(type) {
	case *core.Lam:
		inside = vertexOf(n.slot)
		g.guard(n, from, inside)
	case *core.If:
		inside = g.newVertex()
		g.guard(n, from, inside)
	case *core.App:
		g.reach(n, from, vertexOf(n.called.self))
	case *core.Shift:
		g.reach(n, from, vertexOf(n.called.self))
		if k := vertexOf(n.made.self); n.prompt.Marks()&foreign == 0 {
			g.edges[k] = append(g.edges[k], vertexOf(n.prompt))
		}
	case *core.Const, *core.Var, *core.Let, *core.LetRec, *core.Seq, *core.Binary, *core.Print, *core.Reset:
	case *core.Assign, *core.While, *core.Tuple, *core.Proj, *core.Error, *core.Abort, *core.Callcc, core.Staging, core.Meta:
		panic(core.Unexpected(n.Expr))
	}
	for i, part := range n.parts {
		if _, isIf := n.Expr.(*core.If); isIf && i == 0 {
			g.add(part, from)
		} else {
			g.add(part, inside)
		}
	}
}

func (g *callGraph) newVertex() int {
	g.edges = append(g.edges, nil)
	return len(g.edges) - 1
}

// reach adds an edge from where n stands, and one from the continuations that n may be part of.
func (g *callGraph) reach(n *node, from, to int) {
	for _, v := range [...]int{from, vertexOf(n.prompt)} {
		g.edges[v] = append(g.edges[v], to)
	}
}

func (g *callGraph) guard(n *node, from, to int) {
	g.reach(n, from, to)
	g.guards = append(g.guards, guard{n, from, to}, guard{n, vertexOf(n.prompt), to})
}

// cycle is a set of vertices that can all reach each other.
type cycle struct {
	// underTest and underFunction are the facts that it passes through a dynamic if, or a dynamic λ.
	underTest, underFunction fact
	hasTest                  bool
}

func (t *bindingTimes) rulesForRecursion(root *node) {
	g := callGraph{edges: make([][]int, len(t.Slots))}
	g.add(root, g.newVertex())
	cycles := make([]*cycle, len(g.edges))
	for _, component := range flow.Components(g.edges) {
		if component.Cyclic {
			c := new(cycle)
			for _, v := range component.Members {
				cycles[v] = c
			}
		}
	}
	for _, guard := range g.guards {
		c := cycles[guard.to]
		if c == nil || c != cycles[guard.from] {
			continue
		}
		if _, isIf := guard.form.Expr.(*core.If); isIf {
			c.hasTest = true
			guard.form.residual.implies(&c.underTest)
		} else {
			guard.form.residual.implies(&c.underFunction)
		}
	}
	for _, n := range t.forms {
		for _, group := range n.groups {
			for _, member := range group.Members {
				if f := n.parts[member]; group.Cyclic && cycles[vertexOf(f.slot)] != nil {
					t.recursive(f, n.Expr.(*core.LetRec).Bindings[member].Name, cycles[vertexOf(f.slot)])
				}
			}
		}
	}
}

func (t *bindingTimes) recursive(f *node, name string, c *cycle) {
	c.underTest.impliesBecause(f.residual, &Cause{f.Expr, name, "recursion-under-test"})
	c.underFunction.impliesBecause(f.residual, &Cause{f.Expr, name, "recursion-under-function"})
	if !c.hasTest {
		t.seed(f.residual, &Cause{f.Expr, name, "recursion-without-test"})
	}
}
