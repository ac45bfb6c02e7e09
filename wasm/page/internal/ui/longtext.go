//go:build js && wasm

package ui

import (
	"strings"
	"unicode/utf8"

	"github.com/rung/rung/internal/message"
)

// endBytes is how much of each end of a long text is laid out.
const endBytes = 8 << 10

// LongText is text that may grow to many megabytes. All of it is in the
// element, but only its two ends are laid out: the rest would freeze the tab.
type LongText struct {
	Element      Element
	headBytes    int
	omittedBytes int
	tail         string
	// These are nil until the head is full.
	gap, omitted, end Element
}

// NewLongText takes over an element.
func NewLongText(element Element) *LongText { return &LongText{Element: element} }

// Set replaces the text.
func (t *LongText) Set(text string) {
	*t = LongText{Element: t.Element}
	Fill(t.Element)
	t.Append(text)
}

// Empty reports whether there is no text.
func (t *LongText) Empty() bool { return t.headBytes == 0 }

// Append adds to the text.
func (t *LongText) Append(text string) {
	if t.end == nil {
		head := text[:cutNear(text, max(endBytes-t.headBytes, 0))]
		if head != "" {
			Add(t.Element, head)
			t.headBytes += len(head)
		}
		if text = text[len(head):]; text == "" {
			return
		}
		t.gap, t.omitted, t.end = El("span"), El("span", Flag("hidden", true)), El("span")
		Add(t.Element, t.gap, t.omitted, t.end)
	}
	t.tail += text
	if len(t.tail) > 2*endBytes {
		cut := cutNear(t.tail, len(t.tail)-endBytes)
		Add(t.omitted, t.tail[:cut])
		t.omittedBytes += cut
		t.tail = strings.Clone(t.tail[cut:])
		Add(t.gap, Attr("class", "omitted"), Attr("data-note", Text("page.omitted", message.Count(t.omittedBytes>>10))))
	}
	Fill(t.end, t.tail)
}

// cutNear finds a place to cut at or soon after offset: the start of a line, or else of a character.
func cutNear(text string, offset int) int {
	const longLine = 200
	if offset >= len(text) {
		return len(text)
	}
	if offset == 0 {
		return 0
	}
	if i := strings.IndexByte(text[offset:min(offset+longLine, len(text))], '\n'); i >= 0 {
		return offset + i + 1
	}
	for offset < len(text) && !utf8.RuneStart(text[offset]) {
		offset++
	}
	return offset
}
