package match

import (
	"slices"

	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/lang/syntax"
	"github.com/rung/rung/interp/internal/lang/value"
)

// Below meta, a constructor of a type without fields is just its number, so a run cannot tell
// `Red` from `North` or from 1. This file follows such values through the text instead: through
// variables, branches, and the arguments and results of functions that are called by their names.

// OtherTypes warns of each case over such a type that may be given a constructor of another, or a number.
// Variables are followed only under lexical scope.
func OtherTypes(program *syntax.Program, lexical bool) (warnings []*fault.Error) {
	var cases []*syntax.Node
	syntax.Walk(program.Body, func(n *syntax.Node) bool {
		if n.Form == syntax.Case && !program.Meta && numbered(n.Parts[1].Parts[0]) != nil {
			cases = append(cases, n)
		}
		return true
	})
	if len(cases) == 0 {
		return nil
	}
	g := graph{lexical: lexical, edges: map[*syntax.Node][]flow{}, scope: map[string][]*syntax.Node{},
		functions: map[*syntax.Node]*syntax.Node{}, assigned: map[*syntax.Node]bool{}}
	g.add(program.Body)
	g.linkCalls()
	reaching := g.propagate()
	for _, n := range cases {
		own, found := numbered(n.Parts[1].Parts[0]), reaching[n.Parts[0]]
		i := slices.IndexFunc(found, func(o origin) bool { return numbered(o.Node) != own })
		if i < 0 || len(warnings) == syntax.MaxWarnings {
			continue
		}
		const longest = 40
		other := found[i]
		at, text, line := n.Span.To(n.Parts[0].Span), program.File.Clip(other.Span, longest), program.File.Line(other.Span.Start)
		warning := fault.New(fault.Syntax, at, "match.number", own.Head[0], text, line)
		if other.Ctor != nil {
			warning = fault.New(fault.Syntax, at, "match.other-type", own.Head[0], text, line, other.Ctor.Type.Head[0])
		}
		warnings = append(warnings, warning.WithHint("match.meta-differs"))
	}
	return warnings
}

// numbered is the type of a constructor that is a number, or nil.
func numbered(n *syntax.Node) *syntax.Type {
	if n.Form == syntax.Construct && !n.Ctor.Type.HasFields {
		return n.Ctor.Type
	}
	return nil
}

// graph says where the value of each form, and of each variable's binder, can go next.
type graph struct {
	lexical   bool
	edges     map[*syntax.Node][]flow
	origins   []*syntax.Node
	scope     map[string][]*syntax.Node     // the binders of each name, the innermost last
	functions map[*syntax.Node]*syntax.Node // the Binding of each binder that has one
	assigned  map[*syntax.Node]bool
	calls     []call
}

type flow struct {
	to                   *syntax.Node
	isArgument, isResult bool
}

// call is a variable and its arguments so far. applications has the Apply for each.
type call struct {
	function     *syntax.Node
	applications []*syntax.Node
}

func (g *graph) link(from, to *syntax.Node) {
	if from != nil && to != nil {
		g.edges[from] = append(g.edges[from], flow{to: to})
	}
}

func (g *graph) binder(name string) *syntax.Node {
	if binders := g.scope[name]; g.lexical && len(binders) > 0 {
		return binders[len(binders)-1]
	}
	return nil
}

func (g *graph) add(n *syntax.Node) {
	stack.Guard()
	switch form := n.Form; {
	case form == syntax.Apply:
		g.addCall(n)
		return
	case form == syntax.Integer || numbered(n) != nil || form == syntax.Binary && n.Op.Class() == value.Arithmetic:
		g.origins = append(g.origins, n)
	case form == syntax.Name:
		g.link(g.binder(n.Text), n)
	case form == syntax.Assign:
		g.link(n.Last(), g.binder(n.Text))
		g.assigned[g.binder(n.Text)] = true
	case form == syntax.Binding:
		if g.functions[n.Parts[0]] = n; len(n.Binders()) == 0 {
			g.link(n.Last(), n.Parts[0])
		}
	case form == syntax.Let || form == syntax.LetRec || form == syntax.Sequence || form == syntax.Arm:
		g.link(n.Last(), n)
	case form == syntax.If || form == syntax.Case:
		for _, branch := range n.Parts[1:] {
			g.link(branch, n)
		}
	}
	n.EachInScope(func(names []*syntax.Node) {
		for _, name := range names {
			g.scope[name.Text] = append(g.scope[name.Text], name)
		}
	}, g.add, func(names []*syntax.Node) {
		for _, name := range names {
			g.scope[name.Text] = g.scope[name.Text][:len(g.scope[name.Text])-1]
		}
	})
}

func (g *graph) addCall(n *syntax.Node) {
	var applications []*syntax.Node
	for ; n.Form == syntax.Apply; n = n.Parts[0] {
		applications = append(applications, n)
		g.add(n.Last())
	}
	if g.add(n); n.Form == syntax.Name {
		slices.Reverse(applications)
		g.calls = append(g.calls, call{g.binder(n.Text), applications})
	}
}

func (g *graph) linkCalls() {
	type signature struct {
		parameters []*syntax.Node
		body       *syntax.Node
	}
	known := map[*syntax.Node]signature{}
	for name, binding := range g.functions {
		if parameters, body := binding.Function(); !g.assigned[name] {
			known[name] = signature{parameters, body}
		}
	}
	for _, c := range g.calls {
		f := known[c.function]
		for i, application := range c.applications[:min(len(c.applications), len(f.parameters))] {
			g.edges[application.Last()] = append(g.edges[application.Last()], flow{to: f.parameters[i], isArgument: true})
			if i == len(f.parameters)-1 {
				g.edges[f.body] = append(g.edges[f.body], flow{to: application, isResult: true})
			}
		}
	}
}

// origin is where a value was made. One that was passed to a function is not followed out of it,
// or a function such as the identity would seem to give each caller what the others passed.
type origin struct {
	*syntax.Node
	passed bool
}

// propagate finds origins for each form. It keeps two types of each kind, which is enough to tell that one is wrong.
func (g *graph) propagate() map[*syntax.Node][]origin {
	type arrival struct {
		origin
		at *syntax.Node
	}
	var queue []arrival
	for _, n := range g.origins {
		queue = append(queue, arrival{origin{Node: n}, n})
	}
	reaching := map[*syntax.Node][]origin{}
	for ; len(queue) > 0; queue = queue[1:] {
		next := queue[0]
		alike := slices.DeleteFunc(slices.Clone(reaching[next.at]), func(o origin) bool { return o.passed != next.passed })
		if len(alike) == 2 || len(alike) == 1 && numbered(alike[0].Node) == numbered(next.Node) {
			continue
		}
		reaching[next.at] = append(reaching[next.at], next.origin)
		for _, edge := range g.edges[next.at] {
			if !edge.isResult || !next.passed {
				queue = append(queue, arrival{origin{next.Node, next.passed || edge.isArgument}, edge.to})
			}
		}
	}
	return reaching
}
