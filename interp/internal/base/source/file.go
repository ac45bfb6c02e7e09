package source

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/rung/rung/internal/plaintext"
	"github.com/rung/rung/internal/wire"
)

// File is a decoded text. Its lines and columns are those of the text as typed.
type File struct {
	Text string

	lineStarts []int32 // of every line but the first
	milestones []milestone
	characters int32
}

// milestone says how many characters come before an offset, so that a column
// costs the same however long its line is.
type milestone struct{ offset, characters int32 }

const charactersBetweenMilestones = 128

// Decode reads UTF-8 or UTF-16, with any line ends.
func Decode(raw string) *File {
	file := &File{milestones: []milestone{{}}}
	file.add(plaintext.Decode(raw))
	return file
}

// Append adds more text, from a new line on, and returns its span. Earlier spans stay valid.
func (f *File) Append(raw string) Span {
	if f.Text != "" {
		f.add("\n")
	}
	start := f.Whole().End
	f.add(plaintext.Decode(raw))
	return Span{start, f.Whole().End}
}

func (f *File) add(text string) {
	base := f.Whole().End
	f.Text += text
	for i, r := range text {
		if f.characters%charactersBetweenMilestones == 0 && f.characters > 0 {
			f.milestones = append(f.milestones, milestone{base + int32(i), f.characters})
		}
		f.characters++
		if r == '\n' {
			f.lineStarts = append(f.lineStarts, base+int32(i)+1)
		}
	}
}

// Whole is the span of all the text.
func (f *File) Whole() Span { return Span{0, int32(len(f.Text))} }

// Slice is the text of a span.
func (f *File) Slice(span Span) string { return f.Text[f.clamp(span.Start):f.clamp(span.End)] }

// Place is a span as lines and columns.
func (f *File) Place(span Span) wire.Place {
	return wire.Place{
		Line: f.Line(span.Start), Column: f.Column(span.Start),
		EndLine: f.Line(span.End), EndColumn: f.Column(span.End),
	}
}

// Line is the number of the line that holds an offset, from 1.
func (f *File) Line(offset int32) int {
	before, _ := slices.BinarySearch(f.lineStarts, offset+1)
	return before + 1
}

// Column is the number of an offset's character in its line, from 1.
func (f *File) Column(offset int32) int {
	return f.charactersBefore(f.clamp(offset)) - f.charactersBefore(f.LineAt(offset).Start) + 1
}

// LineAt is the span of the line that holds an offset, without its line break.
func (f *File) LineAt(offset int32) Span {
	line, span := f.Line(offset), f.Whole()
	if line > 1 {
		span.Start = f.lineStarts[line-2]
	}
	if line <= len(f.lineStarts) {
		span.End = f.lineStarts[line-1] - 1
	}
	return span
}

// Clip is the text of a span on one line, cut to about width characters, for a sentence to quote.
func (f *File) Clip(span Span, width int) string {
	text := f.Slice(span)
	cut := 0
	for ; cut < len(text) && text[cut] != '\n' && width > 0; width-- {
		_, size := utf8.DecodeRuneInString(text[cut:])
		cut += size
	}
	clipped := strings.ToValidUTF8(text[:cut], "\ufffd")
	if cut < len(text) {
		return strings.TrimSpace(clipped) + " …"
	}
	return clipped
}

func (f *File) charactersBefore(offset int32) int {
	after, _ := slices.BinarySearchFunc(f.milestones, offset+1, func(m milestone, target int32) int {
		return int(m.offset - target)
	})
	nearest := f.milestones[after-1]
	return int(nearest.characters) + utf8.RuneCountInString(f.Text[nearest.offset:offset])
}

func (f *File) clamp(offset int32) int32 { return max(0, min(offset, f.Whole().End)) }
