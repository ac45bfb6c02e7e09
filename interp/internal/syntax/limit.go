package syntax

import (
	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/interp/internal/fault"
	"github.com/rung/rung/interp/internal/source"
	"github.com/rung/rung/interp/internal/stack"
)

// maxDepth lets a chain of fault.MaxNesting links stand inside a few forms, and hold a few in each link.
const maxDepth = fault.MaxNesting + 100

// TooDeep is the error for text that nests past the limit.
func TooDeep(at source.Span) *fault.Error {
	return fault.New(fault.Limit, at, "syntax.too-deep", message.Count(fault.MaxNesting)).WithHint("syntax.too-deep.hint")
}

// CheckSize raises an error if a text is longer than a program may be.
func CheckSize(text source.Span) {
	if text.End-text.Start > fault.MaxProgramBytes {
		at := source.Span{Start: text.Start, End: text.Start}
		panic(fault.New(fault.Limit, at, "syntax.too-long", fault.MaxProgramBytes/fault.MiB))
	}
}

// CheckNesting raises an error if a tree is deeper than a program may be.
func CheckNesting(n *Node) { new(nesting).check(n, 0) }

// nesting counts the nodes of each form on the way down to one.
type nesting [formCount]int

func (above *nesting) check(n *Node, depth int) {
	if len(n.Parts) == 0 {
		return
	}
	stack.Guard()
	depth += links(n)
	if above[n.Form]++; above[n.Form] > fault.MaxNesting || depth > maxDepth {
		panic(TooDeep(n.Span))
	}
	for _, part := range n.Parts {
		above.check(part, depth)
	}
	above[n.Form]--
}

// links is the length of the chain that a form abbreviates: `λx y. e` is two λs.
func links(n *Node) int {
	switch n.Form {
	case Lambda, LetRec, Case:
		return len(n.Parts) - 1
	case Binding:
		return len(n.Parts) - 2
	case Arm:
		return 0
	default:
		return 1
	}
}
