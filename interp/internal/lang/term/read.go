package term

import (
	"strings"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/base/spelling"
	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/lang/syntax"
	"github.com/rung/rung/interp/internal/lang/value"
)

// quoted is how many characters of a term a sentence quotes at most.
const quoted = 40

// Read reads a term as a program, and raises the first error in it. An OCaml term
// is a two-level program if twoLevel says so, or if it has a static constructor.
func Read(file *source.File, language Language, twoLevel bool) *syntax.Program {
	syntax.CheckSize(file.Whole())
	lang, from := LangLine(file), int32(0)
	if lang != nil {
		from = file.LineAt(lang.Span.End).End
	}
	at := locate(file, from)
	s := scanner{Cursor: syntax.Cursor{Text: file.Text[:at.End], Offset: at.Start}, file: file, language: language}
	whole := s.whole()
	r := reader{
		Program:  &syntax.Program{File: file, Lang: lang, Names: map[string]bool{}},
		language: language, twoLevel: language == OCaml && (twoLevel || s.twoLevel),
	}
	r.Body = r.expression(whole, false)
	syntax.CheckNesting(r.Body)
	return r.Program
}

type reader struct {
	*syntax.Program
	language Language
	twoLevel bool
}

// expression reads a term that stands inside a bracket, or outside any. Where
// the stage of its constructor is the other one, it adds the bracket or escape.
func (r *reader) expression(t *term, inBracket bool) *syntax.Node {
	stack.Guard()
	r.need(t, constructed)
	c, static := find(t.text, r.language)
	if c == nil {
		panic(r.unknown(t))
	}
	// A bracket and an escape have their stage by nature, and a variable has that of its place.
	if c.form == syntax.Bracket || c.form == syntax.Escape {
		static = c.form == syntax.Bracket
	} else if c.form == syntax.Name {
		static = !inBracket
	}
	n := r.form(t, c, c.form == syntax.Bracket || c.form != syntax.Escape && !static)
	switch {
	case r.twoLevel && static && inBracket:
		return &syntax.Node{Form: syntax.Escape, Span: t.span, Parts: []*syntax.Node{n}}
	case r.twoLevel && !static && !inBracket:
		return &syntax.Node{Form: syntax.Bracket, Span: t.span, Parts: []*syntax.Node{n}}
	}
	return n
}

func (r *reader) form(t *term, c *constructor, inBracket bool) *syntax.Node {
	fields := r.fields(t, c)
	n := &syntax.Node{Form: c.form, Op: c.op, Span: t.span}
	for i, field := range fields {
		switch wanted := sort(c.fields[i]); wanted {
		case constructed:
			n.Parts = append(n.Parts, r.expression(field, inBracket))
		case name:
			n.Parts = append(n.Parts, r.name(field))
		case bindings:
			n.Parts = r.bindings(field, inBracket)
		case list:
			n.Text = "["
			for _, item := range r.need(field, list).items {
				n.Parts = append(n.Parts, r.expression(item, inBracket))
			}
		default:
			n.Text = r.need(field, wanted).text
		}
	}
	if c.form == syntax.Project {
		if n.Text = strings.TrimLeft(n.Text, "0"); n.Text == "" || n.Text[0] == '-' {
			panic(fault.New(fault.Syntax, fields[0].span, "term.component"))
		}
	}
	return regroup(n)
}

// fields is a constructor's fields in their usual shape, and as many as it takes.
func (r *reader) fields(t *term, c *constructor) []*term {
	fields := t.items
	if len(fields) == 1 && fields[0].sort == tuple {
		fields = fields[0].items
	}
	fields = r.usualShape(t, c, fields)
	if len(fields) != len(c.fields) {
		panic(fault.New(fault.Syntax, t.span, "term.field-count", t.text, len(c.fields), len(fields)).
			WithHint("term.field-count.hint", example(t.text, c, r.language)))
	}
	return fields
}

// usualShape rewrites the other shapes that courses give some constructors.
func (r *reader) usualShape(t *term, c *constructor, fields []*term) []*term {
	made := func(spelt string, items ...*term) *term {
		if _, static := find(t.text, r.language); static {
			spelt += "S"
		}
		return &term{constructed, t.span, spelt, items}
	}
	switch {
	case c.form == syntax.Abort && len(fields) == 1 && fields[0].sort == integer: // ExprAbort 3
		return []*term{made(byName["Int"].name(r.language), fields...)}
	case (c.form == syntax.Shift || c.form == syntax.Callcc) && len(fields) == 2 && fields[0].sort == text: // Shift("k", e)
		return []*term{made(byName["Fun"].name(r.language), fields...)}
	case c.form == syntax.LetRec && len(fields) == 3 && fields[0].sort == text: // LetRec("f", e, body)
		return []*term{{sort: list, items: []*term{{sort: tuple, items: fields[:2]}}}, fields[2]}
	}
	return fields
}

func (r *reader) name(t *term) *syntax.Node {
	plain := syntax.Plain(r.need(t, text).text)
	if !syntax.IsName(plain) {
		panic(fault.New(fault.Syntax, t.span, "term.bad-name", r.File.Clip(t.span, quoted)).WithHint("term.bad-name.hint"))
	}
	r.Names[plain] = true
	return &syntax.Node{Form: syntax.Name, Span: t.span, Text: plain}
}

func (r *reader) bindings(t *term, inBracket bool) []*syntax.Node {
	var nodes, names []*syntax.Node
	for _, pair := range r.need(t, list).items {
		if pair.sort != tuple || len(pair.items) != 2 {
			panic(r.wrongSort(t, bindings))
		}
		name := r.name(pair.items[0])
		nodes, names = append(nodes, binding(name, r.expression(pair.items[1], inBracket))), append(names, name)
	}
	if len(nodes) == 0 {
		panic(r.wrongSort(t, bindings))
	}
	syntax.CheckDistinct(names, "")
	return nodes
}

func binding(name, bound *syntax.Node) *syntax.Node {
	return &syntax.Node{Form: syntax.Binding, Span: name.Span.To(bound.Span), Parts: []*syntax.Node{name, bound}}
}

func (r *reader) need(t *term, wanted sort) *term {
	if t.sort != wanted {
		panic(r.wrongSort(t, wanted))
	}
	return t
}

// wrappers names the constructor that makes an expression of a literal.
var wrappers = map[sort]string{integer: "Int", boolean: "Bool", text: "Var", list: "Tuple"}

func (r *reader) wrongSort(t *term, wanted sort) *fault.Error {
	found := r.File.Clip(t.span, quoted)
	err := fault.New(fault.Syntax, t.span, "syntax.expected", message.New("term.sort."+string(wanted)), found)
	if wrapper := wrappers[t.sort]; wanted == constructed && wrapper != "" {
		return err.WithHint("term.wrap", byName[wrapper].name(r.language)+" "+found)
	}
	return err
}

func (r *reader) unknown(t *term) *fault.Error {
	err := fault.New(fault.Syntax, t.span, "term.unknown", value.Clip(t.text, quoted))
	if other := Guess(t.text); other != "" {
		return err.WithHint("hint.term", other)
	}
	var known []string
	for i := range constructors {
		known = append(known, constructors[i].name(r.language))
	}
	if near := spelling.Nearest(t.text, known); near != "" {
		return err.WithHint("hint.near", near)
	}
	return err.WithHint("term.unknown.hint", strings.Join(known, " "))
}

var placeholders = map[sort]string{
	constructed: "e", integer: "1", boolean: "True", text: `"text"`, name: `"x"`, list: "[e]", bindings: `[("f", e)]`,
}

// example shows how a constructor is used.
func example(spelt string, c *constructor, language Language) string {
	t := &term{sort: constructed, text: spelt}
	for _, field := range []byte(c.fields) {
		t.items = append(t.items, &term{sort: sort(field), text: placeholders[sort(field)]})
		if last := t.items[len(t.items)-1]; last.sort != boolean {
			last.sort = integer // written as it is
		}
	}
	return layOut(t, language)
}
