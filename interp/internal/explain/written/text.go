package written

import (
	"slices"
	"strings"

	"github.com/rung/rung/internal/abridge"
	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/library"
	"github.com/rung/rung/interp/internal/lang/syntax"
	"github.com/rung/rung/interp/internal/lang/value"
)

// text is a form as it was typed, on one line of at most width characters.
func (p *Program) text(e core.Expr, width int) string {
	lambda, isLambda := e.(*core.Lam)
	switch o := p.origin(e); {
	case e.Span().InLibrary():
		return library.At(e.Span()).Owner() + " …"
	case isLambda && lambda.Typed != nil:
		return p.lambdaText(lambda, width)
	case o.node != nil:
		return nodeText(o.node, width)
	case o.constant:
		return abridge.Code(value.Brief(p.literal(e), 2*width), width)
	case p.origins[e] != nil && core.Is[*core.Construct](e): // the rest of a list
		return abridge.Code("["+p.tree.File.Clip(e.Span(), 2*width), width)
	}
	return core.Brief(e, width)
}

// lambdaText writes a function of several clauses by its name, since its parameters have none.
func (p *Program) lambdaText(lambda *core.Lam, width int) string {
	if body := lambda.Typed.Last(); body.Form == syntax.Case && body.Text != "" {
		return abridge.Code(body.Text+" …", width)
	}
	return nodeText(lambda.Typed, width)
}

func nodeText(n *syntax.Node, width int) string {
	s := sketcher{room: width}
	return abridge.Code(s.line(n), width)
}

func verbatim(text string) *syntax.Node { return &syntax.Node{Form: syntax.Name, Text: text} }

// sketcher copies the start of a tree, at a cost that the tree's size does not affect.
type sketcher struct {
	// room is how many more nodes are copied.
	room int
	// replaced has what stands in place of the nodes at some spans.
	replaced map[source.Span]replacement
	// hole is in the one of them that must be reached. What is long and comes after it is left out.
	hole *source.Span
}

// replacement is a node, or a value that needs parentheses only in some places.
type replacement struct {
	node           *syntax.Node
	bare, enclosed string
}

const (
	// shortPart is the length of a part that is written even if it comes after the hole.
	shortPart = 28
	// nearParts is how many parts of a wide form are written before the one with the hole.
	nearParts = 5
	longText  = 1 << 10
)

func (s *sketcher) line(n *syntax.Node) string { return line(s.copy(n, n)) }

func line(n *syntax.Node) string {
	return strings.NewReplacer("… -> …", "…", "… = …", "…").Replace(syntax.Line(n))
}

func (s *sketcher) holds(n *syntax.Node) bool {
	return s.hole != nil && n.Span.Start <= s.hole.Start && s.hole.End <= n.Span.End
}

func (s *sketcher) copy(n, parent *syntax.Node) *syntax.Node {
	if n.Form == syntax.Quote && s.holds(n) {
		return s.replaced[*s.hole].node
	}
	if with, ok := s.replaced[n.Span]; ok && n != parent {
		return with.in(parent)
	}
	if isUnit(n) {
		return verbatim("()")
	}
	tooLong := s.hole != nil && n.Span.Start > s.hole.Start && n.Span.End-n.Span.Start > shortPart
	if s.room--; (s.room < 0 || tooLong) && !s.holds(n) {
		return leftOut(n)
	}
	copied := *n
	copied.Parts, copied.Text = nil, value.Clip(n.Text, longText)
	parts, wide := n.Parts, slices.Contains([]syntax.Form{syntax.Tuple, syntax.List, syntax.Case, syntax.LetRec, syntax.Construct}, n.Form)
	if wide && s.hole != nil {
		at, _ := slices.BinarySearchFunc(parts, s.hole.Start, func(part *syntax.Node, start int32) int { return int(part.Span.End - start - 1) })
		if at > nearParts {
			copied.Parts, parts = []*syntax.Node{leftOut(parts[0])}, parts[at-nearParts+1:]
		}
	}
	for i, part := range parts {
		if wide && i > 0 && !s.holds(part) && (s.room < 0 || s.hole != nil && n.Form == syntax.Case) {
			if copied.Parts = append(copied.Parts, leftOut(part)); n.Form == syntax.LetRec && i < len(parts)-1 {
				copied.Parts = append(copied.Parts, verbatim("…"))
			}
			break
		}
		copied.Parts = append(copied.Parts, s.copy(part, n))
	}
	return &copied
}

// isUnit reports whether a node is nil, typed as ().
func isUnit(n *syntax.Node) bool {
	return n != nil && n.Form == syntax.Nil && n.Span.End-n.Span.Start == int32(len("()"))
}

func leftOut(n *syntax.Node) *syntax.Node {
	if n.Form == syntax.Binding || n.Form == syntax.Arm {
		return &syntax.Node{Form: n.Form, Parts: []*syntax.Node{verbatim("…"), verbatim("…")}}
	}
	return verbatim("…")
}

func (r replacement) in(parent *syntax.Node) *syntax.Node {
	switch {
	case r.node != nil:
		return r.node
	case parent.Form == syntax.Tuple || parent.Form == syntax.List:
		return verbatim(r.bare)
	}
	return verbatim(r.enclosed)
}
