package reduce

import (
	"maps"
	"slices"

	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/library"
	"github.com/rung/rung/interp/internal/lang/syntax"
)

// refuseLibraryState refuses the cells, and the environments and memories unless their contents are values.
func (r *Rewriter) refuseLibraryState() {
	free := freeNames(r.term)
	for _, name := range slices.Sorted(maps.Keys(free)) {
		switch d := r.meaningOf(name).library; {
		case d == nil:
		case d.Area == "cells":
			panic(refusal(free[name], "reduce.assignment", name))
		case d.Area == "lecture" && r.order != ByValue:
			panic(refusal(free[name], "reduce.only-by-value", name))
		}
	}
}

func (r *Rewriter) append(n *syntax.Node) status {
	if found := r.inAll(n, r.argument); found != isValue {
		return found
	}
	return r.unfoldLibrary(n, library.Find("append"), []place{{{n, 0}}, {{n, 1}}})
}

func (r *Rewriter) callLibrary(n *syntax.Node, d *library.Definition, arguments []place) status {
	switch {
	case len(arguments) < len(d.Params):
		return isValue
	case len(arguments) > len(d.Params): // an environment or a memory is called
		return r.fail(n)
	case d.Area == "lecture":
		return r.onTable(n, d.Name, arguments)
	case !core.Is[*core.Primitive](bodyOf(d)):
		return r.unfoldLibrary(n, d, arguments)
	}
	look := r.weak
	if d.Name == string(core.Show) {
		look = r.components
	}
	if found := r.at(arguments[0], look); found != isValue {
		return found
	}
	return r.compute(ruleLibrary, n)
}

func bodyOf(d *library.Definition) core.Expr {
	body := d.Value
	for range d.Params {
		body = body.(*core.Lam).Body
	}
	return body
}

// bindingOf is a definition as a program could write it.
func bindingOf(d *library.Definition) *syntax.Node {
	body := plain(core.Tree(bodyOf(d)))
	syntax.Walk(body, func(n *syntax.Node) bool {
		if n.Form == syntax.Apply && n.Parts[0].Text == string(core.Misuse) {
			n.Form, n.Parts = syntax.Error, n.Parts[1:]
		}
		return true
	})
	parts := []*syntax.Node{name(body, d.Name)}
	for _, parameter := range d.Params {
		parts = append(parts, name(body, parameter))
	}
	return build(body, syntax.Binding, append(parts, body)...)
}

// unfoldLibrary calls a function that the library writes in Rung. The helpers that cannot be named
// here, because they are private or the program hides them, come along in a letrec.
func (r *Rewriter) unfoldLibrary(n *syntax.Node, d *library.Definition, arguments []place) status {
	called, replacements := bindingOf(d), terms{}
	for i, parameter := range d.Params {
		replacements[parameter] = arguments[i].part()
	}
	var helpers []*syntax.Node
	for pending := []*syntax.Node{called}; len(pending) > 0; pending = pending[1:] {
		for _, used := range slices.Sorted(maps.Keys(freeNames(pending[0]))) {
			if r.meaningOf(used).library == nil && !slices.ContainsFunc(helpers, func(b *syntax.Node) bool { return defined(b) == used }) {
				helper := bindingOf(library.Find(used))
				helpers, pending = append(helpers, helper), append(pending, helper)
			}
		}
	}
	return r.step(ruleCall, r.substitute(letRec(n, helpers, called.Last()), replacements))
}

// An environment or a memory is the calls that make it: `extendEnv (extendEnv emptyEnv "x" 1) "y" 2`.
var (
	environments = table{"emptyEnv", "extendEnv"}
	memories     = table{"emptyMemory", "store"}
)

type table struct{ empty, extend string }

// entry takes the latest entry off a table. It gives nil if that is empty, or is none.
func (t table) entry(v *syntax.Node) (rest, key, content *syntax.Node) {
	if head, arguments := spine(v); head.Form == syntax.Name && head.Text == t.extend && len(arguments) == 3 {
		return arguments[0].part(), arguments[1].part(), arguments[2].part()
	}
	return nil, nil, nil
}

func (r *Rewriter) isTable(t table, v *syntax.Node) bool {
	if v.Form == syntax.Name {
		return v.Text == t.empty && r.meaningOf(v.Text).library != nil
	}
	rest, _, _ := t.entry(v)
	return rest != nil && r.meaningOf(t.extend).library != nil
}

func (r *Rewriter) onTable(n *syntax.Node, operation string, arguments []place) status {
	t, v := memories, arguments[0].part()
	if operation == environments.extend || operation == "lookupEnv" {
		t = environments
	}
	switch {
	case operation == "allocate":
		return r.compute(ruleLibrary, n)
	case !r.isTable(t, v) || t == memories && arguments[1].part().Form != syntax.Integer:
		return r.fail(n)
	case operation == t.extend:
		return isValue
	}
	for rest, key, content := t.entry(v); rest != nil; rest, key, content = t.entry(rest) {
		if r.equal(arguments[1].part(), key) {
			return r.step(ruleLibrary, content)
		}
	}
	return r.fail(n)
}
