package specialize

import (
	"github.com/rung/rung/interp/internal/pass/specialize/layout"
	"github.com/rung/rung/interp/internal/pass/specialize/partial"
	"github.com/rung/rung/interp/internal/pass/specialize/residual"
)

// fork is an if or a case whose outcome is unknown. As a rule its arms are specialised
// apart and joined, so that what follows is specialised once. It is spread, with
// a copy of the continuation in each arm, where that reveals more and costs little.
type fork struct {
	node *layout.Node
	env  *env
	// subjects are what the residual looks at. For an if, that is the test.
	subjects []residual.Operand
	test     *partial.Unknown
	// arms start each arm. Those of a case give its pattern.
	arms  []func() *residual.Arm
	entry *state
	start int
	// spread is the continuation that goes into the arms, innermost first.
	spread []stretch
}

// finishedArm is an arm that has been specialised.
type finishedArm struct {
	path
	pattern *residual.Arm
	// opening is an empty statement in front of its code, to become a Guard if no other arm returns.
	opening *residual.Statement
	start   int
	result  partial.Value
	// copied is the size of the code that it has for a spread continuation.
	copied   int
	previous *finishedArm
}

func (s *specializer) newFork(n *layout.Node, e *env) *fork {
	return &fork{node: n, env: e, entry: s.checkpoint(), start: s.values.Tick()}
}

// choose is if.
func (s *specializer) choose(n *layout.Node, e *env, test partial.Value) {
	truth, known := s.truthOf(test)
	u, isUnknown := test.(*partial.Unknown)
	switch {
	case known && truth:
		s.evaluate(n.Kids[1], e)
	case known:
		s.evaluate(n.Kids[2], e)
	case !isUnknown:
		s.fail(n.Form, test, zero(n.Form), zero(n.Form))
	case s.current.inLibrary() && !n.InArm: // No known list bounds this recursion.
		s.callByName(s.current, mayReturn)
	default:
		f := s.newFork(n, e)
		f.test, f.subjects = u, []residual.Operand{u.Variable}
		for i, body := range n.Kids[1:] {
			f.arms = append(f.arms, func() *residual.Arm {
				s.known = s.known.with(s.values, u, boolean(n.Form, i == 0))
				s.evaluate(body, e)
				return nil
			})
		}
		s.branch(f)
	}
}

func (s *specializer) branch(f *fork) {
	if s.foldRecursion() {
		return
	}
	if len(f.arms) == 1 { // There is nothing to join: the rest of the block is the arm.
		s.emit(residual.Statement{Action: residual.Guard, Form: f.node.Form, Operands: f.subjects, Blocks: make([]*residual.Block, 1)})
		guard := s.code
		guard.Arms = []residual.Arm{*f.arms[0]()}
		return
	}
	s.gather(f)
	s.specializeArm(f, 0, nil)
}

// specializeArm goes on to the next arm when this one ends, and to the join after the last.
func (s *specializer) specializeArm(f *fork, i int, previous *finishedArm) {
	before := s.path
	s.emit(residual.Statement{})
	opening, meter := s.code, &copyMeter{}
	var pattern *residual.Arm
	s.enter(s.armContext(f), func(ended *context, result partial.Value) {
		finished := &finishedArm{path: s.path, pattern: pattern, opening: opening, start: ended.start, result: result, previous: previous}
		if meter.reached {
			finished.copied = s.size - meter.size
		}
		s.exit(ended)
		if s.path = before; i+1 < len(f.arms) {
			s.specializeArm(f, i+1, finished)
		} else {
			s.join(f, finished)
		}
	})
	s.reinstate(f.spread, meter)
	pattern = f.arms[i]()
}

func (s *specializer) armContext(f *fork) *context {
	outer, tail := s.context, s.frames.isTail()
	c := &context{fork: f, region: outer.region, opaque: outer.opaque && tail, delimited: outer.delimited, blocker: outer.blocker}
	if !tail {
		c.delimited = c.delimited && s.spreadLimit(f) > 0
		if c.blocker == nil {
			c.blocker = f
		}
	}
	return c
}
