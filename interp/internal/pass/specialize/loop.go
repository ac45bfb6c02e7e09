package specialize

import (
	"slices"

	"github.com/rung/rung/interp/internal/pass/specialize/residual"
)

// round is one round of a loop that is being unrolled. It waits for the test.
type round struct {
	node   *node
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

func (s *specializer) startLoop(n *node, e *env) {
	if s.leftAsCode[n.form] {
		s.keepLoop(n, e)
		return
	}
	r := &round{node: n, env: e}
	r.first = r
	s.startRound(r)
}

func (s *specializer) startRound(r *round) {
	r.entry, r.after, r.start = s.checkpoint(), s.frames, s.tick()
	s.push(r)
	s.evaluate(r.node.kids[0], r.env)
}

func (r *round) receive(s *specializer, test partial) {
	s.current = r.env.activation
	switch truth, known := truthOf(test); {
	case !known:
		// A test that is known only the first time, as a flag's is, gives no reason to copy the body.
		if r.number == 1 {
			r = r.first
		}
		backtrackTo(r.entry, func() {
			s.frames = r.after
			s.keepLoop(r.node, r.env)
		})
	case truth:
		s.push(roundBody{r})
		s.evaluate(r.node.kids[1], r.env)
	default:
		s.give(zero(r.node.form))
	}
}

func (b roundBody) receive(s *specializer, _ partial) {
	s.startRound(&round{node: b.node, env: b.env, number: b.number + 1, first: b.first})
}

// keepLoop writes a while.
func (s *specializer) keepLoop(n *node, e *env) {
	entry, after := s.checkpoint(), s.frames
	var write func(layouts []layout)
	write = func(layouts []layout) {
		s.frames, s.current = after, e.activation
		s.examine()
		s.specializeLoop(&region{entry: entry, layouts: layouts, again: write, loop: n, env: e})
	}
	write(s.expectedLayouts(n, e))
}

func (s *specializer) specializeLoop(r *region) {
	s.open(r)
	s.enter(&context{region: r, opaque: true}, func(ended *context, result partial) {
		test := s.cut(ended, alive(result))
		finish := func(body *residual.Block) {
			s.emit(residual.Statement{Action: residual.Loop, Form: r.loop.form, Blocks: []*residual.Block{test, body}})
			s.close(r)
			if truth, known := truthOf(result); result == nil || known && truth {
				s.stop()
			} else {
				s.give(zero(r.loop.form))
			}
		}
		if result == nil {
			finish(new(residual.Block))
			return
		}
		s.enter(&context{region: r}, func(ended *context, _ partial) { finish(s.cut(ended, nil)) })
		s.evaluate(r.loop.kids[1], r.env)
	})
	s.evaluate(r.loop.kids[0], r.env)
}

// learnAssigned notes that a loop assigns a variable of its own function, so
// that an inner loop is not specialised twice over for each loop around it.
func (s *specializer) learnAssigned(r *region, assignment *node, e *env) {
	if r.loop != nil && r.env.activation == e.activation && !slices.Contains(s.assignedInLoop[r.loop], assignment.address) {
		s.assignedInLoop[r.loop] = append(s.assignedInLoop[r.loop], assignment.address)
	}
}

func (s *specializer) expectedLayouts(n *node, e *env) (layouts []layout) {
	for _, a := range s.assignedInLoop[n] {
		c := s.lookup(a, e).(*cell)
		if c.variable != nil || slices.ContainsFunc(layouts, func(l layout) bool { return l.cell == c }) {
			continue
		}
		if content := s.store.get(c.born).content; isConstant(content) || isUnknown(content) {
			layouts = append(layouts, layout{c, s.anything(c.binder.name)})
		}
	}
	return layouts
}
