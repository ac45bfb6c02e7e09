package tags

import (
	"github.com/rung/rung/interp/internal/base/flow"
	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/eval/environ"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/value"
)

// piece is a form with its tags in place.
type piece struct {
	core.Expr
	// as is how its value is represented, and holds is the kinds that the value may have.
	as, holds flow.Kinds
	effect    effect
}

// effect is the most that evaluating a piece can do, beyond giving a value.
type effect uint8

const (
	harmless effect = iota
	mayBeIllTyped
	anything // print, loop or divide by zero
)

// swappable reports whether nobody can tell which of two effects came first.
func swappable(a, b effect) bool { return min(a, b) == harmless || max(a, b) == mayBeIllTyped }

// tagger puts a tag on a value where it flows into a slot that is tagged, and takes it off where it is used.
type tagger struct {
	target  target
	all     bool
	namer   core.Namer
	helpers map[string]bool // those that the code mentions
	count   int
}

type names = environ.Env[string]

func (g *tagger) representation(s *flow.Slot) flow.Kinds {
	if g.all {
		return tagged
	}
	return representation(s)
}

// form is t, represented as its own slot says.
func (g *tagger) form(t *typed, env *names) piece {
	stack.Guard()
	return g.convert(g.bare(t, env), g.representation(t.slot))
}

// into is t, represented as the slot that it flows to says.
func (g *tagger) into(s *flow.Slot, t *typed, env *names) piece {
	return g.convert(g.form(t, env), g.representation(s))
}

// bare is t with its parts converted, and its own value as it comes.
func (g *tagger) bare(t *typed, env *names) piece {
	own := g.representation(t.slot)
	switch e := t.Expr.(type) {
	case *core.Const:
		return made(e, literalKind(e), harmless)
	case *core.Var:
		name, _ := env.Lookup(e.Name)
		return made(&core.Var{At: e.At, Name: name}, own, harmless)
	case *core.Lam:
		param := g.fresh(e.Param)
		body := g.into(t.result, t.parts[0], env.Extend(e.Param, param))
		return made(&core.Lam{At: e.At, Param: param, Body: body.Expr}, function, harmless)
	case *core.App:
		return made(g.call(e, t, env), own, anything)
	case *core.Let:
		name := g.fresh(e.Name)
		bound, body := g.form(t.parts[0], env), g.form(t.parts[1], env.Extend(e.Name, name))
		return body.inside(&core.Let{At: e.At, Name: name, Bound: bound.Expr, Body: body.Expr}, bound.effect)
	case *core.LetRec:
		return g.letrec(e, t, env)
	case *core.Seq:
		first, second := g.form(t.parts[0], env), g.form(t.parts[1], env)
		return second.inside(&core.Seq{At: e.At, First: first.Expr, Second: second.Expr}, first.effect)
	case *core.If:
		cond := g.convert(g.form(t.parts[0], env), boolean)
		then, otherwise := g.into(t.slot, t.parts[1], env), g.into(t.slot, t.parts[2], env)
		choice := &core.If{At: e.At, Cond: cond.Expr, Then: then.Expr, Else: otherwise.Expr}
		return made(choice, own, max(cond.effect, then.effect, otherwise.effect))
	case *core.Binary:
		return g.operation(e, g.form(t.parts[0], env), g.form(t.parts[1], env))
	case *core.Print:
		return made(g.target.print(g, e.At, g.form(t.parts[0], env)), integer, anything)
	case *core.Assign, *core.While, *core.Tuple, *core.Proj, *core.Error, core.Control, core.Staging, core.Meta:
	}
	panic(core.Unexpected(t.Expr))
}

func made(e core.Expr, as flow.Kinds, effect effect) piece { return piece{e, as, as, effect} }

// inside is a form that has the value of p, after another effect.
func (p piece) inside(e core.Expr, before effect) piece {
	return piece{e, p.as, p.holds, max(p.effect, before)}
}

func (g *tagger) letrec(e *core.LetRec, t *typed, env *names) piece {
	bindings := make([]core.Binding, len(e.Bindings))
	for i, binding := range e.Bindings {
		bindings[i].At, bindings[i].Name = binding.At, g.fresh(binding.Name)
		env = env.Extend(binding.Name, bindings[i].Name)
	}
	for i := range bindings {
		bindings[i].Bound = g.form(t.parts[i], env).Expr
	}
	body := g.form(t.parts[len(bindings)], env)
	return body.inside(&core.LetRec{At: e.At, Bindings: bindings, Body: body.Expr}, harmless)
}

// call relies on take_fun to look at the tag only once it has the argument too, as Rung does.
func (g *tagger) call(e *core.App, t *typed, env *names) core.Expr {
	f, arg := g.form(t.parts[0], env), g.into(t.param, t.parts[1], env)
	return g.inOrder(e.At, f, arg, func(f, arg piece) core.Expr {
		return &core.App{At: e.At, Fun: g.convert(f, function).Expr, Arg: arg.Expr}
	})
}

func (g *tagger) operation(e *core.Binary, left, right piece) piece {
	effect := max(left.effect, right.effect)
	if e.Op.Class() == value.Equality {
		if (left.holds|right.holds)&function != 0 {
			effect = max(effect, mayBeIllTyped)
		}
		compare := func(left, right piece) core.Expr { return g.target.compare(g, e, left, right) }
		return made(g.inOrder(e.At, left, right, compare), boolean, effect)
	}
	if e.Op.Divides() {
		effect = anything
	}
	operate := func(left, right piece) core.Expr {
		return &core.Binary{At: e.At, Op: e.Op, Left: g.convert(left, integer).Expr, Right: g.convert(right, integer).Expr}
	}
	// Rung evaluates both operands before it checks either, so a check must not come before the other's effect.
	var result core.Expr
	switch {
	case left.holds != integer && right.effect == anything:
		result = g.named(e.At, left, func(left piece) core.Expr {
			return g.named(e.At, right, func(right piece) core.Expr { return operate(left, right) })
		})
	case right.holds != integer && left.effect == anything && !g.target.leftToRight():
		result = g.named(e.At, left, func(left piece) core.Expr { return operate(left, right) })
	default:
		result = g.inOrder(e.At, left, right, operate)
	}
	if left.holds|right.holds != integer {
		effect = max(effect, mayBeIllTyped)
	}
	return made(result, resultKind(e.Op), effect)
}

// inOrder uses two operands so that the left one is evaluated first, wherever that could show.
func (g *tagger) inOrder(at core.At, left, right piece, use func(left, right piece) core.Expr) core.Expr {
	if g.target.leftToRight() || swappable(left.effect, right.effect) {
		return use(left, right)
	}
	return g.named(at, left, func(left piece) core.Expr { return use(left, right) })
}

// named evaluates p first, with a let unless it is harmless.
func (g *tagger) named(at core.At, p piece, use func(piece) core.Expr) core.Expr {
	if p.effect == harmless {
		return use(p)
	}
	v := &core.Var{At: core.From(p), Name: g.fresh("v")}
	return &core.Let{At: at, Name: v.Name, Bound: p.Expr, Body: use(piece{v, p.as, p.holds, harmless})}
}

var (
	putOn   = map[flow.Kinds]string{integer: "VInt", boolean: "VBool", function: "VFun"}
	takeOff = map[flow.Kinds]string{integer: "f_int", boolean: "f_bool", function: "take_fun"}
)

// convert changes how p is represented. From one kind to another it goes by way of a tag, and fails if it is reached.
func (g *tagger) convert(p piece, as flow.Kinds) piece {
	if p.as == as {
		return p
	}
	if p.as != tagged {
		p.Expr = g.tag(putOn[p.as], p.Expr)
	}
	if p.as = as; as != tagged {
		p.Expr = g.tag(takeOff[as], p.Expr)
		if p.holds != as {
			p.holds, p.effect = as, max(p.effect, mayBeIllTyped)
		}
	}
	return p
}

// tag calls a helper that puts a tag on or takes one off.
func (g *tagger) tag(helper string, e core.Expr) core.Expr {
	g.count++
	return g.helper(core.From(e), helper, e)
}

func (g *tagger) helper(at core.At, name string, args ...core.Expr) core.Expr {
	g.helpers[name] = true
	var call core.Expr = &core.Var{At: at, Name: name}
	for _, arg := range args {
		call = &core.App{At: at, Fun: call, Arg: arg}
	}
	return call
}

func (g *tagger) fresh(name string) string { return g.namer.Fresh(g.target.safeName(name)) }
