package meta

import (
	"slices"

	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/value"
)

// This file finds the calls of named functions, and how each argument's size compares with the caller's parameters.
// It goes by the text: a call inside a λ belongs to the named function around it, whenever that λ is called.

// parameter numbers, from 1, the parameters that hold static data. Each component of a tuple counts as one.
type parameter int

// size is what is known of a value: that it is a parameter or smaller than one, or the sizes of its components.
type size struct {
	of parameter
	// depth is 0 for the parameter itself, 1 for its field with that index, and more for what is smaller still.
	depth, field int
	items        []size
}

func (s size) part(index int) size {
	switch {
	case index < len(s.items):
		return s.items[index]
	case s.of == 0:
		return size{}
	case s.depth == 0:
		return size{of: s.of, depth: 1, field: index}
	}
	return size{of: s.of, depth: 2, field: s.field}
}

// somePart is a part of s whose place in it is not known.
func (s size) somePart() size { return size{of: s.of, depth: 2, field: -1} }

// named is a static function that a let or a letrec binds.
type named struct {
	index       int
	name        string
	lam         *node
	isRecursive bool
	params      []size
	// outer lists the parameters of the functions around it, which a call passes on unchanged, and own its own.
	outer, own []parameter
	calls      []path
}

type callFinder struct {
	*analysis
	functions  []*named
	byName     map[string]*named
	sizes      map[string]size
	parameters parameter
	// shapes has the constructor that each parameter is known to have in the arm that is being read.
	shapes map[parameter]*value.Constructor
	// rewrites has the constructors into which each is rewritten. With no cycle in it, rewriting ends.
	rewrites map[*value.Constructor][]*value.Constructor
}

// place is where a form stands.
type place struct {
	in *named
	control
}

func (a *analysis) findCalls() []*named {
	f := callFinder{
		analysis: a, byName: map[string]*named{}, sizes: map[string]size{},
		shapes: map[parameter]*value.Constructor{}, rewrites: map[*value.Constructor][]*value.Constructor{},
	}
	f.walk(a.root, place{in: &named{}}, nil, a.root)
	return f.functions
}

// walk reads a form that is applied, in the form call, to arguments of the given sizes.
func (f *callFinder) walk(n *node, at place, arguments []size, call *node) {
	stack.Guard()
	if f.spend(1); len(arguments) == 0 {
		call = n
	}
	switch e := n.Expr.(type) {
	case *core.Var:
		if callee := f.byName[e.Name]; callee != nil {
			f.call(callee, at, arguments, call)
		}
	case *core.App:
		if n.dynamic == nil {
			f.application(n, at, arguments, call)
			return
		}
	case *core.Lam:
		if n.dynamic == nil && len(arguments) > 0 {
			f.sizes[e.Param] = arguments[0]
			f.walk(n.parts[0], at, arguments[1:], call)
			return
		}
		at.dynamic = true // Whoever calls it may do so under a dynamic test.
	case *core.Let:
		if bound := n.parts[0]; !f.assigned[e.Name] && f.declare(e.Name, bound, at, false) {
			f.body(f.byName[e.Name])
			f.walk(n.parts[1], at, arguments, call)
			return
		} else if !f.assigned[e.Name] {
			f.sizes[e.Name] = f.sizeOf(bound)
		}
	case *core.LetRec:
		if n.parts[0].dynamic == nil {
			for i, binding := range e.Bindings {
				f.declare(binding.Name, n.parts[i], at, true)
			}
			for _, binding := range e.Bindings {
				f.body(f.byName[binding.Name])
			}
			f.walk(n.parts[len(e.Bindings)], at, arguments, call)
			return
		}
	case *core.Case:
		if n.dynamic == nil {
			f.arms(n, e, at)
			return
		}
	case *core.Const, *core.Seq, *core.If, *core.Binary, *core.Tuple, *core.Construct, *core.Proj, *core.Primitive,
		*core.Assign, *core.While, *core.Print, *core.Error, core.Control, core.Staging: // These bind nothing and call nothing.
	}
	if !n.isCalledByName() {
		for i, part := range n.parts {
			f.walk(part, place{at.in, at.then(controlOf(n, i))}, nil, part)
		}
	}
}

// mappers are the library's functions that call their first argument with the items of a list.
// For each, it says which of their arguments is the list, and which of that function's gets the item.
var mappers = map[string]struct{ list, item int }{
	"map": {1, 0}, "filter": {1, 0}, "any": {1, 0}, "all": {1, 0}, "foldl": {2, 1}, "foldr": {2, 0},
}

// libraryCall is the library's name that n applies, and the arguments.
func libraryCall(n *node) (name string, arguments []*node) {
	const most = 3
	for ; core.Is[*core.App](n.Expr) && n.dynamic == nil && len(arguments) < most; n = n.parts[0] {
		arguments = slices.Insert(arguments, 0, n.parts[1])
	}
	if variable, ok := n.Expr.(*core.Var); ok && n.variable == nil && n.dynamic == nil {
		return variable.Name, arguments
	}
	return "", nil
}

func (f *callFinder) application(n *node, at place, arguments []size, call *node) {
	name, given := libraryCall(n)
	mapper, isMapper := mappers[name]
	if !isMapper || len(given) != mapper.list+1 {
		f.walk(n.parts[1], at, nil, n.parts[1])
		f.walk(n.parts[0], at, slices.Concat([]size{f.sizeOf(n.parts[1])}, arguments), call)
		return
	}
	for range given[1:] {
		f.walk(n.parts[1], at, nil, n.parts[1])
		n = n.parts[0]
	}
	f.walk(n.parts[0], at, nil, call)
	list := given[mapper.list]
	if name, given := libraryCall(list); name == "reverse" && len(given) == 1 {
		list = given[0]
	}
	passed := make([]size, mapper.list)
	passed[mapper.item] = f.sizeOf(list).somePart()
	f.walk(given[0], place{at.in, control{true, true}}, passed, given[0])
}

func (f *callFinder) declare(name string, lam *node, at place, isRecursive bool) (isFunction bool) {
	if !core.Is[*core.Lam](lam.Expr) || lam.dynamic != nil {
		return false
	}
	g := &named{index: len(f.functions), name: name, lam: lam, isRecursive: isRecursive, outer: slices.Concat(at.in.outer, at.in.own)}
	f.spend(len(g.outer))
	for ; core.Is[*core.Lam](lam.Expr) && lam.dynamic == nil; lam = lam.parts[0] {
		f.sizes[lam.variable.name] = f.parameterFor(g, lam.variable.slot)
		g.params = append(g.params, f.sizes[lam.variable.name])
	}
	f.functions, f.byName[name] = append(f.functions, g), g
	return true
}

func (f *callFinder) parameterFor(g *named, s *slot) (param size) {
	if !holdsTrees(s) {
		return size{}
	}
	fresh := func() size {
		f.parameters++
		g.own = append(g.own, f.parameters)
		return size{of: f.parameters}
	}
	param = fresh()
	if first := s.producers[0].shape; first.ctor == nil &&
		!slices.ContainsFunc(s.producers, func(p *producer) bool { return p.kind != data || p.shape != first }) {
		for range first.size {
			param.items = append(param.items, fresh())
		}
	}
	return param
}

func holdsTrees(s *slot) bool { return s.code == nil && s.kinds&(data|known) != 0 }

func (f *callFinder) body(g *named) {
	body := g.lam
	for range g.params {
		body = body.parts[0]
	}
	f.walk(body, place{in: g}, nil, body)
}

func (f *callFinder) call(callee *named, at place, arguments []size, site *node) {
	call := path{from: at.in, to: callee, control: at.control, site: site}
	call.dynamic = call.dynamic || len(arguments) < len(callee.params) // It is called later, who knows where.
	for _, outer := range callee.outer {
		call.arcs = append(call.arcs, arc{outer, outer, false})
	}
	pass := func(argument, param size) {
		if argument.of != 0 && param.of != 0 {
			call.arcs = append(call.arcs, arc{argument.of, param.of, argument.depth > 0})
		}
	}
	for i, param := range callee.params[:min(len(arguments), len(callee.params))] {
		pass(arguments[i], param)
		for j, item := range param.items {
			pass(arguments[i].part(j), item)
		}
	}
	f.spend(len(call.arcs))
	call.arcs = tidy(call.arcs)
	at.in.calls = append(at.in.calls, call)
}

func (f *callFinder) arms(n *node, e *core.Case, at place) {
	subject := n.parts[0]
	f.walk(subject, at, nil, subject)
	whole := f.sizeOf(subject)
	for i, arm := range e.Arms {
		var learnt []parameter
		f.bind(arm.Pattern, subject.slot, whole, &learnt)
		f.walk(n.parts[1+i], place{at.in, at.then(controlOf(n, 1+i))}, nil, n.parts[1+i])
		for _, param := range learnt {
			delete(f.shapes, param)
		}
	}
}

func (f *callFinder) bind(p *core.Pattern, s *slot, of size, learnt *[]parameter) {
	stack.Guard()
	if p.Kind == core.NamePattern {
		f.sizes[p.Name] = of
	}
	if !hasShape(p) || s.code != nil {
		return
	}
	if p.Ctor != nil && of.of != 0 && of.depth == 0 && f.shapes[of.of] == nil {
		f.shapes[of.of], *learnt = p.Ctor, append(*learnt, of.of)
	}
	for i, part := range s.parts[shapeOf(p)] {
		f.bind(p.Parts[i], part, of.part(i), learnt)
	}
}

func (f *callFinder) sizeOf(n *node) size {
	stack.Guard()
	if f.spend(1); !holdsTrees(n.slot) {
		return size{}
	}
	switch e := n.Expr.(type) {
	case *core.Var:
		return f.sizes[e.Name]
	case *core.Proj:
		return f.sizeOf(n.parts[0]).part(e.Index - 1)
	case *core.Tuple:
		var tuple size
		for _, item := range n.parts {
			tuple.items = append(tuple.items, f.sizeOf(item))
		}
		return tuple
	case *core.Construct:
		return f.rewritten(n)
	case *core.App:
		name, arguments := libraryCall(n)
		if len(arguments) == 1 && slices.Contains([]string{"head", "tail", "fst", "snd"}, name) || len(arguments) == 2 && name == "nth" {
			return f.sizeOf(arguments[0]).somePart()
		}
	case *core.Const, *core.Lam, *core.Let, *core.LetRec, *core.Seq, *core.If, *core.Case, *core.Binary, *core.Primitive,
		*core.Assign, *core.While, *core.Print, *core.Error, core.Control, core.Staging: // Of these the size is not known.
	}
	return size{}
}

// rewritten is the size of a tree that is built from the parts of a parameter, as when an interpreter
// takes `Let x a b` as `App (Lam x b) a`. Trees are compared by a recursive path ordering.
func (f *callFinder) rewritten(n *node) size {
	var of parameter
	for pending := []*node{n}; len(pending) > 0 && of == 0; pending = pending[1:] {
		if f.spend(1); core.Is[*core.Construct](pending[0].Expr) {
			pending = append(pending, pending[0].parts...)
		} else {
			of = f.sizeOf(pending[0]).of
		}
	}
	if f.shapes[of] == nil {
		return size{}
	}
	if f.isSmaller(n, of) {
		return size{of: of}.somePart()
	}
	if same, _ := f.isRebuilt(n, of); same {
		return size{of: of}
	}
	return size{}
}

// isRebuilt reports whether n is the parameter's constructor with no field larger than it was, and whether one is smaller.
func (f *callFinder) isRebuilt(n *node, of parameter) (rebuilt, smaller bool) {
	for i, field := range n.parts {
		if s := f.sizeOf(field); holdsTrees(field.slot) {
			if s.of != of || s.depth == 0 || s.field != i {
				return false, false
			}
			smaller = smaller || s.depth > 1
		}
	}
	return n.made.shape.ctor == f.shapes[of], smaller
}

func (f *callFinder) isSmaller(n *node, of parameter) bool {
	stack.Guard()
	if !holdsTrees(n.slot) {
		return true
	}
	built, ok := n.Expr.(*core.Construct)
	if !ok {
		s := f.sizeOf(n)
		return s.of == of && s.depth > 0
	}
	from := f.shapes[of]
	if built.Ctor == from {
		_, smaller := f.isRebuilt(n, of)
		return smaller
	}
	if f.isRewritten(built.Ctor, from, map[*value.Constructor]bool{}) ||
		slices.ContainsFunc(n.parts, func(field *node) bool { return !f.isSmaller(field, of) }) {
		return false
	}
	if !slices.Contains(f.rewrites[from], built.Ctor) {
		f.rewrites[from] = append(f.rewrites[from], built.Ctor)
	}
	return true
}

// isRewritten reports whether one constructor is rewritten into another, in any number of steps.
func (f *callFinder) isRewritten(from, to *value.Constructor, seen map[*value.Constructor]bool) bool {
	stack.Guard()
	if from == to || seen[from] {
		return from == to
	}
	seen[from] = true
	return slices.ContainsFunc(f.rewrites[from], func(next *value.Constructor) bool { return f.isRewritten(next, to, seen) })
}
