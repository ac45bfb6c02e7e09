package source

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// How many characters of a long line an excerpt shows, before the place and from it on.
const (
	shownBefore = 60
	shownAfter  = 60
)

// Excerpt is the line on which a span starts and, below it, a marker under the span.
func (f *File) Excerpt(span Span) string {
	start := f.clamp(span.Start)
	line := f.LineAt(start)
	from, to := start, start
	for i := 0; i < shownBefore && from > line.Start; i++ {
		_, size := utf8.DecodeLastRuneInString(f.Text[line.Start:from])
		from -= int32(size)
	}
	for i := 0; i < shownAfter && to < line.End; i++ {
		_, size := utf8.DecodeRuneInString(f.Text[to:line.End])
		to += int32(size)
	}
	end := max(start, min(span.End, to))
	before, marked, after := visible(f.Text[from:start]), visible(f.Text[start:end]), visible(f.Text[end:to])
	if from > line.Start {
		before = "…" + before
	}
	if to < line.End {
		after += "…"
	}
	return before + marked + after + "\n" + strings.Repeat(" ", cells(before)) + strings.Repeat("^", max(1, cells(marked)))
}

// visible leaves nothing that would move a terminal's cursor or reorder the line.
func visible(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.Is(unicode.Cf, r):
			return -1
		case unicode.IsSpace(r) && r != '\u3000':
			return ' '
		case unicode.IsControl(r):
			return unicode.ReplacementChar
		}
		return r
	}, strings.ReplaceAll(text, "\t", "    "))
}

// cells is the width of text in a terminal.
func cells(text string) int {
	total := 0
	for _, r := range text {
		switch kind := width.LookupRune(r).Kind(); {
		case unicode.In(r, unicode.Mn, unicode.Me):
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			total += 2
		default:
			total++
		}
	}
	return total
}
