package program

import (
	"strings"
	"unicode"
)

// findLangName finds the name after the #lang that opens a text, comments aside: a word, or two around a slash.
// The picker follows each keystroke, so it cannot wait for the engine's parser.
func findLangName(text string) (start, end int) {
	rest, found := strings.CutPrefix(skipComments(text), "#lang")
	if !found {
		return 0, 0
	}
	rest = skipSpaces(rest)
	after := skipWord(rest)
	if second, isPair := strings.CutPrefix(skipSpaces(after), "/"); isPair {
		after = skipWord(skipSpaces(second))
	}
	return len(text) - len(rest), len(text) - len(after)
}

func skipSpaces(text string) string {
	return strings.TrimLeftFunc(text, func(r rune) bool { return isBlank(r) && r != '\n' })
}

func skipWord(text string) string {
	return strings.TrimLeftFunc(text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
}

func withoutBlanks(text string) string { return strings.Join(strings.FieldsFunc(text, isBlank), "") }

func skipComments(text string) string {
	for depth := 0; text != ""; {
		text = strings.TrimLeftFunc(text, isBlank)
		switch {
		case strings.HasPrefix(text, "(*"):
			depth, text = depth+1, text[2:]
		case depth > 0 && strings.HasPrefix(text, "*)"):
			depth, text = depth-1, text[2:]
		case depth > 0 && text != "":
			text = text[1:]
		case strings.HasPrefix(text, "--"):
			_, text, _ = strings.Cut(text, "\n")
		default:
			return text
		}
	}
	return ""
}

func isBlank(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) }
