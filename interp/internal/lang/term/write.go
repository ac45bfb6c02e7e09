package term

import (
	"slices"

	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/syntax"
)

// Write writes e as a term. In OCaml it is a two-level term if twoLevel says so, or if e has a staging form.
func Write(e core.Expr, language Language, twoLevel bool) string {
	tree := core.Tree(e)
	syntax.Walk(tree, func(n *syntax.Node) bool {
		twoLevel = twoLevel || n.Form == syntax.Bracket || n.Form == syntax.Lift || n.Form == syntax.Run
		return !twoLevel
	})
	w := writer{language: language, twoLevel: twoLevel && language == OCaml, isDynamic: map[string]bool{}}
	return layOut(w.term(tree, false), language)
}

type writer struct {
	language  Language
	twoLevel  bool
	isDynamic map[string]bool // the variables in scope that a bracket binds
}

func (w *writer) term(n *syntax.Node, inBracket bool) *term {
	stack.Guard()
	if w.twoLevel && (n.Form == syntax.Escape || n.Form == syntax.Bracket && !w.liftsVariable(n)) {
		return w.term(n.Last(), n.Form == syntax.Bracket)
	}
	c := &constructors[slices.IndexFunc(constructors, func(c constructor) bool { return c.form == n.Form && c.op == n.Op })]
	t := &term{sort: constructed, text: c.name(w.language), items: w.fields(n, inBracket)}
	needsNoMark := n.Form == syntax.Name || n.Form == syntax.Lift || n.Form == syntax.Run || n.Form == syntax.Bracket
	if w.twoLevel && !inBracket && !needsNoMark {
		t.text += "S"
	}
	return t
}

// liftsVariable reports whether a bracket is `.<x>.` for a static x: the one case in which the marks cannot show it.
func (w *writer) liftsVariable(bracket *syntax.Node) bool {
	inside := bracket.Last()
	return inside.Form == syntax.Name && !w.isDynamic[inside.Text]
}

func (w *writer) fields(n *syntax.Node, inBracket bool) []*term {
	literal := func(of sort, content string) *term { return &term{sort: of, text: content} }
	switch n.Form {
	case syntax.Integer:
		return []*term{literal(integer, n.Text)}
	case syntax.Boolean:
		return []*term{literal(boolean, n.Text)}
	case syntax.String, syntax.Name:
		return []*term{literal(text, n.Text)}
	case syntax.Assign:
		return []*term{literal(text, n.Text), w.term(n.Last(), inBracket)}
	case syntax.Project:
		return []*term{literal(integer, n.Text), w.term(n.Last(), inBracket)}
	case syntax.Tuple:
		return []*term{{sort: list, items: w.terms(n.Parts, inBracket)}}
	case syntax.Lambda:
		defer w.bind(n.Parts[0].Text, inBracket)()
		return []*term{literal(text, n.Parts[0].Text), w.term(n.Last(), inBracket)}
	case syntax.Let:
		bound, name := w.term(n.Parts[0].Last(), inBracket), n.Parts[0].Parts[0].Text
		defer w.bind(name, inBracket)()
		return []*term{literal(text, name), bound, w.term(n.Last(), inBracket)}
	case syntax.LetRec:
		return w.letRec(n, inBracket)
	case syntax.Abort:
		if w.language == Haskell && n.Last().Form == syntax.Integer {
			return []*term{literal(integer, n.Last().Text)} // as the lecture declares it
		}
	}
	return w.terms(n.Parts, inBracket)
}

func (w *writer) letRec(n *syntax.Node, inBracket bool) []*term {
	for _, binding := range n.Leading() {
		defer w.bind(binding.Parts[0].Text, inBracket)()
	}
	pairs := &term{sort: list}
	for _, binding := range n.Leading() {
		name := &term{sort: text, text: binding.Parts[0].Text}
		pairs.items = append(pairs.items, &term{sort: tuple, items: []*term{name, w.term(binding.Last(), inBracket)}})
	}
	return []*term{pairs, w.term(n.Last(), inBracket)}
}

func (w *writer) terms(nodes []*syntax.Node, inBracket bool) []*term {
	terms := make([]*term, len(nodes))
	for i, n := range nodes {
		terms[i] = w.term(n, inBracket)
	}
	return terms
}

// bind starts the scope of a name, and returns what ends it.
func (w *writer) bind(name string, dynamic bool) (unbind func()) {
	outer := w.isDynamic[name]
	w.isDynamic[name] = dynamic
	return func() { w.isDynamic[name] = outer }
}
