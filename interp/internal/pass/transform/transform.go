// Package transform turns a program into another that means the same by value under lexical scope:
// in K-normal form (anf.go), in continuation-passing style (cps.go), or defunctionalised (defun.go).
//
// The other files serve those three. A program is read so that no two binders have the same name,
// which lets a pass move code freely, and it is written back with the names and the sugar that it had.
package transform

import (
	"maps"
	"slices"

	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/library"
	"github.com/rung/rung/interp/internal/lang/syntax"
)

// Pass is one transformation, as `--to` names it.
type Pass string

// The passes.
const (
	ANF   Pass = "anf"
	CPS   Pass = "cps"
	Defun Pass = "defun"
)

// Passes lists the names of the passes.
func Passes() []string { return []string{string(ANF), string(CPS), string(Defun)} }

// Through applies passes one after another, and gives the program after each.
// An error in a later pass points at the part of the first program that its place came from.
func Through(passes []string, tree *syntax.Program, only []string) (stages []Result) {
	for _, pass := range passes {
		var next Result
		if raised := fault.Catch(func() { next = Apply(Pass(pass), tree, only) }); raised != nil {
			for _, stage := range slices.Backward(stages) {
				raised.At = stage.Origins.sourceOf(raised.At)
			}
			panic(raised)
		}
		stages, tree = append(stages, next), next.Tree
	}
	return stages
}

// Apply transforms a program that has no staging forms or, if only is not empty, its functions of those names.
func Apply(pass Pass, tree *syntax.Program, only []string) Result {
	p := read(tree, only)
	var declared []*dataType
	switch pass {
	case ANF:
		p.body = kNormalForm(p)
	case CPS:
		p.body = continuationPassing(p)
	case Defun:
		p.body, declared = defunctionalise(p)
	}
	return p.write(pass, declared)
}

// Functions lists the names of a program's functions, in alphabetical order.
func Functions(tree *syntax.Program) []string {
	names := map[string]bool{}
	syntax.Walk(tree.Body, func(n *syntax.Node) bool {
		if n.Form == syntax.Binding && n.Parts[0].Form == syntax.Name && (len(n.Binders()) > 0 || n.Last().Form == syntax.Lambda) {
			names[n.Parts[0].Text] = true
		}
		return n.Form != syntax.Quote
	})
	return slices.Sorted(maps.Keys(names))
}

// program is what a pass works on.
type program struct {
	tree *syntax.Program
	// body has a name of its own for each binder, and only λs in a letrec.
	body core.Expr
	names
	// chosen has the parameter of each λ that `--only` names. It is nil if all is to be transformed.
	chosen map[string]bool
	// assigned has the variables that `:=` changes.
	assigned map[string]bool
	// quotes are opaque to the passes: each is a free variable, which stands for a constant.
	quotes map[string]*syntax.Node
	// library has the definitions that were needed, with names of their own.
	library map[*library.Definition]core.Expr
	// resultsInContinuations are λs that a continuation gives as the program's result.
	resultsInContinuations []*core.Lam
	control
	values, quiet memo
}

// control says which control operators a program has.
type control struct{ hasAbort, hasReset, hasShift, hasCallcc bool }

// canResume reports whether a continuation may be entered twice.
func (c control) canResume() bool { return c.hasShift || c.hasCallcc }

// hasDelimiter reports whether there is one besides the one around the program. A shift brings its own.
func (c control) hasDelimiter() bool { return c.hasReset || c.hasShift }
