package syntax

import (
	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/base/stack"
)

const (
	// maxDepth lets a chain of fault.MaxNesting links stand inside a few forms, and hold a few in each link.
	maxDepth = fault.MaxNesting + 100
	// maxImplied bounds the chains that are flat in the text and nest in the expansion, such as parameters.
	maxImplied = 4 * fault.MaxNesting
)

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
func CheckNesting(n *Node) { new(nesting).check(n, 0, 0) }

// nesting counts the nodes of each form on the way down to one.
type nesting [formCount]int

func (above *nesting) check(n *Node, depth, implied int) {
	if len(n.Parts) == 0 {
		return
	}
	stack.Guard()
	if n.Form != Binding && n.Form != Arm {
		depth++
	}
	implied += impliedLinks(n)
	if above[n.Form]++; above[n.Form] > fault.MaxNesting || depth > maxDepth || implied > maxImplied {
		panic(TooDeep(n.Span))
	}
	for _, part := range n.Parts {
		above.check(part, depth, implied)
	}
	above[n.Form]--
}

// impliedLinks is about how much deeper the last part of a form is once the form is expanded: `λx y. e` is two λs.
func impliedLinks(n *Node) int {
	count := 0
	switch {
	case n.Form == LetRec || n.Form == Case || n.Form == List:
		return len(n.Parts) - 1
	case n.Form == Let || n.Form == For || n.Form == Arm:
		count-- // the form itself is the link for the binder as a whole
	}
	for _, binder := range n.Binders() {
		Walk(binder, func(*Node) bool { count++; return true })
	}
	return count
}
