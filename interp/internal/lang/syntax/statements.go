package syntax

import "github.com/rung/rung/interp/internal/base/stack"

// continuation writes the rest of a chain of lets and statements, one to a line.
func (p *printer) continuation(margin int, n *Node, s slot) {
	rest := s.tail(sequenceLevel)
	rest.chained = n.Form == Let || n.Form == LetRec || n.Form == Sequence
	p.gap(margin, n.Span.Start)
	p.node(n, rest)
}

func (p *printer) sequence(n *Node, s slot) {
	margin := p.column
	p.nested(n.Parts[0], slot{level: statementLevel, next: aSemicolon})
	p.write(";")
	p.continuation(margin, n.Last(), s)
}

func (p *printer) let(n *Node, s slot) {
	margin, keyword := p.column, "let "
	if n.Form == LetRec {
		keyword = "letrec "
	}
	oneLine := len(n.Parts) == 2
	for i, binding := range n.Leading() {
		if i > 0 {
			p.gap(margin, binding.Span.Start)
			keyword = "and "
		}
		p.write(keyword)
		p.binders(binding.Leading(), "")
		p.write(" =")
		oneLine = p.fits(binding.Last(), slot{}, len("  in")) && oneLine
		p.beside(margin, binding.Last(), slot{}, len(" in"))
	}
	if oneLine {
		p.write(" ")
	} else {
		p.gapBeforeKeyword(margin, n.Parts[len(n.Parts)-2])
	}
	p.write("in")
	p.continuation(margin, n.Last(), s)
}

// binder writes a binder, which is never broken: a line break could make it read as an argument.
func (p *printer) binder(n *Node) {
	switch n.Form {
	case Name:
		p.write(n.Text)
	case Nil:
		p.write("()")
	default:
		if p.isTrial() && (p.room < 0 || len(n.Parts) > lineWidth) {
			p.room = -1
			return
		}
		stack.Guard()
		opener, closer := p.brackets(n)
		p.write(opener)
		for i, part := range n.Parts {
			if i > 0 {
				p.write(", ")
			}
			p.binder(part)
		}
		p.write(closer)
	}
}

func (p *printer) conditional(n *Node, s slot) {
	margin := p.column
	if s.chained {
		margin = p.lineIndent
	}
	p.write("if ")
	p.nested(n.Parts[0], slot{})
	p.write(" then")
	last := s.tail(statementLevel)
	if len(n.Parts) == 2 {
		p.beside(margin, n.Last(), last, 0)
		return
	}
	p.beside(margin, n.Parts[1], slot{level: statementLevel, next: anElse}, 0)
	p.gapBeforeKeyword(margin, n.Parts[1])
	p.write("else")
	if n.Last().Form == If && !needsParentheses(n.Last(), last, p.flat) && !p.commentsEndLineBefore(n.Last()) {
		last.chained = true
		p.write(" ")
		p.node(n.Last(), last)
		return
	}
	p.beside(margin, n.Last(), last, 0)
}

func (p *printer) caseOf(n *Node, s slot) {
	margin := p.column + indentBy
	p.write("case ")
	p.nested(n.Parts[0], slot{})
	p.write(" of")
	for i, arm := range n.Parts[1:] {
		if p.flat && i > 0 {
			p.write(" |")
		}
		p.gap(margin, arm.Span.Start)
		p.write(arm.Text)
		p.binders(arm.Leading(), " ")
		p.write(" ->")
		body := s.tail(sequenceLevel)
		if arm != n.Last() {
			body.next = anArm
		}
		p.beside(margin, arm.Last(), body, 0)
	}
}

// loop writes a flat loop's body as one statement, and any other's as a block whose `end` starts a line.
func (p *printer) loop(n *Node, s slot) {
	margin, flat := p.column, p.flat
	p.flat = true // a line break would end the header
	if n.Form == For {
		p.write("for ")
		p.binder(n.Parts[0])
		p.write(" = ")
		p.node(n.Parts[1], slot{})
		p.write(" to ")
	} else {
		p.write("while ")
	}
	p.node(n.Parts[len(n.Parts)-2], slot{})
	p.write(" do")
	if p.flat = flat; flat {
		p.below(margin, n.Last(), s.tail(statementLevel))
		return
	}
	p.below(margin, n.Last(), slot{chained: n.Last().Form == Sequence})
	p.commentLines(margin+indentBy, n.Span.End)
	p.newLine(margin, noOffset)
	p.write("end")
}
