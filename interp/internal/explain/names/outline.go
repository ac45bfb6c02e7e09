package names

import (
	"slices"

	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/lang/syntax"
)

// outline is the scopes of a text. It is read from the tokens alone, so any text has one: a form
// that is left open ends at the next token that belongs to a form around it. For a whole
// program it agrees with the parser.
type outline struct {
	tokens []syntax.Token
	// sites has an entry for each token.
	sites        []site
	constructors []*definition
	// isConstructor knows the library's too.
	isConstructor map[string]bool
}

// site is where a token stands.
type site struct {
	// scope is in force just after the token.
	scope *scope
	role  role
}

type role uint8

const (
	inExpression role = iota
	inPattern
	inDeclaration
)

// scope is the variables that one form binds. That of a quote has no outer one.
type scope struct {
	variables []*definition
	outer     *scope
	inQuote   bool
}

func (s *scope) with(variables []*definition) *scope { return &scope{variables, s, s.inQuote} }

// definition is a name where it is bound or declared.
type definition struct {
	syntax.Token
	parameters source.Span
	// hasHelp says that a comment above its line is about it, as it is not about a parameter.
	hasHelp bool
}

// form is a form that has begun and not ended.
type form struct {
	// kind is the last token of its own, such as "case" and then "of", or one of the kinds below.
	kind string
	// outer is the scope around it, and inner that of its body.
	outer, inner *scope
}

const (
	openBody   = "body"   // of a λ or a let, which reaches as far right as it can
	loopHeader = "header" // up to `do`
	loopBlock  = "block"  // up to `end`
)

var openers = map[string]string{")": "(", "]": "[", "⟩": "⟨", ">.": ".<", "|]": "[|"}

// reader makes an outline in one pass.
type reader struct {
	outline
	next  int
	scope *scope
	open  []form
	// counts says how many forms of each kind are open, so that a stray token costs no search.
	counts map[string]int
}

func read(tokens []syntax.Token, isConstructor map[string]bool) outline {
	r := reader{outline: outline{tokens: tokens, isConstructor: isConstructor}, scope: &scope{}, counts: map[string]int{}}
	for r.next < len(tokens) {
		r.step()
	}
	return r.outline
}

func (r *reader) step() {
	t := r.peek()
	afterExpression := r.next > 0 && r.tokens[r.next-1].EndsExpression
	switch {
	case t.StartsBinding && r.returnTo("letrec"):
		r.clause()
		return
	case t.StartsArm && r.returnTo("of"):
		r.function(r.binders())
		return
	case afterExpression && t.StartsLine && r.innermost().kind == loopHeader && t.Text != "to" && t.Text != "do":
		r.enterBody(loopBlock)
	case afterExpression && (t.Text == "let" || t.Text == "letrec") && r.innermost().kind == "let": // its `in` is not typed yet
		r.enterBody(openBody)
	}
	r.take(inExpression)
	if !t.IsName {
		r.act(t)
		r.sites[len(r.sites)-1].scope = r.scope
	}
}

// act begins, continues or ends a form at one of its own tokens.
func (r *reader) act(t syntax.Token) {
	switch t.Text {
	case "#lang":
		for r.next < len(r.tokens) && !r.peek().StartsLine {
			r.take(inDeclaration)
		}
	case "data":
		r.data()
	case "(", "[", "⟨", ".<", "if", "case":
		r.begin(t.Text, r.scope)
	case "[|":
		r.begin(t.Text, &scope{inQuote: true})
		r.scope = r.innermost().inner
	case ")", "]", "⟩", ">.", "|]":
		r.end(openers[t.Text])
	case ",":
		r.returnTo("(", "[", "⟨")
	case ";":
		for r.innermost().kind == "then" || r.innermost().kind == "do" {
			r.end(r.innermost().kind)
		}
	case "λ":
		r.begin(openBody, r.scope)
		r.function(r.binders())
	case "let", "letrec":
		r.let(t.Text)
	case "and":
		if r.returnTo("letrec") {
			r.clause()
		}
	case "in":
		if r.returnTo("let", "letrec") {
			r.enterBody(openBody)
		}
	case "then":
		if r.returnTo("if") {
			r.enterBody("then")
		}
	case "else":
		r.end("then")
	case "of", "|":
		if t.Text == "of" && r.returnTo("case") {
			r.enterBody("of")
		}
		if r.peek().Text != "|" && r.returnTo("of") {
			r.function(r.binders())
		}
	case "while":
		r.begin(loopHeader, r.scope)
	case "for":
		r.begin(loopHeader, r.scope.with(r.binders()))
	case "to":
		r.returnTo(loopHeader)
	case "do":
		if kind := map[bool]string{true: loopBlock, false: "do"}[t.OpensBlock]; r.returnTo(loopHeader) {
			r.enterBody(kind)
		}
	case "end":
		r.end(loopBlock)
	}
}

func (r *reader) peek() syntax.Token {
	if r.next == len(r.tokens) {
		return syntax.Token{}
	}
	return r.tokens[r.next]
}

func (r *reader) take(as role) syntax.Token {
	r.sites = append(r.sites, site{r.scope, as})
	r.next++
	return r.tokens[r.next-1]
}

func (r *reader) innermost() form {
	if len(r.open) == 0 {
		return form{}
	}
	return r.open[len(r.open)-1]
}

func (r *reader) begin(kind string, inner *scope) {
	r.open = append(r.open, form{kind, r.scope, inner})
	r.counts[kind]++
}

func (r *reader) pop() form {
	ended := r.innermost()
	r.open, r.scope = r.open[:len(r.open)-1], ended.outer
	r.counts[ended.kind]--
	return ended
}

// returnTo ends all that is inside the innermost form of these kinds, if one is open.
func (r *reader) returnTo(kinds ...string) bool {
	if !slices.ContainsFunc(kinds, func(kind string) bool { return r.counts[kind] > 0 }) {
		return false
	}
	for !slices.Contains(kinds, r.innermost().kind) {
		r.pop()
	}
	r.scope = r.innermost().outer
	return true
}

func (r *reader) end(kind string) {
	if r.returnTo(kind) {
		r.pop()
	}
}

// enterBody goes on to the part of the innermost form that sees its variables.
func (r *reader) enterBody(kind string) {
	inner := r.pop().inner
	r.begin(kind, inner)
	r.scope = inner
}
