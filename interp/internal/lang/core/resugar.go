package core

import (
	"slices"

	"github.com/rung/rung/interp/internal/lang/syntax"
)

// LayoutSugared is LayoutMapped with the sugar that a person would write: several parameters,
// &&, ||, not, if without else and, where they were written so, patterns as binders and clauses.
func LayoutSugared(e Expr) (string, []Mapping) { return layoutMapped(e, true) }

// SugaredTree is Tree with that sugar.
func SugaredTree(e Expr) *syntax.Node {
	c := converter{budget: unbounded, sugared: true, origins: map[*syntax.Node]Expr{}}
	tree := c.tree(e)
	resugar(e, tree, c.origins)
	return tree
}

type resugarer struct {
	origins map[*syntax.Node]Expr
	uses    map[string]int // how often each name is read or assigned
}

func resugar(e Expr, tree *syntax.Node, origins map[*syntax.Node]Expr) {
	r := resugarer{origins, map[string]int{}}
	Walk(e, func(e Expr) bool {
		if name, ok := e.(*Var); ok {
			r.uses[name.Name]++
		} else if assignment, ok := e.(*Assign); ok {
			r.uses[assignment.Name]++
		}
		return true
	})
	syntax.Walk(tree, r.visit)
}

func (r resugarer) visit(n *syntax.Node) bool {
	switch n.Form {
	case syntax.Lambda:
		r.gatherParameters(n)
	case syntax.Binding:
		if n.Parts[0].Form == syntax.Name {
			r.gatherParameters(n)
		}
	case syntax.LetRec:
		var bindings []*syntax.Node
		for _, binding := range n.Leading() {
			r.gatherParameters(binding)
			bindings = append(bindings, r.clauses(binding)...)
		}
		n.Parts = append(bindings, n.Last())
	case syntax.If:
		test, yes, no := n.Parts[0], n.Parts[1], n.Parts[2]
		switch {
		case isBoolean(yes, "false") && isBoolean(no, "true"):
			n.Form, n.Parts = syntax.Not, []*syntax.Node{test}
		case isBoolean(no, "false") && !isBoolean(yes, "true"):
			n.Form, n.Parts = syntax.And, []*syntax.Node{test, yes}
		case isBoolean(yes, "true") && no.Form != syntax.Boolean:
			n.Form, n.Parts = syntax.Or, []*syntax.Node{test, no}
		case no.Form == syntax.Integer && no.Text == "0" && slices.Contains(statements, yes.Form):
			n.Parts = n.Leading()
		}
	case syntax.Integer, syntax.Boolean, syntax.String, syntax.Nil, syntax.Unit, syntax.Name, syntax.Tuple, syntax.List, syntax.Construct,
		syntax.Apply, syntax.Let, syntax.Assign, syntax.Sequence, syntax.Case, syntax.Arm, syntax.While, syntax.For, syntax.Binary,
		syntax.And, syntax.Or, syntax.Cons, syntax.Append, syntax.Negate, syntax.Project, syntax.Not, syntax.Print, syntax.Error,
		syntax.Abort, syntax.Reset, syntax.Shift, syntax.Callcc, syntax.Lift, syntax.Bracket, syntax.Escape, syntax.Run, syntax.Quote,
		syntax.Rest:
	}
	return true
}

// gatherParameters takes the λs that start a function's body, and the cases that stand for its patterns, into its head.
func (r resugarer) gatherParameters(n *syntax.Node) {
	if n.Text == isClause {
		return
	}
	for {
		switch body, binders := n.Last(), n.Binders(); {
		case body.Form == syntax.Lambda:
			n.Parts = append(n.Leading(), body.Parts...)
		case len(binders) > 0 && r.written(body, AsParameter) && len(body.Parts) == 2 && r.isOnlyUse(body.Parts[0], binders[len(binders)-1]) &&
			body.Last().Parts[0].Form != syntax.Name:
			n.Parts = append(n.Parts[:len(n.Parts)-2], body.Last().Parts...)
		default:
			return
		}
	}
}

// isClause is the Text of a Binding that must keep its number of parameters.
const isClause = "clause"

// clauses is the Bindings that one was made from, if it still has the shape of their expansion.
func (r resugarer) clauses(binding *syntax.Node) []*syntax.Node {
	body, parameters := binding.Last(), binding.Binders()
	if !r.written(body, AsClauses) || len(body.Parts) < 3 || len(parameters) == 0 ||
		body.Parts[0].Form != syntax.Tuple || !slices.EqualFunc(body.Parts[0].Parts, parameters, r.isOnlyUse) {
		return []*syntax.Node{binding}
	}
	var clauses []*syntax.Node
	for _, arm := range body.Parts[1:] {
		pattern := arm.Parts[0]
		if pattern.Form != syntax.Tuple || len(pattern.Parts) != len(parameters) {
			return []*syntax.Node{binding}
		}
		parts := slices.Concat(binding.Parts[:1], pattern.Parts, arm.Parts[1:])
		clauses = append(clauses, &syntax.Node{Form: syntax.Binding, Span: arm.Span, Text: isClause, Parts: parts})
	}
	return clauses
}

func (r resugarer) written(n *syntax.Node, as Written) bool {
	e, ok := r.origins[n].(*Case)
	return ok && e.Written == as
}

func (r resugarer) isOnlyUse(use, parameter *syntax.Node) bool {
	return use.Form == syntax.Name && parameter.Form == syntax.Name && use.Text == parameter.Text && r.uses[use.Text] == 1
}

func isBoolean(n *syntax.Node, truth string) bool { return n.Form == syntax.Boolean && n.Text == truth }

var statements = []syntax.Form{syntax.Print, syntax.Assign, syntax.Sequence, syntax.While, syntax.Abort, syntax.Error}
