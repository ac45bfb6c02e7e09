package syntax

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

// let writes its bindings after `let` and `and`, or as a block below the keyword if they are clauses or a comment leads them.
func (p *printer) let(n *Node, s slot) {
	margin, bindings := p.column, n.Leading()
	block := !p.flat && (len(n.Functions()) < len(bindings) || p.lineEndsBefore(bindings[0].Span.Start) > 0)
	oneLine, indent := len(bindings) == 1 && !block, margin
	p.write(n.Sign())
	for i, binding := range bindings {
		switch {
		case block:
			indent = margin + indentBy
			if p.spaced && i > 0 && binding.Parts[0].Text != bindings[i-1].Parts[0].Text {
				p.newLine(0, noOffset)
			}
			if p.gap(indent, binding.Span.Start); i > 0 && p.headIsBroken(binding) {
				p.write("and ")
			}
		case i > 0:
			p.gap(margin, binding.Span.Start)
			p.write("and ")
		default:
			p.write(" ")
		}
		p.pattern(binding.Parts[0], listLevel)
		p.binders(binding.Binders(), " ")
		p.write(" =")
		oneLine = p.fits(binding.Last(), slot{}, len("  in")) && oneLine
		p.beside(indent, binding.Last(), slot{}, len(" in"))
	}
	if oneLine {
		p.write(" ")
	} else {
		p.gapBeforeKeyword(margin, bindings[len(bindings)-1])
	}
	p.write("in")
	p.continuation(margin, n.Last(), s)
}

func (p *printer) conditional(n *Node, s slot) {
	margin, line := p.column, p.lines
	if s.chained {
		margin = p.lineIndent
	}
	p.write("if ")
	p.nested(n.Parts[0], slot{})
	p.write(" then")
	last := s.tail(statementLevel)
	switch {
	case len(n.Parts) == 2 && p.lines == line && p.wasBroken(n) && p.fits(n.Last(), last, 1):
		p.below(margin, n.Last(), last)
		return
	case len(n.Parts) == 2:
		p.beside(margin, n.Last(), last, 0)
		return
	}
	p.beside(margin, n.Parts[1], slot{level: statementLevel, next: anElse, assigned: s.assigned}, 0)
	p.gapBeforeKeyword(margin, n.Parts[1])
	p.write("else")
	if n.Last().Form == If && !needsParentheses(n.Last(), last, p.flat) && p.lineEndsBefore(n.Last().Span.Start) == 0 {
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
		if !p.flat && i > 0 && (startsWithMinus(arm.Parts[0]) || p.headIsBroken(arm)) {
			p.write("| ") // or the line would go on from the one before
		}
		p.pattern(arm.Parts[0], listLevel)
		p.write(" ->")
		body := s.tail(sequenceLevel)
		if arm != n.Last() {
			body.next = anArm
		}
		p.beside(margin, arm.Last(), body, 0)
	}
}

// headIsBroken reports whether a comment ends a line among the patterns of a binding or an arm.
func (p *printer) headIsBroken(n *Node) bool { return p.holdsLineEnd(n.Parts[len(n.Parts)-2]) }

func startsWithMinus(pattern *Node) bool {
	return pattern.isNegative() || pattern.Form == Cons && pattern.Parts[0].isNegative()
}

// loop writes a flat loop's body as one statement, and any other's as a block whose `end` starts a line.
func (p *printer) loop(n *Node, s slot) {
	margin := p.column
	if n.Form == For {
		p.write("for ")
		p.pattern(n.Parts[0], atomLevel)
		p.write(" = ")
		p.headerPart(n.Parts[1])
		p.write(" to ")
	} else {
		p.write("while ")
	}
	p.headerPart(n.Parts[len(n.Parts)-2])
	p.write(" do")
	if p.flat {
		p.below(margin, n.Last(), s.tail(statementLevel))
		return
	}
	p.below(margin, n.Last(), slot{chained: n.Last().Form == Sequence})
	p.commentLines(margin+indentBy, n.Span.End-1)
	p.newLine(margin, noOffset)
	p.remarksBefore(n.Span.End - 1)
	p.write("end")
}

// headerPart writes a condition or a bound on one line, since a break would end the header, or else in parentheses.
func (p *printer) headerPart(n *Node) {
	p.linesBefore(n.Span.Start)
	flat, s := p.flat, slot{}
	if p.flat = flat || !p.holdsLineEnd(n); !p.flat {
		s.level = atomLevel + 1
	}
	p.node(n, s)
	p.flat = flat
}
