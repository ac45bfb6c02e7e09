package syntax

func (p *parser) conditional() *Node {
	first := p.take()
	condition := p.enclosed()
	p.expect(tThen, first)
	parts := []*Node{condition, p.branch(first)}
	if p.at(tElse) && !p.atBoundary() {
		p.take()
		parts = append(parts, p.branch(first))
	}
	return p.node(If, first, parts...)
}

func (p *parser) loop() *Node {
	first := p.take()
	form, parts := While, []*Node(nil)
	if first.kind == tFor {
		counter := p.variable()
		p.expect(tEquals, first)
		form, parts = For, []*Node{counter, p.enclosed()}
		p.expect(tTo, first)
	}
	outer := p.context
	p.inHeader, p.assigned = true, nil
	parts = append(parts, p.expression())
	p.context = outer
	return p.node(form, first, append(parts, p.loopBody(first))...)
}

func (p *parser) loopBody(first *token) *Node {
	do := p.next
	if !p.accept(tDo) && !p.peek().startsLine {
		panic(p.missing(tDo, first))
	}
	if !p.peek().startsLine && !p.endMatches(do) {
		return p.branch(first)
	}
	if _, level := p.peek().infix(); level > sequenceLevel && !p.at(tMinus) && p.next == do {
		panic(p.noExpression().WithHint("syntax.header-ended"))
	}
	body := p.enclosed()
	p.expect(tEnd, first)
	return body
}

// branch is the single statement that an `if` or a loop governs.
type branch struct {
	keyword, first *token
	after          int // index of the token after it
}

func (p *parser) branch(keyword *token) *Node {
	first := p.peek()
	n := p.statement()
	p.lastBranch = branch{keyword, first, p.next}
	return n
}
