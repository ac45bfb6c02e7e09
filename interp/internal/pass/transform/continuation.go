package transform

import (
	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/lang/core"
)

// continuation is the k of ⟦e⟧k. While it is known it is a Go function, so no administrative redex is built.
// Each is used at most once.
type continuation struct {
	// name is the variable that holds it in the output, if one does.
	name string
	// rest builds what follows from a trivial form, which it evaluates before anything else.
	rest func(value core.Expr) core.Expr
	// param is what the program itself calls the value, if it names it.
	param string
}

// identity is `λv. v`.
var identity continuation

func named(name string) continuation { return continuation{name: name} }

func known(rest func(value core.Expr) core.Expr) continuation { return continuation{rest: rest} }

func (k continuation) isKnown() bool { return k.rest != nil }

// binding is the continuation `let name = □ in body`.
func binding(at core.At, name string, body func() core.Expr) continuation {
	return continuation{param: name, rest: func(v core.Expr) core.Expr {
		if nameOf(v) == name {
			return body()
		}
		return let(at, name, v, body())
	}}
}

// matching is the continuation `let pattern = □ in body`.
func (c *converter) matching(e *core.Case, body func() core.Expr) continuation {
	param := c.hidden()
	return continuation{param: param, rest: func(v core.Expr) core.Expr {
		match := core.Rebuild(e, []core.Expr{v, body()}).(*core.Case)
		if nameOf(v) == param {
			match.Written = core.AsParameter
		}
		return match
	}}
}

// discarding is the continuation `□; rest`.
func (c *converter) discarding(at core.At, rest func() core.Expr) continuation {
	return continuation{param: c.Fresh("_"), rest: func(v core.Expr) core.Expr {
		if c.isValue(v) {
			return rest()
		}
		return &core.Seq{At: at, First: v, Second: rest()}
	}}
}

// pass is `k v`.
func (k continuation) pass(v core.Expr) core.Expr {
	stack.Guard() // One continuation passes to the next.
	switch {
	case k.isKnown():
		return k.rest(v)
	case k.name != "":
		return application(core.From(v), variable(core.From(v), k.name), v)
	}
	return v
}

// after is `statement; k 0`.
func (k continuation) after(statement core.Expr) core.Expr {
	if at := core.From(statement); k.isKnown() || k.name != "" {
		return &core.Seq{At: at, First: statement, Second: k.pass(zero(at))}
	}
	return statement
}

// never is a form that gives no value, such as `error e`. A known k is the program's own text, so it is kept.
func (k continuation) never(e core.Expr) core.Expr {
	if k.isKnown() {
		return k.pass(e)
	}
	return e
}

// reify is k as a value of the output. It is never `λv. k v`.
func (c *converter) reify(at core.At, k continuation) core.Expr {
	param := k.param
	switch {
	case k.name != "":
		return variable(at, k.name)
	case !k.isKnown():
		param = c.Fresh("v")
	case param == "":
		param = c.temporary("v")
	}
	body := k.pass(variable(at, param))
	if app, ok := body.(*core.App); ok && nameOf(app.Arg) == param && core.Is[*core.Var](app.Fun) && nameOf(app.Fun) != param && c.isValue(app.Fun) {
		return app.Fun
	}
	return lambda(at, []string{param}, body)
}

// name binds k to a variable, unless it turns out to be one already, or the identity.
func (c *converter) name(at core.At, k continuation, before *chain) continuation {
	name := c.temporary(c.k)
	reified := c.reify(at, k)
	if lam, ok := reified.(*core.Lam); !ok {
		return named(nameOf(reified))
	} else if nameOf(lam.Body) == lam.Param {
		return identity
	}
	before.let(at, name, reified)
	return named(name)
}
