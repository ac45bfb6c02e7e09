package specialize

import (
	"math/bits"

	"github.com/rung/rung/interp/internal/lang/core"
)

// activation is a call of a known closure. While its body is unfolded it can
// still be undone, and made a call of a residual function.
type activation struct {
	site     *node
	callee   *compound
	argument partial
	// hash is the same for calls that differ only in their unknowns.
	hash   uint64
	parent *activation
	depth  int
	start  int
	entry  *state
	// stepsBefore is the work done before it, and stepsToTest the steps from it to the first unknown test.
	stepsBefore, stepsToTest int
	// lifted is set for the call in the body of a lifted λ, whose result must be lifted too.
	lifted bool
	// function is set if this is the body of a residual function.
	function *function

	// landmark is the nearest ancestor whose depth is a power of two.
	landmark *activation
	// examined is set once the whistle has looked at it. Then latest has, for each
	// λ, the nearest examined call up to this one, and previous is the one before this.
	examined bool
	latest   *trie[*activation]
	previous *activation
}

func (a *activation) lambda() *lambda { return a.callee.lambda }

// key is the callee and the argument as one value, for patterns.
func (s *specializer) key(a *activation) *compound {
	return s.newTuple(nil, []partial{a.callee, a.argument})
}

func (s *specializer) call(n *node, callee, argument partial) {
	application := &core.App{At: core.From(n.form)}
	switch f := callee.(type) {
	case *unknown:
		result := s.residualise(application, callee, argument)
		s.mayCapture()
		s.give(result)
		return
	case *continuation:
		s.resume(n, f, argument)
		return
	case *compound:
		if f.lambda != nil {
			s.callClosure(n, f, argument)
			return
		}
	}
	s.fail(application, callee, argument)
}

func (s *specializer) callClosure(n *node, callee *compound, argument partial) {
	l := callee.lambda
	if _, curried := l.body.form.(*core.Lam); curried && !l.param.assigned {
		s.give(s.closure(l.body, newEnv(&activation{callee: callee}, s.bind(l.param, n, argument, nil))))
		return
	}
	a := s.activate(n, callee, argument)
	if s.leftAsCode[l.form] {
		s.callWithoutUnfolding(a)
	} else if known := s.planFor(a); known != nil {
		s.follow(a, known)
	} else {
		s.catchRepetition(a)
		s.observe(a)
		s.runBody(a)
	}
}

func (s *specializer) activate(n *node, callee *compound, argument partial) *activation {
	s.spend(stepsPerCall)
	parent := s.current
	a := &activation{
		site: n, callee: callee, argument: argument, hash: mix(callee.hash, argument.about().hash),
		parent: parent, depth: parent.depth + 1, start: s.tick(), entry: s.checkpoint(), stepsBefore: s.steps(),
		lifted: s.frames == nil && s.context.lifts == callee, landmark: parent.landmark,
	}
	if bits.OnesCount(uint(parent.depth)) == 1 {
		a.landmark = parent
	}
	return a
}

func (s *specializer) runBody(a *activation) {
	l := a.lambda()
	s.current = a
	s.evaluate(l.body, newEnv(a, s.bind(l.param, l.body, a.argument, a)))
}

// receive notes an unfolding that wrote much code, so that a second call like it shares a function with the first.
func (a *activation) receive(s *specializer, v partial) {
	s.current = a
	if before := a.entry; s.size-before.size > largestUnfolding && s.context == before.context && s.jumps == before.jumps {
		assigns := false
		s.changedCells(before.store, s.store, a.start, func(_, _ *entry) { assigns = true })
		if !assigns {
			remember(s, s.large, a.hash, a)
		}
	}
	s.give(v)
}

// planFor is the plan for the residual function of a call, if calls like it are known to need one.
func (s *specializer) planFor(a *activation) *plan {
	if first := s.large[a.hash]; first != nil && s.plans[a.hash] == nil {
		g := s.newGeneraliser()
		s.plans[a.hash] = &plan{key: g.pattern(g.without(s.key(a), isUnknown, ""))}
		if !s.conservative {
			s.countWaste(a.site.form, first.entry)
			redo(first.entry)
		}
	}
	return s.plans[a.hash]
}

// catchRepetition finds a call that is made again with nothing known changed, by Brent's
// method of finding cycles, and makes a recursive function of it.
func (s *specializer) catchRepetition(a *activation) {
	repeats := func(earlier *activation) bool {
		if earlier.hash != a.hash || earlier.lambda() != a.lambda() || earlier.entry.store != s.store || earlier.entry.jumps != s.jumps {
			return false
		}
		return s.compare(earlier, a).isRenaming()
	}
	if a.landmark == nil || !repeats(a.landmark) {
		return
	}
	first := a.landmark
	for earlier := first; earlier.parent != nil; earlier = earlier.parent {
		if repeats(earlier) {
			first = earlier
		}
	}
	s.foldCalls(first, a)
}
