package residual

import (
	"cmp"
	"slices"

	"github.com/rung/rung/interp/internal/base/flow"
)

// place puts each function at its anchor, or at top if it has none, after the functions that it refers to.
func place(functions []*Function, top *Variable) {
	edges := make([][]int, len(functions))
	for i, f := range functions {
		edges[i] = f.refersTo
	}
	for _, component := range flow.Components(edges) {
		for _, member := range component.Members {
			f := functions[member]
			f.cycle, f.recursive = component.Members[0], component.Cyclic
			anchor := cmp.Or(f.Anchor, top)
			anchor.anchored = append(anchor.anchored, f)
		}
	}
}

// anchoredAt lists the functions to define after some variables that are bound together.
func anchoredAt(variables []*Variable) []*Function {
	var functions []*Function
	for _, v := range variables {
		for _, f := range v.anchored {
			if f.named() {
				functions = append(functions, f)
			}
		}
	}
	return functions
}

// named reports whether the function gets a definition. If not, it is written where it is used.
func (f *Function) named() bool { return f.calls+f.mentions > 1 && f.alias() == nil }

// alias is g if the function is `λx. g x`.
func (f *Function) alias() *Function {
	call := f.Body.Last
	if f.mentions == 0 || len(f.Params) != 1 || call == f.Body.Before || call.Previous != f.Body.Before || call.Action != Call {
		return nil
	}
	g, x := call.Callee, f.Params[0]
	passes := slices.Equal(keep(call.Operands, g.takes), []Operand{x})
	if !passes || g.calls == 1 || g.Anchor == x || !sameVariables(f.Body.Results, keep(call.Results, g.gives)) {
		return nil
	}
	return g
}

func sameVariables(operands []Operand, variables []*Variable) bool {
	return slices.EqualFunc(operands, variables, func(o Operand, v *Variable) bool { return o == Operand(v) })
}
