package tags

import (
	"github.com/rung/rung/interp/internal/base/flow"
	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/eval/environ"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/value"
)

// Piece is a form with its tags in place.
type Piece struct {
	core.Expr
	// As is how its value is represented, and holds is the kinds that the value may have.
	As, holds flow.Kinds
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

// Tagger puts a tag on a value where it flows into a slot that is tagged, and takes it off where it is used.
type Tagger struct {
	// All is set if every value has a tag.
	All bool
	// Count is the number of places so far where the code puts a tag on or takes one off.
	Count int

	target  Target
	namer   core.Namer
	helpers map[string]bool // those that the code mentions
}

type names = environ.Env[string]

func (g *Tagger) representation(s *flow.Slot) flow.Kinds {
	if g.All {
		return Tagged
	}
	return representation(s)
}

// form is t, represented as its own slot says.
func (g *Tagger) form(t *typed, env *names) Piece {
	stack.Guard()
	return g.Convert(g.bare(t, env), g.representation(t.slot))
}

// into is t, represented as the slot that it flows to says.
func (g *Tagger) into(s *flow.Slot, t *typed, env *names) Piece {
	return g.Convert(g.form(t, env), g.representation(s))
}

// bare is t with its parts converted, and its own value as it comes.
func (g *Tagger) bare(t *typed, env *names) Piece {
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
		return made(&core.Lam{At: e.At, Param: param, Body: body.Expr}, Function, harmless)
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
		cond := g.Convert(g.form(t.parts[0], env), Boolean)
		then, otherwise := g.into(t.slot, t.parts[1], env), g.into(t.slot, t.parts[2], env)
		choice := &core.If{At: e.At, Cond: cond.Expr, Then: then.Expr, Else: otherwise.Expr}
		return made(choice, own, max(cond.effect, then.effect, otherwise.effect))
	case *core.Binary:
		return g.operation(e, g.form(t.parts[0], env), g.form(t.parts[1], env))
	case *core.Print:
		return made(g.target.Print(g, e.At, g.form(t.parts[0], env)), Integer, anything)
	case *core.Assign, *core.While, *core.Tuple, *core.Proj, *core.Error, core.Control, core.Staging, core.Meta:
	}
	panic(core.Unexpected(t.Expr))
}

func made(e core.Expr, as flow.Kinds, effect effect) Piece { return Piece{e, as, as, effect} }

// inside is a form that has the value of p, after another effect.
func (p Piece) inside(e core.Expr, before effect) Piece {
	return Piece{e, p.As, p.holds, max(p.effect, before)}
}

func (g *Tagger) letrec(e *core.LetRec, t *typed, env *names) Piece {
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
func (g *Tagger) call(e *core.App, t *typed, env *names) core.Expr {
	f, arg := g.form(t.parts[0], env), g.into(t.param, t.parts[1], env)
	return g.inOrder(e.At, f, arg, func(f, arg Piece) core.Expr {
		return &core.App{At: e.At, Fun: g.Convert(f, Function).Expr, Arg: arg.Expr}
	})
}

func (g *Tagger) operation(e *core.Binary, left, right Piece) Piece {
	effect := max(left.effect, right.effect)
	if e.Op.Class() == value.Equality {
		if (left.holds|right.holds)&Function != 0 {
			effect = max(effect, mayBeIllTyped)
		}
		compare := func(left, right Piece) core.Expr { return g.target.Compare(g, e, left, right) }
		return made(g.inOrder(e.At, left, right, compare), Boolean, effect)
	}
	if e.Op.Divides() {
		effect = anything
	}
	operate := func(left, right Piece) core.Expr {
		return &core.Binary{At: e.At, Op: e.Op, Left: g.Convert(left, Integer).Expr, Right: g.Convert(right, Integer).Expr}
	}
	// Rung evaluates both operands before it checks either, so a check must not come before the other's effect.
	var result core.Expr
	switch {
	case left.holds != Integer && right.effect == anything:
		result = g.named(e.At, left, func(left Piece) core.Expr {
			return g.named(e.At, right, func(right Piece) core.Expr { return operate(left, right) })
		})
	case right.holds != Integer && left.effect == anything && !g.target.LeftToRight():
		result = g.named(e.At, left, func(left Piece) core.Expr { return operate(left, right) })
	default:
		result = g.inOrder(e.At, left, right, operate)
	}
	if left.holds|right.holds != Integer {
		effect = max(effect, mayBeIllTyped)
	}
	return made(result, resultKind(e.Op), effect)
}

// inOrder uses two operands so that the left one is evaluated first, wherever that could show.
func (g *Tagger) inOrder(at core.At, left, right Piece, use func(left, right Piece) core.Expr) core.Expr {
	if g.target.LeftToRight() || swappable(left.effect, right.effect) {
		return use(left, right)
	}
	return g.named(at, left, func(left Piece) core.Expr { return use(left, right) })
}

// named evaluates p first, with a let unless it is harmless.
func (g *Tagger) named(at core.At, p Piece, use func(Piece) core.Expr) core.Expr {
	if p.effect == harmless {
		return use(p)
	}
	v := &core.Var{At: core.From(p), Name: g.fresh("v")}
	return &core.Let{At: at, Name: v.Name, Bound: p.Expr, Body: use(Piece{v, p.As, p.holds, harmless})}
}

var (
	putOn   = map[flow.Kinds]string{Integer: "VInt", Boolean: "VBool", Function: "VFun"}
	takeOff = map[flow.Kinds]string{Integer: "f_int", Boolean: "f_bool", Function: "take_fun"}
)

// Convert changes how p is represented. From one kind to another it goes by way of a tag, and fails if it is reached.
func (g *Tagger) Convert(p Piece, as flow.Kinds) Piece {
	if p.As == as {
		return p
	}
	if p.As != Tagged {
		p.Expr = g.tag(putOn[p.As], p.Expr)
	}
	if p.As = as; as != Tagged {
		p.Expr = g.tag(takeOff[as], p.Expr)
		if p.holds != as {
			p.holds, p.effect = as, max(p.effect, mayBeIllTyped)
		}
	}
	return p
}

// tag calls a helper that puts a tag on or takes one off.
func (g *Tagger) tag(helper string, e core.Expr) core.Expr {
	g.Count++
	return g.Helper(core.From(e), helper, e)
}

// Helper is a call of a function that Prelude will define.
func (g *Tagger) Helper(at core.At, name string, args ...core.Expr) core.Expr {
	g.helpers[name] = true
	var call core.Expr = &core.Var{At: at, Name: name}
	for _, arg := range args {
		call = &core.App{At: at, Fun: call, Arg: arg}
	}
	return call
}

func (g *Tagger) fresh(name string) string { return g.namer.Fresh(g.target.SafeName(name)) }
