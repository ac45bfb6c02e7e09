package specialize

import (
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/pass/specialize/residual"
)

// cell is a variable that is assigned somewhere. As a rule it is tracked: the
// store has its content, and the residual has no trace of it. That is right
// only while all its assignments are made by code that runs when we think it does.
type cell struct {
	facts
	binder  *binder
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
	content partial
	spill   *spill
}

func (c *cell) instance() instance[*binder] { return instance[*binder]{c.binder, c.creator.hash} }

func (s *specializer) newCell(b *binder, form core.Expr, content partial, creator *activation) *cell {
	c := &cell{facts: s.statefulFacts(), binder: b, form: form, creator: creator}
	if s.conservative || s.untracked[c.instance()] {
		c.variable = s.declare(form, b.name, s.lift(content))
	} else {
		c.birth = s.checkpoint()
		s.store = s.store.with(c.born, &entry{cell: c, content: content})
	}
	return c
}

func (s *specializer) declare(form core.Expr, name string, content residual.Operand) *residual.Variable {
	v := s.newUnknown(form, name).variable
	s.emit(residual.Statement{Action: residual.Declare, Form: form, Operands: []residual.Operand{content}, Results: []*residual.Variable{v}})
	return v
}

// untrack backtracks to where c was made, to make it in the residual.
func (s *specializer) untrack(c *cell) {
	s.untracked[c.instance()] = true
	s.countWaste(c.form, c.birth)
	redo(c.birth)
}

func (s *specializer) read(form core.Expr, c *cell) partial {
	if c.variable != nil {
		return s.readVariable(form, c.variable)
	}
	e := s.store.get(c.born)
	if e.spill != nil {
		return s.readSpilled(form, e.spill)
	}
	return e.content
}

func (s *specializer) readVariable(form core.Expr, v *residual.Variable) *unknown {
	u := s.newUnknown(form, "")
	u.copyOf = v
	s.emit(residual.Statement{Action: residual.Read, Form: form, Target: v, Results: variables(u)})
	return u
}

func (s *specializer) assign(n *node, e *env, v partial) {
	c, bound := s.lookup(n.address, e).(*cell)
	switch {
	case !bound:
		s.fail(n.form, v)
		return
	case c.variable != nil:
		s.assignVariable(n.form, c.variable, v)
	default:
		s.needAssignable(c)
		if old := s.store.get(c.born); old.spill != nil {
			s.assignSpilled(n.form, old.spill, v)
		} else if r := s.context.region.outermostAfter(c); r != nil {
			s.learnAssigned(r, n, e)
			s.respill(r, c, s.generalise(old.content, v, c.binder.name))
		} else {
			s.track(&entry{cell: c, content: v})
		}
	}
	s.give(zero(n.form))
}

func (s *specializer) assignVariable(form core.Expr, target *residual.Variable, v partial) {
	s.emit(residual.Statement{Action: residual.Assign, Form: form, Target: target, Operands: []residual.Operand{s.lift(v)}})
}

// needAssignable stops tracking c if code that has been written would miss an
// assignment to it: a λ that relies on it, or a continuation that may be resumed again.
func (s *specializer) needAssignable(c *cell) {
	if c.frozen || c.born < s.barrier {
		s.untrack(c)
	}
}

func (s *specializer) track(e *entry) {
	s.needAssignable(e.cell)
	suggestName(e.content, e.cell.binder.name)
	s.store = s.store.with(e.cell.born, e)
	s.noteWritten(e.cell)
	s.spend(2)
}

func (s *specializer) noteWritten(c *cell) {
	if c != nil && (s.oldestWritten == nil || c.born < s.oldestWritten.born) {
		s.oldestWritten = c
	}
}

// changedCells visits the cells made before a time whose entries differ in two stores.
func (s *specializer) changedCells(a, b *trie[*entry], madeBefore int, visit func(a, b *entry)) {
	s.charge(2 * a.changes(b, madeBefore, visit))
}

// freeze notes that a λ of the residual, which may run at any time, can reach the cell.
func (s *specializer) freeze(e *entry) {
	if e.spill != nil {
		s.untrack(e.cell)
	}
	if c := e.cell; !c.frozen {
		c.frozen = true
		s.onBacktrack(func() { c.frozen = false })
	}
}
