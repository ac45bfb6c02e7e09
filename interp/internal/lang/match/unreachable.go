package match

import (
	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/lang/core"
)

// A name can take a value of a type that no arm mentions. So several arms never
// cover a later one together, unless one of them covers it alone.

// trie holds patterns, each as the shapes of its parts in the order of the text.
type trie struct {
	next map[edge]int
	ends map[int]*core.Pattern
}

type edge struct {
	from  int
	shape shape
}

func newTrie() trie { return trie{map[edge]int{}, map[int]*core.Pattern{}} }

// part is one of a pattern in that order; after is the index of the first that is not inside it.
type part struct {
	shape shape
	after int
}

func flatten(parts []part, p *core.Pattern) []part {
	stack.Guard()
	own := len(parts)
	parts = append(parts, part{shape: shapeOf(p)})
	for _, inner := range p.Parts {
		parts = flatten(parts, inner)
	}
	parts[own].after = len(parts)
	return parts
}

// add gives an earlier pattern that takes all that p takes. If it finds none, it adds p and gives nil.
func (t trie) add(p *core.Pattern, work *budget) *core.Pattern {
	parts := flatten(nil, p)
	type place struct{ node, part int }
	for pending := []place{{}}; len(pending) > 0 && work.spend(1); {
		at := pending[len(pending)-1]
		if pending = pending[:len(pending)-1]; at.part == len(parts) {
			return t.ends[at.node]
		}
		here := parts[at.part]
		if node, ok := t.next[edge{at.node, shape{}}]; ok {
			pending = append(pending, place{node, here.after})
		}
		if node, ok := t.next[edge{at.node, here.shape}]; ok && here.shape != (shape{}) {
			pending = append(pending, place{node, at.part + 1})
		}
	}
	node := 0
	for _, part := range parts {
		step := edge{node, part.shape}
		if t.next[step] == 0 {
			t.next[step] = len(t.next) + 1
		}
		node = t.next[step]
	}
	t.ends[node] = p
	return nil
}
