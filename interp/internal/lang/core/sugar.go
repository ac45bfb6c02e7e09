package core

import (
	"slices"
	"strconv"

	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/lang/syntax"
	"github.com/rung/rung/interp/internal/lang/value"
)

// fresh is a name that differs from the program's and from every other fresh one. No base ends in a digit.
func (x *expander) fresh(base string) string {
	for {
		name := base
		if x.made[base]++; x.made[base] > 1 {
			name += strconv.Itoa(x.made[base])
		}
		if !x.program.Names[name] {
			return name
		}
	}
}

// freshLetter is a fresh name for one of several parameters: _a, _b, …
func (x *expander) freshLetter(i int) string { return x.fresh("_" + string(rune('a'+i%26))) }

// nameOf is the name that takes the whole value for a binder.
func (x *expander) nameOf(binder *syntax.Node) string {
	if binder.Form == syntax.Name {
		return binder.Text
	}
	if binder.Form == syntax.Unit {
		return "_"
	}
	return x.fresh("_v")
}

// unpack adds the lets that take apart the value called whole, if its binder is a tuple. They have no bodies yet.
func (x *expander) unpack(lets []*Let, binder *syntax.Node, whole string) []*Let {
	stack.Guard()
	for i, part := range binder.Parts {
		lets = x.component(lets, At(binder.Span), part, i+1, whole)
	}
	return lets
}

func (x *expander) component(lets []*Let, at At, binder *syntax.Node, index int, whole string) []*Let {
	let := &Let{At: at, Name: x.nameOf(binder), Bound: &Proj{at, index, &Var{at, whole}}}
	return x.unpack(append(lets, let), binder, let.Name)
}

// nest puts lets around a body, the first outermost.
func nest(lets []*Let, body Expr) Expr {
	for _, let := range slices.Backward(lets) {
		let.Body, body = body, let
	}
	return body
}

// function expands `λx y. e`, and the parameters of `let f x y = e`, from the binders and then the body.
func (x *expander) function(name string, span source.Span, parts []*syntax.Node) Expr {
	if len(parts) == 1 {
		return x.expand(parts[0])
	}
	stack.Guard()
	lam := &Lam{At: At(span), Param: x.nameOf(parts[0]), Typed: &syntax.Node{Form: syntax.Lambda, Span: span, Parts: parts}}
	span.Start = parts[1].Span.Start
	if x.takesApart(parts[0]) {
		at := At(parts[0].Span)
		arm := Arm{at, x.pattern(parts[0]), x.function(name, span, parts[1:])}
		lam.Body = &Case{at, &Var{at, lam.Param}, []Arm{arm}, AsParameter, name}
		return lam
	}
	lets := x.unpack(nil, parts[0], lam.Param)
	lam.Body = nest(lets, x.function(name, span, parts[1:]))
	return lam
}

func (x *expander) bound(binding *syntax.Node) Expr {
	return x.function(binding.Parts[0].Text, binding.Span, binding.Parts[1:])
}

func (x *expander) let(n *syntax.Node) Expr {
	binding := n.Parts[0]
	if binder := binding.Parts[0]; x.takesApart(binder) {
		subject := x.bound(binding)
		return &Case{At: At(n.Span), Subject: subject, Arms: []Arm{{At(binder.Span), x.pattern(binder), x.expand(n.Last())}}, Written: AsLet}
	}
	let := &Let{At: At(n.Span), Name: x.nameOf(binding.Parts[0]), Bound: x.bound(binding)}
	lets := x.unpack([]*Let{let}, binding.Parts[0], let.Name)
	return nest(lets, x.expand(n.Last()))
}

func (x *expander) letRec(n *syntax.Node) Expr {
	at := At(n.Span)
	var bindings []Binding
	for _, clauses := range n.Functions() {
		binding := x.joinClauses(clauses)
		bindings = append(bindings, Binding{At(binding.Span), binding.Parts[0].Text, x.bound(binding)})
	}
	kept := &LetRec{at, bindings, x.expand(n.Last())}
	if x.KeepLetRec || x.inBracket {
		return kept
	}
	return kept.ByValue()
}

// forLoop assigns its bounds, since a let would not run each just once under every strategy.
func (x *expander) forLoop(n *syntax.Node) Expr {
	at, counter := At(n.Span), n.Parts[0].Text
	from, limit := x.fresh("_from"), x.fresh("_limit")
	parts := x.expandAll(n.Parts[1:])
	advance := assign(at, counter, &Binary{at, value.Add, &Var{at, counter}, integer(at, 1)})
	loop := &While{at, &Binary{at, value.LessEq, &Var{at, counter}, &Var{at, limit}}, &Seq{at, parts[2], advance}}
	start := &Seq{at, assign(at, from, parts[0]), &Seq{at, assign(at, limit, parts[1]), &Let{At: at, Name: counter, Bound: &Var{at, from}, Body: loop}}}
	return nest([]*Let{{At: at, Name: from, Bound: integer(at, 0)}, {At: at, Name: limit, Bound: integer(at, 0)}}, start)
}

// whole is a constructor with all its fields: on meta a form of its own, and below it a number or a tuple.
func (x *expander) whole(at At, ctor *syntax.Constructor, fields []Expr) Expr {
	switch {
	case x.program.Meta:
		return &Construct{at, ctor.Value, fields}
	case !ctor.Type.HasFields:
		return integer(at, ctor.Tag)
	}
	return &Tuple{At: at, Items: append([]Expr{integer(at, ctor.Tag)}, fields...), Ctor: ctor.Name, Type: ctor.Type.Value}
}

func (x *expander) construct(n *syntax.Node) Expr {
	at, ctor := At(n.Span), n.Ctor
	given := x.expandAll(n.Fields())
	if len(given) == len(ctor.Fields) {
		return x.whole(at, ctor, given)
	}
	// This is the one expansion that can be far larger than its text.
	if x.implied += len(ctor.Fields); x.implied > fault.MaxProgramBytes/4 {
		panic(fault.New(fault.Limit, n.Span, "syntax.too-long", fault.MaxProgramBytes/fault.MiB))
	}
	params, fields := make([]string, len(ctor.Fields)), make([]Expr, len(ctor.Fields))
	for i := range params {
		params[i] = x.freshLetter(i)
		fields[i] = &Var{at, params[i]}
	}
	e := x.whole(at, ctor, fields)
	for _, param := range slices.Backward(params) {
		e = &Lam{At: at, Param: param, Body: e}
	}
	for _, argument := range given {
		e = &App{at, e, argument}
	}
	return e
}

func (x *expander) caseOf(n *syntax.Node) Expr {
	at, arms := At(n.Span), n.Parts[1:]
	let := &Let{At: at, Name: x.fresh("_v"), Bound: x.expand(n.Parts[0])}
	if ctor := arms[0].Parts[0].Ctor; ctor != nil {
		let.Matches = ctor.Type.Value
	}
	bodies := make([]Expr, len(arms))
	for i, arm := range arms {
		bodies[i] = x.arm(arm, let.Name)
	}
	let.Body = bodies[len(arms)-1]
	for i, arm := range slices.Backward(arms[:len(arms)-1]) {
		var tag Expr = &Var{at, let.Name}
		ctor := arm.Parts[0].Ctor
		if ctor.Type.HasFields {
			tag = &Proj{at, 1, tag}
		}
		let.Body = &If{at, &Binary{at, value.Equal, tag, integer(at, ctor.Tag)}, bodies[i], let.Body}
	}
	return let
}

func (x *expander) arm(arm *syntax.Node, subject string) Expr {
	var lets []*Let
	for i, field := range arm.Parts[0].Fields() {
		if field.Form != syntax.Unit && field.Text != "_" {
			lets = x.component(lets, At(arm.Span), field, i+2, subject)
		}
	}
	return nest(lets, x.expand(arm.Last()))
}
