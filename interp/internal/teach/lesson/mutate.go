package lesson

import (
	"slices"
	"strconv"

	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/interp/internal/lang/syntax"
	"github.com/rung/rung/interp/internal/lang/value"
)

// The bounds of the search for an exercise's mutants.
const (
	maxMutantsReported = 3
	maxMutatedForms    = 200
	// maxMutationWork counts the steps and the bytes of all runs.
	maxMutationWork = 10_000_000
)

// TryMutants warns of small changes to the holes of a model answer that its tests do not notice.
// These are no problems, since a change may be harmless, and then no test can notice it.
func (l *Lesson) TryMutants(engine Engine) {
	for _, t := range l.tasks {
		if t.kind == wire.TaskImplement && !l.handout {
			l.tryMutantsOf(trial{task: t, engine: engine})
		}
	}
}

func (l *Lesson) tryMutantsOf(t trial) {
	work, longest := int64(0), int64(0)
	survives := func(program string) bool {
		d, isProgram := t.definitionsOf(program)
		work += int64(len(program))
		return isProgram && !slices.ContainsFunc(t.tests, func(test test) bool {
			run := t.runTest(d, test)
			work, longest = work+run.Steps+int64(len(program)), max(longest, run.Steps)
			return run.Expected != ""
		}) && t.judgeForm(d).right
	}
	if !survives(t.program) {
		return
	}
	// Many mutants never end.
	hasty := *t.task
	hasty.options.Steps = min(t.options.Steps, 10*longest+1000)
	t.task = &hasty

	m, reported := newMutator(t.task), 0
	for _, target := range m.targets {
		for _, mutant := range m.mutantsOf(target) {
			if work > maxMutationWork || reported == maxMutantsReported {
				return
			}
			if survives(t.program[:target.Span.Start] + "(" + mutant + ")" + t.program[target.Span.End:]) {
				line := t.line + m.tree.File.Place(target.Span).Line
				l.warn(line, "lesson.mutant-passes", brief(mutant), brief(m.text(target)))
				reported++
				break
			}
		}
	}
}

// mutator makes the slips that students make: a wrong variable, operator or order,
// a step left out, a constant copied from a test, a continuation that is not passed on.
type mutator struct {
	tree *syntax.Program
	// targets are the expressions in the holes.
	targets   []*syntax.Node
	variables []variable
	// constants are the literals of the tests.
	constants []string
}

// variable is a bound name, and a form that holds its scope.
type variable struct {
	name  string
	owner *syntax.Node
}

func newMutator(t *task) *mutator {
	m := &mutator{tree: t.parse(t.program)}
	d, _ := t.definitionsOf(t.program)
	isBinder := map[*syntax.Node]bool{}
	syntax.Walk(m.tree.Body, func(n *syntax.Node) bool {
		for _, binder := range n.Binders() {
			isBinder[binder] = true
			for _, name := range syntax.Variables(binder) {
				if name.Text != "_" {
					m.variables = append(m.variables, variable{name.Text, n})
				}
			}
		}
		// A test takes the place of the last expression, so no change there can be noticed.
		isExpression := !isBinder[n] && n.Form != syntax.Binding && n.Form != syntax.Arm
		if isExpression && int(n.Span.End) <= len(d.before) && t.inHole(n) && len(m.targets) < maxMutatedForms {
			m.targets = append(m.targets, n)
		}
		return !isBinder[n] && n.Form != syntax.Quote
	})
	for _, test := range t.tests {
		if tested := t.parse(d.around(test.expression)); tested != nil && !test.hidden {
			syntax.Walk(tested.Body, func(n *syntax.Node) bool {
				if (n.Form == syntax.Integer || n.Form == syntax.String) && int(n.Span.Start) >= len(d.before) {
					m.constants = union(m.constants, []string{tested.File.Text[n.Span.Start:n.Span.End]})
				}
				return true
			})
		}
	}
	return m
}

func (t *task) inHole(n *syntax.Node) bool {
	return t.holes == nil || slices.ContainsFunc(t.holes, func(h hole) bool {
		return h.start <= int(n.Span.Start) && int(n.Span.End) <= h.stop
	})
}

func (m *mutator) text(n *syntax.Node) string { return m.tree.File.Text[n.Span.Start:n.Span.End] }

// operand is a form's text as it can stand inside another.
func (m *mutator) operand(n *syntax.Node) string {
	if len(n.Parts) == 0 {
		return m.text(n)
	}
	return "(" + m.text(n) + ")"
}

var wrongOperators = map[value.Op]value.Op{
	value.Add: value.Sub, value.Sub: value.Add, value.Mul: value.Add, value.Div: value.Mul, value.Mod: value.Div,
	value.Less: value.LessEq, value.LessEq: value.Less, value.Greater: value.GreaterEq, value.GreaterEq: value.Greater,
	value.Equal: value.NotEqual, value.NotEqual: value.Equal,
}

var symmetric = []value.Op{value.Add, value.Mul, value.Equal, value.NotEqual}

// mutantsOf lists texts to put in place of an expression.
func (m *mutator) mutantsOf(n *syntax.Node) (mutants []string) {
	// Code that persists across stages is spliced, so a bracket or an escape is often redundant.
	keepsWhole, binders := n.Form == syntax.Bracket || n.Form == syntax.Escape, n.Binders()
	for _, part := range n.Parts {
		if !keepsWhole && part.Form != syntax.Binding && !slices.Contains(binders, part) {
			if part.Form == syntax.Arm {
				part = part.Last()
			}
			mutants = append(mutants, m.text(part))
		}
	}
	switch {
	case n.Form == syntax.Name:
		for _, v := range m.variables {
			if v.name != n.Text && v.owner.Span.Start <= n.Span.Start && n.Span.End <= v.owner.Span.End {
				mutants = append(mutants, v.name)
			}
		}
		mutants = append(mutants, m.constants...)
	case n.Form == syntax.Integer:
		if number, err := strconv.ParseInt(n.Text, 10, 32); err == nil {
			mutants = append(mutants, strconv.FormatInt(number+1, 10))
		}
	case n.Form == syntax.Boolean:
		mutants = append(mutants, "not "+n.Text)
	case n.Form == syntax.Binary:
		left, right := m.operand(n.Parts[0]), m.operand(n.Parts[1])
		if op, has := wrongOperators[n.Op]; has {
			mutants = append(mutants, left+" "+op.String()+" "+right)
		}
		if !slices.Contains(symmetric, n.Op) {
			mutants = append(mutants, right+" "+n.Op.String()+" "+left)
		}
	case n.Form == syntax.Sequence && !slices.ContainsFunc(n.Parts, setsFlag):
		mutants = append(mutants, m.operand(n.Parts[1])+"; "+m.operand(n.Parts[0]))
	case n.Form == syntax.Apply && n.Parts[0].Form == syntax.Apply:
		call, last := n.Parts[0], m.operand(n.Parts[1])
		mutants = append(mutants,
			m.operand(call.Parts[0])+" "+last+" "+m.operand(call.Parts[1]),
			last+" ("+m.text(call)+" (λv. v))")
	}
	return mutants
}

// setsFlag recognises `done := true`, which may as a rule come before or after its neighbour.
func setsFlag(n *syntax.Node) bool { return n.Form == syntax.Assign && n.Last().Form == syntax.Boolean }
