package specialize

import (
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/pass/specialize/residual"
)

// fork is an if whose test is unknown. As a rule its branches are specialised
// apart and joined, so that what follows is specialised once. It is spread, with
// a copy of the continuation in each branch, where that reveals more and costs little.
type fork struct {
	node  *node
	env   *env
	test  residual.Operand
	entry *state
	start int
	// spread is the continuation that goes into the branches, innermost first.
	spread []stretch
}

// arm is a branch that has been specialised.
type arm struct {
	path
	// opening is an empty statement in front of its code, to become a Guard if the other arm never returns.
	opening *residual.Statement
	result  partial
	// copied is the size of the code that it has for a spread continuation.
	copied int
}

func (s *specializer) choose(n *node, e *env, test partial) {
	if truth, known := truthOf(test); known && truth {
		s.evaluate(n.kids[1], e)
	} else if known {
		s.evaluate(n.kids[2], e)
	} else if u, ok := test.(*unknown); ok {
		s.branch(&fork{node: n, env: e, test: u.variable, entry: s.checkpoint(), start: s.tick()})
	} else {
		s.fail(n.form, test, zero(n.form), zero(n.form))
	}
}

func (s *specializer) branch(f *fork) {
	s.examine()
	s.gather(f)
	s.specializeArm(f, 1, func(yes arm) {
		s.specializeArm(f, 2, func(no arm) {
			if min(yes.copied, no.copied) > largestCopy {
				s.stopSpreading(f)
			}
			s.join(f, [2]arm{yes, no})
		})
	})
}

func (s *specializer) specializeArm(f *fork, kid int, then func(arm)) {
	before := s.path
	s.emit(residual.Statement{})
	opening, meter := s.code, &copyMeter{}
	s.enter(s.armContext(f), func(ended *context, result partial) {
		finished := arm{path: s.path, opening: opening, result: result}
		if meter.reached {
			finished.copied = s.size - meter.size
		}
		s.exit(ended)
		s.path = before
		then(finished)
	})
	s.reinstate(f.spread, meter)
	s.evaluate(f.node.kids[kid], f.env)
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

func (s *specializer) join(f *fork, arms [2]arm) {
	branch := residual.Statement{Action: residual.Branch, Form: f.node.form, Operands: []residual.Operand{f.test}}
	for _, a := range arms {
		branch.Blocks = append(branch.Blocks, &residual.Block{Before: a.opening, Last: a.code})
	}
	if arms[0].result != nil && arms[1].result != nil {
		s.merge(f, branch, arms)
		return
	}
	for i, a := range arms {
		if a.result != nil {
			// Only this arm goes on, so all that it knows still holds.
			branch.Action, branch.Blocks[i], branch.Previous = residual.Guard, nil, s.code
			*a.opening, s.path = branch, a.path
			s.give(a.result)
			return
		}
	}
	s.emit(branch)
	s.stop()
}

// merge keeps what two arms agree on, in their results and in the cells that
// they assigned. The parts in which they differ are the values of the residual if.
func (s *specializer) merge(f *fork, branch residual.Statement, arms [2]arm) {
	cells, outcomes := s.outcomes(f, arms)
	g := s.newGeneraliser()
	shapes := make([]partial, len(outcomes[0].parts))
	if s.context.opaque && s.frames.isTail() && !s.identical(arms[0].result, arms[1].result) {
		shapes[0] = g.hole(arms[0].result, arms[1].result, "")
	} else {
		shapes[0] = g.common(arms[0].result, arms[1].result, "")
	}
	for i, c := range cells {
		shapes[i+1] = g.common(outcomes[0].parts[i+1], outcomes[1].parts[i+1], c.binder.name)
	}
	common := g.pattern(s.newTuple(nil, shapes))
	if g.lostStructure || len(common.holes) > 1 {
		s.spreadFurther(f)
	}
	before := s.path
	for i, a := range arms {
		s.path = a.path
		differing, _ := s.match(common, outcomes[i])
		branch.Blocks[i].Results = s.liftAll(differing)
		branch.Blocks[i].Last = s.code
	}
	s.path = before
	merged := s.receiveResults(f.node.form, branch, common).(*compound)
	for i, c := range cells {
		s.store = s.store.with(c.born, &entry{cell: c, content: merged.parts[i+1]})
	}
	s.give(merged.parts[0])
}

// outcomes lists the cells that either arm assigned, and for each arm its result followed by their contents.
func (s *specializer) outcomes(f *fork, arms [2]arm) (cells []*cell, outcomes [2]*compound) {
	yes, no := []partial{arms[0].result}, []partial{arms[1].result}
	s.changedCells(arms[0].store, arms[1].store, f.start, func(a, b *entry) {
		cells, yes, no = append(cells, a.cell), append(yes, a.content), append(no, b.content)
	})
	return cells, [2]*compound{s.newTuple(nil, yes), s.newTuple(nil, no)}
}

// receiveResults writes a statement that gives one value for each hole of p, and returns p filled with them.
func (s *specializer) receiveResults(form core.Expr, statement residual.Statement, p *pattern) partial {
	values := s.unknownsFor(form, p)
	statement.Results = variables(values...)
	if statement.Action == residual.Branch {
		for i, v := range statement.Results {
			if t := residual.TypeOf(statement.Blocks[0].Results[i]); t == residual.TypeOf(statement.Blocks[1].Results[i]) {
				v.Type = t
			}
		}
	}
	s.emit(statement)
	return s.fill(p.shape, values)
}
