package transform

import (
	"cmp"
	"slices"

	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/resolve"
	"github.com/rung/rung/interp/internal/lang/value"
)

// splitLetRec leaves only λs in a letrec. Any other binding becomes a let, after the functions that it needs.
// A name that may be read too early, or that changes, gets what a letrec means by value: it is nil until it is assigned.
func (r *reader) splitLetRec(n *resolve.Node, e *core.LetRec) core.Expr {
	variables, mentions := n.Scopes[0].Variables, mentionsIn(n)
	changes, placed := make([]bool, len(variables)), make([]bool, len(variables))
	isFunction := func(i int) bool { return core.Is[*core.Lam](e.Bindings[i].Bound) }
	for i, v := range variables {
		changes[i] = v.Assignments > 0 || !isFunction(i) && r.canResume() && !r.isQuiet(e.Bindings[i].Bound)
	}
	var chain chain
	place := func(functions []int) {
		slices.Sort(functions)
		bindings := make([]core.Binding, len(functions))
		for i, function := range functions {
			bindings[i] = e.Bindings[function]
		}
		if len(bindings) > 0 {
			chain.add(func(rest core.Expr) core.Expr { return &core.LetRec{At: e.At, Bindings: bindings, Body: rest} })
		}
	}
	resumed := false // once the bindings can be run again, each must keep its one cell
	for i, binding := range e.Bindings {
		if isFunction(i) && !changes[i] {
			continue
		}
		resumed = resumed || r.canResume() && !r.isQuiet(binding.Bound)
		var needed []int
		for pending := slices.Clone(mentions[i]); len(pending) > 0; pending = pending[1:] {
			if j := pending[0]; j >= i {
				changes[j] = true
			} else if !placed[j] {
				placed[j], needed, pending = true, append(needed, j), append(pending, mentions[j]...)
			}
		}
		place(needed)
		if placed[i], changes[i] = true, changes[i] || resumed; changes[i] {
			chain.statement(binding.At, &core.Assign{At: binding.At, Name: binding.Name, Value: binding.Bound, Ties: true})
		} else {
			chain.let(binding.At, binding.Name, binding.Bound)
		}
	}
	var others []int
	for i := range variables {
		if !placed[i] {
			others = append(others, i)
		}
	}
	place(others)
	split := chain.around(e.Body)
	for i, binding := range slices.Backward(e.Bindings) {
		if changes[i] {
			split = let(binding.At, binding.Name, &core.Const{At: binding.At, Value: value.Nil{}}, split)
		}
	}
	return split
}

// mentionsIn lists, for each binding of a letrec, the bindings whose names are in its right-hand side.
func mentionsIn(letRec *resolve.Node) [][]int {
	mentions := make([][]int, len(letRec.Children))
	for i, v := range letRec.Scopes[0].Variables {
		for _, use := range v.Uses {
			user, _ := slices.BinarySearchFunc(letRec.Children, use.Index, func(child *resolve.Node, index int32) int {
				return cmp.Compare(child.End-1, index)
			})
			mentions[user] = append(mentions[user], i)
		}
	}
	return mentions
}
