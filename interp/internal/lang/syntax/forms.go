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
	case Nil:
		p.write("nil")
	case Tuple:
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
	case Binary, And, Or:
		p.infix(n, s)
	case Bracket:
		p.write(".<")
		p.nested(n.Last(), slot{})
		p.write(">.")
	default:
		p.prefixed(n, s)
	}
}

func (p *printer) spelling(plain, ascii string) string {
	if p.ascii {
		return ascii
	}
	return plain
}

func (p *printer) brackets(tuple *Node) (opener, closer string) {
	switch {
	case tuple.Text == "(":
		return "(", ")"
	case tuple.Text == "⟨" && !p.ascii:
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
	p.write(closer)
}

// binders writes each binder after a space, but for the first if there is to be none.
func (p *printer) binders(binders []*Node, space string) {
	for _, binder := range binders {
		p.write(space)
		p.binder(binder)
		space = " "
	}
}

func (p *printer) construct(n *Node, s slot) {
	margin := p.lineIndent
	p.write(n.Text)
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
	margin, argument := p.lineIndent, argumentSlot(s, s.next)
	p.node(n.Parts[0], slot{level: applicationLevel, next: asFollower(n.Last(), argument)})
	p.beside(margin, n.Last(), argument, 0)
}

func (p *printer) infix(n *Node, s slot) {
	margin, own, sign := p.column, n.level(), n.Op.String()
	left := slot{level: own, next: anOperator}
	switch {
	case n.Form == And:
		sign = "&&"
	case n.Form == Or:
		sign = "||"
	case own == comparisonLevel:
		left.level++
	}
	p.node(n.Parts[0], left)
	if right := n.Last(); p.fits(right, s.tail(own+1), len(sign)+2) {
		p.write(" ")
	} else {
		p.gap(margin, right.Span.Start)
	}
	p.write(sign)
	p.write(" ")
	p.nested(n.Last(), s.tail(own+1))
}

func (p *printer) prefixed(n *Node, s slot) {
	operand := s.tail(atomLevel)
	switch n.Form {
	case Negate:
		operand.level = unaryLevel
		p.write("-")
		if n.Last().Form == Negate || n.Last().isNegative() {
			p.write(" ") // two minus signs would start a comment
		}
	case Project:
		p.write(p.spelling("π", "#") + n.Text + " ")
	case Escape:
		p.write(".~")
	case Run:
		p.write(".!")
	default:
		operand.lambda = true
		p.write(words[n.Form])
		p.write(" ")
	}
	p.nested(n.Last(), operand)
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
