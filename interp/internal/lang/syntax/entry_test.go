package syntax

import (
	"testing"

	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/source"
)

func TestEntriesAtAPrompt(t *testing.T) {
	file := source.Decode("")
	var earlier *Program
	for _, c := range [][2]string{
		{"data T = A x | B", "declarations"},
		{"let x = 1", "definition"},
		{"let y = 1 in letrec f n = n\n  g n = n", "definition"},
		{"case B of A y -> y | B -> x", "expression"},
		{"case B of A y -> y", "unfinished"},
		{"1 + let x = 1", "unfinished"},
		{"let x = let y = 1", "unfinished"},
		{"let x = 1 in", "unfinished"},
		{"while x\n  1", "unfinished"},
		{"1 (* a", "unfinished"},
		{"let B = 1", "wrong"},
		{"data U = B | C )", "wrong"},
		{"let C = 1", "definition"},
		{"data U = B", "declarations"},
		{"case B of B -> 1", "expression"},
	} {
		got := "expression"
		raised := fault.Catch(func() { earlier = ParseEntry(file, file.Append(c[0]), earlier, "") })
		switch {
		case raised != nil && Unfinished(raised):
			got = "unfinished"
		case raised != nil:
			got = "wrong"
		case earlier.Body == nil:
			got = "declarations"
		}
		Walk(earlier.Body, func(n *Node) bool {
			if n.Form == Rest && raised == nil {
				got = "definition"
			}
			return true
		})
		if got != c[1] {
			t.Errorf("%q: got %s (%v), want %s", c[0], got, raised, c[1])
		}
	}
}
