package syntax

import (
	"strings"

	"github.com/rung/rung/internal/message"
)

func (p *parser) data() *Type {
	first := p.take()
	declared := &Type{}
	if !p.at(tName) {
		panic(p.noName())
	}
	for len(declared.Head) == 0 || p.at(tName) && !p.peek().startsLine {
		declared.Head = append(declared.Head, p.text(p.take()))
	}
	p.expect(tEquals, first)
	p.accept(tBar)
	for more := true; more; more = p.accept(tBar) {
		p.constructor(declared)
	}
	if p.atDeriving() {
		declared.Deriving = strings.Join(append([]string{p.text(p.take())}, p.fields()...), " ")
	}
	declared.Span = first.To(p.previous().Span)
	if !p.accept(tIn) && !p.accept(tSemicolon) && !p.peek().startsLine && !p.at(tEOF) {
		panic(p.unexpected(message.Message{}).WithHint("syntax.data.hint"))
	}
	return declared
}

func (p *parser) atDeriving() bool { return p.at(tName) && p.text(p.peek()) == "deriving" }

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
	ctor := &Constructor{Name: name, Tag: len(of.Constructors) + 1, Fields: p.fields(), Type: of}
	ctor.Span = first.To(p.previous().Span)
	of.Constructors, of.HasFields = append(of.Constructors, ctor), of.HasFields || len(ctor.Fields) > 0
	p.Constructors[name], p.Names[name], p.declared[name] = ctor, true, true
}

// fields reads names and bracketed stretches up to the end of the line. Only their number has a meaning.
func (p *parser) fields() []string {
	var fields []string
	for p.peek().kind.startsBinder() && !p.peek().startsLine && !p.atDeriving() {
		fields = append(fields, p.field())
	}
	return fields
}

func (p *parser) field() string {
	var text strings.Builder
	var open []*token
	for {
		switch t := p.peek(); {
		case t.kind.opens():
			open = append(open, t)
		case t.kind.closes() || t.kind == tEOF || t.kind == tInvalid:
			if innermost := open[len(open)-1]; t.kind != innermost.kind.closer() {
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
