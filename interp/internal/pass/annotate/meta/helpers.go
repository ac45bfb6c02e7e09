package meta

import (
	"slices"

	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/lang/core"
)

// A helper is a function at the top of an interpreter that has nothing static in it. The compiler keeps it
// as it was written, and the code calls it by name, as the paper's code calls f_int and take_fun.

// findHelpers marks the variables that are bound to helpers. One that only takes a value apart
// is first made dynamic, since unfolding it would gain nothing.
func (a *analysis) findHelpers() {
	shared := map[*producer]bool{} // with another function, which would have to be dynamic too
	for _, s := range a.slots {
		if len(s.producers) > 1 && s.code == nil {
			for _, p := range s.producers {
				shared[p] = true
			}
		}
	}
	for n := a.root; isDefinition(n.Expr); n = n.parts[len(n.parts)-1] {
		functions := n.parts[:len(n.parts)-1]
		own := map[string]bool{}
		addBound(n.Expr, own)
		if len(own) == 0 || slices.ContainsFunc(functions, func(f *node) bool { return !a.isHelper(f, own, shared) }) {
			continue
		}
		if core.Is[*core.LetRec](n.Expr) && functions[0].dynamic == nil || n.variable != nil && (a.assigned[n.variable.name] || n.variable.inPlace) {
			continue
		}
		for _, name := range core.Scopes(n.Expr)[0].Names {
			a.variables[name].isHelper = true
		}
		if f := functions[0]; f.dynamic == nil {
			a.leave(f, f.variable.slot.code)
			a.settle()
		}
	}
}

func isDefinition(e core.Expr) bool {
	return core.Is[*core.Let](e) || core.Is[*core.LetRec](e) || core.Is[*core.Seq](e)
}

func addBound(e core.Expr, names map[string]bool) {
	for _, scope := range core.Scopes(e) {
		for _, name := range scope.Names {
			names[name] = true
		}
	}
}

func (a *analysis) isHelper(f *node, own map[string]bool, shared map[*producer]bool) bool {
	body := f
	for ; core.Is[*core.Lam](body.Expr) && body.dynamic == nil; body = body.parts[0] {
		if addBound(body.Expr, own); shared[body.made] || body.variable.slot.code == nil {
			return false
		}
	}
	return core.Is[*core.Lam](f.Expr) && body.dynamic != nil && (body == f || core.Is[*core.Case](body.Expr)) && a.isAllDynamic(body, own)
}

// isAllDynamic reports whether n does no static work, and uses no variable but its own and the helpers.
func (a *analysis) isAllDynamic(n *node, own map[string]bool) bool {
	stack.Guard()
	if name, uses := core.UsedName(n.Expr); uses {
		v := a.variables[name]
		if v == nil {
			return n.dynamic != nil || len(n.parts) == 0
		} else if !own[name] && !v.isHelper {
			return false
		}
	}
	switch n.Expr.(type) {
	case *core.Lam, *core.App, *core.If, *core.Case, *core.Binary, *core.Proj:
		if n.dynamic == nil {
			return false
		}
	case *core.Const, *core.Var, *core.Let, *core.LetRec, *core.Seq, *core.Tuple, *core.Construct: // These do no work.
	case *core.Primitive, *core.Assign, *core.While, *core.Print, *core.Error, core.Control, core.Staging: // In a helper these are dynamic.
	}
	addBound(n.Expr, own)
	return !slices.ContainsFunc(n.parts, func(part *node) bool { return !a.isAllDynamic(part, own) })
}
