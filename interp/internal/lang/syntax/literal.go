package syntax

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/lang/value"
)

// quoted is how many characters of the program a sentence quotes at most.
const quoted = 40

// ReadInteger reads the digits that come next.
func (c *Cursor) ReadInteger() {
	start := c.Offset
	c.SkipWhile(IsDigit)
	digits := Plain(c.Text[start:c.Offset])
	if len(strings.TrimLeft(digits, "0")) > fault.MaxDigits {
		panic(fault.TooManyDigits(c.Since(start)))
	}
	switch ahead := *c; {
	case ahead.Accept(".") && IsDigit(ahead.Peek()):
		ahead.SkipWhile(IsDigit)
		panic(syntaxError(ahead.Since(start), "syntax.fraction").WithHint("syntax.fraction.hint"))
	case StartsName(c.Peek()):
		ahead = *c
		ahead.SkipWhile(ContinuesName)
		number, name := value.Clip(digits, quoted), value.Clip(Plain(c.Text[c.Offset:ahead.Offset]), quoted)
		err := syntaxError(ahead.Since(start), "syntax.number-name", number+name)
		if _, isReserved := reserved[name]; isReserved {
			panic(err.WithHint("syntax.number-name.space", number, name))
		}
		if strings.ContainsFunc(name, IsDigit) {
			panic(err.WithHint("syntax.number-name.decimal"))
		}
		panic(err.WithHint("syntax.number-name.product", number, name))
	}
}

// IsQuote reports whether r opens a string.
func IsQuote(r rune) bool { return strings.ContainsRune(`"＂“”„`, r) }

// ReadString reads the string that comes next, and returns its content.
func (c *Cursor) ReadString() string {
	start := c.Offset
	straight := c.nextAsTyped() == '"'
	// A string may hold quotes of the other shape, unless nothing else can close it.
	sameShape := func(r rune) bool { return IsQuote(r) && (r == '"') == straight }
	for _, closes := range []func(rune) bool{sameShape, IsQuote} {
		ahead := *c
		if content, closed := ahead.readUpTo(closes); closed {
			*c = ahead
			return content
		}
	}
	c.SkipLine()
	panic(syntaxError(c.Since(start), "syntax.open-string").WithHint("syntax.open-string.hint"))
}

var escapes = map[rune]rune{'n': '\n', 't': '\t', '"': '"', '\\': '\\'}

func (c *Cursor) readUpTo(closes func(rune) bool) (content string, closed bool) {
	var text strings.Builder
	for {
		start := c.Offset
		r := c.nextAsTyped()
		switch {
		case r == '\n' || r == EndOfText:
			return "", false
		case r == BadByte:
			panic(Unreadable(c.Since(start), r))
		case closes(r):
			return text.String(), true
		case r == '\\':
			r = c.readEscape(start)
		}
		text.WriteRune(r)
	}
}

func (c *Cursor) readEscape(start int32) rune {
	meant, known := escapes[c.nextAsTyped()]
	if !known {
		typed := strings.ToValidUTF8(strings.TrimSpace(c.Text[start:c.Offset]), "")
		panic(syntaxError(c.Since(start), "syntax.escape", typed).WithHint("syntax.escape.hint"))
	}
	return meant
}

// strayHints guesses what was meant by a character that the language lacks.
var strayHints = map[rune]string{
	'~': "syntax.stray.escape", '∼': "syntax.stray.escape", '˜': "syntax.stray.escape",
	'!': "syntax.stray.bang", '¬': "syntax.stray.logic", '&': "syntax.stray.logic", '∧': "syntax.stray.logic", '∨': "syntax.stray.logic",
	'{': "syntax.stray.brace", '}': "syntax.stray.brace", ':': "syntax.stray.colon", '←': "syntax.stray.assign",
	'\'': "syntax.stray.quote", '‘': "syntax.stray.quote", '’': "syntax.stray.quote", '`': "syntax.stray.quote",
	'«': "syntax.stray.quote", '「': "syntax.stray.quote",
	'–': "syntax.stray.dash", '—': "syntax.stray.dash", '‐': "syntax.stray.dash", '‑': "syntax.stray.dash",
	'#': "syntax.stray.comment", '^': "syntax.stray.operators", '÷': "syntax.stray.operators", '·': "syntax.stray.operators",
	'∗': "syntax.stray.operators", '$': "syntax.stray.term",
}

// Unreadable is the error for a character that can start no token.
func Unreadable(at source.Span, r rune) *fault.Error {
	switch {
	case r == BadByte || r == unicode.ReplacementChar:
		return syntaxError(at, "syntax.encoding").WithHint("syntax.encoding.hint")
	case r == 0:
		return syntaxError(at, "syntax.encoding.nul").WithHint("syntax.encoding.hint")
	case !unicode.IsGraphic(r) || unicode.IsMark(r):
		return syntaxError(at, "syntax.stray", fmt.Sprintf("%U", r))
	}
	return syntaxError(at, "syntax.stray", string(r)).WithHint(strayHints[r])
}

func syntaxError(at source.Span, id string, args ...any) *fault.Error {
	return fault.New(fault.Syntax, at, id, args...)
}
