package syntax

import (
	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/interp/internal/base/fault"
)

func (p *parser) caseOf() *Node {
	first := p.take()
	p.needNoQuote(first.Span, code("case"))
	parts := []*Node{p.enclosed()}
	p.expect(tOf, first)
	p.accept(tBar)
	outer, firstArm := p.inArm, p.peek()
	p.inArm = true
	covered := coverage{ctors: map[*Constructor]bool{}, nested: outer}
	watchArms := outer && p.Meta
	for more := true; more; more = !p.atHeaderEnd() && (p.accept(tBar) || p.atArm()) {
		if watchArms && p.leftOfFirstArm(firstArm) {
			p.warn(syntaxError(p.peek().Span, "syntax.arm-of-inner", p.File.Line(first.Start)).WithHint("syntax.inner-case"))
			watchArms = false
		}
		parts = append(parts, p.arm(&covered))
	}
	p.inArm = outer
	n := p.node(Case, first, parts...)
	if lacking := covered.lacking(); lacking != nil && !p.takesIncomplete {
		panic(p.incompleteCase(n, lacking))
	}
	return n
}

func (p *parser) atHeaderEnd() bool { return p.inHeader && p.peek().startsLine }

func (p *parser) arm(covered *coverage) *Node {
	first := p.peek()
	if !p.Meta {
		p.checkStartOfFlatArm()
	}
	pattern := p.pattern()
	p.expectAfterBinders(tArrow, first)
	if p.Meta || pattern.Form != Construct {
		p.checkPattern(pattern)
	} else {
		for _, field := range pattern.Parts {
			p.checkPattern(field)
		}
		checkFieldCount(pattern)
	}
	CheckDistinct([]*Node{pattern}, "_")
	if !p.Meta {
		covered.add(first, pattern.Text, pattern.Ctor)
	}
	return p.node(Arm, first, pattern, p.expression())
}

// checkStartOfFlatArm raises an error unless a constructor or `_` comes next, as below meta it must.
func (p *parser) checkStartOfFlatArm() {
	first := p.peek()
	switch name := p.text(first); {
	case first.kind == tName && (name == "_" || p.Constructors[name] != nil):
		return
	case first.kind == tName && IsCapitalised(name):
		panic(p.undeclared(p.leaf()))
	case first.kind != tArrow && p.headEnd(p.next) == tArrow:
		p.needMeta(first.Span, message.New("rung.form.arm"))
	}
	panic(p.unexpected(message.New("syntax.an-arm")).WithHint("syntax.an-arm.hint"))
}

// incompleteCase is the error for a case that lacks a constructor, unless what cut its arms short is the fault.
func (p *parser) incompleteCase(n *Node, lacking *Constructor) *fault.Error {
	switch next := p.peek().kind; {
	case next == tArrow || next == tInvalid || next == tEquals || next == tAssign || next.startsOpenForm():
		return p.unexpected(message.Message{})
	case next == tEOF && p.definition >= 0:
		return p.unexpected(code(lacking.Name + " -> …"))
	}
	return syntaxError(n.Span, "syntax.missing-arm", lacking.Name).WithHint("syntax.missing-arm.hint", lacking.Name)
}

// coverage is what the arms of a case have named so far. On meta it stays empty, and package match does its work.
type coverage struct {
	of       *Type
	ctors    map[*Constructor]bool
	wildcard bool
	nested   bool // the case is in an arm of another, whose later arms it takes
}

// add records an arm, for a constructor or (nil) for `_`.
func (c *coverage) add(at *token, name string, ctor *Constructor) {
	var err *fault.Error
	switch {
	case c.wildcard:
		err = syntaxError(at.Span, "syntax.arm-after-wildcard")
	case ctor == nil:
		c.wildcard = true
		return
	case c.of != nil && ctor.Type != c.of:
		err = syntaxError(at.Span, "syntax.two-types", name, ctor.Type.Head[0], c.of.Head[0])
	case c.ctors[ctor]:
		err = syntaxError(at.Span, "syntax.repeated-arm", name)
	default:
		c.of, c.ctors[ctor] = ctor.Type, true
		return
	}
	if c.nested {
		panic(err.WithHint("syntax.inner-case"))
	}
	panic(err)
}

// lacking is the first constructor that no arm takes, or nil.
func (c *coverage) lacking() *Constructor {
	if c.wildcard || c.of == nil {
		return nil
	}
	for _, ctor := range c.of.Constructors {
		if !c.ctors[ctor] {
			return ctor
		}
	}
	return nil
}
