package specialize

import (
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/pass/specialize/residual"
)

// state is all that the machine needs to go on from a point. Nothing that it
// points to is changed in a way that undo does not reverse, so a copy is a checkpoint.
type state struct {
	task task
	// frames is the continuation up to the innermost context.
	frames  *frame
	context *context
	current *activation
	path
	// pending lists the λs that were lifted and whose bodies are still to be specialised.
	pending *lifting

	// barrier is the last time at which unknown code may have captured the continuation.
	barrier int
	// captures is set if that can happen inside the innermost reset or function.
	captures bool
	// oldestWritten is the oldest tracked cell that was assigned inside the innermost reset.
	oldestWritten *cell

	size     int // statements written
	jumps    int // continuations captured or resumed
	progress int // steps of the machine that were not undone by backtracking
	work     int // what those cost, in units of the budget
	undo     *undo
}

// path is the part of the state that differs between the two branches of an unknown test.
type path struct {
	code  *residual.Statement
	store *trie[*entry]
	// built has the variable of each tuple that the code has already built, by the tuple's birth.
	built *trie[*residual.Variable]
}

type undo struct {
	reverse func()
	earlier *undo
}

// onBacktrack records how to reverse a change to something outside the state.
func (s *specializer) onBacktrack(reverse func()) { s.undo = &undo{reverse, s.undo} }

// remember sets a map's entry until the machine backtracks past this point.
func remember[K comparable, V any](s *specializer, table map[K]V, key K, v V) {
	old, had := table[key]
	table[key] = v
	s.onBacktrack(func() {
		if table[key] = old; !had {
			delete(table, key)
		}
	})
}

// checkpoint is the start of the current step.
func (s *specializer) checkpoint() *state {
	saved := s.before
	return &saved
}

// backtrack is the panic that takes the machine back.
type backtrack struct {
	to   *state
	then func()
}

// backtrackTo abandons all that was done since a checkpoint, and does then in place of the step that followed it.
func backtrackTo(checkpoint *state, then func()) { panic(backtrack{checkpoint, then}) }

// redo is backtrackTo for when a new decision will make the same step take another course.
func redo(checkpoint *state) { backtrackTo(checkpoint, func() {}) }

func (s *specializer) restore(checkpoint *state) {
	for u := s.undo; u != checkpoint.undo; u = u.earlier {
		u.reverse()
	}
	s.state, s.before = *checkpoint, *checkpoint
}

func (s *specializer) emit(statement residual.Statement) {
	statement.Previous = s.code
	s.code = &statement
	s.size += 1 + len(statement.Operands)/4
}

// residualise writes form as code, with the given operands, and returns its unknown result.
func (s *specializer) residualise(form core.Expr, operands ...partial) *unknown {
	lifted := s.liftAll(operands)
	result := s.newUnknown(form, "")
	s.emit(residual.Statement{Form: form, Operands: lifted, Results: variables(result)})
	return result
}
