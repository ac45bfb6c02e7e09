package meta

import (
	"slices"
	"strings"

	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/lang/core"
)

// application is a program with its result applied. `let g = … in λa. g` becomes, with two
// static arguments and one more, `let g = … in let f = g b in λx. f x`, in which a and b are free.
// So the function that is the program's result can be static, and be unfolded under a dynamic λ.
type application struct {
	program core.Expr
	// known has the names of the static arguments.
	known []string
	// names are for the arguments that the program's own λs do not name: static ones, and then inputs.
	names []string
	// inputs has the f of each input that was added.
	inputs []string
	// results are the dynamic λs that the program gives, one inside the other.
	results map[core.Expr]bool
	// result is the form that is applied.
	result core.Expr
}

func (p *preparer) apply(program core.Expr, names []string) *application {
	call := &application{names: names, results: map[core.Expr]bool{}}
	call.program = p.applyAt(program, call)
	return call
}

func (p *preparer) applyAt(e core.Expr, call *application) core.Expr {
	stack.Guard()
	lam, isLam := e.(*core.Lam)
	if isLam && len(call.known) < p.Static {
		call.known = append(call.known, lam.Param)
		return p.applyAt(lam.Body, call)
	}
	if !isLam && !isDefinition(e) {
		return p.applyResult(e, call)
	}
	children := core.Children(e)
	children[len(children)-1] = p.applyAt(children[len(children)-1], call)
	applied := core.Rebuild(e, children)
	p.sources[applied], call.results[applied] = p.sources[e], isLam
	return applied
}

func (p *preparer) applyResult(e core.Expr, call *application) core.Expr {
	call.result = e
	names := call.names
	for ; len(names) > 0 && len(call.known) < p.Static; names = names[1:] {
		name := p.Fresh(names[0])
		call.known, e = append(call.known, name), &core.App{Fun: e, Arg: &core.Var{Name: name}}
	}
	return p.applyToInputs(e, names, call)
}

func (p *preparer) applyToInputs(e core.Expr, names []string, call *application) core.Expr {
	stack.Guard()
	if len(names) == 0 {
		return e
	}
	f, input := p.Fresh("f"), p.Fresh(names[0])
	call.inputs = append(call.inputs, f)
	lam := &core.Lam{Param: input, Body: p.applyToInputs(&core.App{Fun: &core.Var{Name: f}, Arg: &core.Var{Name: input}}, names[1:], call)}
	call.results[lam] = true
	return &core.Let{Name: f, Bound: e, Body: lam}
}

// waitingArguments names the arguments for which the program's result waits, beyond those of
// its own outer λs. It raises an error if the result cannot take all the static ones.
func waitingArguments(p *preparer, program core.Expr) (names []string) {
	call := p.apply(program, nil)
	a := follow(p, call)
	missing := p.Static - len(call.known)
	i := slices.IndexFunc(a.nodes, func(n *node) bool { return n.Expr == call.result })
	seen := map[*producer]bool{}
	for values := a.nodes[i].slot.producers; len(values) > 0; {
		var results []*producer
		for _, v := range values {
			if v.kind == function && !seen[v] {
				seen[v], results = true, append(results, v.result.producers...)
			}
		}
		if slices.ContainsFunc(values, func(v *producer) bool { return v.kind != function }) {
			if len(names) < missing && !slices.ContainsFunc(values, func(v *producer) bool { return v.kind&(function|known) != 0 }) {
				panic(fault.New(fault.Type, call.result.Span(), "annotate.no-function", p.Static, len(call.known)+len(names)).WithHint("annotate.no-function.hint"))
			}
			break
		}
		names, values = append(names, parameterName(values)), results
	}
	for len(names) < missing {
		names = append(names, "x")
	}
	return names
}

// parameterName is a name for the argument of some functions. Where the first has patterns, it is the name in one of them.
func parameterName(functions []*producer) string {
	if len(functions) == 0 {
		return "x"
	}
	lam := functions[0].node.Expr.(*core.Lam)
	if !strings.HasPrefix(lam.Param, "_") {
		return lam.Param
	}
	body := lam.Body
	for inner, ok := body.(*core.Lam); ok; inner, ok = body.(*core.Lam) {
		body = inner.Body
	}
	if clauses, ok := body.(*core.Case); ok && clauses.Written == core.AsClauses {
		column := slices.IndexFunc(core.Children(clauses.Subject), func(e core.Expr) bool { return isName(e, lam.Param) })
		for _, clause := range clauses.Arms {
			if column >= 0 && clause.Pattern.Parts[column].Kind == core.NamePattern {
				return clause.Pattern.Parts[column].Name
			}
		}
	}
	return "x"
}

// staticInputs is how many of the added inputs go to functions that are static.
func (a *analysis) staticInputs() int {
	for i, f := range a.call.inputs {
		if s := a.variables[f].slot; s.code != nil || s.kinds&^function != 0 {
			return i
		}
	}
	return len(a.call.inputs)
}
