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

// maxWarnings keeps the answer for a huge program readable.
const maxWarnings = 50

// checkIndentation warns if the statement that comes next, after a `;`, looks like part of the branch before it.
func (p *parser) checkIndentation() {
	last, next := p.lastBranch, p.peek()
	if last.keyword == nil || last.after != p.next-1 || len(p.Warnings) == maxWarnings {
		return
	}
	column := func(t *token) int { return p.File.Column(t.Start) }
	underKeyword := next.startsLine && column(next) > column(last.keyword)
	withBranch := last.first.startsLine && column(next) >= column(last.first) && column(last.first) > p.indentation(last.keyword)
	if underKeyword || withBranch {
		line := p.File.Line(last.keyword.Start)
		hint := "syntax.indented.loop"
		if last.keyword.kind == tIf {
			hint = "syntax.indented.if"
		}
		p.Warnings = append(p.Warnings, syntaxError(next.Span, "syntax.indented", p.text(last.keyword), line).WithHint(hint))
	}
}
