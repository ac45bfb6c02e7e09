package meta

import (
	"slices"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/value"
	"github.com/rung/rung/interp/internal/pass/annotate"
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

// treeTypes has the type of each tree that is known when the code is built: one that
// is written out in the program, or a static argument that the program takes apart.
type treeTypes map[*producer]*value.Type

// in reports whether a known tree of a type can reach a slot.
func (t treeTypes) in(s *slot, of *value.Type) bool {
	return slices.ContainsFunc(s.producers, func(p *producer) bool { return t[p] == of })
}

func (a *analysis) knownTrees(looks []look) treeTypes {
	trees := a.writtenTrees()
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

// writtenTrees finds the constant values of each type that has a tree among them, or a list of instructions.
func (a *analysis) writtenTrees() treeTypes {
	// A variable that a let binds has the slot of its definition.
	constants, isTree := map[*slot]*node{}, map[*value.Type]bool{}
	for _, n := range a.nodes {
		isData := n.made != nil && n.made.kind == data
		if !core.Is[*core.Const](n.Expr) && (!isData || slices.ContainsFunc(n.parts, func(part *node) bool { return constants[part.slot] == nil })) {
			continue
		}
		constants[n.slot] = n
		if of := typeOf(n); of != value.List {
			isTree[of] = isTree[of] || slices.ContainsFunc(n.parts, func(part *node) bool { return typeOf(constants[part.slot]) == of })
		} else if len(n.parts) > 0 && len(n.parts[1].parts) > 0 && typeOf(n.parts[1]) == value.List {
			first, second := constants[n.parts[0].slot], constants[n.parts[1].parts[0].slot]
			if of := typeOf(first); of != nil && of == typeOf(second) && first.made.shape != second.made.shape {
				isTree[of] = true
			}
		}
	}
	trees := treeTypes{}
	for _, n := range constants {
		if of := typeOf(n); of != nil && of != value.List && isTree[of] {
			trees[n.made] = of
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
	for _, n := range a.containersInCode(trees) {
		for _, field := range n.made.fields {
			a.spend(len(field.producers))
			for _, p := range field.producers {
				if of := trees[p]; of != nil && of != typeOf(n) && of != value.List {
					note(n, of, "annotate.note.stored", core.Brief(n.source, width))
				}
			}
		}
	}
	blamed := map[*annotate.Cause]bool{}
	for _, l := range slices.Backward(looks) { // An interpreter's outermost type tends to come last.
		why := l.slot.code
		if why == nil || blamed[why] || !trees.in(l.slot, l.of) {
			continue
		}
		blamed[why] = true
		a.spend(len(a.nodes))
		choice := slices.IndexFunc(a.nodes, func(n *node) bool { return n.choosesBy(why) && trees.in(n.slot, l.of) })
		switch loop := a.loops[why]; {
		case loop != nil && loop.site.copy == nil && takesTree(loop.from.lam, trees):
			note(loop.site, l.of, "annotate.note.recursion", why.Name, core.Brief(loop.site.source, width))
		case choice >= 0:
			note(a.nodes[choice], l.of, "annotate.note.chosen", core.Brief(a.nodes[choice].source, width))
		default:
			note(l.in, l.of, "annotate.note.dynamic", why.Explain(nil))
		}
	}
	return notes
}

// choosesBy reports whether n is an if or a case of the source, whose test is dynamic for that cause.
func (n *node) choosesBy(why *annotate.Cause) bool {
	branches := core.Is[*core.If](n.Expr) || core.Is[*core.Case](n.Expr) && len(n.parts) > 2
	return branches && n.copy == nil && n.dynamic == why
}

func takesTree(f *node, trees treeTypes) bool {
	for ; core.Is[*core.Lam](f.Expr); f = f.parts[0] {
		if slices.ContainsFunc(f.variable.slot.producers, func(p *producer) bool { return trees[p] != nil }) {
			return true
		}
	}
	return false
}

// containersInCode is the tuples and constructors of the source that reach the code, and are no known trees themselves.
func (a *analysis) containersInCode(trees treeTypes) (containers []*node) {
	inCode := map[*producer]bool{}
	for _, s := range a.slots {
		if s.code != nil || s == a.root.slot {
			for _, p := range s.producers {
				inCode[p] = true
			}
		}
	}
	for _, n := range a.nodes {
		if core.Is[*core.Case](n.Expr) { // `case (a, b) of` keeps nothing.
			delete(inCode, n.parts[0].made)
		}
	}
	for _, n := range a.nodes {
		if inCode[n.made] && n.made.kind == data && n.copy == nil && typeOf(n) != value.List && trees[n.made] == nil {
			containers = append(containers, n)
		}
	}
	return containers
}
