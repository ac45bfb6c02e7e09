package meta

import (
	"cmp"
	"slices"
	"unicode/utf8"

	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/value"
	"github.com/rung/rung/interp/internal/pass/annotate"
)

// node is a form with what the analysis knows of it.
type node struct {
	core.Expr
	// source is the form as the user wrote it, and index its place in the text's order.
	source core.Expr
	index  int
	// parts are in the order of core.Children. A library's name has one: the copy of its definition.
	parts []*node
	slot  *slot
	// variable is the one that the form reads, assigns, or binds as a λ or a let. It is nil for a library's name.
	variable *variable
	made     *producer
	// copy is the use of a library's name in whose definition the form is.
	copy *node

	// dynamic is why the form must be left as code. A let, or a constructor that is lifted, may be written so without a need.
	dynamic, writtenDynamic *annotate.Cause
	// splits is why a static case leaves some of its tests as code.
	splits *annotate.Cause
}

type variable struct {
	name string
	slot *slot
	// inPlace says that a static value is written where the variable is used, which is just once.
	inPlace bool
	written core.Expr
	// isHelper says that it holds the function as it was written, which crosses into the code.
	isHelper bool
}

// follow finds the values that can reach each place in a program.
func follow(p *preparer, call *application) *analysis {
	a := &analysis{preparer: p, call: call, variables: map[string]*variable{}, loops: map[*annotate.Cause]*path{}}
	a.graph = graph{work: &p.budget, simple: map[kinds]*producer{}, knownFields: map[knownField]*slot{}}
	for _, name := range call.known {
		a.declare(name, a.slotOf(known))
	}
	b := builder{analysis: a}
	a.root = b.node(call.program)
	for _, name := range call.inputs {
		a.variables[name].inPlace = true
	}
	a.solve()
	return a
}

func (a *analysis) declare(name string, s *slot) *variable {
	a.variables[name] = &variable{name: name, slot: s}
	return a.variables[name]
}

type builder struct {
	*analysis
	copy    *node
	started int
}

func (b *builder) node(e core.Expr) *node {
	const nodeCost = 4
	stack.Guard()
	b.spend(nodeCost)
	b.started++
	n := &node{Expr: e, source: cmp.Or(b.sources[e], e), index: b.started, copy: b.copy}
	switch e := e.(type) {
	case *core.Const:
		n.slot = b.slotOf(kindOf(e.Value))
	case *core.Var:
		if n.variable = b.variables[e.Name]; n.variable != nil {
			n.slot = n.variable.slot
		} else {
			b.libraryName(n, e.Name)
		}
	case *core.Lam:
		n.variable = b.declare(e.Param, b.newSlot())
		result := b.newSlot()
		b.flow(b.child(n, e.Body), result)
		b.makes(n, producer{kind: function, param: n.variable.slot, result: result})
	case *core.App:
		callee, argument := b.child(n, e.Fun), b.child(n, e.Arg)
		n.slot = b.newSlot()
		callee.watch(func(f *producer) {
			if f.kind == function {
				b.flow(argument, f.param)
				b.flow(f.result, n.slot)
			}
		})
	case *core.Let:
		if n.variable = b.declare(e.Name, b.child(n, e.Bound)); b.assigned[e.Name] {
			n.variable.slot = b.join(n.parts)
		}
		n.slot = b.child(n, e.Body)
	case *core.LetRec:
		for _, binding := range e.Bindings {
			b.declare(binding.Name, b.newSlot())
		}
		for _, binding := range e.Bindings {
			b.flow(b.child(n, binding.Bound), b.variables[binding.Name].slot)
		}
		n.slot = b.child(n, e.Body)
	case *core.Seq:
		n.slot = b.children(n)[1]
	case *core.If:
		b.children(n)
		n.slot = b.join(n.parts[1:])
	case *core.Case:
		b.match(n, e)
	case *core.Binary:
		b.children(n)
		n.slot = b.slotOf(resultOf(e.Op))
	case *core.Tuple:
		b.makes(n, producer{kind: data, shape: shape{size: len(e.Items)}, fields: b.children(n)})
	case *core.Construct:
		b.makes(n, producer{kind: data, shape: shape{e.Ctor, len(e.Fields)}, fields: b.children(n), unliftable: e.Ctor == models().bound})
	case *core.Proj:
		n.slot = b.part(b.child(n, e.Of), knownField{index: e.Index - 1}, func(s shape) bool { return hasComponent(s, e.Index) })
	case *core.Primitive:
		b.children(n)
		n.slot = b.primitive(e.Op)
	case *core.Assign, *core.While, *core.Print, *core.Error, core.Control:
		b.children(n)
		n.slot = b.newSlot()
	case core.Staging:
		panic(core.Unexpected(e))
	}
	b.nodes = append(b.nodes, n)
	return n
}

func hasComponent(s shape, index int) bool { return s.ctor == nil && 1 <= index && index <= s.size }

func (b *builder) child(n *node, e core.Expr) *slot {
	part := b.node(e)
	n.parts = append(n.parts, part)
	return part.slot
}

func (b *builder) children(n *node) (slots []*slot) {
	for _, child := range core.Children(n.Expr) {
		slots = append(slots, b.child(n, child))
	}
	return slots
}

func (b *builder) makes(n *node, p producer) {
	p.node, p.unliftable = n, p.unliftable || p.kind == function
	n.made = b.newProducer(p)
	n.slot = b.newSlot(n.made)
}

func (b *builder) join(nodes []*node) *slot {
	joined := b.newSlot()
	for _, n := range nodes {
		b.flow(n.slot, joined)
	}
	return joined
}

func (b *builder) libraryName(n *node, name string) {
	switch {
	case name == "emptyEnv":
		n.slot = b.slotOf(emptyEnv)
	case slices.Contains(memoryNames, name):
		n.slot = b.newSlot()
	default:
		b.copy = n
		b.child(n, b.copyOf(name))
		b.copy, n.slot = nil, b.join(n.parts)
	}
}

func (b *builder) primitive(op core.PrimitiveOp) *slot {
	if op == core.Chars {
		list := b.newSlot(b.newProducer(producer{kind: data, shape: shape{ctor: value.EmptyList}}))
		b.add(list, b.newProducer(producer{kind: data, shape: shape{value.Cons, 2}, fields: []*slot{b.slotOf(character), list}}))
		return list
	}
	if gives := primitiveTypes[op].gives; gives != 0 {
		return b.slotOf(gives)
	}
	return b.newSlot()
}

func (b *builder) match(n *node, e *core.Case) {
	subject := b.child(n, e.Subject)
	var taken []shape // by the arms so far, whatever their fields are
	for _, arm := range e.Arms {
		if p := arm.Pattern; p.Kind == core.NamePattern && len(taken) > 0 {
			b.bind(p, b.without(subject, slices.Clone(taken)))
		} else if b.bind(p, subject); hasShape(p) && !slices.ContainsFunc(p.Parts, (*core.Pattern).Looks) {
			taken = append(taken, shapeOf(p))
		}
		b.child(n, arm.Body)
	}
	n.slot = b.join(n.parts[1:])
}

func (b *builder) bind(p *core.Pattern, s *slot) {
	stack.Guard()
	if p.Kind == core.NamePattern {
		b.declare(p.Name, s)
	} else if hasShape(p) {
		for i, part := range b.partsOf(s, shapeOf(p)) {
			b.bind(p.Parts[i], part)
		}
	}
}

func hasShape(p *core.Pattern) bool { return p.Kind == core.TuplePattern || p.Kind == core.DataPattern }

func shapeOf(p *core.Pattern) shape { return shape{p.Ctor, len(p.Parts)} }

// eachLook visits the parts of a pattern that look at a value, each with that value's slot. It does not go inside code.
func eachLook(p *core.Pattern, s *slot, visit func(*core.Pattern, *slot)) {
	stack.Guard()
	if !p.Looks() {
		return
	}
	if visit(p, s); s.code == nil && hasShape(p) {
		for i, part := range s.parts[shapeOf(p)] {
			eachLook(p.Parts[i], part, visit)
		}
	}
}

func kindOf(v value.Value) kinds {
	switch v := v.(type) {
	case value.Bool:
		return boolean
	case value.Nil:
		return null
	case value.Str:
		if utf8.RuneCountInString(string(v)) == 1 {
			return character
		}
		return longText
	case value.Int:
		if v == 0 {
			return maybeZero
		}
	}
	return nonzero
}

func resultOf(op value.Op) kinds {
	switch {
	case op.Compares():
		return boolean
	case op.Class() == value.Joining:
		return longText
	}
	return maybeZero
}
