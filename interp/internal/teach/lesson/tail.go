package lesson

import (
	"slices"

	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/library"
	"github.com/rung/rung/interp/internal/lang/syntax"
)

// judgeCalls objects to a call inside a function, and before the offset end, that is no tail call. It reads
// the program as it was typed, so that it can quote the student, and so that no choice of tests can hide a call.
//
// As in a textbook's continuation-passing style, primitives may be called anywhere. These are the
// library's first-order functions, and helpers that call only primitives and are not recursive.
func judgeCalls(program *syntax.Program, end int) verdict {
	g := &callGraph{meta: program.Meta, scope: map[string][]*function{}, defined: map[*syntax.Node]*function{}, assigned: map[string]bool{}}
	syntax.Walk(program.Body, func(n *syntax.Node) bool {
		if n.Form == syntax.Assign {
			g.assigned[n.Text] = true
		}
		return true
	})
	g.visit(program.Body, nil, false)
	for _, call := range g.awaited {
		if int(call.Span.Start) < end && !call.callee.isPrimitive() {
			text := program.File.Text[call.Span.Start:call.Span.End]
			if call.Form == syntax.Name {
				return wrong("lesson.library-awaits", program.File.Place(call.Span).Line, text)
			}
			return wrong("lesson.no-tail-call", program.File.Place(call.Span).Line, brief(text))
		}
	}
	return verdict{right: true}
}

// function is one whose definition is known. A nil one could be any, such as a parameter.
type function struct {
	arity   int
	callees []*function
	// primitive is false until its callees have all been seen, and so stays false in a recursion.
	seen, primitive bool
}

func (f *function) isPrimitive() bool {
	stack.Guard()
	if f != nil && !f.seen {
		f.seen = true
		f.primitive = !slices.ContainsFunc(f.callees, func(callee *function) bool { return !callee.isPrimitive() })
	}
	return f != nil && f.primitive
}

type call struct {
	*syntax.Node
	callee *function
}

type callGraph struct {
	meta     bool
	scope    map[string][]*function
	defined  map[*syntax.Node]*function // by the name in a binding
	assigned map[string]bool
	// awaited are the calls after which the caller has more to do, and the uses of library functions that make such calls.
	awaited []call
}

func (g *callGraph) visit(n *syntax.Node, caller *function, isTail bool) {
	stack.Guard()
	switch {
	case n.Form == syntax.Quote:
	case n.Form == syntax.Name:
		if d := g.fromLibrary(n); d != nil && callsParameter(d.Value, d.Params) {
			g.awaited = append(g.awaited, call{Node: n})
		}
	case n.Form == syntax.Apply:
		g.visitCall(n, caller, isTail)
	case n.Form == syntax.Lambda:
		g.visitFunction(n, new(function))
	case n.Form == syntax.Binding && g.defined[n.Parts[0]] != nil:
		g.visitFunction(n, g.defined[n.Parts[0]])
	default:
		if n.Form == syntax.Let || n.Form == syntax.LetRec {
			g.define(n)
		}
		if n.Form == syntax.Callcc || n.Form == syntax.Shift || n.Form == syntax.Run {
			g.note(call{Node: n}, caller, isTail)
		}
		n.EachInScope(g.enter, func(part *syntax.Node) { g.visit(part, caller, isTail && endsWith(n, part)) }, g.leave)
	}
}

// endsWith reports whether a form has nothing left to do after one of its parts.
func endsWith(n, part *syntax.Node) bool {
	if n.Form == syntax.If || n.Form == syntax.Case {
		return part != n.Parts[0]
	}
	return part == n.Last() && slices.Contains([]syntax.Form{syntax.Let, syntax.LetRec, syntax.Sequence, syntax.Arm, syntax.And, syntax.Or}, n.Form)
}

func (g *callGraph) define(let *syntax.Node) {
	for _, clauses := range let.Functions() {
		if parameters, _ := clauses[0].Function(); parameters != nil {
			f := &function{arity: len(parameters)}
			for _, clause := range clauses {
				g.defined[clause.Parts[0]] = f
			}
		}
	}
}

func (g *callGraph) visitFunction(n *syntax.Node, f *function) {
	stack.Guard()
	n.EachInScope(g.enter, func(body *syntax.Node) {
		if body.Form == syntax.Lambda {
			g.visitFunction(body, f)
		} else {
			g.visit(body, f, true)
		}
	}, g.leave)
}

// visitCall takes `f a b` as one call, or as none if f is known to want more arguments.
func (g *callGraph) visitCall(n *syntax.Node, caller *function, isTail bool) {
	var applications []*syntax.Node
	head := n
	for ; head.Form == syntax.Apply; head = head.Parts[0] {
		applications = append(applications, head)
	}
	slices.Reverse(applications)
	g.visit(head, caller, false)
	switch callee := g.known(head); {
	case head.Form == syntax.Construct:
	case callee == nil || callee.arity == len(applications):
		g.note(call{n, callee}, caller, isTail)
	case callee.arity < len(applications):
		g.note(call{applications[callee.arity-1], callee}, caller, false)
		g.note(call{Node: n}, caller, isTail)
	}
	for _, application := range applications {
		g.visit(application.Last(), caller, false)
	}
}

func (g *callGraph) note(c call, caller *function, isTail bool) {
	if caller != nil {
		caller.callees = append(caller.callees, c.callee)
		if !isTail {
			g.awaited = append(g.awaited, c)
		}
	}
}

func (g *callGraph) known(head *syntax.Node) *function {
	if d := g.fromLibrary(head); d != nil && d.Params != nil {
		return &function{arity: len(d.Params)}
	}
	if bound := g.scope[head.Text]; head.Form == syntax.Name && len(bound) > 0 && !g.assigned[head.Text] {
		return bound[len(bound)-1]
	}
	return nil
}

func (g *callGraph) fromLibrary(n *syntax.Node) *library.Definition {
	if n.Form != syntax.Name || !g.meta || len(g.scope[n.Text]) > 0 {
		return nil
	}
	return library.Find(n.Text)
}

func callsParameter(e core.Expr, parameters []string) bool {
	children := core.Children(e)
	if core.Is[*core.App](e) {
		if name, ok := children[0].(*core.Var); ok && slices.Contains(parameters, name.Name) {
			return true
		}
	}
	return slices.ContainsFunc(children, func(child core.Expr) bool { return callsParameter(child, parameters) })
}

func (g *callGraph) enter(names []*syntax.Node) {
	for _, name := range names {
		g.scope[name.Text] = append(g.scope[name.Text], g.defined[name])
	}
}

func (g *callGraph) leave(names []*syntax.Node) {
	for _, name := range names {
		g.scope[name.Text] = g.scope[name.Text][:len(g.scope[name.Text])-1]
	}
}
