package meta

import (
	"slices"

	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/pass/annotate"
)

// Dynamic work must happen once, and in its order. So a variable or a field never holds more code than
// a variable or a literal: anything more is serious, and is first bound by a dynamic let.
//
// That let goes around the nearest form that gives code. If a function or a branch gives a static value, the form is
// further out, and the function inserts the let there: `shift(λk. .<let x = … in .~(k value)>.)`. The form has the reset.

// piece is a static form that was written for a node.
type piece struct {
	core.Expr
	// serious says that it gives code which may not be dropped or copied, and inserts that it gives a value and may insert a let.
	serious, inserts bool
}

// binding is a let, a letrec or a `;` that still lacks its body, which is its last child.
type binding struct {
	core.Expr
	dynamic, inserts bool
}

// block is the bindings that the forms in a function's body, or in a branch, need before them, in order.
type block []binding

func (b *block) bind(e core.Expr, dynamic, inserts bool) {
	*b = append(*b, binding{e, dynamic, inserts})
}

func (b block) firstDynamic() int {
	return slices.IndexFunc(b, func(b binding) bool { return b.dynamic })
}

func (b binding) around(body core.Expr) core.Expr {
	children := core.Children(b.Expr)
	children[len(children)-1] = body
	return core.Rebuild(b.Expr, children)
}

// aroundCode puts the bindings around a form that gives code.
func (b block) aroundCode(last piece) piece {
	body, needsReset := last.Expr, false
	delimit := func() {
		if needsReset {
			body, needsReset = &core.Reset{At: core.From(body), Arg: body}, false
		}
	}
	for _, binding := range slices.Backward(b) {
		if binding.dynamic {
			delimit()
			body = annotate.Bracket(binding.around(body))
		} else {
			body, needsReset = binding.around(body), needsReset || binding.inserts
		}
		last.serious = last.serious || binding.dynamic || binding.inserts
	}
	delimit()
	return piece{Expr: body, serious: last.serious}
}

// aroundValue puts the bindings around a form that gives a static value.
func (w *writer) aroundValue(b block, last piece) piece {
	if first := b.firstDynamic(); first >= 0 {
		at, k := core.From(last), w.Fresh("k")
		resume := &core.App{At: at, Fun: &core.Var{At: at, Name: k}, Arg: w.operandOf(last, &b)}
		b, last = b[:first], shift(k, b[first:].aroundCode(piece{Expr: resume}).Expr)
	}
	for _, binding := range slices.Backward(b) {
		last.Expr, last.inserts = binding.around(last.Expr), last.inserts || binding.inserts
	}
	return last
}

func shift(k string, code core.Expr) piece {
	at := core.From(code)
	return piece{Expr: &core.Shift{At: at, Arg: &core.Lam{At: at, Param: k, Body: code}}, inserts: true}
}

// operandOf is a form for the piece that can be evaluated at any time, and whose value can be used any number of times.
func (w *writer) operandOf(p piece, b *block) core.Expr { return w.named("t", p, b) }

// named is operandOf with a name for the let, if one is needed.
func (w *writer) named(base string, p piece, b *block) core.Expr {
	if !p.serious && !p.inserts {
		return p.Expr
	}
	at, name := core.From(p), w.Fresh(base)
	b.bind(&core.Let{At: at, Name: name, Bound: p.Expr}, p.serious, p.inserts)
	return &core.Var{At: at, Name: name}
}
