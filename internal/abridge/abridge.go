// Package abridge shortens a line of code so that what is left still reads as code.
package abridge

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Hole stands for the value that a waiting expression lacks.
const Hole = "□"

// Code shortens text to width characters. It cuts between words where it can, and closes the brackets that are open there.
func Code(text string, width int) string {
	runes := []rune(text)
	keep, end := Cut(runes, width)
	return string(runes[:keep]) + end
}

// Words joins a function and its arguments in width characters. The longest are shortened first.
func Words(words []string, width int) string {
	const shortest = 8
	line := strings.Join(words, " ")
	for each := width; each >= shortest && utf8.RuneCountInString(line) > width; each -= 1 + each/16 {
		line = words[0]
		for _, word := range words[1:] {
			line += " " + Code(word, each)
		}
	}
	return Code(line, width)
}

// Call is Words for a call that is one text already.
func Call(text string, width int) string {
	var open brackets
	var words []string
	runes, start := []rune(text), 0
	for i := 0; i < len(runes); i += open.read(runes[i:]) {
		if runes[i] == ' ' && len(open) == 0 {
			words, start = append(words, string(runes[start:i])), i+1
		}
	}
	return Words(append(words, string(runes[start:])), width)
}

// Cut says how many characters Code keeps, and what it writes after them.
func Cut(text []rune, width int) (keep int, end string) {
	const longestWord = 10
	if len(text) <= width {
		return len(text), ""
	}
	var open brackets
	end, word, wordEnd := "…", 0, ""
	for i := 0; i < width; i += open.read(text[i:]) {
		if i+1+len(open) > width {
			continue
		}
		keep, end = i, "…"+open.closers()
		if i > 0 && (!isWord(text[i-1]) || !isWord(text[i])) && text[i] != ' ' && text[i] != ',' {
			word, wordEnd = keep, end
		}
	}
	if word > keep/2 && keep-word <= longestWord {
		return word, wordEnd
	}
	return keep, end
}

func isWord(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// brackets holds the characters that close what is open, the innermost last.
type brackets []rune

// read takes in the next character, or two that belong together, and says how many.
func (b *brackets) read(text []rune) int {
	var awaited, next rune
	if len(*b) > 0 {
		awaited = (*b)[len(*b)-1]
	}
	if len(text) > 1 {
		next = text[1]
	}
	switch r := text[0]; {
	case awaited == '"' && r == '\\':
		return 2
	case r == '|' && next == ']' && awaited == ' ':
		*b = (*b)[:len(*b)-3]
		return 2
	case r == awaited && r != ' ':
		*b = (*b)[:len(*b)-1]
	case awaited == '"':
	case r == '[' && next == '|':
		*b = append(*b, ']', '|', ' ')
		return 2
	default:
		if i := slices.Index([]rune(`([⟨"`), r); i >= 0 {
			*b = append(*b, []rune(`)]⟩"`)[i])
		}
	}
	return 1
}

func (b brackets) closers() string {
	closers := slices.Clone(b)
	slices.Reverse(closers)
	return string(closers)
}

// Split is the text on either side of its hole, which is not one that a string holds.
func Split(text string) (before, after string, found bool) {
	var open brackets
	runes := []rune(text)
	for i := 0; i < len(runes); i += open.read(runes[i:]) {
		if string(runes[i]) == Hole && !slices.Contains(open, '"') {
			return string(runes[:i]), string(runes[i+1:]), true
		}
	}
	// A string that was cut short is never closed.
	if i := strings.LastIndex(text, Hole); i >= 0 && strings.Contains(text[:i], "…") {
		return text[:i], text[i+len(Hole):], true
	}
	return text, "", false
}

// HasHole reports whether a text has a hole outside its strings.
func HasHole(text string) bool {
	_, _, found := Split(text)
	return found
}

// AroundHole shortens a waiting expression to width characters, and always keeps its hole.
func AroundHole(text string, width int) string {
	const nearHole = 4
	before, after, found := Split(text)
	if !found {
		return Code(text, width)
	}
	left, right, room := []rune(before), []rune(after), max(width-1, 2)
	if limit := max(room/3, room-len(left), 1); len(right) > limit {
		right = append(right[:limit-1], '…')
	}
	if room -= len(right); len(left) > room {
		near := min(nearHole, (room-1)/2)
		left = slices.Concat(left[:room-1-near], []rune("…"), left[len(left)-near:])
	}
	return string(left) + Hole + string(right)
}
