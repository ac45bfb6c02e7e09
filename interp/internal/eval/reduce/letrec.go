package reduce

import (
	"slices"

	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/lang/library"
	"github.com/rung/rung/interp/internal/lang/syntax"
)

// A recursive name cannot be substituted away. So a letrec moves to the front of its root, where it
// stays while a name of it is used. The root is the whole term or, in normal order, a part under a λ.

// scope is what a root knows of names.
type scope struct {
	outer *scope
	// dormant is true under a λ or in a stuck form, whose effects have not been reached.
	dormant bool
	// bound are the names whose binders the search has just gone under.
	bound []*syntax.Node

	term  *syntax.Node // the root
	depth int          // on the path
	// ready is how many of the root's Bindings have their values. By value, they get them in order.
	ready int
}

func (s *scope) bindings() []*syntax.Node {
	if s.term == nil || s.term.Form != syntax.LetRec {
		return nil
	}
	return s.term.Leading()
}

func (s *scope) isDefining() bool { return s.ready < len(s.bindings()) }

func defined(binding *syntax.Node) string { return binding.Parts[0].Text }

// root searches a term that keeps its letrec in front.
func (r *Rewriter) root(n *syntax.Node) status {
	if r.scope == nil {
		r.scope = &scope{}
	}
	s := r.scope
	if s.term, s.depth = n, len(r.path); n.Form != syntax.LetRec {
		return r.whole(n)
	}
	for ; s.isDefining(); s.ready++ {
		value := func(binding *syntax.Node) status { return r.in(binding, 1, r.argument) }
		if len(n.Parts[s.ready].Binders()) == 0 && r.in(n, s.ready, value) == stepped {
			return stepped
		}
	}
	if used := usedBindings(s.bindings(), n.Last()); len(used) < len(s.bindings()) {
		return r.step(ruleUnused, letRec(n, used, n.Last()))
	}
	return r.in(n, len(n.Parts)-1, r.whole)
}

func letRec(from *syntax.Node, bindings []*syntax.Node, body *syntax.Node) *syntax.Node {
	if len(bindings) == 0 {
		return body
	}
	return build(from, syntax.LetRec, append(slices.Clone(bindings), body)...)
}

// usedBindings is those that a body can reach.
func usedBindings(bindings []*syntax.Node, body *syntax.Node) []*syntax.Node {
	unreached := map[string][]*syntax.Node{}
	for _, binding := range bindings {
		unreached[defined(binding)] = append(unreached[defined(binding)], binding)
	}
	for pending := []*syntax.Node{body}; len(pending) > 0 && len(unreached) > 0; {
		free := freeNames(pending...)
		pending = nil
		for name := range free {
			pending = append(pending, unreached[name]...)
			delete(unreached, name)
		}
	}
	return slices.DeleteFunc(slices.Clone(bindings), func(binding *syntax.Node) bool { return unreached[defined(binding)] != nil })
}

// lift moves the bindings of a letrec to its root, before the one that is being evaluated.
func (r *Rewriter) lift(n *syntax.Node) status {
	s, renamings := r.scope, terms{}
	taken := freeNames(s.term)
	for _, binding := range s.bindings() {
		taken[defined(binding)] = binding
	}
	for _, binder := range n.Binders() {
		if taken[binder.Text] != nil && renamings[binder.Text] == nil {
			renamings[binder.Text] = r.rename(binder)
		}
	}
	parts := slices.Clone(n.Parts)
	for i, part := range parts {
		parts[i] = r.substitute(part, renamings)
	}
	lifted := with(n, parts...)
	rest, _ := r.plug(s.depth, lifted.Last())
	if s.bindings() == nil {
		return r.stepAt(s.depth, ruleLetRec, letRec(n, lifted.Leading(), rest))
	}
	return r.stepAt(s.depth, ruleLetRec, with(rest, slices.Concat(rest.Parts[:s.ready], lifted.Leading(), rest.Parts[s.ready:])...))
}

// meaning is what a name stands for.
type meaning struct {
	// clauses are its Bindings in a root, if one defines it.
	clauses []*syntax.Node
	isReady bool
	// library is its definition, if the library's is the one in scope.
	library *library.Definition
	// isBound is true for a parameter under which the search has gone.
	isBound bool
}

func (r *Rewriter) meaningOf(name string) (m meaning) {
	for s := r.scope; s != nil; s = s.outer {
		for i, binding := range s.bindings() {
			if defined(binding) == name {
				m.clauses, m.isReady = append(m.clauses, binding), i < s.ready
			}
		}
		if m.clauses != nil {
			return m
		}
		if slices.ContainsFunc(s.bound, func(n *syntax.Node) bool { return n.Text == name }) {
			return meaning{isBound: true}
		}
	}
	if r.program.Meta && library.Has(name) {
		m.library = library.Find(name)
	}
	return m
}

// lookup leaves the name of a function as it is, until that is called.
func (r *Rewriter) lookup(n *syntax.Node) status {
	switch m := r.meaningOf(n.Text); {
	case m.library != nil:
		return isValue
	case m.clauses == nil && r.order == Normal:
		return isStuck
	case m.clauses == nil:
		return r.fail(n)
	case !m.isReady:
		return r.step(ruleLookup, build(n, syntax.Nil))
	case isFunction(m.clauses[0]):
		return isValue
	default:
		return r.unfold(n, ruleLookup, m.clauses[0].Last(), nil)
	}
}

func isFunction(binding *syntax.Node) bool {
	parameters, _ := binding.Function()
	return len(parameters) > 0
}

// unfold replaces the redex by the body of a definition, with its parameters replaced. If a binder on the
// way from the definition hides a name that the body uses, that binder is renamed first.
func (r *Rewriter) unfold(use *syntax.Node, rule RuleName, body *syntax.Node, arguments terms) status {
	if r.scope.outer != nil {
		free := freeNames(body)
		for s := r.scope; s != nil && !slices.ContainsFunc(s.bindings(), func(b *syntax.Node) bool { return defined(b) == use.Text }); s = s.outer {
			for _, binding := range s.bindings() {
				if binder := binding.Parts[0]; free[binder.Text] != nil && arguments[binder.Text] == nil {
					return r.renameAt(s.depth, s.term, binder)
				}
			}
			for _, binder := range s.bound {
				if free[binder.Text] != nil && arguments[binder.Text] == nil {
					return r.renameAt(s.depth-1, r.path[s.depth-1].form, binder)
				}
			}
		}
	}
	return r.step(rule, r.substitute(body, arguments))
}

// renameAt is the step that only renames a binder of a form on the path.
func (r *Rewriter) renameAt(depth int, form, binder *syntax.Node) status {
	renaming, parts := terms{binder.Text: r.rename(binder)}, slices.Clone(form.Parts)
	for i, part := range parts {
		if i == 0 && form.Form == syntax.Let {
			parts[i] = withPart(part, 0, r.substitute(part.Parts[0], renaming))
		} else if i > 0 || form.Form != syntax.Binding {
			parts[i] = r.substitute(part, renaming)
		}
	}
	return r.stepAt(depth, ruleAlpha, with(form, parts...))
}

// amongDefinitions puts around n the bindings that it uses, of those that the program's root has evaluated.
func (r *Rewriter) amongDefinitions(n *syntax.Node) *syntax.Node {
	for s := r.scope; s != nil; s = s.outer {
		n = letRec(n, usedBindings(s.bindings()[:s.ready], n), n)
	}
	return n
}

// userSpan is the place of the innermost form on the path that the library did not bring.
func (r *Rewriter) userSpan() source.Span {
	for _, f := range slices.Backward(r.path) {
		if !f.form.Span.InLibrary() {
			return f.form.Span
		}
	}
	return r.program.Body.Span
}
