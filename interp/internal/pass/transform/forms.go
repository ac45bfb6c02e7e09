package transform

import (
	"iter"
	"slices"

	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/library"
	"github.com/rung/rung/interp/internal/lang/value"
)

// This file builds forms and takes them apart. The core language is curried, but the passes think of
// `λx y. e` as one function and of `f a b` as one call.

func variable(at core.At, name string) core.Expr { return &core.Var{At: at, Name: name} }

func zero(at core.At) core.Expr { return &core.Const{At: at, Value: value.Int(0)} }

func let(at core.At, name string, bound, body core.Expr) core.Expr {
	return &core.Let{At: at, Name: name, Bound: bound, Body: body}
}

func lambda(at core.At, params []string, body core.Expr) core.Expr {
	for _, param := range slices.Backward(params) {
		body = &core.Lam{At: at, Param: param, Body: body}
	}
	return body
}

func application(at core.At, fun core.Expr, args ...core.Expr) core.Expr {
	for _, arg := range args {
		fun = &core.App{At: at, Fun: fun, Arg: arg}
	}
	return fun
}

func variables(at core.At, names []string) []core.Expr {
	return mapped(names, func(name string) core.Expr { return variable(at, name) })
}

func namePatterns(at core.At, names []string) []*core.Pattern {
	return mapped(names, func(name string) *core.Pattern {
		if core.BaseName(name) == "_" {
			return &core.Pattern{At: at}
		}
		return &core.Pattern{At: at, Kind: core.NamePattern, Name: name}
	})
}

func mapped[A, B any](items []A, change func(A) B) []B {
	changed := make([]B, len(items))
	for i, item := range items {
		changed[i] = change(item)
	}
	return changed
}

// rebuilt is e with each of its children changed.
func rebuilt(e core.Expr, change func(core.Expr) core.Expr) core.Expr {
	return core.Rebuild(e, mapped(core.Children(e), change))
}

// nameOf is the name of a variable, and "" for any other form.
func nameOf(e core.Expr) string {
	if v, ok := e.(*core.Var); ok {
		return v.Name
	}
	return ""
}

// chain is lets and statements that still lack what follows them.
type chain []func(rest core.Expr) core.Expr

func (c *chain) add(link func(rest core.Expr) core.Expr) { *c = append(*c, link) }

func (c *chain) let(at core.At, name string, bound core.Expr) {
	c.add(func(rest core.Expr) core.Expr { return let(at, name, bound, rest) })
}

func (c *chain) statement(at core.At, first core.Expr) {
	c.add(func(rest core.Expr) core.Expr { return &core.Seq{At: at, First: first, Second: rest} })
}

func (c *chain) around(last core.Expr) core.Expr {
	for _, link := range slices.Backward(*c) {
		last = link(last)
	}
	return last
}

// spine takes `f a b` apart: f, and the applications `f a` and `f a b`.
func spine(e core.Expr) (head core.Expr, apps []*core.App) {
	for app, ok := e.(*core.App); ok; app, ok = e.(*core.App) {
		apps, e = append(apps, app), app.Fun
	}
	slices.Reverse(apps)
	return e, apps
}

func arguments(apps []*core.App) []core.Expr {
	return mapped(apps, func(app *core.App) core.Expr { return app.Arg })
}

// writtenAs is e if it is a case that was written so, and otherwise nil.
func writtenAs(e core.Expr, written core.Written) *core.Case {
	if match, ok := e.(*core.Case); ok && match.Written == written {
		return match
	}
	return nil
}

// patternOf is the case that takes a λ's argument apart, if its parameter is a pattern.
func patternOf(lam *core.Lam) *core.Case { return writtenAs(lam.Body, core.AsParameter) }

// bodyOf is what follows a λ's parameter, or its pattern.
func bodyOf(lam *core.Lam) core.Expr {
	if match := patternOf(lam); match != nil {
		return match.Arms[0].Body
	}
	return lam.Body
}

// withBody is the λs of a function around another body.
func withBody(lams []*core.Lam, body core.Expr) core.Expr {
	for _, lam := range slices.Backward(lams) {
		if match := patternOf(lam); match != nil {
			body = core.Rebuild(match, []core.Expr{match.Subject, body})
		}
		body = core.Rebuild(lam, []core.Expr{body})
	}
	return body
}

// curried lists the λs that e starts with.
func curried(e core.Expr) (lams []*core.Lam) {
	for lam, ok := e.(*core.Lam); ok; lam, ok = bodyOf(lam).(*core.Lam) {
		lams = append(lams, lam)
	}
	return lams
}

// idleParameters is how many arguments a function takes before it does anything, such as match a pattern.
func idleParameters(lams []*core.Lam) int {
	if i := slices.IndexFunc(lams, func(lam *core.Lam) bool { return patternOf(lam) != nil }); i >= 0 {
		return i + 1
	}
	return len(lams)
}

// withParameters is a function with more parameters before and after its own. Clauses each get them.
func (p *program) withParameters(before []string, lams []*core.Lam, after []string, body core.Expr) core.Expr {
	at := lams[0].At
	if clauses := writtenAs(body, core.AsClauses); clauses != nil && len(before)+len(after) > 0 {
		widened := *clauses
		widened.Arms = mapped(clauses.Arms, func(arm core.Arm) core.Arm {
			parts := slices.Concat(namePatterns(arm.Pattern.At, before), arm.Pattern.Parts, namePatterns(arm.Pattern.At, after))
			arm.Pattern = &core.Pattern{At: arm.Pattern.At, Kind: core.TuplePattern, Parts: parts}
			return arm
		})
		hide := func(string) string { return p.hidden() }
		before, after = mapped(before, hide), mapped(after, hide)
		items := slices.Concat(variables(at, before), core.Children(clauses.Subject), variables(at, after))
		widened.Subject, body = &core.Tuple{At: at, Items: items, Round: true}, &widened
	}
	return lambda(at, before, withBody(lams, lambda(at, after, body)))
}

// definitions yields the functions that e itself names.
func definitions(e core.Expr) iter.Seq2[string, *core.Lam] {
	var bindings []core.Binding
	if binding, ok := e.(*core.Let); ok {
		bindings = []core.Binding{{Name: binding.Name, Bound: binding.Bound}}
	} else if recursion, ok := e.(*core.LetRec); ok {
		bindings = recursion.Bindings
	} else if tie, ok := e.(*core.Assign); ok && tie.Ties {
		bindings = []core.Binding{{Name: tie.Name, Bound: tie.Value}}
	}
	return func(yield func(string, *core.Lam) bool) {
		for _, binding := range bindings {
			if lam, ok := binding.Bound.(*core.Lam); ok && !yield(binding.Name, lam) {
				return
			}
		}
	}
}

// memo remembers a fact about each form, so that asking at every level of a deep tree stays linear.
type memo map[core.Expr]bool

func (m memo) of(e core.Expr, find func() bool) bool {
	fact, known := m[e]
	if !known {
		stack.Guard()
		fact = find()
		m[e] = fact
	}
	return fact
}

func all[T any](items []T, test func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !test(item) })
}

// inLibrary is the library's definition that a name means, or nil.
func (p *program) inLibrary(name string) *library.Definition {
	if p.tree.Meta && !isBound(name) && library.Has(name) {
		return library.Find(name)
	}
	return nil
}

// isValue reports whether e gives the same whenever it is evaluated, and cannot fail.
func (p *program) isValue(e core.Expr) bool {
	if name := nameOf(e); name != "" {
		return isBound(name) && !p.assigned[name] || p.quotes[name] != nil || p.inLibrary(name) != nil
	}
	if core.Is[*core.Tuple](e) || core.Is[*core.Construct](e) {
		return p.values.of(e, func() bool { return all(core.Children(e), p.isValue) })
	}
	return core.Is[*core.Const](e) || core.Is[*core.Lam](e)
}

// isQuiet reports whether e can at worst fail: it has no effect, no loop, and no call that could run the program's code.
func (p *program) isQuiet(e core.Expr) bool {
	switch e := e.(type) {
	case *core.Const, *core.Var, *core.Lam:
		return true
	case *core.Assign, *core.Print, *core.While, core.Control, core.Staging:
		return false
	case *core.App:
		return p.quiet.of(e, func() bool {
			head, apps := spine(e)
			definition := p.inLibrary(nameOf(head))
			return definition != nil && len(apps) <= len(definition.Params) && callbacks()[definition.Name] == 0 && all(arguments(apps), p.isQuiet)
		})
	case *core.Let, *core.LetRec, *core.Seq, *core.If, *core.Binary, *core.Tuple, *core.Proj, *core.Error, core.Meta:
	}
	return p.quiet.of(e, func() bool { return all(core.Children(e), p.isQuiet) })
}
