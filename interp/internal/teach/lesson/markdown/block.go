package markdown

import (
	"strconv"
	"strings"

	"github.com/rung/rung/internal/wire"
)

func blocks(lines []line, depth int) (elements []*Element) {
	for len(lines) > 0 {
		used := 1
		if !lines[0].isBlank() {
			var element *Element
			element, used = block(lines, depth)
			elements = append(elements, element)
		}
		lines = lines[used:]
	}
	return elements
}

// block reads the block that starts at the first line, and counts the lines that it used.
func block(lines []line, depth int) (element *Element, used int) {
	first, mayNest := lines[0], depth < maxBlockDepth
	switch {
	case first.indent() >= tabStop:
		return indentedCode(lines)
	case first.fence() != "":
		return fencedCode(lines)
	case first.headingLevel() > 0:
		return heading(first), 1
	case first.isRule():
		return &Element{Kind: wire.ProseRule}, 1
	case mayNest && first.isQuoted():
		inside, used := contain(lines, unquote)
		return &Element{Kind: wire.ProseQuote, Children: blocks(inside, depth+1)}, used
	case mayNest && first.listMarker() != nil:
		return list(lines, depth)
	}
	return paragraph(lines)
}

// fence gives the run of backticks or tildes with which the line opens a listing, or "".
func (l line) fence() string {
	text := l.marks()
	length := max(run(text, '`'), run(text, '~'))
	if length < 3 || text[0] == '`' && strings.Contains(text[length:], "`") {
		return ""
	}
	return text[:length]
}

func (l line) headingLevel() int {
	text := l.marks() + " "
	if level := run(text, '#'); level <= 6 && (text[level] == ' ' || text[level] == '\t') {
		return level
	}
	return 0
}

func (l line) isRule() bool {
	text := l.marks()
	return text != "" && strings.Contains("-*_", text[:1]) && strings.Trim(text, text[:1]+" \t") == "" && strings.Count(text, text[:1]) >= 3
}

func (l line) isQuoted() bool { return strings.HasPrefix(l.marks(), ">") }

// isProse reports whether the line could be part of a paragraph, at whatever depth.
func (l line) isProse() bool {
	return !l.isBlank() && l.fence() == "" && l.headingLevel() == 0 && !l.isRule()
}

func indentedCode(lines []line) (element *Element, used int) {
	var code []line
	for i, l := range lines {
		if !l.isBlank() {
			if l.indent() < tabStop {
				break
			}
			used = i + 1
		}
		code = append(code, l.unindent(tabStop))
	}
	return &Element{Kind: wire.ProseListing, Text: join(code[:used])}, used
}

func fencedCode(lines []line) (element *Element, used int) {
	first, fence := lines[0], lines[0].fence()
	element = &Element{Kind: wire.ProseListing, Line: first.number, Info: strings.TrimSpace(first.marks()[len(fence):]), Unclosed: true}
	var code []line
	for used = 1; used < len(lines) && element.Unclosed; used++ {
		if l := lines[used]; strings.HasPrefix(l.marks(), fence) && l.marks() == l.fence() {
			element.Unclosed = false
		} else {
			code = append(code, l.unindent(first.indent()))
		}
	}
	element.Text = join(code)
	return element, used
}

func heading(l line) *Element {
	level := l.headingLevel()
	text := l.marks()[level:]
	if open := strings.TrimRight(text, "#"); strings.HasSuffix(open, " ") {
		text = open
	}
	return &Element{Kind: wire.ProseHeading, Number: level, Children: inlines([]line{{l.number, text}})}
}

// paragraph reads a heading instead if a line of = or - comes under it.
func paragraph(lines []line) (element *Element, used int) {
	for used = 1; used < len(lines); used++ {
		l := lines[used]
		for level, underline := range []byte("=-") {
			if text := l.marks(); text != "" && run(text, underline) == len(text) {
				return &Element{Kind: wire.ProseHeading, Number: level + 1, Children: inlines(lines[:used])}, used + 1
			}
		}
		if marker := l.listMarker(); !l.isProse() || l.isQuoted() || marker != nil && marker.interrupts {
			break
		}
	}
	return &Element{Kind: wire.ProseParagraph, Children: inlines(lines[:used])}, used
}

// contain gathers the lines of a quote or an item, with its mark stripped from each.
// A paragraph may go on in lines that lack the mark.
func contain(lines []line, strip func(line) (line, bool)) (inside []line, used int) {
	for i, l := range lines {
		stripped, marked := strip(l)
		if !marked {
			if i == 0 || !inside[i-1].isProse() || !l.isProse() || l.isQuoted() || l.listMarker() != nil {
				break
			}
			stripped = l
		}
		inside = append(inside, stripped)
	}
	return inside, len(inside)
}

func unquote(l line) (line, bool) { return l.from(l.indent() + len(">")).unindent(1), l.isQuoted() }

// marker is what starts an item of a list.
type marker struct {
	symbol     byte // the bullet, or what follows the number
	number     int
	width      int  // of the line up to the item's content
	interrupts bool // it starts a list even straight after a line of prose
}

func (l line) listMarker() *marker {
	const maxDigits = 9
	text := l.marks() + " "
	digits := len(text) - len(strings.TrimLeft(text, "0123456789"))
	symbols := "-+*"
	if digits > 0 {
		symbols = ".)"
	}
	if digits > maxDigits || strings.IndexByte(symbols, text[digits]) < 0 || !strings.ContainsAny(text[digits+1:digits+2], " \t") || l.isRule() {
		return nil
	}
	number, _ := strconv.Atoi(text[:digits]) // 0 for a bullet
	end := l.indent() + digits + 1
	content := l.from(end)
	gap := max(content.indent(), 1)
	if gap > tabStop || content.isBlank() {
		gap = 1
	}
	return &marker{text[digits], number, end + gap, !content.isBlank() && (digits == 0 || number == 1)}
}

func list(lines []line, depth int) (element *Element, used int) {
	first := lines[0].listMarker()
	element = &Element{Kind: wire.ProseBullets}
	if first.symbol == '.' || first.symbol == ')' {
		element = &Element{Kind: wire.ProseNumbers, Number: first.number}
	}
	for used < len(lines) {
		start, m := lines[used], lines[used].listMarker()
		if m == nil || m.symbol != first.symbol {
			break
		}
		inside, length := contain(lines[used:], func(l line) (line, bool) {
			return l.from(m.width), l.number == start.number || l.isBlank() || l.indent() >= m.width
		})
		element.Children = append(element.Children, &Element{Kind: wire.ProseItem, Children: blocks(inside, depth+1)})
		used += length
	}
	return element, used
}
