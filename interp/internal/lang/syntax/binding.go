package syntax

func (p *parser) lambda() *Node {
	first := p.take()
	parts := append([]*Node{p.binder()}, p.binders()...)
	switch {
	case p.accept(tArrow):
	case first.kind == tLambda:
		p.expectAfterBinders(tDot, first)
	default:
		p.expectAfterBinders(tArrow, first)
	}
	return p.node(Lambda, first, append(parts, p.expression())...)
}

func (p *parser) let() *Node {
	isDefinition := p.next == p.definition
	first := p.take()
	form := LetRec
	var parts []*Node
	if first.kind == tLetRec || p.acceptRec() {
		parts = p.recursiveBindings(first)
	} else {
		form, parts = Let, []*Node{p.binding(first, p.binder())}
	}
	if isDefinition && p.at(tEOF) {
		return p.node(form, first, append(parts, &Node{Form: Rest, Span: p.peek().Span})...)
	}
	p.expect(tIn, first)
	if isDefinition {
		p.definition = p.next
	}
	return p.node(form, first, append(parts, p.expression())...)
}

// acceptRec takes the second word of `let rec`, which elsewhere is an ordinary name.
func (p *parser) acceptRec() bool {
	return p.at(tName) && p.text(p.peek()) == "rec" && p.ahead(1).kind != tEquals && p.accept(tName)
}

func (p *parser) recursiveBindings(first *token) []*Node {
	var bindings, names []*Node
	outer := p.inBinding
	p.inBinding = true
	for more := true; more; more = p.accept(tAnd) || p.atBinding() {
		name := p.variable()
		names, bindings = append(names, name), append(bindings, p.binding(first, name))
	}
	p.inBinding = outer
	CheckDistinct(names, "")
	return bindings
}

// binding parses what follows the binder in `f x y = e`.
func (p *parser) binding(first *token, binder *Node) *Node {
	parts := []*Node{binder}
	if p.previous().kind == tName {
		parts = append(parts, p.binders()...)
	}
	p.expectAfterBinders(tEquals, first)
	parts = append(parts, p.enclosed())
	return &Node{Form: Binding, Span: binder.Span.To(p.previous().Span), Parts: parts}
}

func (p *parser) binders() []*Node {
	var binders []*Node
	for p.peek().kind.startsBinder() {
		binders = append(binders, p.binder())
	}
	return binders
}

// expectAfterBinders is expect, where a reserved word is likely to be meant as one more binder.
func (p *parser) expectAfterBinders(k kind, opener *token) {
	if p.peek().kind.isReserved() && p.headEnd(p.next+1) == k {
		panic(p.reservedName())
	}
	p.expect(k, opener)
}

func (p *parser) binder() *Node {
	n := p.pattern()
	if n.Form == Tuple {
		CheckDistinct(n.Parts, "_")
	}
	return n
}

func (p *parser) pattern() *Node {
	if !p.peek().kind.startsBinder() || p.at(tName) {
		return p.variable()
	}
	p.enter()
	opener := p.take()
	var items []*Node
	for more := !p.at(opener.kind.closer()); more; more = p.accept(tComma) {
		items = append(items, p.pattern())
	}
	p.depth--
	return p.close(opener, items)
}

// variable parses a name that is bound or assigned.
func (p *parser) variable() *Node {
	if !p.at(tName) {
		panic(p.noName())
	}
	n := p.leaf()
	if n.Form == Construct {
		panic(syntaxError(n.Span, "syntax.bound-constructor", n.Text).WithHint("syntax.bound-constructor.hint"))
	}
	return n
}

// CheckDistinct raises an error if the binders hold a name twice, other than the wildcard.
func CheckDistinct(binders []*Node, wildcard string) {
	seen := map[string]bool{}
	Walk(&Node{Form: Tuple, Parts: binders}, func(n *Node) bool {
		if n.Form == Name && n.Text != wildcard {
			if seen[n.Text] {
				panic(syntaxError(n.Span, "syntax.repeated-name", n.Text).WithHint("syntax.repeated-name.hint"))
			}
			seen[n.Text] = true
		}
		return true
	})
}
