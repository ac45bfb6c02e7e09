package compile

import (
	"slices"

	"github.com/rung/rung/interp/internal/eval/machine/code"
	"github.com/rung/rung/interp/internal/lang/core"
)

// Neighbouring arms that start with the constructors of one type share a jump table,
// so an interpreter finds its case at once. The arms that it skips still count as steps.

// key is the first pattern of an arm that looks at anything, and its column. It is nil unless that is a constructor.
func (m *matcher) key(arm int) (*core.Pattern, int) {
	patterns := m.patterns(arm)
	column := slices.IndexFunc(patterns, (*core.Pattern).Looks)
	if column < 0 || patterns[column].Kind != core.DataPattern {
		return nil, column
	}
	return patterns[column], column
}

// entriesPerArm keeps the size of the tables linear in that of the program.
const entriesPerArm = 32

// endOfTable is the first arm that cannot share a table with from.
func (m *matcher) endOfTable(from int) (to int) {
	first, column := m.key(from)
	if first == nil || !m.fuses {
		return from
	}
	for to = from + 1; to < len(m.arms); to++ {
		if key, at := m.key(to); key == nil || at != column || key.Ctor.Type != first.Ctor.Type {
			break
		}
	}
	if len(first.Ctor.Type.Constructors) > entriesPerArm*(to-from) {
		return from
	}
	return to
}

// table compiles the arms from one up to another.
func (m *matcher) table(from, to int) {
	first, column := m.key(from)
	typ, after := first.Ctor.Type, m.starts[to]
	jump := code.Instruction{
		Op: code.OpMatch, X: m.columns[column], Dst: m.free, Label: int32(m.m.LabelOfType(typ)),
		Cases: make([]*code.Instruction, len(typ.Constructors)), Other: m.passOver(from, to, after),
	}
	m.emit(m.armSite(code.RuleMatch, from), jump)

	// An arm that fails goes on at the next with its constructor, whose fields are still in their slots.
	bodies, next := make([]*code.Instruction, to-from), make([]int, to-from)
	nearest := slices.Repeat([]int{to}, len(typ.Constructors))
	for i := to - 1; i >= from; i-- {
		key, _ := m.key(i)
		bodies[i-from], next[i-from], nearest[key.Ctor.Index] = new(code.Instruction), nearest[key.Ctor.Index], i
	}
	bodies = append(bodies, after)
	for i := from; i < to; i++ {
		key, _ := m.key(i)
		m.top = m.free + int32(len(key.Parts))
		if nearest[key.Ctor.Index] == i {
			jump.Cases[key.Ctor.Index] = m.passOver(from, i, bodies[i-from])
		}
		fail := m.passOver(i, next[i-from], bodies[next[i-from]-from])
		m.blank, m.top = bodies[i-from], m.free
		m.arm(i, fail, key)
	}
}
