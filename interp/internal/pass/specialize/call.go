package specialize

import (
	"math/bits"

	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/pass/specialize/layout"
	"github.com/rung/rung/interp/internal/pass/specialize/partial"
	"github.com/rung/rung/interp/internal/pass/specialize/residual"
)

// activation is a call of a known closure. While its body is unfolded it can
// still be undone, and made a call of a residual function.
type activation struct {
	site     *layout.Node
	callee   *partial.Compound
	argument partial.Value
	// hash is the same for calls that differ only in their unknowns.
	hash   uint64
	parent *activation
	depth  int
	start  int
	entry  *state
	// calledAt is the place of the call or, from inside the library, of the program's call.
	calledAt source.Span
	// workBefore and answeredBefore are the budget's counts at its start.
	workBefore, answeredBefore partial.Work
	// stepsToTest is the steps from it to the first unknown test.
	stepsToTest int
	// callsToTest counts the calls in progress from it to that test, itself included. It is 0 for the call of a residual function.
	callsToTest int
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

func (a *activation) lambda() *layout.Lambda { return a.callee.Lambda }

// key is the callee and the argument as one value, for patterns.
func (s *specializer) key(a *activation) *partial.Compound {
	return s.values.Group(a.callee, a.argument)
}

func (s *specializer) call(n *layout.Node, callee, argument partial.Value) {
	application := &core.App{At: core.From(n.Form)}
	switch f := callee.(type) {
	case *partial.Unknown:
		passed := s.lift(argument, cause{id: "specialize.stays.passed", at: s.place(n.Form)})
		s.give(s.emitValue(residual.Statement{Form: application, Operands: []residual.Operand{f.Variable, passed}}))
		s.mayCapture()
		return
	case *continuation:
		s.resume(n, f, argument)
		return
	case *partial.Compound:
		if f.Lambda != nil {
			s.callClosure(n, f, argument)
			return
		}
	}
	s.fail(application, callee, argument)
}

func (s *specializer) callClosure(n *layout.Node, callee *partial.Compound, argument partial.Value) {
	l := callee.Lambda
	if _, curried := l.Body.Form.(*core.Lam); curried && !l.Param.Assigned {
		s.give(s.closure(l.Body, newEnv(&activation{callee: callee}, s.bind(l.Param, n, argument, nil)), callee.Defined))
		return
	}
	a := s.activate(n, callee, argument)
	if l.Library != nil && s.callSpecially(a) {
		return
	}
	if result := s.answers.recall(s.values, a); result != nil {
		s.give(result)
	} else if s.leftAsCode[l.Form] {
		s.callWithoutUnfolding(a)
	} else if known := s.plans[a.hash]; known != nil {
		s.follow(a, known)
	} else if first := s.large[a.hash]; first != nil {
		s.shareCode(first, a)
	} else if !s.foldRepetition(a) {
		s.observe(a)
		s.runBody(a)
	}
}

func (s *specializer) activate(n *layout.Node, callee *partial.Compound, argument partial.Value) *activation {
	s.spend(partial.Allocated)
	parent := s.current
	a := &activation{
		site: n, callee: callee, argument: argument, hash: partial.Mix(callee.Hash, argument.About().Hash),
		parent: parent, depth: parent.depth + 1, start: s.values.Tick(), entry: s.checkpoint(),
		workBefore: *s.work, answeredBefore: s.answered, calledAt: s.place(n.Form),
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
	s.evaluate(l.Body, newEnv(a, s.bind(l.Param, l.Body, a.argument, a)))
}

// receive takes note of a call that wrote no code, or much, so that a second call like it shares the answer, or a function.
func (a *activation) receive(s *specializer, v partial.Value) {
	if s.current = a; s.defineIfPostponed(a.start, false) {
		return
	}
	switch before := a.entry; {
	case s.context != before.context || s.jumps != before.jumps:
	case s.code == before.code && s.store == before.store:
		if s.answers.record(s.values, a, v) {
			s.answered = a.answeredBefore + *s.work - a.workBefore
		}
	case s.size-before.size > 2*largestCopy:
		assigns := false
		s.changedCells(before.store, s.store, a.start, func(_, _ *entry) { assigns = true })
		if !assigns {
			remember(&s.state, s.large, a.hash, a)
		}
	}
	s.give(v)
}

// shareCode makes two calls that have the same known parts, of which the first wrote much code, calls of one function.
func (s *specializer) shareCode(first, second *activation) {
	s.plans[second.hash] = &plan{key: s.values.Without(s.key(second), partial.IsUnknown)}
	if s.conservative {
		s.follow(second, s.plans[second.hash])
	} else {
		s.retryFrom(first.entry, second.site.Form, nil)
	}
}

// foldRepetition finds a call that is made again with nothing known changed, by Brent's
// method of finding cycles, and makes a recursive function of it. It reports whether it did.
func (s *specializer) foldRepetition(a *activation) bool {
	repeats := func(earlier *activation) bool {
		if earlier.hash != a.hash || earlier.lambda() != a.lambda() || earlier.entry.store != s.store || earlier.entry.jumps != s.jumps {
			return false
		}
		return s.compare(earlier, a).IsRenaming()
	}
	if a.landmark == nil || !repeats(a.landmark) {
		return false
	}
	first := a.landmark
	for earlier := first; earlier.parent != nil; earlier = earlier.parent {
		if repeats(earlier) {
			first = earlier
		}
	}
	return s.foldCalls(first, a, true)
}
