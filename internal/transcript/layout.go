package transcript

import (
	"strings"
	"unicode"
)

// reader moves through a text by its layout. A position is the rest of the text from there.
type reader struct {
	text   string
	margin int
}

// nextItem finds the next line that starts at the margin, outside strings and comments.
func (r reader) nextItem(rest string) string {
	for rest != "" {
		if after := SkipBlanks(rest); len(after) < len(rest) {
			blanks := rest[:len(rest)-len(after)]
			if rest = after; strings.Contains(blanks, "\n") && column(r.text, rest) <= r.margin {
				break
			}
		} else if rest[0] == '"' {
			rest = skipString(rest[1:])
		} else {
			rest = rest[1:]
		}
	}
	return rest
}

// column counts the bytes before a position on its line.
func column(text, rest string) int {
	before := text[:len(text)-len(rest)]
	return len(before) - strings.LastIndexByte(before, '\n') - 1
}

func skipString(rest string) string {
	for i := 0; i < len(rest); i++ {
		switch rest[i] {
		case '\\':
			i++
		case '"':
			return rest[i+1:]
		case '\n':
			return rest[i:]
		}
	}
	return ""
}

// SkipBlanks drops the spaces and the comments, of either language or of Rung, with which a text starts.
func SkipBlanks(text string) string {
	for {
		text = strings.TrimLeftFunc(text, func(r rune) bool { return unicode.IsSpace(r) || r > unicode.MaxASCII && unicode.Is(unicode.Cf, r) })
		switch {
		case strings.HasPrefix(text, "--"):
			_, text, _ = strings.Cut(text, "\n")
		case strings.HasPrefix(text, "{-"):
			text = skipComment(text, "{-", "-}")
		case strings.HasPrefix(text, "(*") && !strings.HasPrefix(text, "(*)"): // Haskell's multiplication
			text = skipComment(text, "(*", "*)")
		default:
			return text
		}
	}
}

func skipComment(text, opener, closer string) string {
	for depth := 0; text != ""; {
		switch {
		case strings.HasPrefix(text, opener):
			depth, text = depth+1, text[len(opener):]
		case !strings.HasPrefix(text, closer):
			text = text[1:]
		case depth == 1:
			return text[len(closer):]
		default:
			depth, text = depth-1, text[len(closer):]
		}
	}
	return ""
}
