package syntax

import (
	"strings"
	"unicode"

	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/source"
)

type lexer struct {
	Cursor
	tokens   []token
	comments []source.Span
	brackets []kind // those still open
	inLambda bool   // between a λ and its dot
	previous int32  // where the last token ended
}

// lex reads a stretch of text. If it cannot, the tokens end in tInvalid and
// the error is returned, so that the parser reports an earlier fault first.
func lex(file *source.File, span source.Span) ([]token, []source.Span, *fault.Error) {
	l := lexer{Cursor: Cursor{file.Text[:span.End], span.Start}, previous: span.Start}
	if raised := fault.Catch(l.run); raised != nil {
		return append(l.tokens, token{Span: raised.At, kind: tInvalid}), l.comments, raised
	}
	return append(l.tokens, token{Span: source.Span{Start: l.previous, End: l.previous}, kind: tEOF}), l.comments, nil
}

func (l *lexer) run() {
	for l.skipBlanks(); l.Peek() != EndOfText; l.skipBlanks() {
		start := l.Offset
		t := l.token()
		t.Span = l.Since(start)
		t.startsLine = len(l.tokens) == 0 || strings.Contains(l.Text[l.previous:start], "\n")
		l.track(t)
		l.tokens, l.previous = append(l.tokens, t), t.End
	}
}

func (l *lexer) skipBlanks() {
	for {
		before := l.Offset
		l.SkipWhile(unicode.IsSpace)
		spaced := l.Offset > before || len(l.tokens) == 0
		l.SkipInvisible()
		start := l.Offset
		switch {
		case l.Accept("--"):
			if !spaced && IsDigit(l.Peek()) {
				panic(syntaxError(l.Since(start), "syntax.two-minuses").WithHint("syntax.two-minuses.hint"))
			}
			l.SkipLine()
		case !l.SkipComment("(*", "*)"):
			return
		}
		l.comments = append(l.comments, l.Since(start))
	}
}

func (l *lexer) token() token {
	start := l.Offset
	switch r := l.Peek(); {
	case IsDigit(r):
		l.ReadInteger()
		return token{kind: tInteger}
	case StartsName(r):
		l.SkipWhile(ContinuesName)
		if t, ok := reserved[Plain(l.Text[start:l.Offset])]; ok {
			return t
		}
		return token{kind: tName}
	case IsQuote(r):
		l.ReadString()
		return token{kind: tString}
	case l.Accept("#lang"):
		if ContinuesName(l.Peek()) {
			panic(Unreadable(l.Since(start), '#'))
		}
		return token{kind: tLang}
	case r == 'π' || r == '#':
		return l.projection()
	}
	return l.symbol()
}

func (l *lexer) projection() token {
	start := l.Offset
	sign := l.Next()
	digits := l.Offset
	l.SkipWhile(IsDigit)
	if sign == '#' && l.Offset == digits {
		panic(Unreadable(l.Since(start), sign))
	}
	if strings.TrimLeft(Plain(l.Text[digits:l.Offset]), "0") == "" {
		panic(syntaxError(l.Since(start), "syntax.projection", string(sign)).WithHint("syntax.projection.hint", string(sign)))
	}
	return token{kind: tPrefix, form: Project}
}

func (l *lexer) symbol() token {
	start := l.Offset
	first := l.Next()
	ahead := l.Cursor
	if t, ok := symbols[[2]rune{first, ahead.Next()}]; ok && l.joins(first, ahead) && l.Peek() != 0 {
		l.Cursor = ahead
		return t
	}
	t, ok := symbols[[2]rune{first}]
	if !ok && first == ':' {
		panic(Unreadable(l.Since(start), first).WithHint(l.colonHint()))
	}
	if !ok {
		panic(Unreadable(l.Since(start), first))
	}
	return t
}

// colonHint tells Haskell's `h : t` from a type or a broken `:=`, by what follows the colon.
func (l *lexer) colonHint() string {
	ahead := l.Cursor
	ahead.SkipWhile(func(r rune) bool { return r == ' ' })
	start := ahead.Offset
	ahead.SkipWhile(ContinuesName)
	word := strings.ToLower(ahead.Text[start:ahead.Offset])
	if next := ahead.Peek(); word == "" && (next == '=' || next == '\n' || next == EndOfText) || word == "int" || word == "bool" || word == "string" {
		return "syntax.stray.colon"
	}
	return "syntax.stray.cons"
}

// joins reports whether first and the character after it are one token. A dot
// may instead be a λ's own, or belong to what comes after it: `a >.~b`.
func (l *lexer) joins(first rune, after Cursor) bool {
	switch {
	case first == '.':
		return !l.inLambda
	case first == '⟩':
		return len(l.brackets) > 0 && l.brackets[len(l.brackets)-1] == tOpenCode
	case first == '>' && l.Peek() == '.':
		return after.Accept("!=") || after.Peek() != '~' && after.Peek() != '!'
	}
	return true
}

func (l *lexer) track(t token) {
	switch {
	case t.kind == tLambda:
		l.inLambda = true
	case t.kind == tDot || t.kind == tArrow:
		l.inLambda = false
	case t.kind.opens():
		if l.brackets = append(l.brackets, t.kind); len(l.brackets) > fault.MaxNesting {
			panic(TooDeep(t.Span))
		}
	case t.kind.closes() && len(l.brackets) > 0:
		l.brackets = l.brackets[:len(l.brackets)-1]
	}
}
