package specialize

import (
	"github.com/rung/rung/interp/internal/pass/specialize/layout"
	"github.com/rung/rung/interp/internal/pass/specialize/partial"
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
	// postponed is a call that is to become a function once it has ended.
	postponed *postponement

	// barrier is the last time at which unknown code may have captured the continuation.
	barrier int
	// captures is set if that can happen inside the innermost reset or function.
	captures bool
	// oldestWritten is the oldest tracked cell that was assigned inside the innermost reset.
	oldestWritten *cell

	size     int          // statements written
	jumps    int          // continuations captured or resumed
	progress int          // steps of the machine that were not undone by backtracking
	cost     partial.Work // of those steps
	undo     *undo
}

// path is the part of the state that differs between the arms of an unknown test.
type path struct {
	code  *residual.Statement
	store *trie[*entry]
	// built has the variable of each compound that the code has already built, by the compound's birth.
	built *trie[*residual.Variable]
	known knowledge
}

// forgetPath is for the start of a function's body, which may be called from anywhere.
func (p *path) forgetPath() { p.built, p.known = nil, knowledge{} }

func (s *state) emit(statement residual.Statement) {
	statement.Previous = s.code
	s.code = &statement
	s.size += 1 + len(statement.Operands)/4
}

// emitValue writes a statement that gives one value, and returns that.
func (s *speculator) emitValue(statement residual.Statement) *partial.Unknown {
	result := s.values.Unknown(statement.Form, "")
	statement.Results = partial.Variables(result)
	s.emit(statement)
	return result
}

func (s *state) push(w waiter) { s.frames = &frame{w, s.frames, true} }

// observe pushes a waiter that passes its value on unchanged, and so leaves a tail position one.
func (s *state) observe(w waiter) { s.frames = &frame{w, s.frames, !s.frames.isTail()} }

func (s *state) evaluate(n *layout.Node, e *env) {
	s.task = task{kind: evaluating, node: n, env: e}
}

func (s *state) give(v partial.Value) { s.task = task{kind: returning, value: v} }

func (s *state) apply(n *layout.Node, callee, argument partial.Value) {
	s.task = task{kind: calling, node: n, callee: callee, value: argument}
}

func (s *state) stop() { s.task = task{kind: stopping} }

// receiveResults writes a statement that gives one value for each hole of p, and returns p filled with them.
func (s *speculator) receiveResults(statement residual.Statement, p *partial.Pattern) partial.Value {
	values := s.values.UnknownsFor(statement.Form, p)
	statement.Results = partial.Variables(values...)
	s.emit(statement)
	return s.values.Fill(p.Shape, values)
}
