package syntax

import (
	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/source"
)

// This file rejects what a beginner could mean in two ways, and shows both.

// actsOnly reports whether a word's own value is of no use, so that `print x + 1` hardly means `(print x) + 1`.
func (f Form) actsOnly() bool { return f == Print || f == Error || f == Abort }

// checkOneReading looks at what follows a word whose operand is not in parentheses.
func (p *parser) checkOneReading(n *Node) {
	next := p.peek()
	_, level := next.infix()
	isOperator := level > sequenceLevel && n.Form.actsOnly()
	if !next.kind.startsAtom() && !isOperator || p.atBoundary() {
		return
	}
	word, operand := n.Sign(), p.quote(n.Last().Span)
	err := syntaxError(n.Span, "syntax.two-readings", word)
	if next.startsLine && !isOperator {
		err.Hint = p.missingSemicolon(p.next)
		panic(err)
	}
	rest := p.quote(p.restOfStatement())
	panic(err.WithHint("syntax.two-readings.hint", word+" ("+operand+" "+rest+")", "("+word+" "+operand+") "+rest))
}

// restOfStatement is the span of the operators and operands that come next on this line.
func (p *parser) restOfStatement() source.Span {
	span, depth := p.peek().Span, 0
	for i := p.next; ; i++ {
		t := &p.tokens[i]
		_, level := t.infix()
		switch {
		case t.kind == tEOF || t.kind == tInvalid || t.startsLine && i > p.next:
			return span
		case t.kind.opens():
			depth++
		case t.kind.closes() && depth > 0:
			depth--
		case depth == 0 && !t.kind.startsAtom() && level == sequenceLevel:
			return span
		}
		span.End = t.End
	}
}

// swallowedStatement is the error for `f := λx. x; f 3`, with the `;` just taken.
func (p *parser) swallowedStatement() *fault.Error {
	span := p.assigned.To(p.tokens[p.next-2].Span)
	function, rest := p.quote(span), p.quote(p.restOfStatement())
	return syntaxError(span, "syntax.swallowed").
		WithHint("syntax.two-readings.hint", "("+function+"); "+rest, "("+function+"; "+rest+")")
}

func (p *parser) chainedComparison(first *Node) *fault.Error {
	return syntaxError(p.peek().Span, "syntax.chained").
		WithHint("syntax.chained.hint", p.quote(first.Span), p.quote(first.Last().Span)+" "+p.quote(p.restOfStatement()))
}
