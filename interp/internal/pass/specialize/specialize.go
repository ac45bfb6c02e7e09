// Package specialize is an online, polyvariant partial evaluator for the rungs
// full and meta, by value and under lexical scope.
//
// It is an abstract machine that runs the program on partly known values. What
// it can decide it does, and for the rest it appends a statement to the
// residual code. It is speculative: it unfolds every call, tracks every
// assigned variable and captures every continuation. Its whole state is
// persistent, so when one of those proves wrong or too costly it backtracks, and
// residualises the form instead. docs/specialize.md gives the design.
package specialize

import (
	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/syntax"
	"github.com/rung/rung/interp/internal/pass/specialize/layout"
	"github.com/rung/rung/interp/internal/pass/specialize/partial"
	"github.com/rung/rung/interp/internal/pass/specialize/residual"
)

// Options say how much work may be done.
type Options struct {
	// Budget multiplies the budgets. 0 is 1.
	Budget int
	// Limits may cancel the work, and bound its memory. Their steps do not count.
	Limits fault.Limits
}

// Result is a residual program, and what there is to say about it.
type Result struct {
	Program core.Expr
	// Notes say where work was left undone, and where known data stays in the program.
	Notes []Note
	// Functions are those of the program that have names, in the order of its text.
	Functions []Function
}

// takes is every form but those of staging.
var takes = core.Subset{
	Forms: []syntax.Form{
		syntax.Integer, syntax.Boolean, syntax.String, syntax.Nil, syntax.Name, syntax.Lambda, syntax.Apply,
		syntax.Let, syntax.LetRec, syntax.Assign, syntax.Sequence, syntax.If, syntax.While, syntax.Binary, syntax.Tuple,
		syntax.Project, syntax.Print, syntax.Error, syntax.Abort, syntax.Reset, syntax.Shift, syntax.Callcc,
		syntax.Construct, syntax.Case,
	},
	Refusal: "specialize.staged", Hint: "annotate.already-staged.stage",
}

// Program specialises a program. It raises an error only at a form that it does not take, or at one of the Limits.
func Program(tree *syntax.Program, options Options) Result {
	program := core.Expand(tree, core.Options{KeepLetRec: true})
	takes.Require(program)
	if laidOut := layout.Of(program, tree.Meta); laidOut != nil {
		if s := newSpecializer(tree, laidOut, options); s.run() {
			written := residual.Write(core.From(program), *s.finished, tree.Meta)
			return Result{written.Expr, s.report.notes(), s.report.functions(written.Definitions)}
		}
	}
	return Result{Program: program, Notes: []Note{Unchanged(program.Span())}}
}

// The machine is built in layers. Each has the methods of those below it, and cannot call those above.

// speculator is a state that can be taken back, and what survives when it is.
type speculator struct {
	state
	history
	memo
	decisions
	budget
	values *partial.Maker
	report *report
}

// coder turns values into code, and keeps the cells.
type coder struct {
	speculator
	slotWrites
}

// rules carry out what unfolds no call: operators, the library's primitives, control, and the joining of arms.
type rules struct {
	coder
	tree *syntax.Program
}

// specializer evaluates forms, and decides which calls to unfold.
type specializer struct {
	rules
	literals []partial.Value // by their index, once they have been needed
	answers  answers
	finished *residual.Block
}

func newSpecializer(tree *syntax.Program, program *layout.Program, options Options) *specializer {
	values := new(partial.Maker)
	s := &specializer{literals: make([]partial.Value, program.Literals), answers: answers{}}
	s.speculator = speculator{
		memo: newMemo(), decisions: newDecisions(), budget: newBudget(program, options, &values.Work), values: values, report: newReport(),
	}
	s.assignedAt, s.tree = map[*residual.Variable]int{}, tree
	s.enter(&context{opaque: true}, func(ended *context, result partial.Value) {
		s.finished = s.cut(ended, s.liftResult(result))
		s.task = task{kind: halting}
	})
	s.evaluate(program.Root, newEnv(&activation{examined: true}, nil))
	s.origin = new(s.state)
	return s
}

// run reports whether the machine finished within its budget.
func (s *specializer) run() bool {
	for s.task.kind != halting || s.pending != nil {
		if s.chargeForStep(); !s.isOverBudget() {
			s.before = s.state
			s.step()
		} else if !s.cutOff() {
			return false
		}
		s.goBack()
	}
	return true
}
