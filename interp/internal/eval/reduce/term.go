package reduce

import (
	"slices"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/lang/syntax"
	"github.com/rung/rung/interp/internal/lang/value"
)

// Terms share their parts, so a node is never changed once it is built.

// with is a copy of n around other parts.
func with(n *syntax.Node, parts ...*syntax.Node) *syntax.Node {
	copied := *n
	copied.Parts = parts
	return &copied
}

// withPart is a copy of n with one part replaced.
func withPart(n *syntax.Node, i int, part *syntax.Node) *syntax.Node {
	copied := with(n, slices.Clone(n.Parts)...)
	copied.Parts[i] = part
	return copied
}

// build makes a form that stands where another stood in the program's text.
func build(from *syntax.Node, form syntax.Form, parts ...*syntax.Node) *syntax.Node {
	return &syntax.Node{Form: form, Span: from.Span, Parts: parts}
}

func leaf(from *syntax.Node, form syntax.Form, text string) *syntax.Node {
	return &syntax.Node{Form: form, Span: from.Span, Text: text}
}

func name(from *syntax.Node, text string) *syntax.Node { return leaf(from, syntax.Name, text) }
func zero(from *syntax.Node) *syntax.Node              { return leaf(from, syntax.Integer, "0") }

// function is `λbinders. body`, or the body if there are none.
func function(from *syntax.Node, binders []*syntax.Node, body *syntax.Node) *syntax.Node {
	if len(binders) == 0 {
		return body
	}
	return build(from, syntax.Lambda, append(slices.Clone(binders), body)...)
}

// plain gives each value one shape: a list becomes a chain of `::`, and `Add(a, b)` becomes `Add a b`.
func plain(n *syntax.Node) *syntax.Node {
	stack.Guard()
	if n.Form == syntax.Quote {
		return n
	}
	parts := slices.Clone(n.Parts)
	if n.Form == syntax.Construct {
		parts = slices.Clone(n.Fields())
	}
	for i, part := range parts {
		parts[i] = plain(part)
	}
	if n.Form != syntax.List {
		return with(n, parts...)
	}
	list := with(n)
	for _, item := range slices.Backward(parts) {
		list = build(n, syntax.Cons, item, list)
	}
	return list
}

// Text is a term as it is written, and the bytes of a part of it that is marked.
type Text struct {
	Text       string
	Start, End int
}

func write(term, marked *syntax.Node) (text Text) {
	tree := readable(term, &marked)
	text.Text = syntax.Layout(tree, func(n *syntax.Node, start, end int) {
		if n == marked {
			text.Start, text.End = start, end
		}
	})
	return text
}

// readable undoes plain for lists, and moves the mark to the copy. A marked tail marks its whole list.
func readable(n *syntax.Node, marked **syntax.Node) *syntax.Node {
	stack.Guard()
	copied, parts := with(n), n.Parts
	if n == *marked {
		*marked = copied
	}
	if chain := chainOf(n); chain != nil {
		copied.Form, parts = syntax.List, nil
		for _, link := range chain {
			if link == *marked {
				*marked = copied
			}
			parts = append(parts, link.Parts[:len(link.Parts)/2]...)
		}
	}
	for _, part := range parts {
		copied.Parts = append(copied.Parts, readable(part, marked))
	}
	if n.Form == syntax.Construct && len(copied.Fields()) != len(parts) {
		copied.Parts[0].Text = "⟨" // In round brackets, the one field would be read as all of them.
	}
	return copied
}

// chainOf lists the nodes of `a :: b :: []`, or is nil for a term that does not end so.
func chainOf(n *syntax.Node) (chain []*syntax.Node) {
	end := n
	for end.Form == syntax.Cons {
		end = end.Last()
	}
	if end == n || end.Form != syntax.List || len(end.Parts) > 0 {
		return nil
	}
	for ; n != end; n = n.Last() {
		chain = append(chain, n)
	}
	return append(chain, end)
}

func checkSize(term *syntax.Node) {
	forms, bytes := 0, 0
	syntax.Walk(term, func(n *syntax.Node) bool {
		if forms, bytes = forms+1, bytes+len(n.Text); forms > MaxForms {
			panic(fault.New(fault.Limit, term.Span, "reduce.too-large", message.Count(MaxForms)))
		}
		if bytes > fault.MaxTextBytes {
			panic(fault.TooLongText(term.Span))
		}
		return true
	})
}

func isTrue(n *syntax.Node) bool { return n.Text == "true" }

func isComplete(construct *syntax.Node) bool {
	return len(construct.Parts) == len(construct.Ctor.Fields)
}

// isCompound reports whether n is a tuple, a pair of a list or a constructor with its fields.
func isCompound(n *syntax.Node) bool {
	return n.Form == syntax.Tuple || n.Form == syntax.Cons || n.Form == syntax.Construct && isComplete(n)
}

func binary(from *syntax.Node, op value.Op, left, right *syntax.Node) *syntax.Node {
	n := build(from, syntax.Binary, left, right)
	n.Op = op
	return n
}
