package specialize

import (
	"slices"

	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/pass/specialize/layout"
	"github.com/rung/rung/interp/internal/pass/specialize/partial"
	"github.com/rung/rung/interp/internal/pass/specialize/residual"
)

// region is a residual loop or function: code that is specialised once and runs many times.
type region struct {
	outer *region
	start int
	entry *state
	// assigned lists the tracked cells from outside that it is known to assign.
	assigned []cellPattern
	// again specialises it anew, from entry.
	again func(assigned []cellPattern)
	// function is set for a function, and loop and env for a loop.
	function *function
	loop     *layout.Node
	env      *env
}

// cellPattern is the pattern of all that a cell holds during a region.
type cellPattern struct {
	cell    *cell
	pattern *partial.Pattern
}

// spill is a tracked cell during a region that assigns it. What never changes
// stays known, and each hole of its pattern has a slot: a cell of the residual.
type spill struct {
	cellPattern
	region *region
	slots  []*residual.Variable
}

// slotWrites tells whether a slot may have changed since some time.
type slotWrites struct {
	assignedAt map[*residual.Variable]int
	// anyAssignedAt is when a region was last entered or a function called.
	anyAssignedAt int
}

// outermostAfter is the outermost region that began after c was made, or nil.
func (r *region) outermostAfter(c *cell) (found *region) {
	for ; r != nil && r.start > c.Born; r = r.outer {
		found = r
	}
	return found
}

// respill backtracks to the start of r, to give c a wider pattern there.
func (s *coder) respill(r *region, c *cell, p *partial.Pattern) {
	assigned := slices.DeleteFunc(slices.Clone(r.assigned), func(l cellPattern) bool { return l.cell == c })
	assigned = append(assigned, cellPattern{c, p})
	slices.SortFunc(assigned, func(a, b cellPattern) int { return a.cell.Born - b.cell.Born })
	s.retryFrom(r.entry, c.form, func() { r.again(assigned) })
}

// open declares the slots of a region that is about to begin. It reports false if it backtracks instead.
func (s *coder) open(r *region) bool {
	r.outer = s.context.region
	for _, l := range r.assigned {
		content := s.store.get(l.cell.Born).content
		if outer := r.outer.outermostAfter(l.cell); outer != nil {
			s.respill(outer, l.cell, l.pattern)
			return false
		}
		sp := &spill{cellPattern: l, region: r}
		for i, operand := range s.liftHoles(l.pattern, content, func(*partial.Hole) cause { return s.assignedTo(l.cell) }) {
			sp.slots = append(sp.slots, s.declare(l.cell.form, l.pattern.Holes[i].Name, operand))
		}
		s.track(&entry{cell: l.cell, spill: sp})
	}
	r.start = s.values.Tick()
	s.anyAssignedAt = r.start
	return true
}

// close tracks the cells of a region again. Nothing assigns its slots any more, so they stand for their last values.
func (s *coder) close(r *region) {
	for _, l := range r.assigned {
		slots := s.store.get(l.cell.Born).spill.slots
		values := make([]*partial.Unknown, len(slots))
		for i, slot := range slots {
			values[i] = s.values.ValueOf(slot)
		}
		s.track(&entry{cell: l.cell, content: s.values.Fill(l.pattern.Shape, values)})
	}
}

func (s *coder) readSpilled(form core.Expr, sp *spill) partial.Value {
	values := make([]*partial.Unknown, len(sp.slots))
	for i, slot := range sp.slots {
		values[i] = s.readVariable(form, slot)
	}
	return s.values.Fill(sp.pattern.Shape, values)
}

func (s *coder) assignSpilled(form core.Expr, sp *spill, v partial.Value) {
	values, fits := s.values.Match(sp.pattern, v)
	if !fits {
		s.respill(sp.region, sp.cell, s.values.Generalise(sp.pattern.Shape, v, sp.cell.binder.Name))
		return
	}
	for i, slot := range sp.slots {
		u, ok := values[i].(*partial.Unknown)
		if unchanged := ok && u.CopyOf == slot && u.Born > max(s.assignedAt[slot], s.anyAssignedAt); !unchanged {
			s.assignVariable(form, slot, s.lift(values[i], s.assignedTo(sp.cell)))
			s.assignedAt[slot] = s.values.Tick()
		}
	}
}

// expectAssignment notes that a loop assigns a variable of its own function, so
// that an inner loop is not specialised twice over for each loop around it.
func (s *coder) expectAssignment(r *region, assignment *layout.Node, e *env) {
	if r != nil && r.loop != nil && r.env.activation == e.activation && !slices.Contains(s.assignedInLoop[r.loop], assignment.Address) {
		s.assignedInLoop[r.loop] = append(s.assignedInLoop[r.loop], assignment.Address)
	}
}
