package syntax

import (
	"github.com/rung/rung/interp/internal/base/source"
)

// Format lays out a program, with its sugar and, if it has a File, its comments.
// With ascii, it spells λ, π and ⟨ ⟩ without them, where there is another spelling.
func Format(program *Program, ascii bool) string { return FormatMapped(program, ascii, nil) }

// FormatMapped is Format with a visit as Layout takes it.
func FormatMapped(program *Program, ascii bool, visit func(n *Node, start, end int)) string {
	p := printer{visit: visit, spaced: program.File == nil, ascii: ascii, meta: program.Meta, file: program.File, comments: program.placed, groups: program.groups}
	if lang := program.Lang; lang != nil {
		p.gap(0, lang.Span.Start)
		p.word("#lang "+lang.Text, lang.Span)
	}
	for _, declared := range program.Types {
		p.gap(0, declared.Span.Start)
		p.data(declared)
	}
	p.gap(0, program.Body.Span.Start)
	p.node(program.Body, slot{})
	if p.commentLines(0, endless); len(p.comments) > 0 {
		p.newLine(0, noOffset)
		p.remarksAfter(endless)
	}
	return string(p.out)
}

// word writes a stretch of text that is no Node, with the remarks around it.
func (p *printer) word(text string, span source.Span) {
	p.remarksBefore(span.Start)
	p.write(text)
	p.remarksAfter(span.End)
}

func (p *printer) words(texts []string, spans []source.Span) {
	for i, text := range texts {
		p.write(" ")
		p.word(text, spans[i])
	}
}

func (p *printer) data(declared *Type) {
	p.remarksBefore(declared.Span.Start)
	p.write("data")
	p.words(declared.Head, declared.headSpans)
	margin := p.column + 1
	width := margin + len(declared.Deriving)
	for _, ctor := range declared.Constructors {
		width += len(" | ") + len(ctor.Declaration())
	}
	flat := width <= lineWidth && (p.file == nil || p.file.Line(declared.Span.Start) == p.file.Line(declared.Span.End))
	separator := "= "
	for i, ctor := range declared.Constructors {
		p.flat = flat || i == 0 && p.lineEndsBefore(ctor.Span.Start) == 0
		p.gap(margin, ctor.Span.Start)
		p.write(separator)
		p.word(ctor.Name, ctor.wordSpans[0])
		p.words(ctor.Fields, ctor.wordSpans[1:])
		separator = "| "
	}
	if p.flat = flat; declared.Deriving != "" {
		p.gap(margin, declared.derivingSpan.Start)
		p.word(declared.Deriving, declared.derivingSpan)
	}
	p.flat = false
}
