package specialize

import (
	"slices"

	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/pass/specialize/layout"
	"github.com/rung/rung/interp/internal/pass/specialize/partial"
	"github.com/rung/rung/interp/internal/pass/specialize/residual"
)

// lifting is a λ of the residual whose body is still to be specialised.
type lifting struct {
	function *function
	site     *layout.Node
	store    *trie[*entry]
	lifter   *activation
	next     *lifting
}

// liftFunction gives `λx. v x`, with the call specialised. Nothing about its
// body matters to the code around it, so that waits until the current step is over.
func (s *coder) liftFunction(v partial.Value, site *layout.Node, name string, born int) residual.Operand {
	key := v.About().Hash
	if _, ok := v.(*continuation); ok {
		key = uint64(v.About().Born)
	}
	f := s.find(s.lambdas[key], v, false)
	if f == nil {
		f = s.newFunction(site.Form, name, born, plan{key: &partial.Pattern{Shape: v}})
		remember(&s.state, s.lambdas, key, append(s.lambdas[key], f))
		s.pending = &lifting{f, site, s.store, s.current, s.pending}
	}
	for _, e := range f.relies {
		s.freeze(e)
	}
	return f.code
}

func (s *coder) newFunction(form core.Expr, name string, born int, p plan) *function {
	anchor, relies := s.reach(p.key.Shape)
	s.size++
	f := &function{plan: p, relies: relies, place: s.place(form), code: &residual.Function{At: core.From(form), Name: name, Anchor: anchor, Born: born}}
	s.report.made[f.code] = f
	return f
}

// find is the latest of some functions that can stand for key here.
func (s *coder) find(functions []*function, key partial.Value, opaque bool) *function {
	for _, f := range slices.Backward(functions[max(0, len(functions)-callsRecalled):]) {
		if _, fits := s.values.Match(f.key, key); fits && (!opaque || f.result.IsOpaque()) && s.stillHold(f.relies) {
			return f
		}
	}
	return nil
}

func (s *coder) stillHold(entries []*entry) bool {
	s.charge(len(entries))
	return !slices.ContainsFunc(entries, func(e *entry) bool { return s.store.get(e.cell.Born) != e })
}
