package syntax

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/source"
)

// What a Cursor reads where there is no character.
const (
	EndOfText rune = -1
	BadByte   rune = -2
)

// Cursor reads text as the language sees it: zero-width characters are not
// there, and a look-alike is the plain character. Offsets stay those of the text as typed.
type Cursor struct {
	Text   string
	Offset int32
}

// Next reads one character.
func (c *Cursor) Next() rune {
	if int(c.Offset) < len(c.Text) && c.Text[c.Offset] < utf8.RuneSelf {
		c.Offset++
		return rune(c.Text[c.Offset-1])
	}
	c.SkipInvisible()
	return fold(c.nextAsTyped())
}

// Peek is the character that Next would read.
func (c Cursor) Peek() rune { return c.Next() }

// Accept reads the given characters if they come next.
func (c *Cursor) Accept(expected string) bool {
	ahead := *c
	for _, r := range expected {
		if ahead.Next() != r {
			return false
		}
	}
	*c = ahead
	return true
}

// SkipWhile reads the characters that pass a test.
func (c *Cursor) SkipWhile(test func(rune) bool) {
	for ahead := *c; test(ahead.Next()); {
		*c = ahead
	}
}

// SkipInvisible moves past zero-width characters.
func (c *Cursor) SkipInvisible() {
	for int(c.Offset) < len(c.Text) && c.Text[c.Offset] >= utf8.RuneSelf {
		r, size := utf8.DecodeRuneInString(c.Text[c.Offset:])
		if !unicode.In(r, unicode.Cf, unicode.Variation_Selector) {
			return
		}
		c.Offset += int32(size)
	}
}

// SkipLine moves to the end of the line.
func (c *Cursor) SkipLine() {
	c.SkipWhile(func(r rune) bool { return r != '\n' && r != EndOfText })
}

// SkipComment reads a comment that nests, if one comes next.
func (c *Cursor) SkipComment(opener, closer string) bool {
	start := c.Offset
	if !c.Accept(opener) {
		return false
	}
	opening := c.Since(start)
	for depth := 1; depth > 0; {
		switch {
		case c.Accept(opener):
			depth++
		case c.Accept(closer):
			depth--
		case c.Next() == EndOfText:
			panic(fault.New(fault.Syntax, opening, "syntax.open-comment", closer))
		}
	}
	return true
}

// Since is the span from start to the cursor.
func (c Cursor) Since(start int32) source.Span { return source.Span{Start: start, End: c.Offset} }

func (c *Cursor) nextAsTyped() rune {
	r, size := utf8.DecodeRuneInString(c.Text[c.Offset:])
	c.Offset += int32(size)
	switch {
	case size == 0:
		return EndOfText
	case r == utf8.RuneError && size == 1:
		return BadByte
	}
	return r
}

func fold(r rune) rune {
	switch {
	case '！' <= r && r <= '～':
		return r - '！' + '!'
	case '₀' <= r && r <= '₉':
		return r - '₀' + '0'
	}
	switch r {
	case '−':
		return '-'
	case '𝜆':
		return 'λ'
	case '𝜋':
		return 'π'
	case '\u2329', '\u3008':
		return '⟨'
	case '\u232a', '\u3009':
		return '⟩'
	}
	return r
}

// Plain is a name or a number as the language reads it, however it was typed.
func Plain(typed string) string {
	if !strings.ContainsFunc(typed, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return typed
	}
	var plain strings.Builder
	for c := (Cursor{Text: typed}); c.Peek() != EndOfText; {
		plain.WriteRune(c.Next())
	}
	return norm.NFC.String(plain.String())
}

// IsDigit reports whether r is a digit of an integer.
func IsDigit(r rune) bool { return '0' <= r && r <= '9' }

// StartsName reports whether r can be the first character of a name.
func StartsName(r rune) bool { return r == '_' || unicode.IsLetter(r) && r != 'λ' && r != 'π' }

// ContinuesName reports whether r can be a later character of a name.
func ContinuesName(r rune) bool {
	return StartsName(r) || r == '\'' || unicode.IsDigit(r) || r >= utf8.RuneSelf && unicode.IsMark(r)
}

// IsName reports whether text, which is Plain, can be a variable.
func IsName(text string) bool {
	c := Cursor{Text: text}
	starts := StartsName(c.Peek())
	c.SkipWhile(ContinuesName)
	_, isReserved := reserved[text]
	return starts && c.Peek() == EndOfText && !isReserved
}

// IsCapitalised reports whether a name can be a constructor's.
func IsCapitalised(name string) bool {
	first, _ := utf8.DecodeRuneInString(name)
	return unicode.IsUpper(first) || unicode.IsTitle(first)
}
