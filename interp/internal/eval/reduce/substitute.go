package reduce

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/lang/library"
	"github.com/rung/rung/interp/internal/lang/syntax"
)

// terms maps names to what replaces them.
type terms = map[string]*syntax.Node

// freeNames gives a use of each name that the terms do not bind.
func freeNames(of ...*syntax.Node) terms {
	free, bound := terms{}, map[string]int{}
	count := func(by int) func([]*syntax.Node) {
		return func(names []*syntax.Node) {
			for _, name := range names {
				bound[name.Text] += by
			}
		}
	}
	enter, leave := count(1), count(-1)
	var visit func(n *syntax.Node)
	visit = func(n *syntax.Node) {
		stack.Guard()
		if n.Form == syntax.Name && bound[n.Text] == 0 && free[n.Text] == nil {
			free[n.Text] = n
		} else if n.Form != syntax.Quote {
			n.EachInScope(enter, visit, leave)
		}
	}
	for _, n := range of {
		visit(n)
	}
	return free
}

// substitute replaces free names, all at once. It renames the binders that would capture a name.
func (r *Rewriter) substitute(n *syntax.Node, replacements terms) *syntax.Node {
	s := substitution{r, map[*syntax.Node]terms{}, map[string]bool{}}
	for _, replacement := range replacements {
		s.free[replacement] = freeNames(replacement)
		for name := range s.free[replacement] {
			s.atRisk[name] = true
		}
	}
	return s.apply(n, replacements)
}

type substitution struct {
	*Rewriter
	free   map[*syntax.Node]terms // of each replacement
	atRisk map[string]bool        // all of those
}

// apply treats binders as it does expressions: of the names that they bind, only renamed ones are still replaced.
func (s substitution) apply(n *syntax.Node, outer terms) *syntax.Node {
	stack.Guard()
	if n.Form == syntax.Name && outer[n.Text] != nil {
		return outer[n.Text]
	}
	if len(outer) == 0 || len(n.Parts) == 0 || n.Form == syntax.Quote {
		return n
	}
	inner, parts := s.enter(n, outer), make([]*syntax.Node, len(n.Parts))
	for i, part := range n.Parts {
		switch {
		case i == 0 && n.Form == syntax.Let:
			parts[i] = withPart(s.apply(part, outer), 0, s.apply(part.Parts[0], inner))
		case i == 0 && n.Form == syntax.Binding:
			parts[i] = s.apply(part, outer)
		default:
			parts[i] = s.apply(part, inner)
		}
	}
	return with(n, parts...)
}

// enter is the replacements that hold where the binders of n are in scope.
func (s substitution) enter(n *syntax.Node, outer terms) terms {
	names := syntax.Variables(n.Binders()...)
	if !slices.ContainsFunc(names, func(bound *syntax.Node) bool { return outer[bound.Text] != nil || s.atRisk[bound.Text] }) {
		return outer
	}
	inner := maps.Clone(outer)
	for _, bound := range names {
		delete(inner, bound.Text)
	}
	for _, bound := range names {
		if inner[bound.Text] == nil && s.atRisk[bound.Text] && s.captures(n, bound.Text, inner) {
			inner[bound.Text] = s.rename(bound)
		}
	}
	return inner
}

func (s substitution) captures(n *syntax.Node, bound string, replacements terms) bool {
	scope := n.Last()
	if n.Form == syntax.LetRec {
		scope = n
	}
	for used := range freeNames(scope) {
		if s.free[replacements[used]][bound] != nil {
			return true
		}
	}
	return false
}

// rename gives a binder a new name, and says so in the step.
func (r *Rewriter) rename(binder *syntax.Node) *syntax.Node {
	renamed := name(binder, r.fresh(binder.Text))
	r.renamed = append(r.renamed, Renaming{binder.Text, renamed.Text})
	return renamed
}

// fresh is the name itself or a numbered one, that is nowhere in the term.
func (r *Rewriter) fresh(wanted string) string {
	if r.taken == nil {
		r.taken = map[string]bool{}
		syntax.Walk(r.term, func(n *syntax.Node) bool {
			r.taken[n.Text] = r.taken[n.Text] || n.Form == syntax.Name
			return true
		})
	}
	base, text := strings.TrimRight(wanted, "0123456789"), wanted
	for i := 1; r.taken[text] || r.program.Constructors[text] != nil || library.Find(text) != nil; i++ {
		text = base + strconv.Itoa(i)
	}
	r.taken[text] = true
	return text
}
