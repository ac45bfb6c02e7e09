// Package specialize is an online, polyvariant partial evaluator for the rung
// full, by value and under lexical scope.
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
	"github.com/rung/rung/interp/internal/pass/specialize/residual"
)

// Result is a residual program, and the places where a budget left work undone.
type Result struct {
	Program core.Expr
	Notes   []Note
}

// takes is the forms of full, but for staging.
var takes = core.Subset{
	Forms: []syntax.Form{
		syntax.Integer, syntax.Boolean, syntax.String, syntax.Nil, syntax.Name, syntax.Lambda, syntax.Apply,
		syntax.Let, syntax.LetRec, syntax.Assign, syntax.Sequence, syntax.If, syntax.While, syntax.Binary, syntax.Tuple,
		syntax.Project, syntax.Print, syntax.Error, syntax.Abort, syntax.Reset, syntax.Shift, syntax.Callcc,
	},
	Refusal: "specialize.not-covered",
}

// Program specialises a program that was expanded with KeepLetRec. It raises an
// error only at a form that it does not take, or if the caller cancels it through limits.
func Program(program core.Expr, limits fault.Limits) Result {
	takes.Require(program)
	if root, size := layOut(program); root != nil {
		s := newSpecializer(root, size, limits)
		if s.run() {
			return Result{residual.Write(core.From(program), *s.finished), s.notes.sorted()}
		}
	}
	return Result{program, []Note{Unchanged(program)}}
}

// specializer is the machine. Backtracking restores its state and runs the undo
// list; the decisions and the budget stay as they are.
type specializer struct {
	state
	// before is the state at the start of the current step.
	before state
	origin *state
	// clock stamps values and contexts, so that their ages can be compared.
	clock    int
	finished *residual.Block

	memo
	decisions
	budget
	slotWrites
	notes notes
}

func newSpecializer(root *node, size int, limits fault.Limits) *specializer {
	s := &specializer{memo: newMemo(), decisions: newDecisions(), budget: newBudget(size, limits), notes: notes{}}
	s.assignedAt = map[*residual.Variable]int{}
	top := &activation{examined: true}
	s.enter(&context{opaque: true}, func(ended *context, result partial) {
		s.finished = s.block(ended, s.liftAll(alive(result)))
		s.task = task{kind: halting}
	})
	s.evaluate(root, newEnv(top, nil))
	start := s.state
	s.origin = &start
	return s
}

func (s *specializer) tick() int {
	s.clock++
	return s.clock
}

// run reports whether the machine finished within its budget.
func (s *specializer) run() bool {
	next := func() {}
	for next != nil && !s.exhausted {
		next = s.attempt(next)
	}
	return !s.exhausted
}

// attempt runs first, and then the machine until it halts or backtracks. In that case it returns what to do there.
func (s *specializer) attempt(first func()) (next func()) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case backtrack:
			s.restore(cause.to)
			next = cause.then
		default:
			panic(cause)
		}
	}()
	first()
	for (s.task.kind != halting || s.pending != nil) && s.withinBudget() {
		s.before = s.state
		s.step()
	}
	return nil
}
