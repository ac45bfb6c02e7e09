package flow

import (
	"math"
	"slices"

	"github.com/rung/rung/interp/internal/base/stack"
)

// Component is a largest set of vertices that can all reach each other.
type Component struct {
	// Members are in increasing order.
	Members []int
	// Cyclic is false for a lone vertex with no edge to itself.
	Cyclic bool
}

// Components splits a graph, given as the edges that leave each vertex, by
// Tarjan's method. A component comes after all those that it can reach.
func Components(edges [][]int) []Component {
	const placed = math.MaxInt
	var components []Component
	var open []int
	// low is 0 before a visit, and then the lowest position in open, from 1, that the vertex reaches.
	low := make([]int, len(edges))
	var visit func(v int)
	visit = func(v int) {
		stack.Guard()
		open = append(open, v)
		position := len(open)
		low[v] = position
		for _, next := range edges[v] {
			if low[next] == 0 {
				visit(next)
			}
			low[v] = min(low[v], low[next])
		}
		if low[v] < position {
			return
		}
		members := slices.Sorted(slices.Values(open[position-1:]))
		open = open[:position-1]
		for _, member := range members {
			low[member] = placed
		}
		components = append(components, Component{members, len(members) > 1 || slices.Contains(edges[v], v)})
	}
	for v := range edges {
		if low[v] == 0 {
			visit(v)
		}
	}
	return components
}
