package syntax

import (
	"strings"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/lang/value"
)

// level is how tightly a form binds.
type level uint8

const (
	sequenceLevel level = iota
	statementLevel
	orLevel
	andLevel
	comparisonLevel
	listLevel
	sumLevel
	productLevel
	unaryLevel
	applicationLevel
	atomLevel
)

func levelOf(op value.Op) level {
	switch op.Precedence() {
	case value.OfSum:
		return sumLevel
	case value.OfProduct:
		return productLevel
	case value.OfComparison:
	}
	return comparisonLevel
}

// infix is the form and level of a binary operator. Any other token has the lowest level.
func (t *token) infix() (Form, level) {
	switch t.kind {
	case tOrElse:
		return Or, orLevel
	case tAndAlso:
		return And, andLevel
	case tCons:
		return Cons, listLevel
	case tAppend:
		return Append, listLevel
	case tOperator, tMinus:
		return Binary, levelOf(t.op)
	default:
		return Sequence, sequenceLevel
	}
}

// enter starts a round of the parser's recursion, which p.depth-- ends. It stops
// a hopeless text early; CheckNesting measures the others. Parentheses take a round of their own.
func (p *parser) enter() {
	stack.Guard()
	if p.depth++; p.depth > maxDepth+fault.MaxNesting {
		panic(TooDeep(p.peek().Span))
	}
}

func (p *parser) expression() *Node {
	first, mayDefine := p.peek(), p.next == p.definition
	n := p.statement()
	if !p.at(tSemicolon) || p.atBoundary() {
		return n
	}
	return p.sequence(first, n, mayDefine)
}

// sequence parses what follows a first statement, in a loop so that a long program needs no deep stack.
// At the top of an entry, the last statement may be a definition.
func (p *parser) sequence(first *token, last *Node, mayDefine bool) *Node {
	var chain []*Node
	end := p.previous().End
	for !p.atBoundary() && p.accept(tSemicolon) && p.peek().kind.startsExpression() && !p.atBoundary() {
		if p.assigned != nil {
			panic(p.swallowedStatement())
		}
		p.checkIndentation()
		if chain = append(chain, p.node(Sequence, first, last, nil)); len(chain) > fault.MaxNesting {
			panic(TooDeep(first.Span))
		}
		if first = p.peek(); mayDefine {
			p.definition = p.next
		}
		last = p.statement()
		end = p.previous().End
	}
	for i := len(chain) - 1; i >= 0; i-- {
		chain[i].Parts[1], chain[i].Span.End = last, end
		last = chain[i]
	}
	return last
}

func (p *parser) statement() *Node {
	outer := p.statementStart
	p.statementStart = p.peek()
	n := p.assignmentOrOperators()
	p.statementStart = outer
	return n
}

func (p *parser) assignmentOrOperators() *Node {
	if p.at(tName) && p.ahead(1).kind == tAssign {
		return p.assignment()
	}
	return p.operators(orLevel)
}

func (p *parser) assignment() *Node {
	p.enter()
	first, outer := p.peek(), p.assigned
	name := p.variable()
	p.take()
	if p.peek().kind.startsLambda() {
		p.assigned = p.peek()
	}
	if p.peek().startsLine {
		p.statementStart = p.peek()
	}
	n := p.node(Assign, first, p.assignmentOrOperators())
	n.Text, p.assigned = name.Text, outer
	p.depth--
	return n
}

// operators parses a chain of the binary operators of the lowest level and above.
func (p *parser) operators(lowest level) *Node {
	first := p.peek()
	left := p.unary()
	for length := 0; ; length++ {
		form, level := p.peek().infix()
		if level < lowest || p.atBoundary() {
			return left
		}
		if length > maxDepth {
			panic(TooDeep(first.Span))
		}
		if level == listLevel {
			left = p.node(form, first, left, p.restOfList())
			continue
		}
		op := p.take().op
		left = p.node(form, first, left, p.operators(level+1))
		left.Op = op
		if _, following := p.peek().infix(); level == comparisonLevel && following == level {
			panic(p.chainedComparison(left))
		}
	}
}

// restOfList parses a `::` or an `@` and its right side, since these two group to the right.
func (p *parser) restOfList() *Node {
	p.enter()
	sign := p.take()
	p.needMeta(sign.Span, code(p.text(sign)))
	n := p.operators(listLevel)
	p.depth--
	return n
}

func (p *parser) unary() (n *Node) {
	p.enter()
	switch first := p.peek(); first.kind {
	case tMinus:
		p.take()
		n = negate(p.node(Negate, first, p.unary()))
		first.spare = n.Form == Integer
	case tLambda, tFun:
		n = p.lambda()
	case tLet, tLetRec:
		n = p.let()
	case tIf:
		n = p.conditional()
	case tCase:
		n = p.caseOf()
	case tWhile, tFor:
		n = p.loop()
	default:
		n = p.application()
	}
	p.depth--
	return n
}

// negate makes `-3` a literal.
func negate(n *Node) *Node {
	if operand := n.Last(); operand.Form == Integer && !operand.isNegative() {
		return &Node{Form: Integer, Span: n.Span, Text: "-" + operand.Text}
	}
	return n
}

func (n *Node) isNegative() bool { return n.Form == Integer && strings.HasPrefix(n.Text, "-") }

func (p *parser) application() *Node {
	first := p.peek()
	n := p.atom()
	for length := 0; p.atArgument(); length++ {
		if length > maxDepth {
			panic(TooDeep(first.Span))
		}
		p.checkArgument()
		argument := p.argument()
		// Parentheses end a constructor's arguments, so it must be the first token itself.
		if first.kind == tName && n.Form == Construct && len(n.Parts) < len(n.Ctor.Fields) {
			n.Parts, n.Span.End = append(n.Parts, argument), p.previous().End
		} else {
			n = p.node(Apply, first, n, argument)
		}
	}
	return n
}

func (p *parser) atArgument() bool {
	next := p.peek().kind
	return (next.startsAtom() || next.startsLambda()) && !p.atBoundary()
}

func (p *parser) argument() *Node {
	if p.peek().kind.startsLambda() {
		return p.unary()
	}
	return p.atom()
}

func (p *parser) atom() *Node {
	switch next := p.peek().kind; {
	case next == tOpenQuote:
		return p.quotation()
	case next.opens():
		return p.brackets()
	case next == tWord || next == tPrefix:
		return p.prefixed()
	case next.startsAtom():
		return p.leaf()
	}
	panic(p.noExpression())
}

func (p *parser) leaf() *Node {
	if p.next == 0 && p.applied != nil {
		p.take()
		return p.applied
	}
	t := p.take()
	n := p.node(Nil, t)
	switch t.kind {
	case tInteger:
		n.Form, n.Text = Integer, p.text(t)
	case tString:
		n.Form, n.Text = String, (&Cursor{p.File.Text[:t.End], t.Start}).ReadString()
	case tTrue, tFalse:
		n.Form, n.Text = Boolean, strings.ToLower(p.text(t))
	case tName:
		n.Form, n.Text = Name, p.text(t)
		p.Names[n.Text] = true
		if n.Ctor = p.constructorHere(n.Text); n.Ctor != nil {
			n.Form = Construct
		}
	}
	return n
}

// prefixed parses a word, a projection, an escape or a run, with its operand.
func (p *parser) prefixed() *Node {
	p.enter()
	first := p.take()
	operand := p.peek()
	var n *Node
	switch {
	case operand.kind.startsAtom(), operand.kind.startsLambda() && first.kind == tWord:
		n = p.node(first.form, first, p.argument())
	default:
		panic(p.noOperand(first))
	}
	if first.form == Project {
		n.Text = strings.TrimLeft(p.text(first), "π#0")
	}
	if first.kind == tWord && operand.kind != tOpenRound {
		p.checkOneReading(n)
	}
	p.depth--
	return n
}

// brackets parses all that starts with an opening bracket: a group, a tuple, a list, `()` or code.
func (p *parser) brackets() *Node {
	opener, outer := p.take(), p.context
	p.context = context{}
	var items []*Node
	for more := !p.at(opener.kind.closer()) || opener.kind == tOpenCode; more; {
		items = append(items, p.expression())
		more = opener.kind != tOpenCode && p.accept(tComma)
	}
	p.context = outer
	return p.close(opener, items)
}

// close ends a bracket around expressions or binders.
func (p *parser) close(opener *token, items []*Node) *Node {
	p.expect(opener.kind.closer(), opener)
	switch {
	case opener.kind == tOpenCode:
		return p.node(Bracket, opener, items...)
	case opener.kind == tOpenRound && len(items) == 0:
		return p.node(Nil, opener)
	case opener.kind == tOpenRound && len(items) == 1:
		p.group(items[0], opener)
		return items[0]
	case opener.kind == tOpenSquare && p.onMeta():
		return p.node(List, opener, items...)
	}
	n := p.node(Tuple, opener, items...)
	n.Text = spellings[opener.kind]
	return n
}

// group notes the parentheses that have just closed around n.
func (p *parser) group(n *Node, opener *token) {
	if len(p.Comments) == 0 {
		return
	}
	if p.groups == nil {
		p.groups = map[*Node]source.Span{}
	}
	opener.spare, p.previous().spare = true, true
	p.groups[n] = opener.To(p.previous().Span)
}

// code names a token in a sentence.
func code(text string) message.Message { return message.New("syntax.code", text) }
