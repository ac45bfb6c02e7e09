package transform

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/resolve"
	"github.com/rung/rung/interp/internal/lang/syntax"
)

// Result is a transformed program.
type Result struct {
	Text string
	// Tree is the text, read back.
	Tree    *syntax.Program
	Origins Origins
}

func tooLarge(at source.Span) *fault.Error {
	return fault.New(fault.Limit, at, "transform.too-large", fault.MaxProgramBytes/fault.MiB)
}

func (p *program) write(pass Pass, added []*dataType) (r Result) {
	head := p.heading(added)
	body := &syntax.Program{Body: p.sugared(pass), Meta: p.tree.Meta}
	r.Text = head + syntax.FormatMapped(body, false, func(n *syntax.Node, start, end int) { r.Origins.Add(n, len(head)+start, len(head)+end) })
	r.Origins = r.Origins.Sorted()
	if raised := fault.Catch(func() { r.Tree = syntax.Parse(source.Decode(r.Text)) }); raised != nil {
		if raised.Kind != fault.Limit {
			panic("the transformed program does not parse: " + raised.Error())
		}
		panic(tooLarge(p.tree.Body.Span))
	}
	return r
}

// heading is the #lang line and the data declarations.
func (p *program) heading(added []*dataType) string {
	var text strings.Builder
	if p.tree.Meta {
		text.WriteString("#lang meta\n")
	} else if p.tree.Lang != nil {
		text.WriteString("#lang full\n")
	}
	for _, t := range p.tree.Types {
		text.WriteString(declaration(strings.Join(t.Head, " "), mapped(t.Constructors, (*syntax.Constructor).Declaration)))
	}
	for _, t := range added {
		alternatives := make([]string, len(t.Constructors))
		for i, ctor := range t.Constructors {
			alternatives[i] = strings.Join(append([]string{ctor.Name}, t.fields[i]...), " ")
		}
		text.WriteString(declaration(t.Name, alternatives))
	}
	if len(p.tree.Types)+len(added) > 0 {
		text.WriteString("\n")
	}
	return text.String()
}

// declaration is on one line if it fits, and otherwise on one for each constructor.
func declaration(head string, alternatives []string) string {
	const lineWidth, widestMargin = 80, 40
	head = "data " + head + " "
	if flat := head + "= " + strings.Join(alternatives, " | "); utf8.RuneCountInString(flat) <= lineWidth {
		return flat + "\n"
	}
	return head + "= " + strings.Join(alternatives, "\n"+strings.Repeat(" ", min(utf8.RuneCountInString(head), widestMargin))+"| ") + "\n"
}

func (n *names) spelling(name string) string { return cmp.Or(n.spellings[name], core.BaseName(name)) }

// sugared is the body as a syntax tree, with names that a program can have, and its quotes.
func (p *program) sugared(pass Pass) *syntax.Node {
	spelt := resolve.Resolve(p.body, resolve.Options{}).Respell(func(v *resolve.Variable) string {
		return p.spelling(v.Name) + strings.TrimPrefix(v.Name, core.BaseName(v.Name))
	})
	tree := core.SugaredTree(resolve.Rename(spelt))
	syntax.Walk(tree, func(n *syntax.Node) bool {
		if quote := p.quotes[n.Text]; quote != nil && n.Form == syntax.Name {
			*n = *quote
			return false
		}
		// What follows && or || is no operand, but it would look like one.
		if last := len(n.Parts) - 1; pass == ANF && n.Form == syntax.And && len(n.Parts[last].Parts) > 0 {
			n.Form, n.Parts = syntax.If, append(n.Parts, &syntax.Node{Form: syntax.Boolean, Span: n.Span, Text: "false"})
		} else if pass == ANF && n.Form == syntax.Or && len(n.Parts[last].Parts) > 0 {
			n.Form, n.Parts = syntax.If, slices.Insert(n.Parts, last, &syntax.Node{Form: syntax.Boolean, Span: n.Span, Text: "true"})
		}
		return true
	})
	return tree
}
