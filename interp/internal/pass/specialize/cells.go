package specialize

import (
	"cmp"

	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/pass/specialize/layout"
	"github.com/rung/rung/interp/internal/pass/specialize/partial"
	"github.com/rung/rung/interp/internal/pass/specialize/residual"
)

// cell is a variable that is assigned somewhere. As a rule it is tracked: the
// store has its content, and the residual has no trace of it. That is right
// only while all its assignments are made by code that runs when we think it does.
type cell struct {
	partial.Summary
	binder  *layout.Binder
	form    core.Expr
	creator *activation
	birth   *state
	// variable is its cell in the residual, if it is not tracked.
	variable *residual.Variable
	// frozen is set once a λ of the residual relies on its content.
	frozen bool
}

// entry is what the store has for a tracked cell: its content, unless it is spilled.
type entry struct {
	cell    *cell
	content partial.Value
	spill   *spill
}

func (c *cell) instance() instance[*layout.Binder] {
	return instance[*layout.Binder]{c.binder, c.creator.hash}
}

func (s *coder) newCell(b *layout.Binder, form core.Expr, content partial.Value, creator *activation) *cell {
	c := &cell{Summary: s.values.Cell(), binder: b, form: form, creator: creator}
	if !s.startTracking(c, content) {
		c.variable = s.declare(form, b.Name, s.lift(content, s.assignedTo(c)))
	}
	return c
}

// startTracking reports whether a new cell may be tracked.
func (s *coder) startTracking(c *cell, content partial.Value) bool {
	if s.conservative || s.untracked[c.instance()] {
		return false
	}
	c.birth = s.checkpoint()
	s.store = s.store.with(c.Born, &entry{cell: c, content: content})
	return true
}

// assignedTo is why the content of a cell of the residual becomes code.
func (s *coder) assignedTo(c *cell) cause {
	return cause{"specialize.stays.assigned", c.creator.placeOf(c.form), cmp.Or(c.binder.Name, "_")}
}

func (s *coder) declare(form core.Expr, name string, content residual.Operand) *residual.Variable {
	v := s.emitValue(residual.Statement{Action: residual.Declare, Form: form, Operands: []residual.Operand{content}}).Variable
	v.Name = name
	return v
}

// untrack backtracks to where c was made, to make it in the residual.
func (s *coder) untrack(c *cell) {
	s.untracked[c.instance()] = true
	s.retryFrom(c.birth, c.form, nil)
}

func (s *coder) read(form core.Expr, c *cell) partial.Value {
	if c.variable != nil {
		return s.readVariable(form, c.variable)
	}
	e := s.store.get(c.Born)
	if e.spill != nil {
		return s.readSpilled(form, e.spill)
	}
	return e.content
}

func (s *coder) readVariable(form core.Expr, v *residual.Variable) *partial.Unknown {
	u := s.emitValue(residual.Statement{Action: residual.Read, Form: form, Target: v})
	u.CopyOf = v
	return u
}

func (s *coder) assign(n *layout.Node, e *env, v partial.Value) {
	c, bound := s.lookup(n.Address, e).(*cell)
	if !bound {
		s.fail(n.Form, v)
		return
	}
	if c.variable == nil && s.store.get(c.Born).spill == nil {
		s.expectAssignment(s.context.region.outermostAfter(c), n, e)
	}
	s.write(n.Form, c, v)
}

func (s *coder) write(form core.Expr, c *cell, v partial.Value) {
	if s.give(zero(form)); c.variable != nil {
		s.assignVariable(form, c.variable, s.lift(v, s.assignedTo(c)))
		return
	}
	s.needAssignable(c)
	if old := s.store.get(c.Born); old.spill != nil {
		s.assignSpilled(form, old.spill, v)
	} else if r := s.context.region.outermostAfter(c); r != nil {
		s.respill(r, c, s.values.Generalise(old.content, v, c.binder.Name))
	} else {
		s.track(&entry{cell: c, content: v})
	}
}

func (s *state) assignVariable(form core.Expr, target *residual.Variable, content residual.Operand) {
	s.emit(residual.Statement{Action: residual.Assign, Form: form, Target: target, Operands: []residual.Operand{content}})
}

// needAssignable stops tracking c if code that has been written would miss an
// assignment to it: a λ that relies on it, or a continuation that may be resumed again.
func (s *coder) needAssignable(c *cell) {
	if c.frozen || c.Born < s.barrier {
		s.untrack(c)
	}
}

func (s *coder) track(e *entry) {
	s.needAssignable(e.cell)
	partial.SuggestName(e.content, e.cell.binder.Name)
	s.store = s.store.with(e.cell.Born, e)
	s.noteWritten(e.cell)
	s.spend(2 * partial.Step)
}

func (s *state) noteWritten(c *cell) {
	if c != nil && (s.oldestWritten == nil || c.Born < s.oldestWritten.Born) {
		s.oldestWritten = c
	}
}

// changedCells visits the cells made before a time whose entries differ in two stores.
func (s *coder) changedCells(a, b *trie[*entry], madeBefore int, visit func(a, b *entry)) {
	s.charge(2 * a.changes(b, madeBefore, visit))
}

// freeze notes that a λ of the residual, which may run at any time, can reach the cell.
func (s *coder) freeze(e *entry) {
	if e.spill != nil {
		s.untrack(e.cell)
	}
	if c := e.cell; !c.frozen {
		c.frozen = true
		s.onBacktrack(func() { c.frozen = false })
	}
}

// bind is what the environment holds for a new variable.
func (s *coder) bind(b *layout.Binder, n *layout.Node, v partial.Value, in *activation) partial.Value {
	partial.SuggestName(v, b.Name)
	if b.Assigned {
		return s.newCell(b, n.Form, v, in)
	}
	return v
}
