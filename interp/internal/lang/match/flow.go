package match

import (
	"slices"
	"strconv"

	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/lang/syntax"
)

// This file is a control-flow analysis: it finds, for each form, where its value may have been made.
// It follows variables, branches, components, fields, arguments and results.
//
// All calls of a function share its parameters, so the identity would seem to give each caller what
// the others passed. To stay true, the analysis gives up there: a value that was passed to a function
// is followed into further calls, but not into a result or a component.

// origin is the form that made a value: a number, a tuple, a constructor with its fields, a λ or a Binding with parameters.
type origin struct {
	*syntax.Node
	passed bool
}

type flow struct {
	to     *syntax.Node
	passes bool // what goes along it counts as passed
	stops  bool // what was passed does not go along it
}

type arrival struct {
	origin
	at *syntax.Node
}

type visit struct {
	arrival
	of *syntax.Type
}

// graph has a vertex for each form and each part of a binder.
type graph struct {
	lexical  bool
	scope    map[string][]*syntax.Node // the binders of each name, the innermost last
	assigned map[*syntax.Node]bool
	edges    map[*syntax.Node][]flow
	// uses are the calls, projections and patterns of each vertex. They add edges for each origin that arrives.
	uses     map[*syntax.Node][]func(origin)
	reaching map[*syntax.Node][]origin
	arrived  map[visit]bool
	queue    []arrival
	work     budget
}

// follow gives origins for each form. The work is limited, so a huge program may get only some.
func follow(body *syntax.Node, lexical bool) map[*syntax.Node][]origin {
	g := graph{
		lexical: lexical, scope: map[string][]*syntax.Node{}, assigned: map[*syntax.Node]bool{}, edges: map[*syntax.Node][]flow{},
		uses: map[*syntax.Node][]func(origin){}, reaching: map[*syntax.Node][]origin{}, arrived: map[visit]bool{},
	}
	g.add(body)
	g.work = budget(sharedWork/10 + 4*(len(g.edges)+len(g.queue)))
	for ; len(g.queue) > 0 && g.work >= 0; g.queue = g.queue[1:] {
		g.arrive(g.queue[0])
	}
	return g.reaching
}

func (g *graph) arrive(next arrival) {
	key := visit{arrival: next}
	if isNumber(next.Node) { // those of one type are alike, and the first stands for all
		key.Node, key.of = nil, numbered(next.Node)
	}
	// A function variable that is assigned may no longer hold the function when it is called.
	if g.arrived[key] || g.assigned[next.at] && isFunction(next.Node) {
		return
	}
	g.arrived[key], g.reaching[next.at] = true, append(g.reaching[next.at], next.origin)
	for _, e := range g.edges[next.at] {
		g.send(next.origin, e)
	}
	for _, use := range g.uses[next.at] {
		g.work.spend(1)
		use(next.origin)
	}
}

func (g *graph) send(o origin, along flow) {
	if g.work.spend(1) && (!o.passed || !along.stops) {
		g.queue = append(g.queue, arrival{origin{o.Node, o.passed || along.passes}, along.to})
	}
}

func (g *graph) connect(from *syntax.Node, e flow) {
	if from == nil || e.to == nil {
		return
	}
	g.work.spend(1)
	g.edges[from] = append(g.edges[from], e)
	for _, o := range g.reaching[from] {
		if g.send(o, e); g.work < 0 {
			return
		}
	}
}

func (g *graph) link(from, to *syntax.Node) { g.connect(from, flow{to: to}) }

func (g *graph) binder(name string) *syntax.Node {
	if binders := g.scope[name]; g.lexical && len(binders) > 0 {
		return binders[len(binders)-1]
	}
	return nil
}

func isFunction(n *syntax.Node) bool { return n.Form == syntax.Lambda || n.Form == syntax.Binding }

func (g *graph) add(n *syntax.Node) {
	stack.Guard()
	switch form := n.Form; {
	case form == syntax.Apply:
		g.addCall(n)
		return
	case isNumber(n), form == syntax.Tuple, form == syntax.Lambda, form == syntax.Construct && len(n.Fields()) == len(n.Ctor.Fields):
		g.queue = append(g.queue, arrival{origin{Node: n}, n})
	case form == syntax.Name:
		g.link(g.binder(n.Text), n)
	case form == syntax.Assign:
		g.link(n.Last(), g.binder(n.Text))
		g.assigned[g.binder(n.Text)] = true
	case form == syntax.Binding && len(n.Binders()) > 0:
		g.queue = append(g.queue, arrival{origin{Node: n}, n.Parts[0]})
	case form == syntax.Binding:
		g.link(n.Last(), n.Parts[0])
	case form == syntax.Project:
		index, _ := strconv.Atoi(n.Text)
		g.takeApart(n.Last(), nil, index-1, n)
	case form == syntax.Let || form == syntax.LetRec || form == syntax.Sequence || form == syntax.Arm:
		g.link(n.Last(), n)
	case form == syntax.If || form == syntax.Case:
		for _, branch := range n.Parts[1:] {
			if g.link(branch, n); form == syntax.Case {
				g.link(n.Parts[0], branch.Parts[0])
			}
		}
	}
	for _, binder := range n.Binders() {
		g.addPattern(binder)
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

// components is those of a tuple, or the fields of a constructor.
func components(n *syntax.Node) []*syntax.Node {
	if n.Form == syntax.Construct {
		return n.Fields()
	}
	return n.Parts
}

func (g *graph) addPattern(pattern *syntax.Node) {
	stack.Guard()
	for i, part := range components(pattern) {
		g.takeApart(pattern, pattern.Ctor, i, part)
		g.addPattern(part)
	}
}

// takeApart sends on one field of each value of the constructor, or (for nil) one component of each tuple.
func (g *graph) takeApart(whole *syntax.Node, ctor *syntax.Constructor, index int, to *syntax.Node) {
	g.uses[whole] = append(g.uses[whole], func(o origin) {
		if parts := components(o.Node); (o.Form == syntax.Tuple || ctor != nil) && o.Ctor == ctor && 0 <= index && index < len(parts) {
			g.connect(parts[index], flow{to: to, passes: o.passed, stops: true})
		}
	})
}

// addCall takes a function with all its arguments at once.
func (g *graph) addCall(n *syntax.Node) {
	var applications []*syntax.Node
	for ; n.Form == syntax.Apply; n = n.Parts[0] {
		applications = append(applications, n)
		g.add(n.Last())
	}
	slices.Reverse(applications)
	g.add(n)
	g.uses[n] = append(g.uses[n], func(function origin) {
		if !isFunction(function.Node) {
			return
		}
		parameters, body := function.Function()
		g.work.spend(len(parameters))
		for i, application := range applications[:min(len(applications), len(parameters))] {
			// A function and an argument that were both passed may have come from different callers.
			g.connect(application.Last(), flow{to: parameters[i], passes: true, stops: function.passed})
			if i == len(parameters)-1 {
				g.connect(body, flow{to: application, passes: function.passed, stops: true})
			}
		}
	})
}
