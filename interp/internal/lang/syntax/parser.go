package syntax

import (
	"cmp"
	"maps"
	"slices"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/lang/value"
)

// Parse reads a whole file as a program, for the rung on its #lang line. It raises the first error in it.
func Parse(file *source.File) *Program { return ParseAs(file, "") }

// ParseAs is Parse for a rung that overrides the #lang line, unless it is "".
func ParseAs(file *source.File, lang string) *Program {
	return newParser(&Program{File: file}, file.Whole()).program(lang, false)
}

// ParseIncomplete is ParseAs, but below meta too it takes a case that lacks an arm, for an editor that offers to write it.
func ParseIncomplete(file *source.File, lang string) *Program {
	p := newParser(&Program{File: file}, file.Whole())
	p.takesIncomplete = true
	return p.program(lang, false)
}

// ParseEntry reads one entry at a prompt: a span of the file, after the earlier
// entry (nil for the first), whose constructors and #lang it keeps. An entry may be only
// declarations, or end in a let or letrec with no `in`, whose body is then a Rest.
func ParseEntry(file *source.File, entry source.Span, earlier *Program, lang string) *Program {
	program := &Program{File: file}
	if earlier != nil {
		program.Constructors, program.Names = maps.Clone(earlier.Constructors), maps.Clone(earlier.Names)
		program.Lang = earlier.Lang
	}
	return newParser(program, entry).program(lang, true)
}

// LangOf is the name on a file's #lang line, or "". The rest of the file need not be a program.
func LangOf(file *source.File) (lang string) {
	_ = fault.Catch(func() {
		if p := newParser(&Program{File: file}, file.Whole()); p.at(tLang) {
			lang = p.langLine().Text
		}
	})
	return lang
}

// Unfinished reports whether an error says no more than that the text stops too early.
func Unfinished(raised *fault.Error) bool {
	return raised.Message.ID == "syntax.unfinished" || raised.Message.ID == "syntax.open-comment"
}

type parser struct {
	*Program
	tokens     []token
	unreadable *fault.Error // the error of a final tInvalid
	next       int          // index into tokens
	depth      int
	context

	declared   map[string]bool // the constructors of this text; those of an earlier entry may be replaced
	earlier    map[string]*Constructor
	matchedDo  map[int]bool // each `do` that an `end` on its own line matches
	lineStart  lineStart
	lastBranch branch
	inQuote    bool
	definition int   // the token at which a let may go without `in`, or -1
	bodyStart  int   // the token after the declarations, or -1
	applied    *Node // what the first token stands for, in ParseArguments

	takesIncomplete bool
}

// context is what the forms around a place make of a line break or a `;` there. Brackets reset it.
type context struct {
	inBinding      bool   // a line may start the next binding of a letrec
	inArm          bool   // a line may start the next arm of a case
	inHeader       bool   // a line break ends the header of a loop
	statementStart *token // the first token of the innermost statement
	assigned       *token // the λ right after `:=` whose body would take in a `;`
}

func newParser(program *Program, span source.Span) *parser {
	CheckSize(span)
	if program.Names == nil {
		program.Names = map[string]bool{}
	}
	if program.Constructors == nil {
		program.Constructors = map[string]*Constructor{}
	}
	tokens, comments, unreadable := lex(program.File, span)
	program.Comments = append(program.Comments, comments...)
	return &parser{
		Program: program, tokens: tokens, unreadable: unreadable,
		declared: map[string]bool{}, earlier: maps.Clone(program.Constructors),
		definition: -1, bodyStart: -1, lineStart: lineStart{token: -1},
	}
}

func (p *parser) program(lang string, entry bool) *Program {
	raised := fault.Catch(func() {
		p.declarations(lang)
		switch p.bodyStart = p.next; {
		case p.at(tEOF) && entry:
			return
		case p.at(tEOF):
			panic(p.empty())
		case entry:
			p.definition = p.next
		}
		p.Body = p.expression()
		p.finish()
	})
	if raised != nil {
		panic(p.explain(raised))
	}
	if len(p.Comments) > 0 {
		p.placeComments()
	}
	return p.Program
}

// declarations parses all that comes before the expression.
func (p *parser) declarations(lang string) {
	if p.at(tLang) {
		p.Lang = p.langLine()
	}
	if lang == "" && p.Lang != nil {
		lang = p.Lang.Text
	}
	p.Meta = NamesMeta(lang)
	for p.at(tData) {
		p.Types = append(p.Types, p.data())
	}
}

// langLine reads `#lang NAME` or `#lang NAME/NAME`.
func (p *parser) langLine() *Node {
	lang := p.take()
	word := func() string {
		if !p.at(tName) || p.peek().startsLine {
			panic(syntaxError(lang.Span, "syntax.lang-name").WithHint("syntax.lang-name.hint"))
		}
		return p.text(p.take())
	}
	first := p.peek()
	name := word()
	if next := p.peek(); next.is(value.Div) && !next.startsLine {
		name += p.text(p.take()) + word()
	}
	return &Node{Form: Name, Span: first.To(p.previous().Span), Text: name}
}

func (p *parser) finish() {
	if !p.at(tEOF) {
		panic(p.unexpected(message.Message{}))
	}
	CheckNesting(p.Body)
}

func (p *parser) peek() *token { return &p.tokens[p.next] }

// ahead is the token n after the next, or the last one.
func (p *parser) ahead(n int) *token { return &p.tokens[min(p.next+n, len(p.tokens)-1)] }

func (p *parser) previous() *token { return &p.tokens[max(0, p.next-1)] }

func (p *parser) at(k kind) bool { return p.peek().kind == k }

func (p *parser) atWord(word string) bool { return p.isWord(p.next, word) }

// indexAt is the index of the first token that starts at or after an offset, or of the last token.
func (p *parser) indexAt(offset int32) int { return min(indexAt(p.tokens, offset), len(p.tokens)-1) }

func indexAt(tokens []token, offset int32) int {
	i, _ := slices.BinarySearchFunc(tokens, offset, func(t token, offset int32) int { return cmp.Compare(t.Start, offset) })
	return i
}

func (p *parser) take() *token {
	p.next++
	return p.previous()
}

func (p *parser) accept(k kind) bool {
	if !p.at(k) {
		return false
	}
	p.next++
	return true
}

// expect takes the token that the form which started at opener must go on with.
func (p *parser) expect(k kind, opener *token) {
	if !p.accept(k) {
		panic(p.missing(k, opener))
	}
}

func (p *parser) text(t *token) string { return Plain(p.File.Slice(t.Span)) }

// node is a form that starts at first and ends with the token just taken.
func (p *parser) node(form Form, first *token, parts ...*Node) *Node {
	return &Node{Form: form, Span: first.To(p.previous().Span), Parts: parts}
}

// enclosed parses an expression that a keyword must follow, so that nothing can end at a line break or a `;` in it.
func (p *parser) enclosed() *Node {
	outer := p.context
	p.inHeader, p.assigned = false, nil
	n := p.expression()
	p.context = outer
	return n
}
