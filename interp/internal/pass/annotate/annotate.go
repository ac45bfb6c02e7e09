// Package annotate is a binding-time analysis. It turns a plain program into a
// two-level one for the rung letins, with as much static as is safe.
//
// It follows values through the program (types.go), lists what makes what
// dynamic (rules.go, recursion.go), draws the consequences (facts.go), and
// writes brackets and escapes around them (emit.go). Whatever nothing forces to
// be dynamic is static. A function has one annotation for all its calls.
package annotate

import (
	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/syntax"
	"github.com/rung/rung/interp/internal/lang/value"
)

// Annotation is a two-level program, and what was decided about its source.
type Annotation struct {
	Program core.Expr
	forms   []*node
}

// takes is the forms of letins, but for staging.
var takes = core.Subset{
	Forms: []syntax.Form{
		syntax.Integer, syntax.Boolean, syntax.Name, syntax.Lambda, syntax.Apply, syntax.Let, syntax.LetRec,
		syntax.Sequence, syntax.If, syntax.Binary, syntax.Print, syntax.Reset, syntax.Shift,
	},
	Without: []value.Op{value.Join},
}

// Takes reports whether the program has only forms that Annotate takes. The package meta takes the others.
func Takes(program core.Expr) bool {
	all := true
	core.Walk(program, func(e core.Expr) bool {
		all = all && takes.Has(e)
		return all
	})
	return all
}

// Annotate analyses a program. It raises an error at an unbound name.
func Annotate(program core.Expr) Annotation {
	types, root := inferTypes(program)
	times := decideTimes(types, root)
	return Annotation{times.emit(root, asResult), types.forms}
}

// Decision is the stage of one form of the source.
type Decision struct {
	Form    core.Expr
	Dynamic bool
	// Reason is why the form is dynamic, if it is.
	Reason message.Message
}

// Decisions has an entry for each form of the source, outer ones first.
func (a Annotation) Decisions() []Decision {
	decisions := make([]Decision, len(a.forms))
	for i, n := range a.forms {
		decisions[i].Form = n.Expr
		if n.dynamicBecause != nil {
			decisions[i].Dynamic, decisions[i].Reason = true, n.dynamicBecause.Explain(n.Expr)
		}
	}
	return decisions
}
