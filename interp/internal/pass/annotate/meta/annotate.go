// Package meta is the binding-time analysis for the rung meta. It turns a plain
// program into a two-level one that runs on the machine, where nothing inserts a
// let unasked: so the lets are in the program that it writes.
//
// It gives the program unique names and its own copies of the library (prepare.go,
// library.go), and applies it to its arguments (arguments.go). It finds which values
// can reach each place (flow.go, nodes.go), and then what must be dynamic (times.go,
// termination.go). Last it writes brackets, escapes and lets (emit.go, block.go, match.go).
//
// Whatever nothing forces to be dynamic is static, and so a static constructor may
// have dynamic fields. One of the program's functions has one annotation for all its calls.
package meta

import (
	"slices"

	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/resolve"
	"github.com/rung/rung/interp/internal/pass/annotate"
)

// Options say what a program is annotated for.
type Options struct {
	// Static is how many of its first arguments will be known when the code is built.
	Static int
	// Library says that the library's names are in scope.
	Library bool
	// Declares reports whether the program has a constructor of that name, which hides the library's.
	Declares func(constructor string) bool
}

// Annotation is a two-level program, and what was decided about its source.
type Annotation struct {
	// Program takes the static arguments, if there are any, and gives code.
	Program core.Expr
	// Notes say where a known tree is left in that code, and why.
	Notes []Note
	forms []*node
}

// Annotate analyses a program that has no staging form, and whose letrecs are kept. It raises an error at an unbound name.
func Annotate(program core.Expr, options Options) Annotation {
	p := newPreparer(options)
	plain := p.program(program)
	call := p.apply(plain, waitingArguments(p, plain))
	a := analyse(p, call)
	// A result that turns out to be code may be no function, and is left as it is.
	for static := a.staticInputs(); static < len(call.inputs); static = a.staticInputs() {
		call = p.apply(plain, call.names[:len(call.names)-len(call.inputs)+static])
		a = analyse(p, call)
	}
	return Annotation{resolve.Rename(a.write()), a.notes(), a.nodes}
}

// analysis is what is known of a program that has been applied to its arguments.
type analysis struct {
	*preparer
	graph
	call      *application
	root      *node
	nodes     []*node // in the order of evaluation
	variables map[string]*variable
	// loops has the path that might not end, for each recursion that was left as code.
	loops map[*annotate.Cause]*path
	// changed says that something became dynamic in the latest pass over the nodes.
	changed bool
}

func analyse(p *preparer, call *application) *analysis {
	a := follow(p, call)
	a.decideTimes()
	return a
}

// Decisions has an entry for each form of the source, outer ones first.
func (a Annotation) Decisions() (decisions []annotate.Decision) {
	forms := slices.Clone(a.forms)
	slices.SortFunc(forms, func(a, b *node) int { return a.index - b.index })
	for _, n := range forms {
		if n.copy == nil && n.Span() != (source.Span{}) {
			decision := annotate.Decision{Form: n.source}
			if n.writtenDynamic != nil {
				decision.Dynamic, decision.Reason = true, n.writtenDynamic.Explain(n.source)
			}
			decisions = append(decisions, decision)
		}
	}
	return decisions
}

// maxWork bounds the analysis, which takes cubic time at worst. A unit is about one value looked at in one place.
const maxWork = 20_000_000

// budget counts the work on a program.
type budget struct {
	program source.Span
	spent   int
}

func (b *budget) spend(work int) {
	if b.spent += work; b.spent > maxWork {
		panic(fault.New(fault.Limit, b.program, "annotate.too-large").WithHint("annotate.too-large.hint"))
	}
}
