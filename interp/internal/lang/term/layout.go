package term

import (
	"strings"

	"github.com/rung/rung/interp/internal/base/stack"
)

const (
	lineWidth = 80
	// A term nested deeper stays on its line, so that the text grows only as the term does.
	maxLaidOut = 30
)

func layOut(t *term, language Language) string {
	l := layout{language: language}
	l.term(t, 0)
	return l.text.String()
}

type layout struct {
	language Language
	text     strings.Builder
}

// roomAfter is about what is left of room once t is written. Its cost is bounded by room.
func (t *term) roomAfter(room int) int {
	room -= len(t.text) + len(", ")
	for _, item := range t.items {
		if room < 0 {
			break
		}
		room = item.roomAfter(room)
	}
	return room
}

func (l *layout) term(t *term, depth int) {
	stack.Guard()
	switch {
	case t.sort == text:
		l.text.WriteString(quote(t.text, l.language))
	case t.sort == boolean && l.language == Haskell:
		l.text.WriteString(strings.ToUpper(t.text[:1]) + t.text[1:])
	case t.sort == boolean:
		l.text.WriteString(strings.ToLower(t.text))
	case t.sort == list && l.language == OCaml:
		l.items(t, "[", ";", "]", depth)
	case t.sort == list:
		l.items(t, "[", ",", "]", depth)
	case t.sort == tuple:
		l.items(t, "(", ",", ")", depth)
	case l.language == OCaml && (len(t.items) > 1 || len(t.items) == 1 && t.items[0].needsParentheses()):
		l.items(t, t.text+"(", ",", ")", depth)
	default:
		l.juxtaposed(t, depth)
	}
}

func (t *term) needsParentheses() bool {
	return t.sort == constructed && len(t.items) > 0 || t.sort == integer && t.text[0] == '-'
}

// gap is what stands before each item of t but the first: a space, or a new line.
func (l *layout) gap(t *term, depth int) string {
	if depth >= maxLaidOut || t.roomAfter(lineWidth-2*depth) >= 0 {
		return " "
	}
	return "\n" + strings.Repeat("  ", depth+1)
}

func (l *layout) items(t *term, opener, separator, closer string, depth int) {
	gap := l.gap(t, depth)
	l.text.WriteString(opener)
	for i, item := range t.items {
		if i > 0 {
			l.text.WriteString(separator + gap)
		} else if gap != " " && len(item.items) > 0 {
			l.text.WriteString(gap)
		}
		l.term(item, depth+1)
	}
	l.text.WriteString(closer)
}

func (l *layout) juxtaposed(t *term, depth int) {
	gap := l.gap(t, depth)
	l.text.WriteString(t.text)
	for i, item := range t.items {
		if i == 0 && len(item.items) == 0 {
			l.text.WriteString(" ")
		} else {
			l.text.WriteString(gap)
		}
		if item.needsParentheses() {
			l.text.WriteString("(")
			l.term(item, depth+1)
			l.text.WriteString(")")
		} else {
			l.term(item, depth+1)
		}
	}
}
