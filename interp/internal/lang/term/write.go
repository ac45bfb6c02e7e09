package term

import (
	"slices"

	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/lang/syntax"
)

// Write writes a tree with no sugar but letrec as a term. In OCaml it is a two-level term if twoLevel says that it will
// be read as one, or if the tree has a staging form. With no static constructor to show that, its brackets are written out.
func Write(tree *syntax.Node, language Language, twoLevel bool) string {
	staged := false
	syntax.Walk(tree, func(n *syntax.Node) bool {
		staged = staged || n.Form == syntax.Bracket || n.Form == syntax.Lift || n.Form == syntax.Run
		return !staged
	})
	w := writer{language: language, bareAbort: language == Haskell, twoLevel: (twoLevel || staged) && language == OCaml, isDynamic: map[string]bool{}}
	written := w.term(tree, false)
	if w.twoLevel && !twoLevel && !w.wroteStatic {
		w.twoLevel = false
		written = w.term(tree, false)
	}
	return layOut(written, language)
}

type writer struct {
	language    Language
	twoLevel    bool
	wroteStatic bool
	bareAbort   bool            // `abort 3` holds the integer itself, as the lecture declares it
	isDynamic   map[string]bool // the variables in scope that a bracket binds
}

func (w *writer) term(n *syntax.Node, inBracket bool) *term {
	stack.Guard()
	if w.twoLevel && (n.Form == syntax.Escape || n.Form == syntax.Bracket && !w.liftsVariable(n)) {
		return w.term(n.Last(), n.Form == syntax.Bracket)
	}
	c := constructorOf(n)
	if c == nil {
		panic(fault.New(fault.Rung, n.Span, "rung.no-term").WithHint("rung.no-term.hint"))
	}
	t := &term{sort: constructed, span: n.Span, text: c.name(w.language), items: w.fields(n, inBracket)}
	needsNoMark := n.Form == syntax.Name || n.Form == syntax.Lift || n.Form == syntax.Run || n.Form == syntax.Bracket
	if w.twoLevel && !inBracket && !needsNoMark {
		t.text += "S"
	}
	_, static := find(t.text, w.language)
	w.wroteStatic = w.wroteStatic || static
	return t
}

// constructorOf is nil for a form that terms lack.
func constructorOf(n *syntax.Node) *constructor {
	i := slices.IndexFunc(constructors, func(c constructor) bool { return c.form == n.Form && (n.Form != syntax.Binary || c.op == n.Op) })
	if i < 0 {
		return nil
	}
	return &constructors[i]
}

// liftsVariable reports whether a bracket is `.<x>.` for a static x: the one case in which the marks cannot show it.
func (w *writer) liftsVariable(bracket *syntax.Node) bool {
	inside := bracket.Last()
	return inside.Form == syntax.Name && !w.isDynamic[inside.Text]
}

func (w *writer) fields(n *syntax.Node, inBracket bool) []*term {
	literal := func(of sort, content string) *term { return &term{sort: of, text: content} }
	switch n.Form { //exhaustive:ignore // the fields of every other form are its parts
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
		if w.bareAbort && n.Last().Form == syntax.Integer {
			return []*term{literal(integer, n.Last().Text)}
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
