package syntax

import (
	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/spelling"
	"github.com/rung/rung/interp/internal/lang/value"
)

// Patterns are parsed alike on every rung, and then checked, so that one which needs meta is told so.

func (p *parser) pattern() *Node {
	p.enter()
	first := p.peek()
	n := p.simplePattern()
	if p.accept(tCons) {
		n = p.node(Cons, first, n, p.pattern())
	}
	p.depth--
	return n
}

func (p *parser) simplePattern() *Node {
	first := p.peek()
	if first.kind == tMinus && p.ahead(1).kind == tInteger {
		p.take().spare = true
		return negate(p.node(Negate, first, p.leaf()))
	}
	n := p.atomicPattern()
	if first.kind != tName || !IsCapitalised(n.Text) || !p.atAtomicPattern() {
		return n
	}
	if n.Form == Name {
		if n.Form, n.Ctor = Construct, LibraryConstructor(n.Text); n.Ctor == nil {
			panic(p.undeclared(n))
		}
	}
	for p.atAtomicPattern() {
		n.Parts = append(n.Parts, p.atomicPattern())
	}
	n.Span.End = p.previous().End
	return n
}

func (p *parser) atAtomicPattern() bool {
	return p.peek().kind.startsBinder() || p.peek().kind.isLiteral()
}

func (p *parser) atomicPattern() *Node {
	switch {
	case !p.atAtomicPattern():
		panic(p.noPattern())
	case !p.peek().kind.opens():
		return p.leaf()
	}
	opener := p.take()
	var items []*Node
	for more := !p.at(opener.kind.closer()); more; more = p.accept(tComma) {
		items = append(items, p.pattern())
	}
	n := p.close(opener, items)
	if len(items) == 0 && n.Form == Nil {
		n.Form = Unit
	}
	return n
}

// binders parses the parameters up to a `=`, a `.` or a `->`.
func (p *parser) binders() []*Node {
	var binders []*Node
	for p.peek().kind.startsBinder() || p.peek().kind.isLiteral() && (p.onMeta() || p.headEnd(p.next).endsHead()) {
		binders = append(binders, p.atomicPattern())
	}
	return binders
}

// checkBinder checks what a let or a λ binds. Below meta, a lone constructor or reserved word there was likely meant as a name.
func (p *parser) checkBinder(n *Node) {
	switch {
	case p.onMeta():
	case n.Form == Construct && len(n.Parts) == 0:
		panic(boundConstructor(n))
	case n.Form == Boolean || n.Form == Nil:
		panic(reservedWord(n.Span, Plain(p.File.Slice(n.Span))))
	}
	p.checkParameter(n)
}

// checkParameter checks a whole binder, which may be a variable with a capital letter.
func (p *parser) checkParameter(n *Node) {
	if n.Form != Name {
		p.checkPattern(n)
		CheckDistinct([]*Node{n}, "_")
	}
}

func (p *parser) checkPattern(pattern *Node) {
	Walk(pattern, func(n *Node) bool {
		if n.Form != Name && n.Form != Unit && n.Form != Tuple {
			p.needMeta(n.Span, describePattern(n))
		}
		switch {
		case n.Form == Name && p.onMeta() && IsCapitalised(n.Text):
			panic(p.undeclared(n))
		case n.Form == Construct:
			checkFieldCount(n)
		}
		return true
	})
}

// isPatternOfMeta reports whether a binder is more than the names and tuples that every rung has.
func isPatternOfMeta(binder *Node) (found bool) {
	Walk(binder, func(n *Node) bool {
		found = found || n.Form != Name && n.Form != Unit && n.Form != Tuple
		return !found
	})
	return found
}

func describePattern(n *Node) message.Message {
	switch {
	case n.Form == Cons:
		return code(n.Sign())
	case n.Form == Construct:
		return message.New("rung.form.nested-pattern")
	}
	return message.New("rung.form.literal-pattern")
}

func checkFieldCount(n *Node) {
	if given := len(n.Fields()); given != len(n.Ctor.Fields) {
		hint := "syntax.field-count.hint"
		if given == 0 {
			hint = "syntax.field-count.none"
		}
		panic(syntaxError(n.Span, "syntax.field-count", n.Text, len(n.Ctor.Fields), given).WithHint(hint, value.Clip(n.Ctor.Declaration(), quoted)))
	}
}

func (p *parser) undeclared(name *Node) *fault.Error {
	err := syntaxError(name.Span, "syntax.undeclared", name.Text)
	if near := spelling.Nearest(name.Text, p.ConstructorNames()); near != "" {
		return err.WithHint("hint.near", near)
	}
	return err.WithHint("hint.declare", name.Text)
}

func boundConstructor(n *Node) *fault.Error {
	return syntaxError(n.Span, "syntax.bound-constructor", n.Text).WithHint("syntax.bound-constructor.hint")
}
