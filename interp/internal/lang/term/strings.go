package term

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/lang/syntax"
	"github.com/rung/rung/interp/internal/lang/value"
)

// string reads a literal with its language's escapes. Haskell's numbers are characters, and OCaml's are bytes of UTF-8.
func (s *scanner) string() string {
	start := s.Offset
	rest, straight := strings.CutPrefix(s.Text[start:], `"`)
	since := func(from int32) source.Span { return source.Span{Start: from, End: int32(len(s.Text) - len(rest))} }
	var content strings.Builder
	for straight && rest != "" && rest[0] != '\n' {
		from := since(0).End
		r, size := utf8.DecodeRuneInString(rest)
		switch rest = rest[size:]; {
		case r == utf8.RuneError && size == 1:
			panic(syntax.Unreadable(since(from), syntax.BadByte))
		case r == '"' && !utf8.ValidString(content.String()):
			panic(fault.New(fault.Syntax, since(start), "term.not-utf8").WithHint("term.not-utf8.hint"))
		case r == '"':
			s.Offset = since(start).End
			return content.String()
		case r == '\\':
			meant, after, known := s.escape(rest)
			if !known {
				_, size := utf8.DecodeRuneInString(rest)
				rest = rest[size:]
				panic(fault.New(fault.Syntax, since(from), "term.escape", s.file.Clip(since(from), quoted)))
			}
			if rest = after; meant == "\r" { // Rung has no escape for it, and reads it as a line end.
				panic(fault.New(fault.Syntax, since(from), "term.carriage-return"))
			}
			content.WriteString(meant)
		default:
			content.WriteRune(r)
		}
	}
	return s.ReadString() // It has curly quotes, or no end.
}

var letterEscapes = map[byte]string{
	'n': "\n", 't': "\t", 'r': "\r", 'a': "\a", 'b': "\b", 'f': "\f", 'v': "\v", '"': `"`, '\'': "'", '\\': `\`,
}

// escape reads what follows a backslash.
func (s *scanner) escape(text string) (meant, rest string, known bool) {
	switch {
	case text == "":
		return "", "", false
	case letterEscapes[text[0]] != "":
		return letterEscapes[text[0]], text[1:], true
	case s.language == Haskell:
		return haskellEscape(text)
	}
	return ocamlEscape(text)
}

// controlNames are Haskell's names for the characters 0 to 32.
var controlNames = strings.Fields("NUL SOH STX ETX EOT ENQ ACK BEL BS HT LF VT FF CR SO SI DLE DC1 DC2 DC3 DC4 NAK SYN ETB CAN EM SUB ESC FS GS RS US SP")

func haskellEscape(text string) (meant, rest string, known bool) {
	switch control := slices.IndexFunc(controlNames, func(name string) bool { return strings.HasPrefix(text, name) }); {
	case control >= 0:
		return string(rune(control)), text[len(controlNames[control]):], true
	case strings.HasPrefix(text, "DEL"):
		return "\x7f", text[len("DEL"):], true
	case text[0] == '&':
		return "", text[1:], true
	case text[0] == '^' && len(text) > 1 && '@' <= text[1] && text[1] <= '_':
		return string(text[1] - '@'), text[2:], true
	case text[0] == ' ' || text[0] == '\n': // a gap, up to the next backslash
		rest, known = strings.CutPrefix(strings.TrimLeftFunc(text, unicode.IsSpace), `\`)
		return "", rest, known
	}
	base, digits := cutBase(text)
	rest = strings.TrimLeft(digits, map[int]string{8: "01234567", 10: "0123456789", 16: "0123456789abcdefABCDEF"}[base])
	meant, known = character(digits[:len(digits)-len(rest)], base)
	return meant, rest, known
}

func ocamlEscape(text string) (meant, rest string, known bool) {
	switch {
	case text[0] == ' ':
		return " ", text[1:], true
	case text[0] == '\n':
		return "", strings.TrimLeft(text[1:], " \t"), true
	case strings.HasPrefix(text, "u{"):
		digits, rest, _ := strings.Cut(text[len("u{"):], "}")
		meant, known = character(digits, 16)
		return meant, rest, known
	}
	base, digits := cutBase(text)
	width := map[int]int{8: 3, 10: 3, 16: 2}[base]
	if len(digits) < width {
		return "", "", false
	}
	number, err := strconv.ParseUint(digits[:width], base, 8)
	return string([]byte{byte(number)}), digits[width:], err == nil
}

func cutBase(text string) (base int, digits string) {
	switch text[0] {
	case 'x':
		return 16, text[1:]
	case 'o':
		return 8, text[1:]
	}
	return 10, text
}

func character(digits string, base int) (meant string, known bool) {
	number, err := strconv.ParseUint(digits, base, 31)
	return string(rune(number)), err == nil && utf8.ValidRune(rune(number))
}

// quote writes a literal that the language's own compiler takes.
func quote(text string, language Language) string {
	var literal strings.Builder
	for _, r := range text {
		switch {
		case r == '\n' || r == '\t' || unicode.IsPrint(r):
			literal.WriteString(strings.TrimSuffix(value.Quote(string(r))[1:], `"`))
		case language == Haskell:
			fmt.Fprintf(&literal, `\%d\&`, r)
		default:
			fmt.Fprintf(&literal, `\u{%x}`, r)
		}
	}
	return `"` + literal.String() + `"`
}
