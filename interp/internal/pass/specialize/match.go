package specialize

import (
	"slices"

	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/pass/specialize/layout"
	"github.com/rung/rung/interp/internal/pass/specialize/partial"
	"github.com/rung/rung/interp/internal/pass/specialize/residual"
)

// trial is what came of trying a pattern on a partly known value.
type trial struct {
	// bound has the values of the pattern's names. Those under a question are nil.
	bound     []partial.Value
	questions []question
}

// question is a part of a pattern that looks at an unknown.
type question struct {
	subject *partial.Unknown
	pattern *core.Pattern
	// firstName is the place in bound of its first name.
	firstName int
}

// try reports whether the pattern may take the value.
func (t *trial) try(m *partial.Maker, known knowledge, p *core.Pattern, v partial.Value) bool {
	if m.Work++; !p.Looks() {
		if p.Kind == core.NamePattern {
			t.bound = append(t.bound, v)
		}
		return true
	}
	stack.Guard()
	v = known.refine(v)
	if u, ok := v.(*partial.Unknown); ok {
		t.questions = append(t.questions, question{u, p, len(t.bound)})
		t.bound = append(t.bound, make([]partial.Value, len(p.Names()))...)
		return !known.rulesOut(m, u, p)
	}
	partial.MarkTested(v)
	c, isCompound := v.(*partial.Compound)
	switch {
	case p.Kind == core.LiteralPattern:
		return m.Identical(literalOf(p), v)
	case p.Kind == core.DataPattern && partial.ConstructorOf(v) != p.Ctor:
		return false
	case p.Kind == core.TuplePattern && (!isCompound || !c.IsTuple() || len(c.Parts) != len(p.Parts)):
		return false
	}
	for i, part := range p.Parts {
		if !t.try(m, known, part, c.Parts[i]) {
			return false
		}
	}
	return true
}

// candidate is an arm that may take the subject of its case.
type candidate struct {
	trial
	arm int
	// known includes that the candidates before it did not.
	known knowledge
}

// match is case. It decides what it can, and leaves a case on the unknown parts of the subject for the rest.
func (s *specializer) match(n *layout.Node, e *env, subject partial.Value) {
	candidates := s.candidates(n.Form.(*core.Case), subject)
	switch {
	case len(candidates) > 0 && len(candidates[0].questions) == 0:
		s.enterArm(n, e, candidates[0].arm, candidates[0].bound)
	case s.current.inLibrary():
		s.callByName(s.current, len(candidates) > 0)
	case len(candidates) == 0:
		s.failToMatch(n.Form.(*core.Case), subject)
	default:
		columns := columnsOf(candidates)
		f := s.newFork(n, e)
		for _, u := range columns {
			f.subjects = append(f.subjects, u.Variable)
		}
		for _, c := range candidates {
			f.arms = append(f.arms, func() *residual.Arm {
				arm, bound := s.assume(c, columns)
				s.enterArm(n, e, c.arm, bound)
				return arm
			})
		}
		s.branch(f)
	}
}

// candidates ends with the first arm that is sure to take the subject, if there is one.
func (s *specializer) candidates(form *core.Case, subject partial.Value) (candidates []candidate) {
	known := s.known
	for i, arm := range form.Arms {
		c := candidate{arm: i, known: known}
		if !c.try(s.values, known, arm.Pattern, subject) {
			continue
		}
		if candidates = append(candidates, c); len(c.questions) == 0 {
			break
		}
		if len(c.questions) == 1 {
			known = known.passingOver(c.questions[0].subject, c.questions[0].pattern)
		}
	}
	return candidates
}

func (s *specializer) enterArm(n *layout.Node, e *env, arm int, bound []partial.Value) {
	for i, b := range n.Binders[arm] {
		e = e.extend(s.bind(b, n, bound[i], e.activation))
	}
	s.evaluate(n.Kids[1+arm], e)
}

// columnsOf lists the unknowns that the residual case looks at. One that an arm asks about twice is there twice.
func columnsOf(candidates []candidate) (columns []*partial.Unknown) {
	has := map[*residual.Variable]int{}
	for _, c := range candidates {
		asked := map[*residual.Variable]int{}
		for _, q := range c.questions {
			if asked[q.subject.Variable]++; asked[q.subject.Variable] > has[q.subject.Variable] {
				columns, has[q.subject.Variable] = append(columns, q.subject), asked[q.subject.Variable]
			}
		}
	}
	return columns
}

// assume learns that the answers to a candidate's questions are yes. It gives the residual's arm, and the values of the source's names.
func (s *specializer) assume(c candidate, columns []*partial.Unknown) (*residual.Arm, []partial.Value) {
	open := map[*residual.Variable][]question{}
	for _, q := range c.questions {
		open[q.subject.Variable] = append(open[q.subject.Variable], q)
	}
	s.known = c.known
	s.charge(len(columns))
	bound, answer := slices.Clone(c.bound), instantiator{maker: s.values}
	patterns := make([]*core.Pattern, len(columns))
	for i, u := range columns {
		if patterns[i] = new(core.Pattern); len(open[u.Variable]) == 0 {
			continue
		}
		q := open[u.Variable][0]
		open[u.Variable], answer.names = open[u.Variable][1:], nil
		var v partial.Value
		patterns[i], v = answer.instantiate(q.pattern)
		copy(bound[q.firstName:], answer.names)
		s.known = s.known.with(s.values, u, v)
	}
	arm := &residual.Arm{Pattern: patterns[0], Binds: answer.variables}
	if len(columns) > 1 && len(c.questions) > 0 {
		arm.Pattern = &core.Pattern{Kind: core.TuplePattern, Parts: patterns}
	}
	return arm, bound
}

// instantiator makes the most general value that a pattern takes.
type instantiator struct {
	maker *partial.Maker
	// variables are those of all its unknowns, and names the unknowns that the pattern names.
	variables []*residual.Variable
	names     []partial.Value
}

// instantiate also gives the pattern with a name in place of each `_`, since a later case may need that part.
func (in *instantiator) instantiate(p *core.Pattern) (*core.Pattern, partial.Value) {
	stack.Guard()
	named, parts := *p, make([]partial.Value, len(p.Parts))
	named.Parts = make([]*core.Pattern, len(p.Parts))
	for i, part := range p.Parts {
		named.Parts[i], parts[i] = in.instantiate(part)
	}
	switch p.Kind {
	case core.LiteralPattern:
		return p, literalOf(p)
	case core.TuplePattern:
		return &named, in.maker.Compound(partial.Shell{Form: &core.Tuple{At: p.At, Round: true}}, parts)
	case core.DataPattern:
		return &named, in.maker.Construct(&core.Construct{At: p.At, Ctor: p.Ctor}, parts)
	case core.AnyPattern, core.NamePattern:
	}
	u := in.maker.Unknown(&core.Var{At: p.At}, layout.Suggestion(p.Name))
	if in.variables, named.Kind = append(in.variables, u.Variable), core.NamePattern; p.Kind == core.NamePattern {
		in.names = append(in.names, u)
	}
	return &named, u
}

// failToMatch leaves a case that is sure to fail. One arm is enough for its error.
func (s *specializer) failToMatch(form *core.Case, subject partial.Value) {
	answer := instantiator{maker: s.values}
	pattern, _ := answer.instantiate(form.Arms[0].Pattern)
	s.emit(residual.Statement{
		Action: residual.Branch, Form: form, Operands: []residual.Operand{s.lift(subject, neededWhole)},
		Arms: []residual.Arm{{Pattern: pattern, Binds: answer.variables}}, Blocks: []*residual.Block{{}},
	})
	s.stop()
}
