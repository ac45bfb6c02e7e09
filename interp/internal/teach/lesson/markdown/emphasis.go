package markdown

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rung/rung/internal/wire"
)

// piece is an element of a sentence. A run of * or _ is text, from which emphasis takes its marks.
type piece struct {
	*Element
	opens, closes bool
	length        int // of the run as it was typed
}

func isPunctuation(r rune) bool { return unicode.IsPunct(r) || unicode.IsSymbol(r) }

// delimiter decides from the characters around a run whether it can open or close emphasis.
func delimiter(before, marks, after string) piece {
	left, right := ' ', ' '
	if before != "" {
		left, _ = utf8.DecodeLastRuneInString(before)
	}
	if after != "" {
		right, _ = utf8.DecodeRuneInString(after)
	}
	flanks := func(inner, outer rune) bool {
		return !unicode.IsSpace(inner) && (!isPunctuation(inner) || unicode.IsSpace(outer) || isPunctuation(outer))
	}
	opens, closes := flanks(right, left), flanks(left, right)
	if marks[0] == '_' { // not inside a word
		opens, closes = opens && (!closes || isPunctuation(left)), closes && (!opens || isPunctuation(right))
	}
	return piece{&Element{Kind: wire.ProseText, Text: marks}, opens, closes, len(marks)}
}

// pairsWith has CommonMark's rule of three, by which *a**b**c* nests.
func (p piece) pairsWith(closer piece) bool {
	if !p.opens || !strings.HasPrefix(p.Text, closer.Text[:1]) {
		return false
	}
	return !p.closes && !closer.opens || (p.length+closer.length)%3 != 0 || p.length%3 == 0
}

// emphasise pairs each closing run with the nearest run that opens.
func emphasise(pieces []piece) []*Element {
	var done []piece
	for _, p := range pieces {
		for at, pairs := len(done)-1, 0; p.closes && p.Text != "" && at >= 0 && pairs < maxPairsInRun; {
			opener := done[at]
			if !opener.pairsWith(p) {
				at--
				continue
			}
			kind, used := wire.ProseEmphasis, 1
			if len(opener.Text) >= 2 && len(p.Text) >= 2 {
				kind, used = wire.ProseStrong, 2
			}
			opener.Text, p.Text = opener.Text[used:], p.Text[used:]
			done = append(done[:at+1], piece{Element: &Element{Kind: kind, Children: elementsOf(done[at+1:])}})
			pairs++
		}
		done = append(done, p)
	}
	return elementsOf(done)
}

// maxPairsInRun keeps two very long runs from nesting as deep as they are long.
const maxPairsInRun = 8

func elementsOf(pieces []piece) (elements []*Element) {
	for _, p := range pieces {
		if p.Kind != wire.ProseText || p.Text != "" {
			elements = append(elements, p.Element)
		}
	}
	return elements
}
