package markdown

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/rung/rung/internal/wire"
)

// sentence reads the text of one paragraph or heading.
type sentence struct {
	text  string
	at    int
	line  int
	marks int
	plain strings.Builder // text that is not yet a piece
	// pieces are what has been read, and brackets the indices of those that may start a link.
	pieces   []piece
	brackets []int
}

func inlines(lines []line) []*Element {
	trimmed := make([]line, len(lines))
	for i, l := range lines {
		trimmed[i] = line{l.number, strings.TrimLeft(l.text, " \t")}
	}
	s := &sentence{text: strings.TrimRight(join(trimmed), " \t"), line: lines[0].number}
	for s.at < len(s.text) {
		start := s.at
		s.at += s.read(s.text[start:])
		s.line += strings.Count(s.text[start:s.at], "\n")
	}
	s.flush()
	return emphasise(s.pieces)
}

// read takes what starts the rest of the text, and gives its length.
func (s *sentence) read(rest string) (length int) {
	spaces := run(rest, ' ')
	switch {
	case strings.HasPrefix(rest, "\\\n"), spaces >= 2 && strings.HasPrefix(rest[spaces:], "\n"):
		s.add(piece{Element: &Element{Kind: wire.ProseBreak}})
		return strings.IndexByte(rest, '\n') + 1
	case strings.HasPrefix(rest, " \n"):
		return 1
	case spaces > 0:
		s.plain.WriteString(rest[:spaces])
		return spaces
	case s.marks < maxMarksInBlock && (strings.ContainsAny(rest[:1], "`*_[]<") || strings.HasPrefix(rest, "![")):
		s.marks++
		if length = s.readMark(rest); length > 0 {
			return length
		}
	}
	text, length := character(rest)
	s.plain.WriteString(text)
	return length
}

// readMark gives 0 if the mark turns out to be text.
func (s *sentence) readMark(rest string) (length int) {
	switch rest[0] {
	case '`':
		return s.readCode(rest)
	case '*', '_':
		length = run(rest, rest[0])
		s.add(delimiter(s.text[:s.at], rest[:length], rest[length:]))
	case '[', '!':
		length = strings.IndexByte(rest, '[') + 1
		s.add(piece{Element: &Element{Kind: wire.ProseText, Text: rest[:length], Line: s.line}})
		s.brackets = append(s.brackets, len(s.pieces)-1)
	case ']':
		return s.closeLink(rest)
	case '<':
		return s.readAddress(rest)
	}
	return length
}

func (s *sentence) flush() {
	if s.plain.Len() > 0 {
		s.pieces = append(s.pieces, piece{Element: &Element{Kind: wire.ProseText, Text: s.plain.String()}})
		s.plain.Reset()
	}
}

func (s *sentence) add(p piece) {
	s.flush()
	s.pieces = append(s.pieces, p)
}

func (s *sentence) readCode(rest string) int {
	ticks := run(rest, '`')
	for end := ticks; end < len(rest); {
		closing := run(rest[end:], '`')
		if closing == ticks {
			code := strings.ReplaceAll(rest[ticks:end], "\n", " ")
			if strings.HasPrefix(code, " ") && strings.HasSuffix(code, " ") && run(code, ' ') < len(code) {
				code = code[1 : len(code)-1]
			}
			s.add(piece{Element: &Element{Kind: wire.ProseCode, Text: code}})
			return end + ticks
		}
		end += max(closing, 1)
	}
	s.plain.WriteString(rest[:ticks])
	return ticks
}

// readAddress reads <https://…>. Anything else in angle brackets is text.
func (s *sentence) readAddress(rest string) int {
	end := 1 + strings.IndexAny(rest[1:], "<> \t\n")
	if rest[end] != '>' || !strings.HasPrefix(rest, "<http://") && !strings.HasPrefix(rest, "<https://") {
		return 0
	}
	label := &Element{Kind: wire.ProseText, Text: rest[1:end]}
	s.add(piece{Element: &Element{Kind: wire.ProseLink, Text: label.Text, Line: s.line, Children: []*Element{label}}})
	return end + 1
}

// closeLink reads `](address "title")`. An image becomes a link to it, so that showing a lesson fetches nothing.
func (s *sentence) closeLink(rest string) int {
	if len(s.brackets) == 0 {
		return 0
	}
	open := s.brackets[len(s.brackets)-1]
	s.brackets = s.brackets[:len(s.brackets)-1]
	address, after, ok := cutDestination(rest[len("]"):])
	if !ok {
		return 0
	}
	s.flush()
	bracket := s.pieces[open]
	link := &Element{Kind: wire.ProseLink, Text: address, Line: bracket.Line, Children: emphasise(s.pieces[open+1:])}
	s.pieces = append(s.pieces[:open], piece{Element: link})
	if bracket.Text == "[" {
		s.brackets = nil // links do not nest
	}
	return len(rest) - len(after)
}

func cutDestination(text string) (address, after string, ok bool) {
	const space = " \t\n"
	if text, ok = strings.CutPrefix(text, "("); !ok {
		return "", "", false
	}
	text = strings.TrimLeft(text, space)
	if inside, bracketed := strings.CutPrefix(text, "<"); bracketed {
		address, text, _ = strings.Cut(inside, ">")
	} else {
		end := addressEnd(text)
		address, text = text[:end], text[end:]
	}
	if text = strings.TrimLeft(text, space); strings.HasPrefix(text, `"`) || strings.HasPrefix(text, "'") {
		_, text, _ = strings.Cut(text[1:], text[:1]) // a title, which is not shown
	}
	after, ok = strings.CutPrefix(strings.TrimLeft(text, space), ")")
	if !ok {
		return "", "", false
	}
	var resolved strings.Builder
	for address != "" {
		c, length := character(address)
		resolved.WriteString(c)
		address = address[length:]
	}
	return resolved.String(), after, true
}

// addressEnd finds the first space, or the first parenthesis that the address did not open.
func addressEnd(text string) int {
	open := 0
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c <= ' ', c == ')' && open == 0:
			return i
		case c == '\\' && isEscape(text[i:]):
			i++
		case c == '(':
			open++
		case c == ')':
			open--
		}
	}
	return len(text)
}

func isEscape(text string) bool {
	return len(text) > 1 && text[0] == '\\' && text[1] < utf8.RuneSelf && isPunctuation(rune(text[1]))
}

var entities = map[string]string{"amp": "&", "lt": "<", "gt": ">", "quot": `"`, "apos": "'", "nbsp": "\u00a0"}

// character reads one byte, or an escape or an entity that stands for a character.
func character(text string) (c string, length int) {
	if isEscape(text) {
		return text[1:2], 2
	}
	const longestEntity = len("&#1114111;")
	if text[0] == '&' {
		if name, _, ends := strings.Cut(text[1:min(len(text), longestEntity)], ";"); ends {
			if c := entity(name); c != "" {
				return c, len("&;") + len(name)
			}
		}
	}
	return text[:1], 1
}

func entity(name string) string {
	digits, isNumber := strings.CutPrefix(name, "#")
	base := 10
	if hex, isHex := strings.CutPrefix(strings.ToLower(digits), "x"); isHex {
		digits, base = hex, 16
	}
	if code, err := strconv.ParseUint(digits, base, 21); isNumber && err == nil && code > 0 {
		return string(rune(code))
	}
	return entities[name]
}
