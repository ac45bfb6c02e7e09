package syntax

import (
	"maps"
	"slices"
	"strings"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/lang/value"
)

func (p *parser) data() *Type {
	first := p.take()
	declared := &Type{}
	if !p.at(tName) {
		panic(p.noName())
	}
	for len(declared.Head) == 0 || p.at(tName) && !p.peek().startsLine {
		word := p.take()
		declared.Head, declared.headSpans = append(declared.Head, p.text(word)), append(declared.headSpans, word.Span)
	}
	declared.Value = value.NewType(declared.Head[0])
	p.expect(tEquals, first)
	p.accept(tBar)
	for more := true; more; more = p.accept(tBar) {
		p.constructor(declared)
	}
	if p.atDeriving() {
		keyword := p.take()
		classes, _ := p.fields()
		declared.Deriving = strings.Join(append([]string{p.text(keyword)}, classes...), " ")
		declared.derivingSpan = keyword.To(p.previous().Span)
	}
	declared.Span = first.To(p.previous().Span)
	if !p.accept(tIn) && !p.accept(tSemicolon) && !p.peek().startsLine && !p.at(tEOF) {
		panic(p.unexpected(message.Message{}).WithHint("syntax.data.hint"))
	}
	return p.replaceEarlier(declared)
}

// replaceEarlier warns of a declaration at the prompt that changes an earlier one. One that only repeats it is that same type.
func (p *parser) replaceEarlier(declared *Type) *Type {
	same := func(a, b *Constructor) bool { return a.Declaration() == b.Declaration() }
	if old := p.earlier[declared.Constructors[0].Name]; old != nil && old.Type.Head[0] == declared.Head[0] &&
		slices.EqualFunc(old.Type.Constructors, declared.Constructors, same) {
		for _, ctor := range old.Type.Constructors {
			p.Constructors[ctor.Name] = ctor
		}
		return old.Type
	}
	for _, name := range slices.Sorted(maps.Keys(p.earlier)) {
		if old := p.earlier[name]; old.Type.Head[0] == declared.Head[0] || p.Constructors[name].Type == declared {
			p.warn(syntaxError(declared.Span, "syntax.redeclared", old.Type.Head[0]).WithHint("syntax.redeclared.hint"))
			break
		}
	}
	return declared
}

func (p *parser) atDeriving() bool { return p.atWord("deriving") }

func (p *parser) constructor(of *Type) {
	first := p.peek()
	name := p.text(first)
	switch {
	case first.kind.isReserved() && !first.startsLine:
		panic(p.reservedName())
	case first.kind != tName || !IsCapitalised(name):
		panic(p.unexpected(message.New("syntax.a-constructor")).WithHint("syntax.a-constructor.hint"))
	case p.declared[name]:
		line := p.File.Line(p.Constructors[name].Span.Start)
		panic(syntaxError(first.Span, "syntax.repeated-constructor", name, line))
	}
	p.take()
	fields, spans := p.fields()
	ctor := &Constructor{Name: name, Fields: fields, Span: first.To(p.previous().Span), wordSpans: append([]source.Span{first.Span}, spans...)}
	of.add(ctor)
	p.Constructors[name], p.Names[name], p.declared[name] = ctor, true, true
}

// fields reads names and bracketed stretches up to the end of the line. Only their number has a meaning.
func (p *parser) fields() (fields []string, spans []source.Span) {
	for first := p.peek(); (first.kind.startsBinder() || first.kind == tOpenQuote) && !first.startsLine && !p.atDeriving(); first = p.peek() {
		fields = append(fields, p.field())
		spans = append(spans, first.To(p.previous().Span))
	}
	return fields, spans
}

// inField reads `|]` as a bar and a square bracket, since a field holds no quotes.
func inField(k kind) kind {
	if k == tCloseQuote {
		return tCloseSquare
	}
	return k
}

func (p *parser) field() string {
	var text strings.Builder
	var open []*token
	for {
		switch t := p.peek(); {
		case t.kind.opens():
			open = append(open, t)
		case t.kind.closes() || t.kind == tEOF || t.kind == tInvalid:
			if innermost := open[len(open)-1]; inField(t.kind) != inField(innermost.kind.closer()) {
				panic(p.missing(innermost.kind.closer(), innermost))
			}
			open = open[:len(open)-1]
		}
		if text.Len() > 0 && p.peek().Start > p.previous().End {
			text.WriteByte(' ')
		}
		if t := p.take(); t.kind == tName {
			text.WriteString(p.text(t))
		} else {
			text.WriteString(p.File.Slice(t.Span))
		}
		if len(open) == 0 {
			return text.String()
		}
	}
}
