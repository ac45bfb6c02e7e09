package core

import (
	"slices"

	"github.com/rung/rung/interp/internal/lang/syntax"
)

// LayoutSugared is LayoutMapped with the sugar that a person would write: several parameters, &&, ||, not, and if without else.
func LayoutSugared(e Expr) (string, []Mapping) {
	return layoutMapped(e, func(tree *syntax.Node) { syntax.Walk(tree, resugar) })
}

func resugar(n *syntax.Node) bool {
	switch n.Form { //exhaustive:ignore // every other form has no sugar
	case syntax.Lambda, syntax.Binding:
		for n.Last().Form == syntax.Lambda {
			inner := n.Last()
			n.Parts = append(n.Leading(), inner.Parts...)
		}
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
	}
	return true
}

func isBoolean(n *syntax.Node, truth string) bool { return n.Form == syntax.Boolean && n.Text == truth }

var statements = []syntax.Form{syntax.Print, syntax.Assign, syntax.Sequence, syntax.While, syntax.Abort, syntax.Error}
