package draw

import (
	"strings"

	"github.com/rung/rung/internal/abridge"
)

// span is a stretch of a line in one font and colour.
type span struct {
	text   string
	font   font
	colour colour
}

func (s span) width() int { return s.font.width(s.text) }

// glyph is a character, with the index of its span.
type glyph struct {
	r    rune
	span int
}

// wrap breaks a text into at most so many lines, at spaces where it can. If it has to cut, it closes the brackets.
func wrap(text []span, width, most int) (lines [][]span, cut bool) {
	var glyphs []glyph
	for i, s := range text {
		for _, r := range s.text {
			glyphs = append(glyphs, glyph{r, i})
		}
	}
	for start := 0; start < len(glyphs) || lines == nil; {
		end := start + fitting(text, glyphs[start:], width)
		if end < len(glyphs) && len(lines) == most-1 {
			return append(lines, lastLine(text, glyphs, start, end, width)), true
		}
		next := end
		for space := end; end < len(glyphs) && space > (start+end)/2; space-- {
			if glyphs[space].r == ' ' {
				end, next = space, space+1
				break
			}
		}
		lines, start = append(lines, regroup(text, glyphs[start:end])), next
	}
	return lines, false
}

// fitting is how many glyphs a line takes: those that fit, and at least one.
func fitting(text []span, glyphs []glyph, width int) int {
	used := 0
	for i, g := range glyphs {
		f := text[g.span].font
		if used += f.advance(g.r) * f.size; used > 100*width {
			return max(i, 1)
		}
	}
	return len(glyphs)
}

func lastLine(text []span, glyphs []glyph, start, end, width int) []span {
	runes := make([]rune, len(glyphs))
	for i, g := range glyphs {
		runes[i] = g.r
	}
	for ; end > start; end-- {
		keep, closers := abridge.Cut(runes, end)
		if keep <= start {
			break
		}
		last := text[glyphs[keep-1].span]
		last.text = closers
		if kept := glyphs[start:keep]; fitting(text, kept, width-last.width()) == len(kept) {
			return append(regroup(text, kept), last)
		}
	}
	return []span{{"…", text[0].font, text[0].colour}}
}

func regroup(text []span, glyphs []glyph) (line []span) {
	var run strings.Builder
	for i, g := range glyphs {
		if run.WriteRune(g.r); i == len(glyphs)-1 || glyphs[i+1].span != g.span {
			line = append(line, span{run.String(), text[g.span].font, text[g.span].colour})
			run.Reset()
		}
	}
	return line
}

// line writes spans from a point at the middle of their left edge.
func (c *canvas) line(spans []span, at point) {
	c.printf(`<text x="%d" y="%d" xml:space="preserve">`, at.x, at.y+cardFont.size*35/100)
	for _, s := range spans {
		c.printf(`<tspan font-size="%d" fill="%s"%s>%s</tspan>`, s.font.size, c.paint(s.colour), s.font.attributes(), Escape(s.text))
	}
	c.WriteString("</text>")
}
