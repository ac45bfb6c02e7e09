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
		if !x.taken[name] {
			return name
		}
	}
}

// nameOf is the name that takes the whole value for a binder.
func (x *expander) nameOf(binder *syntax.Node) string {
	switch binder.Form {
	case syntax.Name:
		return binder.Text
	case syntax.Nil:
		return "_"
	default:
		return x.fresh("_v")
	}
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
func (x *expander) function(span source.Span, parts []*syntax.Node) Expr {
	if len(parts) == 1 {
		return x.expand(parts[0])
	}
	stack.Guard()
	lam := &Lam{At: At(span), Param: x.nameOf(parts[0]), Typed: &syntax.Node{Form: syntax.Lambda, Span: span, Parts: parts}}
	lets := x.unpack(nil, parts[0], lam.Param)
	span.Start = parts[1].Span.Start
	lam.Body = nest(lets, x.function(span, parts[1:]))
	return lam
}

func (x *expander) bound(binding *syntax.Node) Expr {
	return x.function(binding.Span, binding.Parts[1:])
}

func (x *expander) let(n *syntax.Node) Expr {
	binding := n.Parts[0]
	let := &Let{At: At(n.Span), Name: x.nameOf(binding.Parts[0]), Bound: x.bound(binding)}
	lets := x.unpack([]*Let{let}, binding.Parts[0], let.Name)
	return nest(lets, x.expand(n.Last()))
}

func (x *expander) letRec(n *syntax.Node) Expr {
	at := At(n.Span)
	bindings := make([]Binding, len(n.Leading()))
	for i, binding := range n.Leading() {
		bindings[i] = Binding{At(binding.Span), binding.Parts[0].Text, x.bound(binding)}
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

func (x *expander) construct(n *syntax.Node) Expr {
	at, ctor := At(n.Span), n.Ctor
	if !ctor.Type.HasFields {
		return integer(at, ctor.Tag)
	}
	tuple := &Tuple{At: at, Items: []Expr{integer(at, ctor.Tag)}, Ctor: ctor.Name}
	given := x.expandAll(n.Fields())
	if len(given) == len(ctor.Fields) {
		tuple.Items = append(tuple.Items, given...)
		return tuple
	}
	// This is the one expansion that can be far larger than its text.
	if x.implied += len(ctor.Fields); x.implied > fault.MaxProgramBytes/4 {
		panic(fault.New(fault.Limit, n.Span, "syntax.too-long", fault.MaxProgramBytes/fault.MiB))
	}
	params := make([]string, len(ctor.Fields))
	for i := range params {
		params[i] = x.fresh("_" + string(rune('a'+i%26)))
		tuple.Items = append(tuple.Items, &Var{at, params[i]})
	}
	var e Expr = tuple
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
	bodies := make([]Expr, len(arms))
	for i, arm := range arms {
		bodies[i] = x.arm(arm, let.Name)
	}
	let.Body = bodies[len(arms)-1]
	for i, arm := range slices.Backward(arms[:len(arms)-1]) {
		var tag Expr = &Var{at, let.Name}
		if arm.Ctor.Type.HasFields {
			tag = &Proj{at, 1, tag}
		}
		let.Body = &If{at, &Binary{at, value.Equal, tag, integer(at, arm.Ctor.Tag)}, bodies[i], let.Body}
	}
	return let
}

func (x *expander) arm(arm *syntax.Node, subject string) Expr {
	var lets []*Let
	for i, field := range arm.Fields() {
		if field.Form != syntax.Nil && field.Text != "_" {
			lets = x.component(lets, At(arm.Span), field, i+2, subject)
		}
	}
	return nest(lets, x.expand(arm.Last()))
}
