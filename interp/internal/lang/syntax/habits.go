package syntax

import (
	"slices"
	"strings"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/interp/internal/base/fault"
)

// This file recognises the small habits of Haskell and OCaml, by the tokens around an error.
// The error stays as it is, and gets a hint. A hint under syntax.on-meta advises what only that rung has.

// habit is the hint for the error at a token, if one explains it.
func (p *parser) habit(at int) message.Message {
	for _, guess := range []func(int) message.Message{p.foreignOperator, p.section, p.foreignDot, p.foreignBraces, p.foreignPattern, p.foreignCase, p.foreignBlock, p.furtherBinding} {
		if hint := guess(at); hint.ID != "" {
			return hint
		}
	}
	return message.Message{}
}

// kindAt is the kind of a token that may not exist.
func (p *parser) kindAt(i int) kind {
	if i < 0 || i >= len(p.tokens) {
		return tEOF
	}
	return p.tokens[i].kind
}

// nearest is the index of the last token of one of the kinds, not far before another or at it; or -1.
func (p *parser) nearest(at int, kinds ...kind) int {
	return p.lastBefore(at, func(i int) bool { return slices.Contains(kinds, p.tokens[i].kind) })
}

func (p *parser) nearestWord(at int, word string) int {
	return p.lastBefore(at, func(i int) bool { return p.isWord(i, word) })
}

// symbolsAround is the run of operator characters that a token is in, which another language would read as one.
func (p *parser) symbolsAround(t *token) string {
	const symbols, longest = "!$%&*+-./:;<=>@^|`", 4
	before, after := p.File.Text[max(0, t.Start-longest):t.Start], p.File.Text[t.Start:min(int(t.Start)+longest, len(p.File.Text))]
	if !strings.ContainsAny(after[:min(1, len(after))], symbols) {
		return ""
	}
	return before[len(strings.TrimRight(before, symbols)):] + after[:len(after)-len(strings.TrimLeft(after, symbols))]
}

func (p *parser) foreignOperator(at int) message.Message {
	switch operator := p.symbolsAround(&p.tokens[at]); operator {
	case "|>", "@@":
		return message.New("hint.foreign", operator, "f (g x)")
	case ">>=":
		return message.New("hint.foreign", operator, "let x = a in b")
	case ">>":
		return message.New("hint.foreign", operator, "a; b")
	case "+.", "-.", "*.", "/.":
		return message.New("syntax.habit.float")
	case "=>":
		if p.nearest(at, tOf) >= 0 && p.headEnd(p.startOfPatterns(at)) == tEquals {
			return message.New("hint.foreign", operator, "->")
		}
	case "!!":
		return message.New("syntax.on-meta.operator", operator, "nth xs i")
	case "..":
		return message.New("syntax.on-meta.operator", "[a .. b]", "range a b")
	case "<$>":
		return message.New("syntax.on-meta.operator", operator, "map f xs")
	case "^":
		return message.New("syntax.habit.caret")
	case "`":
		return message.New("syntax.habit.backquote")
	case ";;":
		return message.New("syntax.habit.phrase")
	case "!":
		if p.Meta && p.nearestWord(at, "ref") >= 0 {
			return message.New("hint.cell")
		}
	}
	return message.Message{}
}

// startOfPatterns is the index of the first of the pattern tokens that lead up to a token on its line.
func (p *parser) startOfPatterns(at int) int {
	start := at
	for start > 0 && !p.tokens[start].startsLine && p.tokens[start-1].kind.isOfPattern() {
		start--
	}
	return start
}

// section looks for `(+)`, `(+ 1)` and `(1 +)`.
func (p *parser) section(at int) message.Message {
	operator := at
	switch t := &p.tokens[at]; {
	case t.kind == tInvalid && p.text(t) == "(*": // `(*)` and `(*2)` open a comment
		rest := p.File.Text[t.End:p.File.LineAt(t.End).End]
		if operand, _, closed := strings.Cut(rest, ")"); closed && len(strings.Fields(operand)) <= 1 {
			return message.New("syntax.habit.section", "*")
		}
		return message.Message{}
	case p.kindAt(at) == tCloseRound && at > 0:
		operator--
	case p.kindAt(at-1) != tOpenRound:
		return message.Message{}
	}
	if _, level := p.tokens[operator].infix(); level > sequenceLevel {
		return message.New("syntax.habit.section", p.text(&p.tokens[operator]))
	}
	return message.Message{}
}

// foreignDot looks for `List.map` and `f . g`.
func (p *parser) foreignDot(at int) message.Message {
	if p.kindAt(at) != tDot || !p.kindAt(at-1).endsExpression() || p.kindAt(at+1) != tName && p.kindAt(at+1) != tOpenRound {
		return message.Message{}
	}
	before, dot, after := &p.tokens[at-1], &p.tokens[at], &p.tokens[at+1]
	switch {
	case before.End < dot.Start && dot.End < after.Start:
		return message.New("hint.foreign", "f . g", "λx. f (g x)")
	case before.kind == tName && IsCapitalised(p.text(before)) && before.End == dot.Start && dot.End == after.Start:
		return message.New("syntax.on-meta.module")
	}
	return message.Message{}
}

// foreignBraces looks for `{- -}`, records, and arms in braces.
func (p *parser) foreignBraces(at int) message.Message {
	start, _ := p.line(at)
	switch rest := p.File.Text[p.tokens[at].Start:]; {
	case !strings.HasPrefix(rest, "{"):
	case strings.HasPrefix(rest, "{-"):
		return message.New("syntax.stray.comment")
	case p.kindAt(at-1) == tOf:
		return message.New("syntax.habit.arms")
	case p.kindAt(start) == tData || p.kindAt(at-1) == tName && p.Constructor(p.text(&p.tokens[at-1])) != nil:
		return message.New("syntax.habit.record")
	}
	return message.Message{}
}

// foreignPattern looks for `l@(h :: t)`, `p as l`, `[a; b]`, `a, b` and `f h :: t`, where a pattern has stopped too early.
func (p *parser) foreignPattern(at int) message.Message {
	start := p.startOfPatterns(at)
	inPattern := slices.Contains([]kind{tOf, tBar, tLet, tLetRec, tAnd, tLambda, tFun}, p.kindAt(start-1)) || p.tokens[start].startsLine
	if !inPattern || at == start || !p.headEnd(at+1).endsHead() && p.kindAt(at) != tSemicolon {
		return message.Message{}
	}
	switch found := p.kindAt(at); {
	case found == tAppend, p.isWord(at, "as"):
		return message.New("syntax.habit.as-pattern")
	case found == tComma:
		return message.New("syntax.habit.bare-tuple")
	case found == tCons:
		return message.New("syntax.on-meta.parameter")
	case found == tSemicolon && p.depthBetween(start, at, tOpenSquare) > 0:
		return message.New("hint.semicolon-items.comma")
	}
	return message.Message{}
}

// depthBetween is how many brackets of a kind were opened, and not closed, from one token up to another.
func (p *parser) depthBetween(from, to int, opener kind) (depth int) {
	for _, t := range p.tokens[from:to] {
		if t.kind == opener {
			depth++
		} else if t.kind == opener.closer() {
			depth--
		}
	}
	return depth
}

// foreignCase looks for `\case`, for OCaml's words mixed with ours, for `;` between arms, and for a comprehension.
func (p *parser) foreignCase(at int) message.Message {
	line, end := p.line(at)
	patterns := p.startOfPatterns(at)
	switch found := p.kindAt(at); {
	case found == tCase && p.kindAt(at-1) == tLambda && p.kindAt(at+1) != tDot && p.kindAt(at+1) != tArrow:
		return message.New("syntax.foreign.function")
	case found == tOf && p.nearestWord(at, "match") >= line:
		return message.New("syntax.misspelt", "match", "case")
	case found == tOf && (p.kindAt(line) == tData || p.kindAt(line) == tBar || p.kindAt(line) == tEquals) && p.kindAt(at-1) == tName && IsCapitalised(p.text(&p.tokens[at-1])):
		return message.New("syntax.habit.type")
	case found == tComma && p.kindAt(patterns-1) == tCase:
		return message.New("syntax.habit.bare-tuple")
	case found == tArrow && p.kindAt(patterns-1) == tSemicolon && p.nearest(at, tOf) >= 0:
		return message.New("syntax.habit.arms")
	case found == tBar && p.depthBetween(line, at, tOpenSquare) > 0 && strings.Contains(p.File.Slice(p.tokens[at].To(p.tokens[max(at, end-1)].Span)), "<-"):
		return message.New("syntax.on-meta.comprehension")
	}
	return message.Message{}
}

// foreignBlock looks for Haskell's `do`, and OCaml's `begin`, `done` and `downto`.
func (p *parser) foreignBlock(at int) message.Message {
	line, _ := p.line(at)
	near := func(word string) bool { return p.nearestWord(at, word) >= 0 }
	switch found := p.kindAt(at); {
	case found == tDo && near("downto"):
		return message.New("syntax.habit.downto")
	case found == tDo && !p.kindAt(at-1).endsExpression() && p.nearest(at, tWhile, tFor) < line:
		return message.New("syntax.habit.do")
	case found == tEnd && near("begin"):
		return message.New("hint.foreign", "begin a; b end", "(a; b)")
	case (found == tEOF || found == tIn) && near("done"), found == tWord && p.isWord(at+2, "done"):
		return message.New("hint.foreign", "done", "end")
	}
	return message.Message{}
}

// furtherBinding looks for Haskell's `let` with several bindings, each right under the first, and for clauses with no keyword.
func (p *parser) furtherBinding(at int) message.Message {
	start := p.startOfPatterns(at)
	if p.kindAt(at) != tEquals || p.kindAt(start) != tName || !p.tokens[start].startsLine {
		return message.Message{}
	}
	let := p.nearest(start, tLet, tIn)
	if p.kindAt(let) == tLet && p.column(&p.tokens[let+1]) == p.column(&p.tokens[start]) {
		return message.New("syntax.habit.bindings")
	}
	if start == p.bodyStart && start+1 < at && p.kindAt(start+1) != tName {
		return message.New("syntax.habit.top-level")
	}
	return message.Message{}
}

// foreignDeclaration looks for `type t = …` or `import Data.List` where the expression should start.
func (p *parser) foreignDeclaration(at int) *fault.Error {
	first := p.bodyStart
	if first < 0 || at <= first || p.kindAt(first) != tName || p.kindAt(first+1) != tName && p.kindAt(first+1) != tInvalid {
		return nil
	}
	word := p.text(&p.tokens[first])
	if hint := DeclarationHint(word); hint != "" {
		return p.foreign(first, word).WithHint(hint)
	}
	return nil
}

// DeclarationHint is the hint for a word that starts a declaration in Haskell or OCaml, or "".
func DeclarationHint(word string) string {
	switch word {
	case "type", "newtype":
		return "syntax.habit.type"
	case "import", "open", "module":
		return "syntax.habit.import"
	case "class", "instance":
		return "syntax.habit.class"
	case "exception":
		return "syntax.foreign.try"
	case "val":
		return "syntax.foreign.signature.hint"
	}
	return ""
}
