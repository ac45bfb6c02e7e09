package compile

import (
	"slices"

	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/eval/machine/code"
	"github.com/rung/rung/interp/internal/lang/core"
)

// matcher compiles a case. Each arm that is passed over is a step, and so is the one that is taken.
type matcher struct {
	*compiler
	n    *node
	arms []core.Arm
	// columns is the subject or, if spread, the components of a tuple that need not be made.
	columns []code.Operand
	spread  bool
	// The slot of the subject, and the first that is free after it.
	base, free int32

	passes []*code.Site        // the step that passes over each arm
	starts []*code.Instruction // where each arm is tried; after the last, none fits
	target target
	join   *code.Instruction
}

func (c *compiler) match(n *node, form *core.Case, t target) {
	m := matcher{compiler: c, n: n, arms: form.Arms, base: c.top, target: t, join: new(code.Instruction)}
	m.evaluateSubject()
	m.starts = []*code.Instruction{c.blank}
	for i := range m.arms {
		m.passes, m.starts = append(m.passes, m.armSite(code.RulePass, i)), append(m.starts, new(code.Instruction))
	}
	for from := 0; from < len(m.arms); {
		c.blank, c.top = m.starts[from], m.free
		if to := m.endOfTable(from); to > from+1 {
			m.table(from, to)
			from = to
		} else {
			m.arm(from, m.passOver(from, from+1, m.starts[from+1]), nil)
			from++
		}
	}
	c.blank, c.top = m.starts[len(m.arms)], m.free
	m.noMatch()
	c.blank = m.join
}

func (m *matcher) evaluateSubject() {
	subject := m.n.children[0]
	if m.spread = m.canSpread(subject); !m.spread {
		m.columns = []code.Operand{m.child(m.n, 0, nil)}
	} else {
		leave := m.enterHole(m.n, 0, nil)
		subject.assigns = m.n.assigns // the components must outlast the arms too
		for i := range subject.children {
			m.columns = append(m.columns, m.component(subject, i, m.columns))
		}
		m.step(code.RuleTuple, subject, m.base)
		leave()
	}
	m.free = m.top
}

// canSpread reports whether the subject is a tuple that every arm takes apart at once, as clauses do.
func (m *matcher) canSpread(subject *node) bool {
	takesApart := func(arm core.Arm) bool {
		p := arm.Pattern
		return p.Kind == core.AnyPattern || p.Kind == core.TuplePattern && len(p.Parts) == len(subject.children)
	}
	return m.fuses && !m.Strategy.Delays() && core.Is[*core.Tuple](subject.form) &&
		!slices.ContainsFunc(m.arms, func(arm core.Arm) bool { return !takesApart(arm) })
}

// patterns are those of an arm, one for each column.
func (m *matcher) patterns(arm int) []*core.Pattern {
	if m.spread {
		return m.arms[arm].Pattern.Parts
	}
	return []*core.Pattern{m.arms[arm].Pattern}
}

func (m *matcher) armSite(rule code.Rule, arm int) *code.Site {
	at := m.site(rule, m.n)
	at.Arm, at.Operands = int32(arm), m.base
	return at
}

// passOver takes the steps of the arms from one up to another, and goes on at next.
func (m *matcher) passOver(from, to int, next *code.Instruction) *code.Instruction {
	outer, entry := m.cursor, new(code.Instruction)
	m.blank, m.pending = entry, m.passes[from:to:to]
	m.jump(next)
	m.cursor = outer
	return entry
}

// arm tries an arm, and goes on at fail if it does not fit. A table may have taken its first constructor apart.
func (m *matcher) arm(i int, fail *code.Instruction, unpacked *core.Pattern) {
	try := attempt{matcher: m, arm: i, fail: fail, unpacked: unpacked}
	for column, p := range m.patterns(i) {
		try.pattern(p, m.columns[column], false)
	}
	at := m.step(code.RuleMatch, m.n, m.base)
	at.Arm = int32(i)
	body := m.n.children[1+i]
	m.bindParts(at, body.armBinds, try.parts, m.target, func() { m.compile(body, m.target) })
	if m.target != toCaller {
		m.jump(m.join)
	}
}

func (m *matcher) noMatch() {
	subject := m.columns
	if m.spread {
		at := m.site(code.RuleTuple, m.n.children[0])
		subject = []code.Operand{m.temporary(func(t target) { m.object(t, at, code.KindTuple, m.m.LabelOf(at), m.columns...) })}
	}
	m.produce(toCaller, m.step(code.RuleError, m.n, m.base), code.Instruction{Op: code.OpNoMatch, X: subject[0]})
}

// attempt compiles the tests of one arm, and collects the parts that its names take.
type attempt struct {
	*matcher
	arm      int
	fail     *code.Instruction
	unpacked *core.Pattern
	parts    []code.Operand
}

func (a *attempt) pattern(p *core.Pattern, part code.Operand, mayBeDelayed bool) {
	stack.Guard()
	if p.Looks() && mayBeDelayed {
		part = a.look(part)
	}
	fields := a.top
	switch p.Kind {
	case core.AnyPattern:
	case core.NamePattern:
		a.parts = append(a.parts, part)
	case core.LiteralPattern:
		a.test(code.Instruction{Op: code.OpSame, X: part, Y: code.Constant(a.m.Intern(p.Value))})
	case core.TuplePattern:
		a.test(code.Instruction{Op: code.OpMatchTuple, X: part, Dst: fields, Words: int32(a.m.Header(0, len(p.Parts), 0).Size())})
	case core.DataPattern:
		if p != a.unpacked {
			next, label := new(code.Instruction), int32(a.m.LabelOfConstructor(p.Ctor))
			a.test(code.Instruction{Op: code.OpMatch, X: part, Dst: fields, Label: label, Cases: []*code.Instruction{next}, Next: next})
		}
	}
	a.top += int32(len(p.Parts))
	for i, inner := range p.Parts {
		a.pattern(inner, code.InSlot(fields+int32(i)), a.Strategy.Delays())
	}
}

func (a *attempt) test(fill code.Instruction) {
	fill.Other = a.fail
	a.emit(a.armSite(code.RuleMatch, a.arm), fill)
}

// look evaluates a part as a projection would.
func (a *attempt) look(part code.Operand) code.Operand {
	defer a.enterHole(a.n, 0, nil)()
	at := a.step(code.RuleLook, a.n, part.Slot)
	at.Arm = int32(a.arm)
	return a.temporary(func(t target) { a.call(t, at, a.top, code.Instruction{Op: code.OpForce, X: part}) })
}
