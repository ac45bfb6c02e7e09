package specialize

import (
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/pass/specialize/layout"
)

// decisions says where not to speculate. It survives backtracking, so that no speculation
// fails twice. Any of them is safe to apply anywhere: it only leaves more code in the residual.
type decisions struct {
	// untracked has the variables whose cells are made in the residual.
	untracked map[instance[*layout.Binder]]bool
	// refBinders has the variable that stands for the cells which each call of ref makes.
	refBinders map[*layout.Node]*layout.Binder
	// assignedInLoop has the variables that each residual loop assigns.
	assignedInLoop map[*layout.Node][]layout.Address
	// plans has, by their hash, the calls that need a residual function.
	plans map[uint64]*plan
	// worthSpreading and spreadLimits say how much of its continuation a test should, and may,
	// copy into its arms, counted in stretches between resets.
	worthSpreading map[instance[*layout.Node]]int
	spreadLimits   map[*layout.Node]int
	// leftAsCode has the λs that are never unfolded, the loops that are never
	// unrolled, and the control operators that are never carried out.
	leftAsCode map[core.Expr]bool
}

// instance is a place in the source, within the calls that have some hash. In
// an interpreter, that tells one form of the interpreted program from another.
type instance[T comparable] struct {
	place T
	call  uint64
}

func newDecisions() decisions {
	return decisions{
		untracked:      map[instance[*layout.Binder]]bool{},
		refBinders:     map[*layout.Node]*layout.Binder{},
		assignedInLoop: map[*layout.Node][]layout.Address{},
		plans:          map[uint64]*plan{},
		worthSpreading: map[instance[*layout.Node]]int{},
		spreadLimits:   map[*layout.Node]int{},
		leftAsCode:     map[core.Expr]bool{},
	}
}
