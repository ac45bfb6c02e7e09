package specialize

import (
	"slices"

	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/pass/specialize/residual"
)

// region is a residual loop or function: code that is specialised once and runs many times.
type region struct {
	outer *region
	start int
	entry *state
	// layouts lists the tracked cells from outside that it is known to assign.
	layouts []layout
	// again specialises it anew, from entry.
	again func(layouts []layout)
	// loop and env are set for a loop.
	loop *node
	env  *env
}

// layout is the pattern of all that a cell holds during a region.
type layout struct {
	cell    *cell
	pattern *pattern
}

// spill is a tracked cell during a region that assigns it. What never changes
// stays known, and each hole of its pattern has a slot: a cell of the residual.
type spill struct {
	layout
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
	for ; r != nil && r.start > c.born; r = r.outer {
		found = r
	}
	return found
}

// respill backtracks to the start of r, to give c a wider layout there.
func (s *specializer) respill(r *region, c *cell, p *pattern) {
	layouts := slices.DeleteFunc(slices.Clone(r.layouts), func(l layout) bool { return l.cell == c })
	layouts = append(layouts, layout{c, p})
	slices.SortFunc(layouts, func(a, b layout) int { return a.cell.born - b.cell.born })
	s.countWaste(c.form, r.entry)
	backtrackTo(r.entry, func() { r.again(layouts) })
}

// open declares the slots of a region that is about to begin.
func (s *specializer) open(r *region) {
	r.outer = s.context.region
	for _, l := range r.layouts {
		content := s.store.get(l.cell.born).content
		if outer := r.outer.outermostAfter(l.cell); outer != nil {
			s.respill(outer, l.cell, l.pattern)
		}
		values, _ := s.match(l.pattern, content)
		sp := &spill{layout: l, region: r}
		for i, operand := range s.liftAll(values) {
			sp.slots = append(sp.slots, s.declare(l.cell.form, l.pattern.holes[i].name, operand))
		}
		s.track(&entry{cell: l.cell, spill: sp})
	}
	r.start = s.tick()
	s.anyAssignedAt = r.start
}

// close tracks the cells of a region again. Nothing assigns its slots any more, so they stand for their last values.
func (s *specializer) close(r *region) {
	for _, l := range r.layouts {
		slots := s.store.get(l.cell.born).spill.slots
		values := make([]*unknown, len(slots))
		for i, slot := range slots {
			values[i] = s.valueOf(slot)
		}
		s.track(&entry{cell: l.cell, content: s.fill(l.pattern.shape, values)})
	}
}

func (s *specializer) readSpilled(form core.Expr, sp *spill) partial {
	values := make([]*unknown, len(sp.slots))
	for i, slot := range sp.slots {
		values[i] = s.readVariable(form, slot)
	}
	return s.fill(sp.pattern.shape, values)
}

func (s *specializer) assignSpilled(form core.Expr, sp *spill, v partial) {
	values, fits := s.match(sp.pattern, v)
	if !fits {
		s.respill(sp.region, sp.cell, s.generalise(sp.pattern.shape, v, sp.cell.binder.name))
	}
	for i, slot := range sp.slots {
		u, ok := values[i].(*unknown)
		if unchanged := ok && u.copyOf == slot && u.born > max(s.assignedAt[slot], s.anyAssignedAt); !unchanged {
			s.assignVariable(form, slot, values[i])
			s.assignedAt[slot] = s.tick()
		}
	}
}
