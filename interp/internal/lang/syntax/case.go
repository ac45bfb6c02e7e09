package syntax

import (
	"maps"
	"slices"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/spelling"
	"github.com/rung/rung/interp/internal/lang/value"
)

func (p *parser) caseOf() *Node {
	first := p.take()
	parts := []*Node{p.enclosed()}
	p.expect(tOf, first)
	p.accept(tBar)
	outer := p.inArm
	p.inArm = true
	covered := coverage{ctors: map[*Constructor]bool{}, nested: outer}
	for more := true; more; more = !p.atHeaderEnd() && (p.accept(tBar) || p.atArm()) {
		parts = append(parts, p.arm(&covered))
	}
	p.inArm = outer
	n := p.node(Case, first, parts...)
	if lacking := covered.lacking(); lacking != nil {
		panic(p.incompleteCase(n, lacking))
	}
	return n
}

func (p *parser) atHeaderEnd() bool { return p.inHeader && p.peek().startsLine }

func (p *parser) arm(covered *coverage) *Node {
	first := p.peek()
	name := p.text(first)
	if first.kind != tName || name != "_" && !IsCapitalised(name) {
		panic(p.unexpected(message.New("syntax.an-arm")).WithHint("syntax.an-arm.hint"))
	}
	ctor := p.Constructors[name]
	if ctor == nil && name != "_" {
		panic(p.undeclared(first))
	}
	covered.add(first, name, ctor)
	p.take()
	n := &Node{Form: Arm, Text: name, Ctor: ctor, Parts: []*Node{nil}}
	if ctor != nil {
		n.Parts = append(p.binders(), nil)
		CheckDistinct(n.Leading(), "_")
	}
	head := first.To(p.previous().Span)
	p.expectAfterBinders(tArrow, first)
	if ctor != nil && len(n.Fields()) != len(ctor.Fields) {
		panic(syntaxError(head, "syntax.field-count", name, len(ctor.Fields), len(n.Fields())).
			WithHint("syntax.field-count.hint", value.Clip(ctor.declaration(), quoted)))
	}
	n.Parts[len(n.Parts)-1] = p.expression()
	n.Span = first.To(p.previous().Span)
	return n
}

func (p *parser) undeclared(name *token) *fault.Error {
	err := syntaxError(name.Span, "syntax.undeclared", p.text(name))
	if near := spelling.Nearest(p.text(name), slices.Sorted(maps.Keys(p.Constructors))); near != "" {
		return err.WithHint("hint.near", near)
	}
	return err.WithHint("hint.declare", p.text(name))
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

// coverage is what the arms of a case have named so far.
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
	if c.wildcard {
		return nil
	}
	for _, ctor := range c.of.Constructors {
		if !c.ctors[ctor] {
			return ctor
		}
	}
	return nil
}
