package syntax

import (
	"bytes"
	"slices"
	"strings"
	"unicode"

	"github.com/rung/rung/interp/internal/base/source"
)

// This file keeps what the tree does not: comments, blank lines, and the author's choice to break a form.
//
// A remark, which is a comment within a line, keeps its place among the tokens and counts as having no width.
// A comment that ends its line still ends one, and waits only for keywords and punctuation to be written.
// So the layout depends on nothing that formatting changes, and a second run gives the same text.

// comment is a comment of the source, and how it stood among the tokens.
type comment struct {
	source.Span
	startsLine bool
	endsLine   bool  // or has several; any other is a remark
	follows    int32 // the end of the token before it
	// before and after are the end and the start of its neighbours, not counting tokens that the printer may drop.
	before, after int32
	// nextBreak is the after of the first comment from this one on that ends its line, or endless.
	nextBreak int32
}

const endless = 1<<31 - 1

// placeComments records how each comment stands, once the parser knows which parentheses only group.
func (p *parser) placeComments() {
	p.placed = make([]comment, len(p.Comments))
	solid := slices.DeleteFunc(slices.Clone(p.tokens), func(t token) bool { return t.spare || t.kind == tSemicolon || t.kind == tEOF })
	nextBreak := int32(endless)
	for i, span := range slices.Backward(p.Comments) {
		text, line := p.File.Text, p.File.Line
		c := comment{
			Span:       span,
			startsLine: strings.TrimRightFunc(text[p.File.LineAt(span.Start).Start:span.Start], unicode.IsSpace) == "",
			endsLine:   strings.TrimLeftFunc(text[span.End:p.File.LineAt(span.End).End], unicode.IsSpace) == "" || line(span.Start) != line(span.End),
			after:      endless,
		}
		if next := indexAt(p.tokens[:len(p.tokens)-1], span.Start); next > 0 {
			last := p.tokens[next-1]
			c.follows = last.End
			// After a separator that starts its line, a comment is about what comes next.
			c.startsLine = c.startsLine || last.startsLine && (last.kind == tBar || last.kind == tAnd || last.kind == tComma)
		}
		next := indexAt(solid, span.Start)
		if next > 0 && next < len(solid) && solid[next-1].kind == tOpenRound && solid[next].kind == tCloseRound {
			next++ // `()` is written as one token
		}
		if next > 0 {
			c.before = solid[next-1].End
		}
		if next < len(solid) {
			c.after = solid[next].Start
		}
		if c.endsLine {
			nextBreak = c.after
		}
		c.nextBreak = nextBreak
		p.placed[i] = c
	}
}

// wasBroken reports whether the author wrote a form with statements or branches on several lines.
func (p *printer) wasBroken(n *Node) bool {
	return forms[n.Form].staysBroken && p.file != nil && p.file.Line(n.Span.Start) != p.file.Line(n.Span.End)
}

// blankLineBefore reports whether the source has one between what was written last and what stands at offset.
func (p *printer) blankLineBefore(offset int32) bool {
	if len(p.comments) > 0 {
		offset = min(offset, p.comments[0].Start)
	}
	if p.file == nil || offset <= p.reached {
		return false
	}
	lines := strings.Split(p.file.Text[p.reached:offset], "\n")
	return len(lines) > 2 && slices.ContainsFunc(lines[1:len(lines)-1], func(line string) bool { return strings.TrimSpace(line) == "" })
}

// holdsLineEnd reports whether a comment must end a line before n is over.
func (p *printer) holdsLineEnd(n *Node) bool {
	return len(p.comments) > 0 && p.comments[0].nextBreak < n.Span.End
}

// lineEndsBefore is how many comments there are up to the last that ends a line before the token at offset.
func (p *printer) lineEndsBefore(offset int32) (count int) {
	for i, c := range p.comments {
		if c.before > offset || c.nextBreak != p.comments[0].nextBreak && count == 0 {
			break
		}
		if c.endsLine {
			count = i + 1
		}
	}
	return count
}

// commentLines writes those comments. It reports whether there were any, and then the caller must start a new line.
func (p *printer) commentLines(indent int, offset int32) bool {
	count, lineTaken := p.lineEndsBefore(offset), false
	for _, c := range p.comments[:count] {
		if lineTaken || c.startsLine {
			p.newLine(indent, c.Start)
		} else {
			p.space()
		}
		lineTaken = c.endsLine
		p.writeComment()
	}
	return count > 0
}

// linesBefore writes the comments that end a line before offset, where the layout has no break. In a flat form they wait.
func (p *printer) linesBefore(offset int32) {
	if margin := p.column; !p.flat && p.commentLines(margin, offset) {
		p.newLine(margin, offset)
	}
}

func (p *printer) remarkBefore(offset int32) bool {
	return len(p.comments) > 0 && !p.comments[0].endsLine && p.comments[0].Start < offset
}

// remarksBefore writes the remarks that lead up to the token at offset.
func (p *printer) remarksBefore(offset int32) {
	for p.remarkBefore(offset) {
		if len(p.out) > 0 && p.out[len(p.out)-1] == '-' {
			p.space()
		}
		p.writeComment()
		p.out = append(p.out, ' ')
	}
	p.reached = max(p.reached, offset)
}

// remarksAfter writes the remarks that stand before end, or follow the token that ends there on its line.
func (p *printer) remarksAfter(end int32) {
	for p.remarkBefore(end) || p.remarkBefore(endless) && p.comments[0].follows <= end && !p.comments[0].startsLine {
		p.space()
		p.writeComment()
	}
	p.reached = max(p.reached, end)
}

// closeWith writes the bracket that ends n, after the comments inside it.
func (p *printer) closeWith(closer string, n *Node, margin, indent int) {
	last := n.Span.End - 1
	if !p.flat && p.commentLines(indent, last) {
		p.newLine(margin, noOffset)
		p.remarksBefore(last)
		closer = strings.TrimSpace(closer)
	}
	p.remarksAfter(last)
	p.write(closer)
}

// gapBeforeKeyword is a gap after a part, whose comments stay with it.
func (p *printer) gapBeforeKeyword(indent int, part *Node) {
	if !p.flat {
		p.commentLines(indent, part.Span.End)
	}
	p.gap(indent, noOffset)
}

// space leaves one space before a comment that does not start its line.
func (p *printer) space() {
	if text := bytes.TrimRight(p.out, " "); len(text) > 0 && text[len(text)-1] != '\n' {
		p.out = append(text, ' ')
	}
}

func (p *printer) writeComment() {
	c := p.comments[0]
	text := strings.TrimRightFunc(p.file.Slice(c.Span), unicode.IsSpace)
	p.out = append(p.out, strings.ToValidUTF8(text, "\ufffd")...)
	p.comments, p.reached = p.comments[1:], max(p.reached, c.End)
}
