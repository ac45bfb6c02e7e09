// Package draw turns the plain data of wire into pictures and their text forms.
// Every drawing is a pure function of its data, so the page, the command line
// and an exported file all show the same thing.
package draw

import (
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/rung/rung/internal/abridge"
)

// The font families of every picture. Widths are estimated for the widest of each list.
const (
	CodeFonts  = "ui-monospace, 'SF Mono', Menlo, Consolas, 'DejaVu Sans Mono', monospace"
	ProseFonts = "system-ui, 'Segoe UI', Helvetica, Arial, sans-serif"
)

// Escape makes text safe as XML content or as an attribute's value. Characters
// that XML cannot hold at all become U+FFFD.
func Escape(text string) string {
	var escaped strings.Builder
	for _, r := range text {
		switch {
		case r == '&':
			escaped.WriteString("&amp;")
		case r == '<':
			escaped.WriteString("&lt;")
		case r == '>':
			escaped.WriteString("&gt;")
		case r == '"':
			escaped.WriteString("&quot;")
		case r == '\'':
			escaped.WriteString("&#39;")
		case r < ' ' && r != '\n' && r != '\t', r == 0xFFFE, r == 0xFFFF:
			escaped.WriteRune(unicode.ReplacementChar)
		default:
			escaped.WriteRune(r)
		}
	}
	return escaped.String()
}

// Printable makes text safe to lay out on a terminal. A character that would move the cursor,
// start a command or reorder the line is written as an escape, such as \x1b. Line breaks stay.
func Printable(text string) string {
	var printable strings.Builder
	for _, r := range text {
		if r != '\n' && unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) {
			printable.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		} else {
			printable.WriteRune(r)
		}
	}
	return printable.String()
}

// Columns is how many cells of a fixed-width font the text takes: two for a
// CJK character or an emoji, none for a combining mark.
func Columns(text string) int {
	total := 0
	for _, r := range text {
		total += columns(r)
	}
	return total
}

func columns(r rune) int {
	if r < 0x300 {
		return 1
	}
	if unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf) {
		return 0
	}
	if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
		return 2
	}
	return 1
}

// font is how a label is set. No browser is at hand to measure it, so widths err on the wide side.
type font struct {
	size       int
	code, bold bool
	// quiet text explains the rest, and is paler.
	quiet bool
}

// advance is the width of a character, in hundredths of the font's size.
func (f font) advance(r rune) int {
	switch {
	case f.code:
		return 61 * columns(r)
	case columns(r) != 1:
		return 53 * columns(r)
	case strings.ContainsRune(" .,:;·'ijlí", r):
		return 34
	case strings.ContainsRune("frt()", r):
		return 44
	case strings.ContainsRune("mwMW…", r):
		return 100
	case unicode.IsLower(r) || unicode.IsDigit(r):
		return 64
	default:
		return 80
	}
}

func (f font) width(text string) int {
	total := 0
	for _, r := range text {
		total += f.advance(r)
	}
	return f.pixels(total)
}

func (f font) pixels(advance int) int {
	if f.bold && !f.code {
		advance += advance / 8
	}
	return (advance*f.size + 99) / 100
}

// split cuts text after the most characters that fit in the room.
func (f font) split(text string, room int) (head, rest string) {
	used := 0
	for i, r := range text {
		if used += f.advance(r); f.pixels(used) > room {
			return text[:i], text[i:]
		}
	}
	return text, ""
}

// clip shortens text to the room, with an ellipsis where it was cut.
func (f font) clip(text string, room int) string {
	if _, rest := f.split(text, room); rest == "" {
		return text
	}
	room -= f.width("…")
	if room < 0 {
		return ""
	}
	head, _ := f.split(text, room)
	return strings.TrimRight(head, " ") + "…"
}

// clipAroundHole is clip for an expression that must keep its hole.
func (f font) clipAroundHole(text string, room int) string {
	clipped := text
	for length := len([]rune(text)); length > 2 && f.width(clipped) > room; length-- {
		clipped = abridge.AroundHole(text, length)
	}
	return clipped
}

// breakLine takes one line off text, ending it at a space where there is one.
func (f font) breakLine(text string, room int) (line, rest string) {
	line, rest = f.split(text, room)
	if space := strings.LastIndexByte(line, ' '); rest != "" && rest[0] != ' ' && space > 0 {
		line, rest = text[:space], text[space:]
	}
	return line, strings.TrimLeft(rest, " ")
}

// shrunk is the font made just small enough for text to fit, but no smaller than least.
func (f font) shrunk(text string, room, least int) font {
	for f.size > least && f.width(text) > room {
		f.size--
	}
	return f
}
