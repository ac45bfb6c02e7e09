package syntax

import "github.com/rung/rung/interp/internal/lang/value"

// noOffset is the place in the source of a keyword, which the tree does not keep.
const noOffset = -1

func (p *printer) form(n *Node, s slot) {
	switch n.Form {
	case Integer, Boolean, Name, Rest:
		p.write(n.Text)
	case String:
		p.write(value.Quote(n.Text))
	case Nil, Unit:
		p.write(n.Sign())
	case Tuple, List:
		p.tuple(n)
	case Construct:
		p.construct(n, s)
	case Apply:
		p.apply(n, s)
	case Lambda:
		p.lambda(n, s)
	case Let, LetRec:
		p.let(n, s)
	case Assign:
		p.assign(n, s)
	case Sequence:
		p.sequence(n, s)
	case If:
		p.conditional(n, s)
	case Case:
		p.caseOf(n, s)
	case While, For:
		p.loop(n, s)
	case Binary, And, Or, Cons, Append:
		p.infix(n, s)
	case Bracket:
		p.enclose(".<", n, ">.")
	case Quote:
		meta := p.meta
		p.meta = false
		p.enclose("[| ", n, " |]")
		p.meta = meta
	case Negate:
		p.write("-")
		if n.Last().Form == Negate || n.Last().isNegative() {
			p.write(" ") // two minus signs would start a comment
		}
		p.nested(n.Last(), s.tail(unaryLevel))
	case Project:
		p.write(p.spelling("π", "#") + n.Text + " ")
		p.nested(n.Last(), s.tail(atomLevel))
	case Escape, Run:
		p.write(n.Sign())
		p.nested(n.Last(), s.tail(atomLevel))
	case Not, Print, Error, Abort, Reset, Shift, Callcc, Lift:
		operand := s.tail(atomLevel)
		operand.lambda = true
		p.write(n.Sign())
		p.write(" ")
		p.nested(n.Last(), operand)
	case Binding, Arm:
		panic("a binding or an arm is written by its form")
	}
}

func (p *printer) enclose(opener string, n *Node, closer string) {
	margin := p.column
	p.write(opener)
	indent := p.column
	p.nested(n.Last(), slot{})
	p.closeWith(closer, n, margin, indent)
}

func (p *printer) spelling(plain, ascii string) string {
	if p.ascii {
		return ascii
	}
	return plain
}

func (p *printer) brackets(n *Node) (opener, closer string) {
	switch {
	case n.Text == "(", n.Form == Tuple && p.meta && p.ascii && len(n.Parts) > 1 && n != p.oneField:
		return "(", ")"
	case n.Form == Tuple && (p.meta || n.Text == "⟨" && !p.ascii):
		return "⟨", "⟩"
	}
	return "[", "]"
}

func (p *printer) tuple(n *Node) {
	opener, closer := p.brackets(n)
	p.write(opener)
	margin := p.column
	for i, item := range n.Parts {
		if i > 0 {
			p.write(",")
			// Simple items fill the line; others get one each.
			if len(item.Parts) == 0 && p.fits(item, slot{}, len(" ,")) {
				p.write(" ")
			} else {
				p.gap(margin, item.Span.Start)
			}
		}
		p.nested(item, slot{})
	}
	p.closeWith(closer, n, margin-1, margin)
}

// pattern writes a pattern. Only a comment breaks one, since its line may have to show that an arm or a binding starts.
func (p *printer) pattern(n *Node, loosest level) {
	flat, visit := p.flat, p.visit
	p.flat, p.visit = flat || !p.holdsLineEnd(n), nil
	p.node(n, slot{level: loosest})
	p.flat, p.visit = flat, visit
}

// binders writes each binder after a space, but for the first if there is to be none.
func (p *printer) binders(binders []*Node, space string) {
	for _, binder := range binders {
		p.write(space)
		p.pattern(binder, atomLevel)
		space = " "
	}
}

// argumentMargin is the margin from which the arguments of a call are indented. Right under its statement, one would look like the next.
func (p *printer) argumentMargin() int {
	if p.lineIndent+indentBy == p.statement {
		return p.statement
	}
	return p.lineIndent
}

func (p *printer) construct(n *Node, s slot) {
	margin := p.argumentMargin()
	p.write(n.Text)
	if len(n.Parts) == 1 && len(n.Ctor.Fields) > 1 {
		p.oneField = n.Last()
	}
	if len(n.Parts) > 0 && len(p.comments) > 0 {
		name := Cursor{p.file.Text, n.Span.Start}
		name.SkipWhile(ContinuesName)
		p.remarksAfter(name.Offset)
	}
	for i, argument := range n.Parts {
		next := s.next
		if i+1 < len(n.Parts) {
			next = anAtom
		}
		if i+2 == len(n.Parts) {
			next = asFollower(n.Last(), argumentSlot(s, s.next))
		}
		p.beside(margin, argument, argumentSlot(s, next), 0)
	}
}

func (p *printer) apply(n *Node, s slot) {
	margin, argument := p.argumentMargin(), argumentSlot(s, s.next)
	p.node(n.Parts[0], slot{level: applicationLevel, next: asFollower(n.Last(), argument)})
	p.beside(margin, n.Last(), argument, 0)
}

func (p *printer) infix(n *Node, s slot) {
	margin, own, sign := p.column, n.level(), n.Sign()
	left, right := slot{level: own, next: anOperator}, s.tail(own+1)
	if own == comparisonLevel || own == listLevel {
		left.level++
	}
	if own == listLevel {
		right.level = own
	}
	if s.chained {
		margin = p.lineIndent
	}
	p.node(n.Parts[0], left)
	if p.fits(n.Last(), right, len(sign)+2) {
		p.write(" ")
	} else {
		p.gap(margin, n.Last().Span.Start)
		right.chained = own == listLevel && n.Last().level() == own
	}
	p.write(sign)
	p.write(" ")
	p.nested(n.Last(), right)
}

func (p *printer) lambda(n *Node, s slot) {
	margin := p.lineIndent
	p.write(p.spelling("λ", `\`))
	p.binders(n.Leading(), "")
	p.write(".")
	p.beside(margin, n.Last(), s.tail(sequenceLevel), 0)
}

func (p *printer) assign(n *Node, s slot) {
	margin, stored := p.column, s.tail(statementLevel)
	p.write(n.Text)
	p.write(" :=")
	if n.Last().Form == Lambda {
		stored.assigned = true
	}
	p.beside(margin, n.Last(), stored, 0)
}
