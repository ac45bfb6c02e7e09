package term

import (
	"strings"
	"unicode"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/lang/syntax"
)

// scanner reads the text of a term. The two languages differ so little that each accepts the other's punctuation.
type scanner struct {
	syntax.Cursor
	file     *source.File
	language Language
	end      int32 // of the last token
	depth    int
	twoLevel bool // a static constructor was read
}

// whole reads all the text, which may be the call of an evaluator: `eval2 TERM env0;;`.
func (s *scanner) whole() *term {
	s.skipBlanks()
	called := strings.HasPrefix(s.nextWord(), "eval")
	if called {
		s.word()
		s.accept("$")
	}
	t := s.term()
	for called && s.nextWord() != "" {
		s.word()
	}
	s.accept(";;")
	if s.Peek() != syntax.EndOfText {
		panic(s.unexpected(message.New("term.the-end")))
	}
	return t
}

func (s *scanner) term() *term {
	stack.Guard()
	// A list and a pair may stand between one form and the next.
	if s.depth++; s.depth > 3*fault.MaxNesting {
		panic(syntax.TooDeep(s.Since(s.Offset)))
	}
	isNamed := syntax.IsCapitalised(s.nextWord())
	t := s.atom()
	if isNamed && t.sort == constructed {
		for s.atAtom() {
			t.items = append(t.items, s.atom())
		}
		if s.accept("$") {
			t.items = append(t.items, s.term())
		}
		t.span.End = s.end
	}
	if s.language == Haskell && s.accept("::") || s.language == OCaml && s.accept(":") {
		s.qualifiedWord() // its type
	}
	s.depth--
	return t
}

func (s *scanner) atAtom() bool {
	word, r := s.nextWord(), s.Peek()
	return syntax.IsCapitalised(word) || word == "true" || word == "false" ||
		syntax.IsDigit(r) || syntax.IsQuote(r) || r == '-' || r == '(' || r == '['
}

func (s *scanner) atom() *term {
	if !s.atAtom() {
		panic(s.unexpected(message.New("term.a-term")))
	}
	t := &term{span: s.Since(s.Offset)}
	switch r := s.Peek(); {
	case s.accept("("):
		if t.sort, t.items = tuple, s.items(t.span.Start, ")"); len(t.items) == 1 {
			return t.items[0]
		}
	case s.accept("["):
		t.sort, t.items = list, s.items(t.span.Start, "]")
	case syntax.IsQuote(r):
		t.sort, t.text = text, s.string()
		s.skipBlanks()
	case syntax.StartsName(r):
		t.sort, t.text = constructed, s.qualifiedWord()
		if lower := strings.ToLower(t.text); lower == "true" || lower == "false" {
			t.sort, t.text = boolean, lower
		}
		_, static := find(t.text, s.language)
		s.twoLevel = s.twoLevel || static
	default:
		t.sort, t.text = integer, s.integer()
	}
	t.span.End = s.end
	return t
}

func (s *scanner) integer() string {
	sign := ""
	if s.accept("-") {
		sign = "-"
	}
	if !syntax.IsDigit(s.Peek()) {
		panic(s.unexpected(message.New("term.sort.i")))
	}
	start := s.Offset
	s.ReadInteger()
	digits := syntax.Plain(s.Text[start:s.Offset])
	s.skipBlanks()
	return sign + digits
}

func (s *scanner) items(opened int32, closer string) []*term {
	var items []*term
	for !s.accept(closer) {
		items = append(items, s.term())
		if s.Peek() != rune(closer[0]) && !s.accept(",") && (closer != "]" || !s.accept(";")) {
			err := s.unexpected(message.New("syntax.code", closer))
			if err.Hint.ID == "" {
				err.Hint = message.New("syntax.needs-closer", s.file.Clip(source.Span{Start: opened, End: opened + 1}, 1), s.file.Line(opened), closer)
			}
			panic(err)
		}
	}
	return items
}

func (s *scanner) nextWord() string {
	if !syntax.StartsName(s.Peek()) {
		return ""
	}
	ahead := s.Cursor
	ahead.SkipWhile(syntax.ContinuesName)
	return syntax.Plain(s.Text[s.Offset:ahead.Offset])
}

func (s *scanner) word() string {
	word := s.nextWord()
	s.SkipWhile(syntax.ContinuesName)
	s.skipBlanks()
	return word
}

// qualifiedWord drops the modules in front of a name: `Syntax.Add`.
func (s *scanner) qualifiedWord() string {
	word := s.word()
	for s.accept(".") {
		word = s.word()
	}
	return word
}

func (s *scanner) accept(token string) bool {
	if !s.Accept(token) {
		return false
	}
	s.skipBlanks()
	return true
}

// skipBlanks moves from the end of one token to the start of the next.
func (s *scanner) skipBlanks() {
	for s.end = s.Offset; ; {
		s.SkipWhile(unicode.IsSpace)
		s.SkipInvisible()
		switch {
		case s.language == OCaml && s.SkipComment("(*", "*)"), s.language == Haskell && s.SkipComment("{-", "-}"):
		case s.language == Haskell && s.Accept("--"):
			s.SkipLine()
		default:
			return
		}
	}
}

func (s *scanner) unexpected(wanted message.Message) *fault.Error {
	start, ahead := s.Offset, s.Cursor
	switch r := ahead.Next(); {
	case r == syntax.EndOfText:
		return fault.New(fault.Syntax, source.Span{Start: s.end, End: s.end}, "syntax.unfinished", wanted)
	case r == syntax.BadByte || !unicode.IsGraphic(r):
		return syntax.Unreadable(ahead.Since(start), r)
	case syntax.StartsName(r):
		ahead.SkipWhile(syntax.ContinuesName)
	}
	found := s.file.Clip(ahead.Since(start), quoted)
	err := fault.New(fault.Syntax, ahead.Since(start), "syntax.expected", wanted, found)
	if word := s.nextWord(); syntax.IsName(word) && !syntax.IsCapitalised(word) {
		return err.WithHint("term.quote-name", found)
	}
	return err
}
