package transform

import (
	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/lang/core"
)

// A λ that is the program's result is applied by someone else, so no pass changes its parameters: the inputs.
// An input that is a function was not transformed either.

// results gives the inputs, and the names that the program may end in.
// A result that a continuation could hand back to the program is not among them.
func (p *program) results() (inputs, names map[string]bool) {
	inputs, names = map[string]bool{}, map[string]bool{}
	var visit func(e core.Expr)
	visit = func(e core.Expr) {
		if lam, ok := e.(*core.Lam); ok {
			inputs[lam.Param] = true
			p.walkEnds(lam.Body, false, visit)
		} else if name := nameOf(e); name != "" {
			names[name] = true
		}
	}
	p.walkEnds(p.body, p.canResume() && p.hasDelimiter(), visit)
	for _, lam := range p.resultsInContinuations {
		visit(lam)
	}
	return inputs, names
}

// walkEnds visits e and the forms in tail position in it. With onlyQuiet, it stops where something that is not quiet comes first.
func (p *program) walkEnds(e core.Expr, onlyQuiet bool, visit func(core.Expr)) {
	stack.Guard()
	visit(e)
	switch e := e.(type) {
	case *core.LetRec:
		p.walkEnds(e.Body, onlyQuiet, visit)
	case *core.Let, *core.Seq, *core.If, *core.Case:
		if children := core.Children(e); !onlyQuiet || p.isQuiet(children[0]) {
			for _, branch := range children[1:] {
				p.walkEnds(branch, onlyQuiet, visit)
			}
		}
	case *core.Const, *core.Var, *core.Lam, *core.App, *core.Assign, *core.While, *core.Binary, *core.Tuple, *core.Proj, *core.Print, *core.Error,
		core.Control, core.Staging, *core.Construct, *core.Primitive:
	}
}

// findResultsInContinuations finds the result of a program in continuation-passing style: the λx of `f a λv. λx. e`.
// It must have the type of the program's answer, and the program must never call a function of that type.
func (p *program) findResultsInContinuations() {
	p.resultsInContinuations = nil
	var candidates []*core.Lam
	var visit func(e core.Expr)
	visit = func(e core.Expr) {
		var k core.Expr
		if app, ok := e.(*core.App); ok {
			k = app.Arg
		} else if binding, ok := e.(*core.Let); ok && isContinuationName(binding.Name) {
			k = binding.Bound
		}
		if lam, ok := k.(*core.Lam); ok {
			p.walkEnds(lam.Body, false, func(end core.Expr) {
				if result, ok := end.(*core.Lam); ok {
					candidates = append(candidates, result)
				}
				visit(end)
			})
		}
	}
	if p.walkEnds(p.body, false, visit); len(candidates) == 0 {
		return
	}
	f := followValues(p)
	for _, lam := range candidates {
		if t := f.callees[lam].root(); t == f.answer.root() && !t.isCalled {
			p.resultsInContinuations = append(p.resultsInContinuations, lam)
		}
	}
}

// parametersOfResult is for a program that computes its result, which is sure to be a function that the pass changes.
// It has a row for that function, another for the one that it is sure to give, and so on. It is nil for any other program.
func (g *callGraph) parametersOfResult() (rows [][]string) {
	seen, changed := map[*flowType]bool{}, 0
	for t := g.flow.answer.root(); t.hasFunctions && !t.holdsData && g.typed[t] != nil && !seen[t]; {
		seen[t] = true
		f := g.typed[t]
		if len(f.members) == 0 {
			break
		}
		if rows = append(rows, mapped(f.members[0].lams, func(lam *core.Lam) string { return plainName(lam.Param) })); f.transformed {
			changed = len(rows)
		}
		for range f.arity {
			t = t.part(result).root()
		}
	}
	if changed == 0 || g.canResume() && g.hasDelimiter() {
		return nil
	}
	return rows[:changed]
}

// etaExpanded makes such a result a λ: each form in which e may end becomes `let f = … in λx. f x`.
func (p *program) etaExpanded(e core.Expr, rows [][]string) core.Expr {
	stack.Guard()
	at, children := core.From(e), core.Children(e)
	first := len(children) - 1
	switch {
	case len(rows) == 0 || core.Is[*core.Error](e):
		return e
	case core.Is[*core.If](e), core.Is[*core.Case](e):
		first = 1
	case !core.Is[*core.Lam](e) && !core.Is[*core.Let](e) && !core.Is[*core.LetRec](e) && !core.Is[*core.Seq](e):
		var before chain
		if !p.isValue(e) {
			name := p.Fresh("f")
			before.let(at, name, e)
			e = variable(at, name)
		}
		params := mapped(rows[0], p.Fresh)
		return before.around(lambda(at, params, p.etaExpanded(application(at, e, variables(at, params)...), rows[1:])))
	}
	for i := first; i < len(children); i++ {
		children[i] = p.etaExpanded(children[i], rows)
	}
	return core.Rebuild(e, children)
}

// inputsToWrap finds the inputs that may reach a call together with the program's own functions, and so must look like them.
// A wrapper would turn a number into a function, so the program must call the input by name, or do nothing else with it.
func (p *program) inputsToWrap(inputs map[string]bool, uses map[string][]use) (wrapped []string) {
	if len(inputs) == 0 {
		return nil
	}
	f := followValues(p)
	for input := range inputs {
		t, isCalledByName := f.variables[input].root(), !all(uses[input], use.isValue)
		if t.isCalled && (t.hasFunctions || p.canResume()) && (isCalledByName || !t.isInspected) && !p.assigned[input] {
			wrapped = append(wrapped, input)
		}
	}
	return wrapped
}
