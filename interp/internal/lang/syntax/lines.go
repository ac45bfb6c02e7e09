package syntax

import "slices"

// This file holds the places where a line break is more than a space.

// atBoundary reports whether the expression so far must end here, though it could go on.
func (p *parser) atBoundary() bool {
	return p.peek().startsLine && (p.inHeader || p.inBinding && p.atBinding() || p.inArm && p.atArm())
}

// atBinding reports whether a line starts here with `NAME {binder} =`.
func (p *parser) atBinding() bool { return p.startOfLine().binding }

// atArm reports whether a line starts here with a pattern and `->`.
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
	first := p.peek()
	if !first.startsLine {
		return p.lineStart
	}
	// A line such as `not b = …` is meant as a binding too, and is told that the word is reserved.
	if first.kind == tName || first.kind == tWord || first.kind == tTo {
		second := p.ahead(1)
		p.lineStart.binding = second.kind == tEquals || !second.startsLine && p.headEnd(p.next+1) == tEquals
	}
	if p.atAtomicPattern() && p.headEnd(p.next) == tArrow {
		second := p.ahead(1).kind
		p.lineStart.arm = first.kind != tName || second == tArrow || second == tCons || IsCapitalised(p.text(first)) || p.atWord("_")
	}
	return p.lineStart
}

// headEnd is the kind of the first token, from index i on, that cannot be part of the patterns on its line.
// Only inside brackets may they go on to the next.
func (p *parser) headEnd(i int) kind {
	for start, depth := i, 0; ; i++ {
		t := p.tokens[min(i, len(p.tokens)-1)]
		switch {
		case !t.kind.isOfPattern(), depth == 0 && (t.startsLine && i > start || t.kind.closes() || t.kind == tComma):
			return t.kind
		case t.kind.opens():
			depth++
		case t.kind.closes():
			depth--
		}
	}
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
		case tOpenRound, tOpenSquare, tOpenAngle, tOpenCode, tOpenQuote, tLet, tLetRec, tIf, tCase, tWhile, tFor:
			open = append(open, i)
		case tCloseRound, tCloseSquare, tCloseAngle, tCloseCode, tCloseQuote:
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
