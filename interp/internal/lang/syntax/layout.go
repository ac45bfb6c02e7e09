package syntax

import (
	"strings"
	"unicode"

	"github.com/rung/rung/interp/internal/base/fault"
)

// This file compares a text's indentation with what the text means, and warns where they disagree.

// MaxWarnings keeps the answer for a huge program readable.
const MaxWarnings = 50

func (p *parser) warn(warning *fault.Error) {
	if len(p.Warnings) < MaxWarnings {
		p.Warnings = append(p.Warnings, warning)
	}
}

// margin is the blanks with which the line of t starts, or as many as anyone indents by.
func (p *parser) margin(t *token) string {
	const widest = 400
	start := p.File.LineAt(t.Start).Start
	line := p.File.Text[start:min(t.Start, start+widest)]
	return line[:len(line)-len(strings.TrimLeftFunc(line, unicode.IsSpace))]
}

// indentation is the column at which the line of t starts.
func (p *parser) indentation(t *token) int {
	return p.File.Column(p.File.LineAt(t.Start).Start + int32(len(p.margin(t))))
}

// column is where t stands, or where the comment does that leads up to it from the start of its line.
func (p *parser) column(t *token) int {
	if t.startsLine {
		return p.indentation(t)
	}
	return p.File.Column(t.Start)
}

// standsApart reports whether next starts a line that does not look like more of what starts at first:
// it is right under first, or no further in than first's line.
func (p *parser) standsApart(next, first *token) bool {
	if !next.startsLine {
		return false
	}
	// A tab has no known width, so it may reach past any number of spaces.
	if strings.Count(p.margin(next), "\t") > strings.Count(p.margin(first), "\t") {
		return false
	}
	column := p.column(next)
	return column != maxIndent+1 && (column <= p.indentation(first) || column == p.column(first))
}

// checkArgument warns if the argument that comes next looks like a statement of its own.
func (p *parser) checkArgument() {
	if p.statementStart != nil && p.standsApart(p.peek(), p.statementStart) {
		warning := syntaxError(p.peek().Span, "syntax.line-is-argument", p.File.Line(p.previous().Start))
		p.warn(warning.WithHint("syntax.line-is-argument.hint"))
	}
}

// checkIndentation warns if the statement that comes next, after a `;`, looks like part of the branch before it.
func (p *parser) checkIndentation() {
	last, next := p.lastBranch, p.peek()
	if last.keyword == nil || last.after != p.next-1 {
		return
	}
	underKeyword := next.startsLine && p.column(next) > p.column(last.keyword)
	withBranch := last.first.startsLine && p.column(next) >= p.column(last.first) && p.column(last.first) > p.indentation(last.keyword)
	if underKeyword || withBranch {
		line := p.File.Line(last.keyword.Start)
		hint := "syntax.indented.loop"
		if last.keyword.kind == tIf {
			hint = "syntax.indented.if"
		}
		p.warn(syntaxError(next.Span, "syntax.indented", p.text(last.keyword), line).WithHint(hint))
	}
}

// leftOfFirstArm reports whether the arm that comes next starts a line, to the left of its case's first.
func (p *parser) leftOfFirstArm(first *token) bool {
	startsLine := p.peek().startsLine || p.previous().kind == tBar && p.previous().startsLine
	return startsLine && p.column(p.peek()) < p.column(first)
}

// lostIn is the error for a let, from opener on, whose body starts a line with no `in` before it, or nil.
// The parser may miss the `in` much later, since that let has taken the one of a let around it.
func (p *parser) lostIn(opener *token) *fault.Error {
	var lets []int
	for i := p.indexAt(opener.Start); i <= p.next; i++ {
		switch t := &p.tokens[i]; {
		case len(lets) > 0 && p.looksLikeBody(i, lets[len(lets)-1]):
			let := &p.tokens[lets[len(lets)-1]]
			return syntaxError(t.Span, "syntax.expected", code("in"), p.quote(t.Span)).
				WithHint("syntax.needs-keyword", p.text(let), p.File.Line(let.Start), "in")
		case t.kind == tLet || t.kind == tLetRec:
			lets = append(lets, i)
		case t.kind == tIn && len(lets) > 0:
			lets = lets[:len(lets)-1]
		}
	}
	return nil
}

// looksLikeBody reports whether the token at i starts a line that is laid out as the body of the let at another index.
func (p *parser) looksLikeBody(i, let int) bool {
	t, before := &p.tokens[i], p.tokens[i-1].kind
	if !t.kind.startsExpression() || !before.endsExpression() && before != tSemicolon || !p.standsApart(t, &p.tokens[let]) {
		return false
	}
	if t.kind == tName && p.headEnd(i+1) == tEquals {
		return false
	}
	// Where the line before is as far out, the right-hand side is just not indented.
	sameLine := p.File.Line(p.tokens[i-1].Start) == p.File.Line(p.tokens[let].Start)
	return sameLine || p.indentation(&p.tokens[i-1]) > p.column(t)
}
