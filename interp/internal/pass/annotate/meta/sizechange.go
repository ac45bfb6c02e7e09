package meta

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/rung/rung/interp/internal/base/flow"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/pass/annotate"
)

// A recursion under dynamic control can stay static if, each time round, some static argument is
// smaller: that is how an interpreter goes down a tree. This is the size-change principle of Lee,
// Jones and Ben-Amram. sizes.go finds the calls, and this file looks at the loops that they make.

// arc says that a parameter of the callee is no larger than one of the caller, or is strictly smaller.
type arc struct {
	from, to parameter
	strict   bool
}

// path is a call, or several in a row.
type path struct {
	from, to *named
	arcs     []arc // sorted, and one at most for each pair
	control
	// site is the last of the calls.
	site *node
}

func tidy(arcs []arc) []arc {
	strictFirst := func(a arc) int {
		if a.strict {
			return 0
		}
		return 1
	}
	slices.SortFunc(arcs, func(a, b arc) int { return cmp.Or(int(a.from-b.from), int(a.to-b.to), strictFirst(a)-strictFirst(b)) })
	return slices.CompactFunc(arcs, func(a, b arc) bool { return a.from == b.from && a.to == b.to })
}

func (p path) then(next path) path {
	joined := path{p.from, next.to, nil, p.control.then(next.control), next.site}
	for _, a := range p.arcs {
		for _, b := range next.arcs {
			if a.to == b.from {
				joined.arcs = append(joined.arcs, arc{a.from, b.to, a.strict || b.strict})
			}
		}
	}
	joined.arcs = tidy(joined.arcs)
	return joined
}

// isEndless reports whether the path is a loop that can be repeated for ever with nothing getting smaller.
func (p path) isEndless() bool {
	return p.from == p.to && !p.endsWithProgram() && slices.Equal(p.then(p).arcs, p.arcs) &&
		!slices.ContainsFunc(p.arcs, func(a arc) bool { return a.from == a.to && a.strict })
}

// leaveEndlessRecursions makes dynamic the recursive functions whose unfolding might not end. It reports whether there were any.
func (a *analysis) leaveEndlessRecursions() (found bool) {
	functions, static := a.findCalls(), a.staticLoops()
	edges := make([][]int, len(functions))
	for i, f := range functions {
		for _, call := range f.calls {
			edges[i] = append(edges[i], call.to.index)
		}
	}
	for _, component := range flow.Components(edges) {
		for _, i := range component.Members {
			f := functions[i]
			if !component.Cyclic || !f.isRecursive || static[f.lam.made.id] {
				continue
			}
			if loop, ok := a.endlessLoop(f, component.Members); ok {
				matter := "recursion-not-smaller"
				if loop.control == (control{}) {
					matter = "recursion-without-test"
				}
				why := &annotate.Cause{Form: f.lam.source, Name: core.BaseName(f.name), Matter: matter}
				a.loops[why], found = &loop, true
				a.leave(f.lam, why)
			}
		}
	}
	return found
}

// endlessLoop searches the paths from f, shortest first. If there are too many, it takes the recursion to be endless.
func (a *analysis) endlessLoop(f *named, within []int) (_ path, found bool) {
	const maxPaths, pathCost = 5_000, 10
	seen := map[string]bool{}
	for pending := slices.Clone(f.calls); len(pending) > 0; pending = pending[1:] {
		p := pending[0]
		a.spend(pathCost + len(p.arcs))
		key := fmt.Sprint(p.to.index, p.control, p.arcs)
		if _, inside := slices.BinarySearch(within, p.to.index); !inside || seen[key] {
			continue
		}
		if seen[key] = true; p.isEndless() || len(seen) > maxPaths {
			return p, true
		}
		for _, next := range p.to.calls {
			pending = append(pending, p.then(next))
		}
	}
	return path{}, false
}
