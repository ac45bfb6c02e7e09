package transform

import (
	"sync"

	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/library"
	"github.com/rung/rung/interp/internal/lang/value"
)

// analyse finds the program's call graph, and has choose mark the families that the pass changes. The library
// could not call those, so a function of it that receives one is copied into the program, which is then analysed again.
func analyse(p *program, pass Pass, choose func(*callGraph)) *callGraph {
	w := &wrapping{program: p, wrappers: map[string]string{}, copies: map[string]string{}}
	graph := func() *callGraph {
		g := newCallGraph(w, pass)
		choose(g)
		return g
	}
	w.wrap(pass)
	g := graph()
	if rows := g.parametersOfResult(); rows != nil {
		p.body = p.etaExpanded(p.body, rows)
		w.wrap(pass)
		g = graph()
	}
	for round := 0; ; round++ {
		uses := g.usesOfLibrary(func(t *flowType) bool { return g.typed[t] != nil && g.typed[t].transformed })
		if len(uses) == 0 {
			return g
		}
		if round > 1 { // A copy that two calls share may bring in a third, and so on. This ends that.
			uses = g.usesOfLibrary(func(*flowType) bool { return true })
		}
		w.linkToCopies(uses)
		g = graph()
	}
}

// callbacks has the library's functions that call their first argument, and with how many arguments. They call no other.
var callbacks = sync.OnceValue(func() map[string]int {
	counts := map[string]int{}
	for _, d := range library.Public() {
		if len(d.Params) > 0 {
			for _, use := range usesIn(d.Value)[d.Params[0]] {
				counts[d.Name] = max(counts[d.Name], len(use.args))
			}
		}
	}
	return counts
})

// usesOfLibrary lists the names of the library in calls that give it a function of a type that counts.
func (g *callGraph) usesOfLibrary(counts func(*flowType) bool) (uses []core.Expr) {
	for _, f := range g.families {
		for _, c := range f.calls {
			if callbacks()[f.known] == 0 || !g.tree.Meta {
				break
			}
			t := g.flow.callees[c.fun].part(parameter)
			for range callbacks()[f.known] { // `f a b` may be two calls, of which only the second is transformed.
				if counts(t.root()) {
					uses = append(uses, c.fun)
				}
				t = t.part(result)
			}
		}
	}
	return uses
}

// linkToCopies makes those uses of the library mean copies in the program. Each definition is copied once.
func (w *wrapping) linkToCopies(uses []core.Expr) {
	linked := map[core.Expr]bool{}
	var added []core.Binding
	for _, use := range uses {
		name := nameOf(use)
		if linked[use] = true; w.copies[name] == "" {
			w.copies[name] = w.Fresh(name)
			added = append(added, core.Binding{At: core.From(use), Name: w.copies[name], Bound: w.copyOf(library.Find(name), w.copies[name], core.From(use))})
		}
	}
	var link func(e core.Expr) core.Expr
	link = func(e core.Expr) core.Expr {
		stack.Guard()
		if linked[e] {
			return variable(core.From(e), w.copies[nameOf(e)])
		}
		return rebuilt(e, link)
	}
	if w.body = link(w.body); len(added) > 0 {
		w.body = &core.LetRec{At: core.From(w.body), Bindings: added, Body: w.body}
	}
}

// copyOf is a definition as a function of the program, at the place where it was first used.
func (w *wrapping) copyOf(d *library.Definition, name string, at core.At) core.Expr {
	var copied func(e core.Expr) core.Expr
	copied = func(e core.Expr) core.Expr {
		if nameOf(e) == d.Name {
			return variable(at, name)
		}
		e = rebuilt(e, copied)
		if match, ok := e.(*core.Case); ok { // The library's failure to match is a `user` error.
			refusal := &core.Error{At: at, Arg: &core.Const{At: at, Value: value.Str(d.Name + ": not a list")}}
			match.Arms = append(match.Arms, core.Arm{At: at, Pattern: &core.Pattern{At: at}, Body: refusal})
		}
		return e
	}
	function := copied(w.distinguish(d.Value, nil)).(*core.Lam)
	if w.parameters[name] = d.Params; w.chosen != nil {
		w.chosen[function.Param] = true
	}
	return function
}

// distinguished is a definition with a name of its own for each binder.
func (p *program) distinguished(d *library.Definition) core.Expr {
	if p.library[d] == nil {
		p.library[d] = p.distinguish(d.Value, nil)
	}
	return p.library[d]
}
