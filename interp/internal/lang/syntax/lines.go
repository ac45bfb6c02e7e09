package syntax

import (
	"slices"
	"unicode"
)

// This file holds the places where a line break is more than a space.

// atBoundary reports whether the expression so far must end here, though it could go on.
func (p *parser) atBoundary() bool {
	return p.peek().startsLine && (p.inHeader || p.inBinding && p.atBinding() || p.inArm && p.atArm())
}

// atBinding reports whether a line starts here with `NAME {binder} =`.
func (p *parser) atBinding() bool { return p.startOfLine().binding }

// atArm reports whether a line starts here with `Name {binder} ->` or `_ ->`.
func (p *parser) atArm() bool { return p.startOfLine().arm }

// lineStart remembers how a line starts, since every form that ends there asks.
type lineStart struct {
	token        int
	binding, arm bool
}

func (p *parser) startOfLine() lineStart {
	if p.lineStart.token == p.next {
		return p.lineStart
	}
	p.lineStart = lineStart{token: p.next}
	// A line such as `not b = …` is meant as a binding too, and is told that the word is reserved.
	if first := p.peek(); first.startsLine && (first.kind == tName || first.kind == tWord || first.kind == tTo) {
		name, end := p.text(first), p.headEnd(p.next+1)
		p.lineStart.binding = end == tEquals
		p.lineStart.arm = end == tArrow && (name == "_" || IsCapitalised(name))
	}
	return p.lineStart
}

// headEnd is the kind of the first token, from index i on, that cannot be part of the binders on its line.
func (p *parser) headEnd(i int) kind {
	for ; ; i++ {
		t := p.tokens[i]
		if t.startsLine || t.kind != tName && t.kind != tComma && !t.kind.isBracket() {
			return t.kind
		}
	}
}

// indentation is the column at which the line of t starts.
func (p *parser) indentation(t *token) int {
	c := Cursor{p.File.Text, p.File.LineAt(t.Start).Start}
	c.SkipWhile(unicode.IsSpace)
	return p.File.Column(c.Offset)
}

// endMatches reports whether an `end` on the same line belongs to the `do` at that index.
func (p *parser) endMatches(do int) bool {
	if p.matchedDo == nil {
		p.matchedDo = matchEnds(p.tokens)
	}
	return p.matchedDo[do]
}

// matchEnds gives each `end` to the nearest loop that is still open on its line.
// A loop is no longer open once a form around it has gone on or ended.
func matchEnds(tokens []token) map[int]bool {
	matched := map[int]bool{}
	var open []int
	// closeTo drops what was opened after the nearest token of these kinds, and returns that one, or -1.
	closeTo := func(kinds ...kind) int {
		for len(open) > 0 {
			top := open[len(open)-1]
			if open = open[:len(open)-1]; slices.Contains(kinds, tokens[top].kind) {
				return top
			}
		}
		return -1
	}
	reopen := func(i int) {
		if i >= 0 {
			open = append(open, i)
		}
	}
	for i, t := range tokens {
		if t.startsLine {
			open = open[:0]
		}
		switch t.kind {
		case tOpenRound, tOpenSquare, tOpenAngle, tOpenCode, tLet, tLetRec, tIf, tCase, tWhile, tFor:
			open = append(open, i)
		case tCloseRound, tCloseSquare, tCloseAngle, tCloseCode:
			closeTo(t.kind - 1)
		case tComma:
			reopen(closeTo(tOpenRound, tOpenSquare, tOpenAngle))
		case tAnd:
			reopen(closeTo(tLet, tLetRec))
		case tIn:
			closeTo(tLet, tLetRec)
		case tElse:
			closeTo(tThen)
		case tThen, tOf, tBar, tTo, tDo:
			closeTo(continued[t.kind]...)
			open = append(open, i)
		case tEnd:
			matched[closeTo(tDo)] = true
		}
	}
	return matched
}

// continued says which earlier tokens of its own form a keyword can follow.
var continued = map[kind][]kind{tThen: {tIf}, tOf: {tCase}, tBar: {tOf, tBar}, tTo: {tFor}, tDo: {tWhile, tTo}}
