package meta

import (
	"slices"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/value"
)

// Note is a remark on a place in the source.
type Note struct {
	At      source.Span
	Message message.Message
}

// look is a pattern that looks for a constructor, in a case of the source.
type look struct {
	in   *node
	of   *value.Type
	slot *slot
}

func (a *analysis) looks() (looks []look) {
	var visit func(*node, *core.Pattern, *slot)
	visit = func(n *node, p *core.Pattern, s *slot) {
		stack.Guard()
		if p.Ctor != nil {
			looks = append(looks, look{n, p.Ctor.Type, s})
		}
		for i, part := range p.Parts {
			visit(n, part, s.parts[shapeOf(p)][i])
		}
	}
	for _, n := range a.nodes {
		if e, ok := n.Expr.(*core.Case); ok && n.copy == nil {
			for _, arm := range e.Arms {
				visit(n, arm.Pattern, n.parts[0].slot)
			}
		}
	}
	return looks
}

// knownTrees has the type of each tree that is known when the code is built: one that
// is written out in the program, or a static argument that the program takes apart.
func (a *analysis) knownTrees(looks []look) map[*producer]*value.Type {
	trees, literals := map[*producer]*value.Type{}, map[*node]bool{}
	for _, n := range a.nodes {
		isData := n.made != nil && n.made.kind == data
		literals[n] = core.Is[*core.Const](n.Expr) || isData && !slices.ContainsFunc(n.parts, func(part *node) bool { return !literals[part] })
		if of := typeOf(n); literals[n] && of != nil && of != value.List && slices.ContainsFunc(n.parts, func(part *node) bool { return typeOf(part) == of }) {
			trees[n.made] = of
		}
	}
	for _, l := range looks {
		a.spend(len(l.slot.producers))
		for _, p := range l.slot.producers {
			// A literal of the interpreted program may go where its values do, and is no tree for that.
			if p.kind == known && (l.slot.kinds == known || p.shape.ctor == nil && p.shape.size == 0 || p.shape.ctor != nil && p.shape.ctor.Type == l.of) {
				trees[p] = l.of
			}
		}
	}
	return trees
}

// typeOf is the type of the constructor that n applies, or nil.
func typeOf(n *node) *value.Type {
	if built, ok := n.Expr.(*core.Construct); ok {
		return built.Ctor.Type
	}
	return nil
}

// notes says, for each type of known tree that is left in the code, which place is to blame.
func (a *analysis) notes() (notes []Note) {
	looks := a.looks()
	trees, noted := a.knownTrees(looks), map[*value.Type]bool{}
	note := func(at *node, of *value.Type, id string, arguments ...any) {
		if !noted[of] {
			noted[of], notes = true, append(notes, Note{at.Span(), message.New(id, append([]any{of.Name}, arguments...)...)})
		}
	}
	const width = 40
	inCode := a.valuesInCode()
	for _, n := range a.nodes {
		if of := typeOf(n); of != nil && of != value.List && n.copy == nil && inCode[n.made] && trees[n.made] == nil {
			for _, field := range n.made.fields {
				a.spend(len(field.producers))
				for _, p := range field.producers {
					if trees[p] != nil && trees[p] != of && trees[p] != value.List {
						note(n, trees[p], "annotate.note.stored", core.Brief(n.source, width))
					}
				}
			}
		}
	}
	for _, l := range looks {
		why := l.slot.code
		if why == nil || !slices.ContainsFunc(l.slot.producers, func(p *producer) bool { return trees[p] == l.of }) {
			continue
		}
		if site := a.loops[why]; site != nil && site.copy == nil {
			note(site, l.of, "annotate.note.recursion", why.Name, core.Brief(site.source, width))
		} else {
			note(l.in, l.of, "annotate.note.dynamic", why.Explain(nil))
		}
	}
	return notes
}

// valuesInCode is the values that reach a place that holds code.
func (a *analysis) valuesInCode() map[*producer]bool {
	inCode := map[*producer]bool{}
	for _, s := range a.slots {
		if s.code != nil || s == a.root.slot {
			for _, p := range s.producers {
				inCode[p] = true
			}
		}
	}
	return inCode
}
