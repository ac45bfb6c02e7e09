package core

import (
	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/lang/syntax"
	"github.com/rung/rung/interp/internal/lang/value"
)

// This file writes the forms of meta back as syntax.

// constructor makes n the constructor, whose fields are still to be added.
func (c *converter) constructor(n *syntax.Node, ctor *value.Constructor) {
	switch ctor {
	case value.EmptyList:
		n.Form = syntax.List
	case value.Cons:
		n.Form, c.hasCons = syntax.Cons, true
	default:
		n.Form, n.Text = syntax.Construct, ctor.Name
		n.Ctor = &syntax.Constructor{Name: ctor.Name, Fields: make([]string, ctor.Fields), Value: ctor}
	}
}

// gatherLists turns each chain `a :: b :: []` into `[a, b]`.
func gatherLists(tree *syntax.Node) {
	open := map[*syntax.Node]bool{} // the tails of chains that end in something else
	syntax.Walk(tree, func(n *syntax.Node) bool {
		if n.Form != syntax.Cons || open[n] {
			return true
		}
		var items []*syntax.Node
		rest := n
		for ; rest.Form == syntax.Cons; rest = rest.Last() {
			items, open[rest] = append(items, rest.Parts[0]), true
		}
		if rest.Form == syntax.List {
			n.Form, n.Parts = syntax.List, items
		}
		return true
	})
}

// asAppend is the two sides of `a @ b`, or nil.
func asAppend(e *App) []Expr {
	if inner, ok := e.Fun.(*App); ok {
		if name, ok := inner.Fun.(*Var); ok && name.Name == Append {
			return []Expr{inner.Arg, e.Arg}
		}
	}
	return nil
}

func (c *converter) match(n *syntax.Node, e *Case) {
	n.Parts = []*syntax.Node{c.convert(e.Subject)}
	for _, arm := range shown(c, e.Arms) {
		n.Parts = append(n.Parts, &syntax.Node{Form: syntax.Arm, Span: arm.Span(), Parts: []*syntax.Node{c.pattern(arm.Pattern), c.convert(arm.Body)}})
	}
	if c.sugared && e.Written == AsLet && len(e.Arms) == 1 && e.Arms[0].Pattern.Looks() {
		arm := n.Last()
		binding := &syntax.Node{Form: syntax.Binding, Span: n.Span, Parts: []*syntax.Node{arm.Parts[0], n.Parts[0]}}
		n.Form, n.Parts = syntax.Let, []*syntax.Node{binding, arm.Last()}
	}
}

func (c *converter) pattern(p *Pattern) *syntax.Node {
	if c.budget--; c.budget < 0 {
		return ellipsis()
	}
	stack.Guard()
	n := &syntax.Node{Form: syntax.Name, Span: p.Span()}
	for _, part := range shown(c, p.Parts) {
		n.Parts = append(n.Parts, c.pattern(part))
	}
	switch p.Kind {
	case AnyPattern:
		n.Text = "_"
	case NamePattern:
		n.Text = c.cut(p.Name)
	case LiteralPattern:
		n.Form, n.Text = (&Const{Value: p.Value}).form(), c.constant(p.Value)
	case TuplePattern:
		return tupleNode(n.Span, n.Parts)
	case DataPattern:
		c.constructor(n, p.Ctor)
	}
	return n
}

// PatternTree is a pattern as a syntax tree.
func PatternTree(p *Pattern) *syntax.Node {
	c := converter{budget: unbounded}
	return c.finish(c.pattern(p))
}
