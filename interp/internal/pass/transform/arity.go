package transform

import (
	"math"

	"github.com/rung/rung/interp/internal/lang/core"
)

// This file decides how many arguments the functions that flow together take at once, so that
// `λa b. e` can gain one continuation, and not one for each parameter.

// arities has what limits the arity of the functions of each type.
type arities map[*flowType]*limits

// limits are the least of each over a type's λs and applications.
type limits struct {
	// present is how many parameters or arguments there are in a row.
	present int
	// An argument may be evaluated before the one ahead of it is passed if the function is idle until then, or if the argument is harmless.
	idle, harmless int
	rows           []row
}

func (l *limits) arity(t *flowType) int {
	idle := l.idle
	if t.holdsData { // Passing the first argument may fail.
		idle = 1
	}
	return min(l.present, max(idle, l.harmless))
}

// row is the rest of some curried λs or of a spine. Each form says how many from it on are idle, or harmless.
type row []struct {
	form  core.Expr
	count int
}

func newRow[F core.Expr](forms []F, goesOn func(i int) bool) row {
	r := make(row, len(forms))
	for i := len(forms) - 1; i >= 0; i-- {
		if r[i].form, r[i].count = forms[i], 1; i+1 < len(forms) && goesOn(i) {
			r[i].count += r[i+1].count
		}
	}
	return r
}

// findArities gives each type the largest arity that suits all its rows. What is left of a row then limits another type.
func (g *callGraph) findArities(pass Pass) arities {
	found, seen := arities{}, map[core.Expr]bool{}
	for pending := g.rows(pass); len(pending) > 0; pending = pending[1:] {
		r := pending[0]
		if len(r) == 0 || seen[r[0].form] {
			continue
		}
		seen[r[0].form] = true
		t := g.flow.callees[r[0].form].root()
		if found[t] == nil {
			found[t] = &limits{present: math.MaxInt, idle: math.MaxInt, harmless: math.MaxInt}
		}
		l, before := found[t], found[t].arity(t)
		if l.present, l.rows = min(l.present, len(r)), append(l.rows, r); core.Is[*core.Lam](r[0].form) {
			l.idle = min(l.idle, r[0].count)
		} else {
			l.harmless = min(l.harmless, r[0].count)
		}
		affected := l.rows
		if l.arity(t) == before {
			affected = []row{r}
		}
		for _, r := range affected {
			pending = append(pending, r[l.arity(t):])
		}
	}
	return found
}

// rows lists the program's curried λs and its spines, less what belongs to a known function.
func (g *callGraph) rows(pass Pass) (rows []row) {
	isHarmless := g.isValue
	if pass == CPS { // Its output is curried too, and a quiet argument stays where it was.
		isHarmless = g.isQuiet
	}
	known, seen := map[core.Expr]int{}, map[core.Expr]bool{}
	core.Walk(g.body, func(e core.Expr) bool {
		for name, lam := range definitions(e) {
			known[lam] = len(g.parameters[name])
		}
		if k := continuationBinder(e); k != nil {
			seen[k] = true
		}
		var r row
		if lam, ok := e.(*core.Lam); ok && !seen[e] && !g.flow.inputs[lam.Param] {
			lams := curried(e)
			r = newRow(lams, func(i int) bool { return patternOf(lams[i]) == nil })
		} else if core.Is[*core.App](e) && !seen[e] {
			head, apps := spine(e)
			r, known[e] = newRow(apps, func(i int) bool { return isHarmless(apps[i+1].Arg) }), len(g.parametersOf(nameOf(head)))
		}
		for _, part := range r {
			seen[part.form] = true
		}
		if len(r) > 0 {
			rows = append(rows, r[known[e]:])
		}
		return true
	})
	return rows
}
