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
	t := &term{sort: constructed, span: n.Span, text: c.name(w.language), items: w.fields(n, c, inBracket)}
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

// fields takes n apart as the constructor's row of the table says. A name that n binds is in scope in the last, or in a letrec in all.
func (w *writer) fields(n *syntax.Node, c *constructor, inBracket bool) (fields []*term) {
	if n.Form == syntax.Abort && w.bareAbort && n.Last().Form == syntax.Integer {
		return []*term{{sort: integer, text: n.Last().Text}}
	}
	parts := ungrouped(n)
	for i, wanted := range []sort(c.fields) {
		if wanted == bindings || i == len(c.fields)-1 && n.Form != syntax.LetRec {
			for _, binder := range n.Binders() {
				defer w.bind(binder.Text, inBracket)()
			}
		}
		field := &term{sort: wanted, text: n.Text}
		switch wanted {
		case constructed:
			field, parts = w.term(parts[0], inBracket), parts[1:]
		case name:
			field, parts = &term{sort: text, text: parts[0].Text}, parts[1:]
		case list:
			field = &term{sort: list, items: w.terms(parts, inBracket)}
		case bindings:
			field, parts = w.pairs(n.Leading(), inBracket), parts[len(parts)-1:]
		case integer, boolean, text, tuple:
		}
		fields = append(fields, field)
	}
	return fields
}

func (w *writer) pairs(bindings []*syntax.Node, inBracket bool) *term {
	pairs := &term{sort: list}
	for _, binding := range bindings {
		name := &term{sort: text, text: binding.Parts[0].Text}
		pairs.items = append(pairs.items, &term{sort: tuple, items: []*term{name, w.term(binding.Last(), inBracket)}})
	}
	return pairs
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
