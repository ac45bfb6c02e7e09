package specialize

import (
	"slices"

	"github.com/rung/rung/interp/internal/pass/specialize/layout"
	"github.com/rung/rung/interp/internal/pass/specialize/partial"
	"github.com/rung/rung/interp/internal/pass/specialize/residual"
)

// round is one round of a loop that is being unrolled. It waits for the test.
type round struct {
	node   *layout.Node
	env    *env
	number int
	first  *round
	// entry is the state before the round, and after is the continuation of the loop.
	entry *state
	after *frame
	start int
}

// roundBody waits for the body of a round.
type roundBody struct{ *round }

func (s *specializer) startLoop(n *layout.Node, e *env) {
	if s.leftAsCode[n.Form] {
		s.keepLoop(n, e)
		return
	}
	r := &round{node: n, env: e}
	r.first = r
	s.startRound(r)
}

func (s *specializer) startRound(r *round) {
	r.entry, r.after, r.start = s.checkpoint(), s.frames, s.values.Tick()
	s.push(r)
	s.evaluate(r.node.Kids[0], r.env)
}

func (r *round) receive(s *specializer, test partial.Value) {
	s.current = r.env.activation
	switch truth, known := s.truthOf(test); {
	case !known:
		// A test that is known only the first time, as a flag's is, gives no reason to copy the body.
		if r.number == 1 {
			r = r.first
		}
		s.backtrack(r.entry, func() {
			s.frames = r.after
			s.keepLoop(r.node, r.env)
		})
	case truth:
		s.push(roundBody{r})
		s.evaluate(r.node.Kids[1], r.env)
	default:
		s.give(zero(r.node.Form))
	}
}

func (b roundBody) receive(s *specializer, _ partial.Value) {
	s.startRound(&round{node: b.node, env: b.env, number: b.number + 1, first: b.first})
}

// keepLoop writes a while.
func (s *specializer) keepLoop(n *layout.Node, e *env) {
	entry, after := s.checkpoint(), s.frames
	var write func(assigned []cellPattern)
	write = func(assigned []cellPattern) {
		s.frames, s.current = after, e.activation
		if r := (&region{entry: entry, assigned: assigned, again: write, loop: n, env: e}); !s.foldRecursion() && s.open(r) {
			s.specializeLoop(r)
		}
	}
	write(s.expectedPatterns(n, e))
}

func (s *specializer) specializeLoop(r *region) {
	s.enter(&context{region: r, opaque: true}, func(ended *context, result partial.Value) {
		test := s.cut(ended, s.liftResult(result))
		finish := func(body *residual.Block) {
			s.emit(residual.Statement{Action: residual.Loop, Form: r.loop.Form, Blocks: []*residual.Block{test, body}})
			s.close(r)
			if truth, known := s.truthOf(result); result == nil || known && truth {
				s.stop()
			} else {
				s.give(zero(r.loop.Form))
			}
		}
		if result == nil {
			finish(new(residual.Block))
			return
		}
		s.enter(&context{region: r}, func(ended *context, _ partial.Value) { finish(s.cut(ended, nil)) })
		s.evaluate(r.loop.Kids[1], r.env)
	})
	s.evaluate(r.loop.Kids[0], r.env)
}

func (s *specializer) expectedPatterns(n *layout.Node, e *env) (assigned []cellPattern) {
	for _, a := range s.assignedInLoop[n] {
		c := s.lookup(a, e).(*cell)
		if c.variable != nil || slices.ContainsFunc(assigned, func(l cellPattern) bool { return l.cell == c }) {
			continue
		}
		if content := s.store.get(c.Born).content; partial.IsConstant(content) || partial.IsUnknown(content) {
			assigned = append(assigned, cellPattern{c, partial.Anything(c.binder.Name)})
		}
	}
	return assigned
}
