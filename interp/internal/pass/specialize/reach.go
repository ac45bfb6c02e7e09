package specialize

import (
	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/pass/specialize/partial"
	"github.com/rung/rung/interp/internal/pass/specialize/residual"
)

// reach finds the innermost variable of the residual that v can lead to, and the tracked cells that it can.
func (s *coder) reach(v partial.Value) (innermost *residual.Variable, cells []*entry) {
	w := walker{s: s, seen: map[any]bool{}}
	w.value(v)
	s.spend(2 * partial.Step * partial.Work(len(w.seen)))
	return w.innermost, w.cells
}

type walker struct {
	s         *coder
	seen      map[any]bool
	innermost *residual.Variable
	cells     []*entry
}

func (w *walker) first(thing any) bool {
	seen := w.seen[thing]
	w.seen[thing] = true
	return !seen
}

func (w *walker) variable(v *residual.Variable) { w.innermost = partial.Inner(w.innermost, v) }

func (w *walker) value(v partial.Value) {
	if v == nil {
		return
	}
	if w.variable(v.About().Innermost); !v.About().Stateful() || !w.first(v) {
		return
	}
	stack.Guard()
	switch v := v.(type) {
	case *partial.Compound:
		for _, part := range v.Parts {
			w.value(part)
		}
	case *cell:
		w.cell(v)
	case *continuation:
		for f := v.frames; f != nil && w.first(f); f = f.next {
			w.waiter(f.waiter)
		}
	}
}

func (w *walker) cell(c *cell) {
	if c.variable != nil {
		w.variable(c.variable)
		return
	}
	e := w.s.store.get(c.Born)
	w.cells = append(w.cells, e)
	if e.spill == nil {
		w.value(e.content)
		return
	}
	w.value(e.spill.pattern.Shape)
	for _, slot := range e.spill.slots {
		w.variable(slot)
	}
}

func (w *walker) waiter(waiting waiter) {
	switch waiting := waiting.(type) {
	case *operands:
		w.env(waiting.env)
		for o := waiting; o != nil && w.first(o); o = o.earlier {
			w.value(o.last)
		}
	case *round:
		w.env(waiting.env)
	case roundBody:
		w.env(waiting.env)
	}
}

func (w *walker) env(e *env) {
	if callee := e.activation.callee; callee != nil {
		w.value(callee)
	}
	for ; e != nil && w.first(e); e = e.outer {
		w.value(e.value)
	}
}
