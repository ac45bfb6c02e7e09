package syntax

import (
	"math"
	"strings"
)

// Format lays out a program, with its sugar and, if it has a File, its comments.
// With ascii, it spells λ, π and ⟨ ⟩ without them.
func Format(program *Program, ascii bool) string {
	p := printer{ascii: ascii, file: program.File, comments: commentsOf(program)}
	if lang := program.Lang; lang != nil {
		p.gap(0, lang.Span.Start)
		p.write("#lang " + lang.Text)
	}
	for _, declared := range program.Types {
		p.gap(0, declared.Span.Start)
		p.data(declared)
	}
	p.gap(0, program.Body.Span.Start)
	p.node(program.Body, slot{})
	p.commentLines(0, math.MaxInt32)
	for len(p.comments) > 0 {
		p.write(" ")
		p.writeComment()
	}
	return string(p.out)
}

func (p *printer) data(declared *Type) {
	p.write("data " + strings.Join(declared.Head, " "))
	margin := p.column + 1
	alternatives := make([]string, len(declared.Constructors))
	width := margin + len(declared.Deriving)
	for i, ctor := range declared.Constructors {
		alternatives[i] = ctor.declaration()
		width += len(" | ") + len(alternatives[i])
	}
	p.flat = width <= lineWidth && p.file.Line(declared.Span.Start) == p.file.Line(declared.Span.End)
	p.write(" = " + alternatives[0])
	for i, ctor := range declared.Constructors[1:] {
		p.gap(margin, ctor.Span.Start)
		p.write("| " + alternatives[i+1])
	}
	if declared.Deriving != "" {
		p.gap(margin, noOffset)
		p.write(declared.Deriving)
	}
	p.flat = false
}
