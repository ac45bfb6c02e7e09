package syntax

import (
	"slices"

	"github.com/rung/rung/internal/message"
)

func (p *parser) lambda() *Node {
	first := p.take()
	parts := append([]*Node{p.atomicPattern()}, p.binders()...)
	switch {
	case p.accept(tArrow):
	case first.kind == tLambda:
		p.expectAfterBinders(tDot, first)
	default:
		p.expectAfterBinders(tArrow, first)
	}
	for _, binder := range parts {
		p.checkBinder(binder)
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
		form, parts = Let, []*Node{p.plainBinding(first)}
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
	after := p.ahead(1).kind
	return p.atWord("rec") && after != tEquals && after != tCons && p.accept(tName)
}

// plainBinding parses what follows a let: `f x y = e` or `pattern = e`.
func (p *parser) plainBinding(keyword *token) *Node {
	first := p.peek()
	var head []*Node
	if p.at(tName) && p.constructorHere(p.text(first)) == nil && p.ahead(1).kind != tCons {
		head = append([]*Node{p.leaf()}, p.binders()...)
	} else {
		head = []*Node{p.pattern()}
	}
	p.expectAfterBinders(tEquals, keyword)
	for _, binder := range head {
		p.checkBinder(binder)
	}
	return p.node(Binding, first, append(head, p.enclosed())...)
}

func (p *parser) recursiveBindings(keyword *token) []*Node {
	var bindings, names []*Node
	outer := p.inBinding
	p.inBinding = true
	for more := true; more; more = p.accept(tAnd) || p.atBinding() {
		first := p.peek()
		head := append([]*Node{p.variable()}, p.binders()...)
		p.expectAfterBinders(tEquals, keyword)
		for _, parameter := range head[1:] {
			p.checkParameter(parameter)
		}
		bindings = append(bindings, p.node(Binding, first, append(head, p.enclosed())...))
	}
	p.inBinding = outer
	seen := map[string]*Node{}
	for _, clauses := range (&Node{Form: LetRec, Parts: append(bindings, nil)}).Functions() {
		name := clauses[0].Parts[0]
		if earlier := seen[name.Text]; earlier != nil && p.onMeta() && len(clauses[0].Binders()) > 0 {
			panic(syntaxError(name.Span, "syntax.clauses-apart", name.Text, p.File.Line(earlier.Span.Start)).WithHint("syntax.clauses-apart.hint"))
		}
		seen[name.Text], names = name, append(names, name)
		if len(clauses) > 1 {
			p.checkClauses(clauses)
		} else if parameters := clauses[0].Binders(); slices.ContainsFunc(parameters, isPatternOfMeta) {
			CheckDistinct(parameters, "_")
		}
	}
	CheckDistinct(names, "")
	return bindings
}

// checkClauses checks neighbouring bindings of one name.
func (p *parser) checkClauses(clauses []*Node) {
	name, second := clauses[0].Parts[0], clauses[1].Parts[0]
	count := len(clauses[0].Binders())
	if count == 0 || !p.onMeta() && len(clauses[1].Binders()) != count {
		CheckDistinct([]*Node{name, second}, "")
	}
	p.needMeta(second.Span, message.New("rung.form.clauses"))
	for _, clause := range clauses {
		parameters := clause.Binders()
		if len(parameters) != count {
			panic(syntaxError(clause.Parts[0].Span, "syntax.clause-length", name.Text, len(parameters), count).WithHint("syntax.clause-length.hint"))
		}
		CheckDistinct(parameters, "_")
		for _, parameter := range parameters {
			if parameter.Form == Name && IsCapitalised(parameter.Text) {
				warning := syntaxError(parameter.Span, "syntax.capital-variable", parameter.Text)
				warning.Hint = p.undeclared(parameter).Hint
				p.warn(warning)
			}
		}
	}
}

// expectAfterBinders is expect, where a reserved word is likely to be meant as one more binder.
func (p *parser) expectAfterBinders(k kind, opener *token) {
	if p.peek().kind.isReserved() && p.headEnd(p.next+1) == k {
		panic(p.reservedName())
	}
	p.expect(k, opener)
}

// variable parses a name that is bound or assigned.
func (p *parser) variable() *Node {
	if !p.at(tName) {
		panic(p.noName())
	}
	n := p.leaf()
	if n.Form == Construct {
		panic(boundConstructor(n))
	}
	return n
}
