package syntax

import (
	"maps"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/lang/value"
)

// Parse reads a whole file as a program. It raises the first error in it.
func Parse(file *source.File) *Program {
	return newParser(&Program{File: file}, file.Whole()).program(false)
}

// ParseEntry reads one entry at a prompt: a span of the file, after the earlier
// entry (nil for the first), whose constructors and #lang it keeps. An entry may be only
// declarations, or end in a let or letrec with no `in`, whose body is then a Rest.
func ParseEntry(file *source.File, entry source.Span, earlier *Program) *Program {
	program := &Program{File: file}
	if earlier != nil {
		program.Constructors, program.Names = maps.Clone(earlier.Constructors), maps.Clone(earlier.Names)
		program.Lang = earlier.Lang
	}
	return newParser(program, entry).program(true)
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
	matchedDo  map[int]bool    // each `do` that an `end` on its own line matches
	lineStart  lineStart
	lastBranch branch
	definition int   // the token at which a let may go without `in`, or -1
	applied    *Node // what the first token stands for, in ParseArguments
}

// context is what the forms around a place make of a line break or a `;` there. Brackets reset it.
type context struct {
	inBinding bool   // a line may start the next binding of a letrec
	inArm     bool   // a line may start the next arm of a case
	inHeader  bool   // a line break ends the header of a loop
	assigned  *token // the λ right after `:=` whose body would take in a `;`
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
		declared: map[string]bool{}, definition: -1, lineStart: lineStart{token: -1},
	}
}

func (p *parser) program(entry bool) *Program {
	if p.at(tLang) {
		p.Lang = p.langLine()
	}
	for p.at(tData) {
		p.Types = append(p.Types, p.data())
	}
	if p.at(tEOF) {
		if entry {
			return p.Program
		}
		panic(p.empty())
	}
	if entry {
		p.definition = p.next
	}
	p.Body = p.expression()
	p.finish()
	return p.Program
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
