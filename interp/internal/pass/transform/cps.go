package transform

import (
	"slices"

	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/syntax"
)

// Continuation-passing style, in one pass, after Danvy and Filinski. A form is serious if it needs its
// continuation, as a call does. Any other is trivial, and is written as it was.
//
//	⟦t⟧k                       = k t
//	⟦λx. e⟧k                   = k (λx k′. ⟦e⟧k′)
//	⟦f a⟧k                     = ⟦f⟧λv1. ⟦a⟧λv2. v1 v2 k
//	⟦let x = a in b⟧k          = ⟦a⟧λx. ⟦b⟧k
//	⟦if a then b else c⟧k      = ⟦a⟧λv. let k1 = k in if v then ⟦b⟧k1 else ⟦c⟧k1
//	⟦while a do b⟧k            = letrec loop k′ = ⟦a⟧λv. if v then ⟦b⟧λ_. loop k′ else k′ 0 in loop k
//	⟦reset e⟧k                 = k (⟦e⟧λv. v)
//	⟦shift λc. e⟧k             = let c = k in ⟦e⟧λv. v
//	⟦callcc λc. e⟧k            = let c = k in ⟦e⟧c,  where ⟦c a⟧k = ⟦a⟧c
//	⟦abort e⟧k                 = ⟦e⟧λv. v,  where there is no delimiter
type converter struct {
	*callGraph
	temporaries
	convertsControl bool
	k               string // how continuations are spelt

	serious, acting, statements memo
}

func continuationPassing(p *program) core.Expr {
	c := &converter{temporaries: temporaries{names: &p.names}, k: p.firstUnused("k", "cont", "kont"), serious: memo{}, acting: memo{}, statements: memo{}}
	c.callGraph = analyse(p, CPS, func(g *callGraph) { c.convertsControl = g.chooseForCPS() })
	return c.renumbered(func() core.Expr { return c.delimited(p.body) })
}

// delimited is e where it has no continuation but the identity: as the program, or under a reset.
func (c *converter) delimited(e core.Expr) core.Expr {
	if c.convertsControl {
		return c.cps(e, identity)
	}
	return c.direct(e)
}

// cps is ⟦e⟧k.
func (c *converter) cps(e core.Expr, k continuation) core.Expr {
	stack.Guard()
	if !c.isOpened(e, k) {
		return k.pass(c.direct(e))
	}
	switch e := e.(type) {
	case *core.App:
		return c.call(c.calls[e], k)
	case *core.Let:
		return c.cps(e.Bound, binding(e.At, e.Name, func() core.Expr { return c.cps(e.Body, k) }))
	case *core.LetRec:
		functions := mapped(e.Bindings, func(binding core.Binding) core.Expr { return c.direct(binding.Bound) })
		return core.Rebuild(e, append(functions, c.cps(e.Body, k)))
	case *core.Seq:
		return c.sequence(e.At, e.First, func() core.Expr { return c.cps(e.Second, k) })
	case *core.If:
		return c.branches(e, k)
	case *core.Case:
		if e.Written == core.AsLet {
			return c.cps(e.Subject, c.matching(e, func() core.Expr { return c.cps(e.Arms[0].Body, k) }))
		}
		return c.branches(e, k)
	case *core.While:
		return c.loop(e, k)
	case *core.Binary, *core.Tuple, *core.Proj, *core.Construct:
		return c.operands(core.Children(e), func(values []core.Expr) core.Expr { return k.pass(core.Rebuild(e, values)) })
	case *core.Print, *core.Assign: // A statement has its effect at once under every strategy. An argument of k would not.
		return c.operands(core.Children(e), func(values []core.Expr) core.Expr { return k.after(core.Rebuild(e, values)) })
	case *core.Error, *core.Abort:
		if core.Is[*core.Abort](e) && c.convertsAbort() {
			return c.cps(core.Children(e)[0], identity)
		}
		return c.operands(core.Children(e), func(values []core.Expr) core.Expr { return k.never(core.Rebuild(e, values)) })
	case *core.Shift:
		lam := continuationBinder(e)
		return let(e.At, lam.Param, c.reify(e.At, k), c.cps(lam.Body, identity))
	case *core.Callcc:
		lam := continuationBinder(e)
		return let(e.At, lam.Param, c.reify(e.At, k), c.cps(lam.Body, named(lam.Param)))
	case *core.Const, *core.Var, *core.Lam, *core.Reset, core.Staging, *core.Primitive:
	}
	panic(core.Unexpected(e))
}

// operands evaluates forms from left to right. One that is not yet a value gets a name if a later one would overtake it.
func (c *converter) operands(forms []core.Expr, then func(values []core.Expr) core.Expr) core.Expr {
	last := len(forms) - 1
	for last >= 0 && c.isPlain(forms[last]) {
		last--
	}
	var from func(values []core.Expr) core.Expr
	from = func(values []core.Expr) core.Expr {
		if len(values) > last {
			return then(append(values, mapped(forms[len(values):], c.direct)...))
		}
		return c.cps(forms[len(values)], known(func(v core.Expr) core.Expr {
			if len(values) == last || c.isValue(v) {
				return from(append(values, v))
			}
			at, name := core.From(v), c.temporary("v")
			return let(at, name, v, from(append(values, variable(at, name))))
		}))
	}
	return from(nil)
}

func (c *converter) call(e *call, k continuation) core.Expr {
	if c.jumps[e.family.known] && e.family.transformed {
		return c.cps(e.args[0], named(e.family.known))
	}
	return c.operands(append([]core.Expr{e.fun}, e.args...), func(values []core.Expr) core.Expr {
		var before chain
		fun, args := values[0], values[1:]
		if core.Is[*core.Lam](fun) && !core.Is[*core.Lam](e.fun) { // This redex would not be the program's own.
			name := c.temporary("f")
			before.let(e.at, name, fun)
			fun = variable(e.at, name)
		}
		if e.family.transformed {
			return before.around(application(e.at, fun, append(args, c.reify(e.at, k))...))
		}
		return before.around(k.pass(application(e.at, fun, args...)))
	})
}

func (c *converter) sequence(at core.At, first core.Expr, rest func() core.Expr) core.Expr {
	stack.Guard()
	if inner, ok := first.(*core.Seq); ok {
		return c.sequence(inner.At, inner.First, func() core.Expr { return c.sequence(at, inner.Second, rest) })
	}
	if c.isSerious(first) || !c.isStatement(first) {
		return c.cps(first, c.discarding(at, rest))
	}
	return &core.Seq{At: at, First: c.direct(first), Second: rest()}
}

// branches converts an if or a case. Its continuation gets a name if more than one branch would need a copy.
func (c *converter) branches(e core.Expr, k continuation) core.Expr {
	children := core.Children(e)
	return c.cps(children[0], known(func(subject core.Expr) core.Expr {
		if k.isKnown() && all(children[1:], c.isPlain) {
			return k.pass(core.Rebuild(e, append([]core.Expr{subject}, mapped(children[1:], c.direct)...)))
		}
		var before chain
		if k.isKnown() && len(children) > 2 {
			k = c.name(core.From(e), k, &before)
		}
		converted := mapped(children[1:], func(branch core.Expr) core.Expr {
			return c.branch(func() core.Expr { return c.cps(branch, k) })
		})
		return before.around(core.Rebuild(e, append([]core.Expr{subject}, converted...)))
	}))
}

func (c *converter) loop(e *core.While, k continuation) core.Expr {
	name, exit := c.Fresh(c.firstUnused("loop", "repeat")), c.Fresh(c.k)
	again := func() core.Expr { return application(e.At, variable(e.At, name), variable(e.At, exit)) }
	round := c.cps(e.Cond, known(func(test core.Expr) core.Expr {
		return &core.If{At: e.At, Cond: test, Then: c.sequence(e.At, e.Body, again), Else: named(exit).pass(zero(e.At))}
	}))
	definition := core.Binding{At: e.At, Name: name, Bound: lambda(e.At, []string{exit}, round)}
	return &core.LetRec{At: e.At, Bindings: []core.Binding{definition}, Body: application(e.At, variable(e.At, name), c.reify(e.At, k))}
}

// direct is e as it was, but for the functions in it. A call in code that has no continuation passes the identity.
func (c *converter) direct(e core.Expr) core.Expr {
	stack.Guard()
	if lam, ok := e.(*core.Lam); ok {
		return c.function(lam)
	}
	if app, ok := e.(*core.App); ok {
		call := c.calls[app]
		fun, args := c.direct(call.fun), mapped(call.args, c.direct)
		if call.family.transformed {
			args = append(args, c.reify(call.at, identity))
		}
		return application(call.at, fun, args...)
	}
	if reset, ok := e.(*core.Reset); ok && c.convertsControl {
		return c.delimited(reset.Arg)
	}
	return rebuilt(e, c.direct)
}

func (c *converter) function(lam *core.Lam) core.Expr {
	f := c.functions[lam]
	switch {
	case f == nil: // It is the program's result, or belongs to a control operator that stays.
		return c.unwrapped(withBody([]*core.Lam{lam}, c.renumbered(func() core.Expr { return c.delimited(bodyOf(lam)) })), true)
	case !f.family.transformed:
		return c.unwrapped(withBody(f.lams, c.direct(f.body())), true)
	}
	k := c.Fresh(c.k)
	body := c.renumbered(func() core.Expr { return c.cps(f.body(), named(k)) })
	return c.unwrapped(c.withParameters(nil, f.lams, []string{k}, body), false)
}

func (c *converter) convertsAbort() bool { return c.convertsControl && !c.hasDelimiter() }

// isOpened reports whether k must go inside e, or reads better there: `if c then k 1 else k 2`.
func (c *converter) isOpened(e core.Expr, k continuation) bool {
	switch e := e.(type) {
	case *core.If:
		if k.name != "" && !isBoolean(e.Then) && !isBoolean(e.Else) { // `a && b` is better left whole.
			return true
		}
	case *core.Let, *core.LetRec, *core.Seq, *core.Case, *core.Error, *core.Abort:
		if k.name != "" {
			return true
		}
	case *core.Const, *core.Var, *core.Lam, *core.App, *core.Assign, *core.While, *core.Binary, *core.Tuple, *core.Proj, *core.Print,
		*core.Reset, *core.Shift, *core.Callcc, core.Staging, *core.Construct, *core.Primitive:
	}
	return !c.isPlain(e)
}

// isPlain reports whether e can stand as an operand, just as it was written.
func (c *converter) isPlain(e core.Expr) bool { return !c.isSerious(e) && !c.acts(e) }

func (c *converter) isSerious(e core.Expr) bool {
	return c.serious.of(e, func() bool {
		if app, ok := e.(*core.App); ok && c.calls[app] != nil && c.calls[app].family.transformed {
			return true
		}
		return core.Is[*core.While](e) || c.convertsControl && continuationBinder(e) != nil || c.convertsAbort() && core.Is[*core.Abort](e) ||
			slices.ContainsFunc(evaluatedParts(e), c.isSerious)
	})
}

// acts reports whether e prints or assigns.
func (c *converter) acts(e core.Expr) bool {
	return c.acting.of(e, func() bool {
		return core.Is[*core.Print](e) || core.Is[*core.Assign](e) || slices.ContainsFunc(evaluatedParts(e), c.acts)
	})
}

// isStatement reports whether e prints and assigns only where no strategy would delay that: not in an operand, nor in what a let binds.
func (c *converter) isStatement(e core.Expr) bool {
	return !c.acts(e) || c.statements.of(e, func() bool {
		parts := core.Children(e)
		switch {
		case core.Is[*core.Seq](e), core.Is[*core.LetRec](e):
			return all(parts, c.isStatement)
		case core.Is[*core.If](e), core.Is[*core.Case](e), core.Is[*core.Let](e):
			return !c.acts(parts[0]) && all(parts[1:], c.isStatement)
		}
		return !slices.ContainsFunc(parts, c.acts)
	})
}

// evaluatedParts are the children that are evaluated with e, and in its continuation.
func evaluatedParts(e core.Expr) []core.Expr {
	if core.Is[*core.Lam](e) || core.Is[*core.Reset](e) {
		return nil
	}
	return core.Children(e)
}

func isBoolean(e core.Expr) bool { return core.FormOf(e) == syntax.Boolean }
