package syntax

import (
	"slices"
	"strings"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/spelling"
	"github.com/rung/rung/interp/internal/lang/value"
)

// This file looks, after an error, for a cause that lies before it: a form of
// Haskell or OCaml, or a misspelt keyword. Their words are ordinary names here,
// so the parser reads past them and stumbles later.

// searched is how many tokens before an error may hold its cause.
const searched = 100

// stumbles are the errors that say only where the parser could not go on.
var stumbles = []string{
	"syntax.expected", "syntax.unexpected", "syntax.unfinished", "syntax.equals-sign", "syntax.stray",
	"syntax.open-comment", "syntax.reserved", "syntax.two-readings",
}

// explain gives the error with its likely cause, if it finds one.
func (p *parser) explain(raised *fault.Error) *fault.Error {
	if raised.Kind == fault.Limit {
		return raised
	}
	at := p.indexAt(raised.At.Start)
	for _, cause := range []func(int) *fault.Error{p.foreignDeclaration, p.signature, p.withArms, p.whereClause, p.guardedArm} {
		if err := cause(at); err != nil {
			return err
		}
	}
	// An error that names a cause of its own keeps its hint.
	if hint := p.habit(at); hint.ID != "" && slices.Contains(stumbles, raised.Message.ID) {
		raised.Hint = hint
	} else if hint = p.misspeltOpener(at); hint.ID != "" && raised.Kind == fault.Syntax {
		raised.Hint = hint
	}
	return raised
}

func (p *parser) isWord(i int, word string) bool {
	return i < len(p.tokens) && p.tokens[i].kind == tName && p.text(&p.tokens[i]) == word
}

// lastBefore is the index of the nearest token at or before i that passes a test, or -1.
func (p *parser) lastBefore(i int, test func(i int) bool) int {
	for limit := max(0, i-searched); i >= limit; i-- {
		if test(i) {
			return i
		}
	}
	return -1
}

// line is the indexes of the first token on the line of token i, and of the first after that line.
func (p *parser) line(i int) (start, end int) {
	for start = i; start > 0 && !p.tokens[start].startsLine; start-- {
	}
	for end = i + 1; end < len(p.tokens)-1 && !p.tokens[end].startsLine; end++ {
	}
	return start, min(end, len(p.tokens)-1)
}

// signature looks for `f :: Int -> Int` on the line of the error, or on the one before.
func (p *parser) signature(at int) *fault.Error {
	here, _ := p.line(at)
	for _, i := range []int{max(0, here-1), at} {
		name, end := p.line(i)
		if p.tokens[name].kind == tLet || p.tokens[name].kind == tLetRec || p.isWord(name, "where") {
			name++
		}
		sign := name + 1
		for p.kindAt(sign) == tComma && p.kindAt(sign+1) == tName {
			sign += 2
		}
		if sign+1 >= end || p.tokens[name].kind != tName || p.tokens[sign].kind != tCons {
			continue
		}
		rest := p.tokens[sign+1 : end]
		if slices.ContainsFunc(rest, func(t token) bool { return !t.isOfType() }) || p.headEnd(name) == tEquals && !strings.Contains(p.File.Slice(rest[0].To(rest[len(rest)-1].Span)), "=>") {
			continue
		}
		defined := p.isWord(end, p.text(&p.tokens[name])) && p.headEnd(end) == tEquals
		if defined || slices.ContainsFunc(rest, p.namesType) {
			return syntaxError(p.tokens[name].To(p.tokens[end-1].Span), "syntax.foreign.signature").WithHint("syntax.foreign.signature.hint")
		}
	}
	return nil
}

// isOfType takes `=` and `>` for the `=>` after a class.
func (t *token) isOfType() bool {
	return t.kind == tName || t.kind == tArrow || t.kind == tComma || t.kind.isBracket() || t.kind == tEquals || t.is(value.Greater)
}

func (p *parser) namesType(t token) bool {
	name := p.text(&t)
	return p.Constructor(name) == nil && (slices.Contains([]string{"Int", "Integer", "Bool", "String", "Char", "Expr", "Maybe"}, name) ||
		slices.ContainsFunc(p.Types, func(declared *Type) bool { return declared.Head[0] == name }))
}

// withArms looks for OCaml's `match e with`, `try e with` and `function`, whose first arm holds the error.
func (p *parser) withArms(at int) *fault.Error {
	start := p.lastBefore(at-1, func(i int) bool {
		return !p.tokens[i].kind.isOfPattern() || p.isWord(i, "with") || p.isWord(i, "function")
	})
	if start < 0 || p.tokens[at].kind != tBar && p.tokens[at].kind != tArrow && p.headEnd(at) != tArrow {
		return nil
	}
	if p.isWord(start, "with") {
		start = p.lastBefore(start, func(i int) bool { return p.isWord(i, "match") || p.isWord(i, "try") || p.kindAt(i) == tCase })
	}
	switch {
	case start < 0:
	case p.isWord(start, "function"):
		return p.foreign(start, "function").WithHint("syntax.foreign.function")
	case p.isWord(start, "match"), p.kindAt(start) == tCase && p.nearest(at, tOf) < start:
		return p.foreign(start, p.text(&p.tokens[start])+" … with").WithHint("syntax.foreign.match")
	case p.isWord(start, "try"):
		return p.foreign(start, "try … with").WithHint("syntax.foreign.try")
	}
	return nil
}

// whereClause looks for `where f x =`.
func (p *parser) whereClause(at int) *fault.Error {
	start := p.lastBefore(at-1, func(i int) bool { return !p.tokens[i].kind.isOfPattern() || p.isWord(i, "where") })
	if start < 0 || p.tokens[at].kind != tEquals || !p.isWord(start, "where") || start == at-1 {
		return nil
	}
	return p.foreign(start, "where").WithHint("syntax.foreign.where")
}

func (p *parser) foreign(i int, form string) *fault.Error {
	return syntaxError(p.tokens[i].Span, "syntax.foreign", form)
}

// guardedArm looks for `| n > 0 =` or `when n > 0 ->` around the error.
func (p *parser) guardedArm(at int) *fault.Error {
	first, end := p.line(at)
	start := p.lastBefore(at, func(i int) bool { return p.tokens[i].kind == tBar || p.isWord(i, "when") })
	if start < first {
		return nil
	}
	tests := p.isWord(start, "when") && start > first
	for i := start + 1; i < end && !p.tokens[i].kind.startsOpenForm(); i++ {
		t := &p.tokens[i]
		_, level := t.infix()
		tests = tests || orLevel <= level && level <= comparisonLevel || t.kind == tWord || p.isWord(i, "otherwise")
		if t.kind != tEquals && t.kind != tArrow {
			continue
		}
		if at <= i && i > start+1 && (tests || t.kind == tEquals && start == at) {
			return syntaxError(p.tokens[start].Span, "syntax.foreign.guard").WithHint("syntax.foreign.guard.hint")
		}
		break
	}
	return nil
}

// misspeltOpener looks for a name such as `whlie`, where the text has more `do`s than loops.
func (p *parser) misspeltOpener(at int) message.Message {
	count := map[kind]int{}
	for _, t := range p.tokens {
		count[t.kind]++
	}
	found := p.tokens[at].kind
	lacking := map[string]bool{
		"while": max(count[tDo], count[tEnd]) > count[tWhile]+count[tFor] || found == tDo,
		"for":   count[tTo] > count[tFor],
		"if":    count[tThen] > count[tIf],
		"case":  count[tOf] > count[tCase],
		"let":   count[tIn] > count[tLet]+count[tLetRec],
		"fun":   found == tArrow,
	}
	lacking["letrec"] = lacking["let"]
	var keyword string
	typo := p.lastBefore(at-1, func(i int) bool {
		t := &p.tokens[i]
		if t.kind != tName || i > 0 && !t.startsLine && (p.tokens[i-1].kind.endsExpression() || p.tokens[i-1].kind.startsOpenForm()) {
			return false
		}
		name := p.text(t)
		keyword = spelling.Nearest(name, []string{"while", "for", "if", "case", "let", "letrec", "fun", "data"})
		defines := found == tEquals && p.headEnd(i) == tEquals && t.startsLine && i+1 < at
		return lacking[keyword] || defines && (keyword == "letrec" || keyword == "let" && strings.HasPrefix(strings.ToLower(name), "let") ||
			keyword == "data" && IsCapitalised(p.text(&p.tokens[i+1])))
	})
	if typo < 0 {
		return message.Message{}
	}
	return message.New("syntax.misspelt", p.text(&p.tokens[typo]), keyword)
}
