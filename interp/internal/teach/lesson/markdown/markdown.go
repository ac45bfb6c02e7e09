// Package markdown reads the part of CommonMark that lessons use: all but HTML,
// reference links and most named entities, which stay text.
//
// It stands in for goldmark, whose parser alone would add an eighth to the page's
// download. The tests hold it to goldmark's reading.
package markdown

import (
	"strings"

	"github.com/rung/rung/internal/wire"
)

// Past these bounds marks are plain text, which keeps the time linear and the recursion shallow.
const (
	maxBlockDepth   = 8
	maxMarksInBlock = 400
)

// Element is a block or a part of a sentence. Text and Number are as in wire.LessonNode.
type Element struct {
	Kind     wire.ProseKind
	Text     string
	Number   int
	Children []*Element
	// Line is where a listing or a link starts.
	Line int
	// Info is what follows a listing's opening fence, and Unclosed says that it has no closing one.
	Info     string
	Unclosed bool
}

// Parse reads a text whose lines end in LF.
func Parse(text string) []*Element {
	var lines []line
	for text := range strings.Lines(text) {
		text = strings.TrimSuffix(text, "\n")
		content := strings.TrimLeft(text, " \t")
		width := 0
		for _, space := range text[:len(text)-len(content)] {
			if width++; space == '\t' {
				width += (tabStop - width%tabStop) % tabStop
			}
		}
		lines = append(lines, line{len(lines) + 1, strings.Repeat(" ", width) + content})
	}
	return blocks(lines, 0)
}

// tabStop is also the indentation that makes a line code.
const tabStop = 4

// line is a line without the marks of the lists and quotes around it.
type line struct {
	number int
	text   string
}

func (l line) isBlank() bool { return strings.Trim(l.text, " \t") == "" }

func (l line) indent() int { return run(l.text, ' ') }

// marks is the line from where a block's mark could stand, or "" if it is indented too far for one.
func (l line) marks() string {
	if l.indent() >= tabStop {
		return ""
	}
	return strings.Trim(l.text, " \t")
}

func (l line) from(offset int) line { return line{l.number, l.text[min(offset, len(l.text)):]} }

func (l line) unindent(most int) line { return l.from(min(most, l.indent())) }

// run counts how often text starts with c.
func run(text string, c byte) (length int) {
	for length < len(text) && text[length] == c {
		length++
	}
	return length
}

func join(lines []line) string {
	texts := make([]string, len(lines))
	for i, l := range lines {
		texts[i] = l.text
	}
	return strings.Join(texts, "\n")
}
