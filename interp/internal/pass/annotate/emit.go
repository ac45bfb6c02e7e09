package annotate

import (
	"cmp"
	"slices"

	"github.com/rung/rung/interp/internal/base/flow"
	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/lang/core"
)

// want is what the place of a form needs it to give.
type want uint8

const (
	asItComes want = iota // code if its slot holds code, and otherwise a value
	asCode
	asResult // code too, but it may be a static function, which then gets a dynamic λ around it
)

// wantedBy is what a form must give when it flows into s.
func (t *bindingTimes) wantedBy(s *flow.Slot) want {
	if t.code(s).holds() {
		return asCode
	}
	return asItComes
}

// settle is asResult only for a static function.
func (t *bindingTimes) settle(s *flow.Slot, w want) want {
	if t.code(s).holds() || w == asResult && s.Kinds&function == 0 {
		return asCode
	}
	return w
}

// emit writes n as a static form, which may be a bracket.
func (t *bindingTimes) emit(n *node, w want) core.Expr {
	stack.Guard()
	w = t.settle(n.slot, w)
	if n.residual != nil && n.residual.holds() {
		n.dynamicBecause = n.residual.cause
		return Bracket(t.rebuild(n, slices.Repeat([]want{asCode}, len(n.parts))...))
	}
	var static core.Expr
	switch n.Expr.(type) {
	case *core.Let, *core.Seq:
		return t.sequence(n, w)
	case *core.LetRec:
		return t.letrec(n, w)
	case *core.Lam:
		if w == asResult {
			n.dynamicBecause = because(n, "result")
			return Bracket(t.rebuild(n, asResult))
		}
		static = t.rebuild(n, t.wantedBy(n.made.result))
	case *core.If:
		if w == asResult {
			return t.rebuild(n, asItComes, asResult, asResult)
		}
		static = t.rebuild(n, asItComes, t.wantedBy(n.slot), t.wantedBy(n.slot))
	case *core.App:
		static = t.rebuild(n, asItComes, t.wantedBy(n.called.param))
	case *core.Reset:
		static = t.rebuild(n, t.wantedBy(n.slot))
	case *core.Var:
		n.dynamicBecause, static = t.code(n.slot).cause, n.Expr
	case *core.Const, *core.Binary, *core.Print, *core.Shift:
		static = t.rebuild(n, make([]want, len(n.parts))...)
	case *core.Assign, *core.While, *core.Tuple, *core.Proj, *core.Error, *core.Abort, *core.Callcc, core.Staging, core.Meta:
		panic(core.Unexpected(n.Expr))
	}
	return t.coerce(static, n.slot, w)
}

func (t *bindingTimes) rebuild(n *node, wants ...want) core.Expr {
	parts := make([]core.Expr, len(n.parts))
	for i, part := range n.parts {
		parts[i] = t.emit(part, wants[i])
	}
	return core.Rebuild(n.Expr, parts)
}

// sequence writes a let or a `;`. Either stage would do, as letins keeps the
// work in order; it is dynamic where both its parts are, which reads best.
func (t *bindingTimes) sequence(n *node, w want) core.Expr {
	e := t.rebuild(n, asItComes, w)
	if first := t.code(n.parts[0].slot); first.holds() && w != asItComes {
		n.dynamicBecause = first.cause
		return Bracket(e)
	}
	if let, ok := e.(*core.Let); ok && t.code(n.parts[0].slot).holds() {
		if _, isFunction := n.parts[0].Expr.(*core.Lam); isFunction {
			return boundOnce(let.Name, &core.Let{At: let.At, Name: let.Name, Bound: let.Bound, Body: variable(let, let.Name)}, let.Body)
		}
	}
	return e
}

// letrec writes a letrec for each group, at that group's stage.
func (t *bindingTimes) letrec(n *node, w want) core.Expr {
	e := n.Expr.(*core.LetRec)
	body := t.emit(n.parts[len(e.Bindings)], w)
	for _, group := range slices.Backward(n.groups) {
		part := &core.LetRec{At: e.At, Body: body}
		for _, i := range group.Members {
			part.Bindings = append(part.Bindings, core.Binding{At: e.Bindings[i].At, Name: e.Bindings[i].Name, Bound: t.emit(n.parts[i], asItComes)})
		}
		stage := n.parts[group.Members[0]].residual
		n.dynamicBecause = cmp.Or(stage.cause, n.dynamicBecause)
		switch name := part.Bindings[0].Name; {
		case !stage.holds():
			body = part
		case w != asItComes:
			body = Bracket(part)
		default:
			part.Body = variable(e, name)
			body = boundOnce(name, part, body)
		}
	}
	return body
}

// boundOnce is `let f = .<let f = λ… in f>. in body`: the static f stands for the name of a dynamic function, not for copies of it.
func boundOnce(name string, definition, body core.Expr) core.Expr {
	return &core.Let{At: core.From(definition), Name: name, Bound: Bracket(definition), Body: body}
}

// coerce makes e, whose value is in s, give what is wanted.
func (t *bindingTimes) coerce(e core.Expr, s *flow.Slot, w want) core.Expr {
	switch w = t.settle(s, w); {
	case w == asItComes || t.code(s).holds():
		return e
	case w == asResult:
		return t.expand(e, s)
	}
	if _, isLiteral := e.(*core.Const); isLiteral {
		return &core.Bracket{At: core.From(e), Arg: e}
	}
	return &core.Lift{At: core.From(e), Arg: e}
}

// expand makes code of a static function: `let f = e in .<λx. .~(f x)>.`. The call
// is unfolded, so `power 5` leaves one λ and not one for each round.
func (t *bindingTimes) expand(e core.Expr, s *flow.Slot) core.Expr {
	stack.Guard()
	at := core.From(e)
	f, isVariable := e.(*core.Var)
	if !isVariable {
		return &core.Let{At: at, Name: "f", Bound: e, Body: t.expand(variable(e, "f"), s)}
	}
	param := cmp.Or(t.params[s.Type()], "x")
	if param == f.Name {
		param += "'"
	}
	call := &core.App{At: at, Fun: f, Arg: variable(e, param)}
	return Bracket(&core.Lam{At: at, Param: param, Body: t.coerce(call, resultOf(s), asResult)})
}

func variable(near core.Expr, name string) *core.Var {
	return &core.Var{At: core.From(near), Name: name}
}

// Bracket puts e in a bracket, and its parts, which give code, in escapes.
func Bracket(e core.Expr) core.Expr {
	parts := core.Children(e)
	for i, part := range parts {
		parts[i] = spliced(part)
	}
	return &core.Bracket{At: core.From(e), Arg: core.Rebuild(e, parts)}
}

// spliced is `.~e`, or what means the same with fewer marks.
func spliced(e core.Expr) core.Expr {
	if bracket, ok := e.(*core.Bracket); ok {
		return bracket.Arg
	}
	if lift, ok := e.(*core.Lift); ok && core.Is[*core.Var](lift.Arg) {
		return lift.Arg
	}
	if core.Is[*core.Var](e) {
		return e
	}
	return &core.Escape{At: core.From(e), Arg: e}
}
