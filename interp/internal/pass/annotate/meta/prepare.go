package meta

import (
	"slices"
	"sort"

	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/flow"
	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/library"
	"github.com/rung/rung/interp/internal/lang/resolve"
)

// preparer rewrites a program so that the analysis has fewer cases. Afterwards:
//
//   - every binder has a name of its own, so that a let can be moved;
//   - only a let binds a name that is assigned;
//   - a letrec binds λs that all use each other, and nothing assigns them.
type preparer struct {
	Options
	core.Namer
	budget
	names    map[*resolve.Variable]string
	assigned map[string]bool
	// sources has the form that the user wrote, for each that was made from one.
	sources map[core.Expr]core.Expr
	// captures says that the program has a shift or a callcc.
	captures bool
}

func newPreparer(options Options) *preparer {
	return &preparer{
		Options: options, names: map[*resolve.Variable]string{}, assigned: map[string]bool{}, sources: map[core.Expr]core.Expr{},
	}
}

func (p *preparer) program(e core.Expr) core.Expr {
	p.budget.program = e.Span()
	core.Walk(e, func(e core.Expr) bool {
		p.captures = p.captures || core.Is[*core.Shift](e) || core.Is[*core.Callcc](e)
		return true
	})
	resolved := resolve.Resolve(e, resolve.Options{})
	for _, free := range resolved.Free() {
		if !p.Library || !library.Has(free.Name) {
			panic(fault.NotBound(free.Uses[0].Form.Span(), free.Name))
		}
	}
	prepared := p.form(resolved.Root, false)
	for _, free := range resolved.Free() {
		if free.Assignments > 0 { // The program assigns its own copy of a library's name.
			prepared = &core.Let{Name: p.nameOf(free), Bound: &core.Var{Name: free.Name}, Body: prepared}
		}
	}
	return prepared
}

func (p *preparer) nameOf(v *resolve.Variable) string {
	if v.Binder == nil && v.Assignments == 0 {
		return v.Name
	}
	if p.names[v] == "" {
		p.names[v] = p.Fresh(v.Name)
		p.assigned[p.names[v]] = v.Assignments > 0
	}
	return p.names[v]
}

func (p *preparer) form(n *resolve.Node, inFunction bool) core.Expr {
	stack.Guard()
	children := make([]core.Expr, len(n.Children))
	for i, child := range n.Children {
		children[i] = p.form(child, inFunction || core.Is[*core.Lam](n.Form))
	}
	var names []string
	if n.Use != nil {
		names = append(names, p.nameOf(n.Use))
	}
	for _, scope := range n.Scopes {
		for _, v := range scope.Variables {
			name := p.nameOf(v)
			if v.Assignments > 0 && (core.Is[*core.Lam](n.Form) || core.Is[*core.Case](n.Form)) {
				name = p.Fresh(name)
				children[scope.First] = &core.Let{Name: p.nameOf(v), Bound: &core.Var{Name: name}, Body: children[scope.First]}
			}
			names = append(names, name)
		}
	}
	e := core.Respell(n.Form, children, names)
	if letrec, ok := e.(*core.LetRec); ok {
		return p.letrec(letrec, n, inFunction)
	}
	p.sources[e] = n.Form
	return e
}

// letrec gives each group of bindings that use each other a let or a letrec of its own. Where
// that could change the meaning, the names are assigned one by one, as the letrec does by value.
func (p *preparer) letrec(e *core.LetRec, n *resolve.Node, inFunction bool) core.Expr {
	groups, ok := p.groups(e, n, inFunction)
	if !ok {
		for _, binding := range e.Bindings {
			p.assigned[binding.Name] = true
		}
		return e.ByValue()
	}
	body := e.Body
	for _, group := range slices.Backward(groups) {
		if first := e.Bindings[group.Members[0]]; group.Cyclic {
			part := &core.LetRec{At: e.At, Body: body}
			for _, member := range group.Members {
				part.Bindings = append(part.Bindings, e.Bindings[member])
			}
			body = part
		} else {
			body = &core.Let{At: e.At, Name: first.Name, Bound: first.Bound, Body: body}
		}
		p.sources[body] = n.Form
	}
	return body
}

// groups puts each group after those that it uses, and keeps the bindings that are no λs in their order.
// It fails if one of those may see a name that is still nil, or may be evaluated again through a continuation.
func (p *preparer) groups(e *core.LetRec, n *resolve.Node, inFunction bool) (_ []flow.Component, ok bool) {
	count := len(e.Bindings)
	// Vertex 0 leads to the bindings that are no λs, so that they are reached first. Vertex 1 + i is binding i.
	uses := make([][]int, 1+count)
	for i, v := range n.Scopes[0].Variables {
		if v.Assignments > 0 {
			return nil, false
		}
		if bound := e.Bindings[i].Bound; !core.Is[*core.Lam](bound) {
			if (p.captures || inFunction) && !isPlainData(bound) {
				return nil, false
			}
			uses[0] = append(uses[0], 1+i)
		}
		for _, use := range v.Uses {
			if user := sort.Search(count, func(j int) bool { return use.Index < n.Children[j].End }); user < count {
				uses[1+user] = append(uses[1+user], 1+i)
			}
		}
	}
	var groups []flow.Component
	latest := -1 // of the bindings so far
	for _, group := range flow.Components(uses) {
		if group.Members[0] == 0 {
			continue
		}
		for i := range group.Members {
			group.Members[i]--
		}
		for _, member := range group.Members {
			if !core.Is[*core.Lam](e.Bindings[member].Bound) && (group.Cyclic || latest > member) {
				return nil, false
			}
			latest = max(latest, member)
		}
		groups = append(groups, group)
	}
	return groups, true
}

// isPlainData reports whether evaluating e calls no function and captures no continuation.
func isPlainData(e core.Expr) bool {
	plain := true
	core.Walk(e, func(e core.Expr) bool {
		plain = plain && !core.Is[*core.App](e) && !core.Is[core.Control](e)
		return plain && !core.Is[*core.Lam](e)
	})
	return plain
}
