package residual

import (
	"cmp"
	"slices"

	"github.com/rung/rung/interp/internal/base/flow"
)

// place puts each function in the one arm that needs it, or else at its anchor, or at top if it has none.
// It comes after the functions that it refers to.
func place(functions []*Function, top *Variable) {
	edges := make([][]int, len(functions))
	for i, f := range functions {
		edges[i] = f.refersTo
	}
	var cycles [][]*Function
	for _, component := range flow.Components(edges) {
		var cycle []*Function
		for _, member := range component.Members {
			f := functions[member]
			f.cycle, f.recursive, cycle = component.Members[0], component.Cyclic, append(cycle, f)
		}
		cycles = append(cycles, cycle)
	}
	for _, cycle := range slices.Backward(cycles) {
		sink(cycle)
	}
	for _, f := range slices.Concat(cycles...) {
		if f.sunkTo != nil {
			f.sunkTo.block.functions = append(f.sunkTo.block.functions, f)
		} else {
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
	if call, before := f.forwards(); call != nil && len(before) == 0 {
		return call.Callee
	}
	return nil
}

// forwards gives the call, and the arguments before the last, if the function is `λx. g a … x`.
func (f *Function) forwards() (call *Statement, before []Operand) {
	call = f.Body.Last
	if f.mentions == 0 || len(f.Params) != 1 || call == f.Body.Before || call.Previous != f.Body.Before || call.Action != Call {
		return nil, nil
	}
	g, x := call.Callee, f.Params[0]
	arguments := keep(call.Operands, g.takes)
	passes := len(arguments) > 0 && slices.Index(arguments, Operand(x)) == len(arguments)-1 && !slices.ContainsFunc(arguments, isFunction)
	if !passes || g.calls == 1 || g.Anchor == x || !sameVariables(f.Body.Results, keep(call.Results, g.gives)) {
		return nil, nil
	}
	return call, arguments[:len(arguments)-1]
}

func sameVariables(operands []Operand, variables []*Variable) bool {
	return slices.EqualFunc(operands, variables, func(o Operand, v *Variable) bool { return o == Operand(v) })
}

func isFunction(operand Operand) bool {
	_, is := operand.(*Function)
	return is
}
