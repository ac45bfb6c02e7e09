package syntax

import (
	"strings"
	"unicode"

	"github.com/rung/rung/interp/internal/base/source"
)

// This file keeps what the tree does not: comments, blank lines, and the author's choice to break a form.

// wasBroken reports whether the author wrote a form with statements or branches on several lines.
func (p *printer) wasBroken(n *Node) bool {
	switch n.Form {
	case Let, LetRec, Sequence, If, Case, While, For:
		return p.file != nil && p.file.Line(n.Span.Start) != p.file.Line(n.Span.End)
	default:
		return false
	}
}

func (p *printer) blankLineBefore(offset int32) bool {
	if p.file == nil || offset == noOffset {
		return false
	}
	before := p.file.Text[:offset]
	return strings.Count(before[len(strings.TrimRightFunc(before, isBlankOrOpening)):], "\n") > 1
}

func isBlankOrOpening(r rune) bool { return unicode.IsSpace(r) || r == '(' }

// comment is a comment of the source, and how it stood in its line.
type comment struct {
	source.Span
	startsLine bool
	endsLine   bool // or has several; any other is a remark in the middle of a line
}

func commentsOf(program *Program) []comment {
	comments := make([]comment, len(program.Comments))
	for i, span := range program.Comments {
		file := program.File
		before, after := file.Text[file.LineAt(span.Start).Start:span.Start], file.Text[span.End:file.LineAt(span.End).End]
		comments[i] = comment{
			Span:       span,
			startsLine: strings.TrimRightFunc(before, unicode.IsSpace) == "",
			endsLine:   strings.TrimLeftFunc(after, unicode.IsSpace) == "" || file.Line(span.Start) != file.Line(span.End),
		}
	}
	return comments
}

func (p *printer) hasCommentBefore(offset int32) bool {
	return len(p.comments) > 0 && p.comments[0].Start < offset
}

// commentWidth is the room that the comments up to the end of n take: a whole line, if one ends its line.
func (p *printer) commentWidth(n *Node) int { return p.widthOfComments(n.Span.End) }

func (p *printer) commentsEndLineBefore(n *Node) bool {
	return p.widthOfComments(n.Span.Start) > lineWidth
}

func (p *printer) widthOfComments(before int32) int {
	width := 0
	for _, comment := range p.comments {
		if comment.Start >= before || width > lineWidth {
			break
		}
		if width += int(comment.End-comment.Start) + 1; comment.endsLine {
			width += lineWidth
		}
	}
	return width
}

// commentsBefore writes the comments that stand before n. In a flat form, one that ends its line has to wait.
func (p *printer) commentsBefore(n *Node) {
	if !p.flat && p.hasCommentBefore(n.Span.Start) && p.commentsEndLineBefore(n) {
		margin := p.column
		if p.commentLines(margin, n.Span.Start) {
			p.newLine(margin, n.Span.Start)
		}
	}
	for p.hasCommentBefore(n.Span.Start) && !p.comments[0].endsLine {
		if len(p.out) > 0 && p.out[len(p.out)-1] == '-' {
			p.write(" ")
		}
		p.writeComment()
		p.write(" ")
	}
}

// commentLines writes the comments before offset, but for remarks that lead up to it on its line.
// It reports whether it wrote any, and then the caller must start a new line.
func (p *printer) commentLines(indent int, offset int32) bool {
	count := 0
	for i, comment := range p.comments {
		if comment.Start >= offset {
			break
		}
		if comment.endsLine {
			count = i + 1
		}
	}
	lineTaken := false
	for _, comment := range p.comments[:count] {
		if lineTaken || comment.startsLine {
			p.newLine(indent, comment.Start)
		} else if p.trimSpaces(); len(p.out) > 0 {
			p.write(" ")
		}
		lineTaken = comment.endsLine
		p.writeComment()
	}
	return count > 0
}

// gapBeforeKeyword is a gap after a part, whose comment on the same line stays with it.
func (p *printer) gapBeforeKeyword(indent int, part *Node) {
	if p.flat || p.file == nil {
		p.gap(indent, noOffset)
		return
	}
	p.commentLines(indent, p.nextToken(part.Span.End))
	p.newLine(indent, noOffset)
}

// nextToken is where the first token from offset on starts, closing parentheses aside.
func (p *printer) nextToken(offset int32) int32 {
	for c := (Cursor{p.file.Text, offset}); ; {
		c.SkipWhile(func(r rune) bool { return unicode.IsSpace(r) || r == ')' || r == ';' })
		if c.Accept("--") {
			c.SkipLine()
		} else if !c.SkipComment("(*", "*)") {
			return c.Offset
		}
	}
}

func (p *printer) writeComment() {
	text := strings.TrimRightFunc(p.file.Slice(p.comments[0].Span), unicode.IsSpace)
	p.write(strings.ToValidUTF8(text, "\ufffd"))
	p.comments = p.comments[1:]
}
