package core

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/lang/syntax"
	"github.com/rung/rung/interp/internal/lang/value"
)

// Text writes e on one line, with the fewest parentheses.
func Text(e Expr) string { return syntax.Line(Tree(e)) }

// Mapping says which bytes of a text show a form, parentheses around it aside.
type Mapping struct {
	Start, End int
	Expr       Expr
}

// LayoutMapped writes e on as many lines as it needs, and says where each form is:
// in the order of the text, a form before those inside it.
func LayoutMapped(e Expr) (string, []Mapping) { return layoutMapped(e, false) }

func layoutMapped(e Expr, sugared bool) (string, []Mapping) {
	c := converter{budget: unbounded, sugared: sugared, origins: map[*syntax.Node]Expr{}}
	var mappings []Mapping
	tree := c.tree(e)
	if sugared {
		resugar(e, tree, c.origins)
	}
	text := syntax.Layout(tree, func(n *syntax.Node, start, end int) {
		mappings = append(mappings, Mapping{start, end, c.origins[n]})
	})
	slices.SortFunc(mappings, func(a, b Mapping) int { return cmp.Or(a.Start-b.Start, b.End-a.End) })
	return text, mappings
}

// Source writes a function on one line, with the sugar that the user gave it.
func (e *Lam) Source() string {
	if e.Typed != nil {
		return syntax.Line(e.Typed)
	}
	return Text(e)
}

// longestTyped is the most text of a function that Brief lays out, to show its start with the sugar.
const longestTyped = 1 << 10

// Brief is Text, or a function's Source, cut to about width characters, at a cost that the size of e does not affect.
func Brief(e Expr, width int) string {
	if lam, ok := e.(*Lam); ok && lam.Typed != nil && lam.End-lam.Start <= longestTyped {
		return value.Clip(lam.Source(), width)
	}
	c := converter{budget: 2 * width, width: max(1, width), sugared: true}
	return value.Clip(syntax.Line(c.tree(e)), width)
}

// Tree is e as a syntax tree, which has no sugar.
func Tree(e Expr) *syntax.Node { return (&converter{budget: unbounded}).tree(e) }

const unbounded = math.MaxInt

type converter struct {
	budget  int // how many more forms are shown
	width   int // to which leaves are cut, or 0
	sugared bool
	origins map[*syntax.Node]Expr
	hasCons bool
}

func (c *converter) tree(e Expr) *syntax.Node { return c.finish(c.convert(e)) }

func (c *converter) finish(tree *syntax.Node) *syntax.Node {
	if c.hasCons {
		gatherLists(tree)
	}
	return tree
}

func ellipsis() *syntax.Node { return &syntax.Node{Form: syntax.Name, Text: "…"} }

func (c *converter) convert(e Expr) *syntax.Node {
	if c.budget--; c.budget < 0 {
		return ellipsis()
	}
	stack.Guard()
	n := &syntax.Node{Form: e.form(), Span: e.Span()}
	if c.origins != nil {
		c.origins[n] = e
	}
	switch e := e.(type) {
	case *Const:
		n.Text = c.constant(e.Value)
	case *Var:
		if n.Text = c.cut(e.Name); e.Name == Append {
			n.Text = "append"
		}
	case *Lam:
		n.Parts = []*syntax.Node{c.name(e, e.Param), c.convert(e.Body)}
	case *Let:
		n.Parts = []*syntax.Node{c.binding(e, e.Name, e.Bound), c.convert(e.Body)}
	case *LetRec:
		for _, binding := range shown(c, e.Bindings) {
			n.Parts = append(n.Parts, c.binding(e, binding.Name, binding.Bound))
		}
		n.Parts = append(n.Parts, c.convert(e.Body))
	case *Tuple:
		n.Text, n.Parts = "[", c.convertAll(shown(c, e.Items))
		if e.Round {
			n.Text = tupleNode(n.Span, n.Parts).Text
		} else if e.Ctor != "" && c.width > 0 { // a brief form need not parse back, so it can name the constructor
			n.Form, n.Text, n.Parts = syntax.Construct, e.Ctor, n.Parts[1:]
			n.Ctor = &syntax.Constructor{Name: e.Ctor, Fields: make([]string, len(n.Parts))}
		}
	case *Assign:
		n.Text, n.Parts = c.cut(e.Name), c.convertAll(Children(e))
	case *Binary:
		n.Op, n.Parts = e.Op, c.convertAll(Children(e))
	case *Proj:
		n.Text, n.Parts = strconv.Itoa(e.Index), c.convertAll(Children(e))
	case *Primitive:
		var call Expr = &Var{e.At, string(e.Op)}
		for _, arg := range e.Args {
			call = &App{e.At, call, arg}
		}
		return c.convert(call)
	case *Construct:
		c.constructor(n, e.Ctor)
		n.Parts = c.convertAll(shown(c, e.Fields))
	case *Case:
		c.match(n, e)
	case *App:
		if sides := asAppend(e); sides != nil {
			n.Form, n.Parts = syntax.Append, c.convertAll(sides)
		} else {
			n.Parts = c.convertAll(Children(e))
		}
	case *Seq, *If, *While, *Print, *Error, Control, Staging:
		n.Parts = c.convertAll(Children(e))
	}
	return n
}

// shown is as much of a list as the budget could show, and one more for the ellipsis. A pair stays a pair.
func shown[T any](c *converter, items []T) []T {
	if len(items)-1 > max(1, c.budget) {
		return items[:max(1, c.budget)+1]
	}
	return items
}

func (c *converter) convertAll(forms []Expr) []*syntax.Node {
	nodes := make([]*syntax.Node, len(forms))
	for i, e := range forms {
		nodes[i] = c.convert(e)
	}
	return nodes
}

func (c *converter) name(in Expr, name string) *syntax.Node {
	return &syntax.Node{Form: syntax.Name, Span: in.Span(), Text: c.cut(name)}
}

func (c *converter) binding(in Expr, name string, bound Expr) *syntax.Node {
	return &syntax.Node{Form: syntax.Binding, Span: in.Span(), Parts: []*syntax.Node{c.name(in, name), c.convert(bound)}}
}

func (c *converter) cut(text string) string {
	if c.width > 0 && len(text) > c.width*utf8.UTFMax {
		return value.Clip(text, c.width+1)
	}
	return text
}

func (c *converter) constant(v value.Value) string {
	switch v := v.(type) {
	case value.Str:
		return c.cut(string(v))
	case value.Bool:
		return strconv.FormatBool(bool(v))
	case value.Nil:
		return ""
	}
	if c.width > 0 {
		return value.Brief(v, c.width+1)
	}
	return value.Show(source.Span{}, v)
}
