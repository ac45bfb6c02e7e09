package residual

import (
	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/lang/core"
)

// branch writes a Branch, or a Guard with the rest of its block and that block's results in the arm that returns.
func (q *sequence) branch(s *Statement, rest []*Statement, results []Operand) piece {
	at := core.From(s.Form)
	subjects, effects := q.takeAll(at, s.Operands)
	test := piece{expr: subjects[0], effects: effects | s.effects()}
	if len(subjects) > 1 {
		test.expr = &core.Tuple{At: at, Items: subjects, Round: true}
	}
	arms := make([]piece, len(s.Blocks))
	for i, block := range s.Blocks {
		arm := &sequence{writer: q.writer}
		if block != nil {
			arm.defineFunctions(block.functions)
		}
		if s.Arms != nil {
			arm.define(s.Arms[i].Binds)
		}
		if block == nil {
			arms[i] = arm.run(at, rest, results)
			continue
		}
		arms[i] = arm.run(at, block.statements(), keep(block.Results, s.gives))
		arms[i].expr = after(block.constants, arms[i].expr)
		arms[i].zero = arms[i].zero || s.Action == Guard // since it has no value at all
	}
	if s.Arms == nil {
		return choose(at, s.Operands[0], test, arms[0], arms[1])
	}
	return q.match(at, s.Arms, test, arms)
}

func (w *writer) match(at core.At, arms []Arm, subject piece, bodies []piece) piece {
	form := &core.Case{At: at, Subject: subject.expr}
	whole := piece{expr: form, effects: subject.effects, zero: true}
	for i, body := range bodies {
		binds := arms[i].Binds
		form.Arms = append(form.Arms, core.Arm{At: at, Pattern: w.pattern(arms[i].Pattern, &binds), Body: body.expr})
		whole.effects, whole.zero = whole.effects|body.effects, whole.zero && body.zero
	}
	if len(arms) == 1 && len(form.Arms[0].Pattern.Names()) > 0 {
		form.Written = core.AsLet
	}
	return whole
}

// pattern names the variables that it takes from the front of a list, and writes `_` for those that are not used.
func (w *writer) pattern(p *core.Pattern, binds *[]*Variable) *core.Pattern {
	stack.Guard()
	named := *p
	if p.Kind == core.NamePattern {
		if v := (*binds)[0]; v.live {
			named.Name = w.names.variable(v)
		} else {
			named.Kind = core.AnyPattern
		}
		*binds = (*binds)[1:]
	}
	named.Parts = make([]*core.Pattern, len(p.Parts))
	for i, part := range p.Parts {
		named.Parts[i] = w.pattern(part, binds)
	}
	return &named
}
