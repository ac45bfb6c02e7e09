package partial

import (
	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/value"
	"github.com/rung/rung/interp/internal/pass/specialize/layout"
	"github.com/rung/rung/interp/internal/pass/specialize/residual"
)

// Work is an amount of the specialiser's work. Looking at one part of a value is 1.
type Work int

// What some things cost, roughly in proportion to their time and memory.
const (
	Step      Work = 8        // of the machine
	Allocated      = 6 * Step // a call, or a compound of a pattern
)

// Maker makes values. It stamps each with the time, so that their ages can be compared, and counts the work.
type Maker struct {
	Work  Work
	clock int
}

// Tick is a time later than all so far.
func (m *Maker) Tick() int {
	m.clock++
	return m.clock
}

// Computed is a constant that an operation gave for some operands.
func (m *Maker) Computed(form core.Expr, v value.Value, operands ...Value) *Constant {
	c := NewConstant(form, v)
	c.Born = m.Tick()
	for i, operand := range operands {
		c.operands[i], _ = operand.(*Constant)
	}
	return c
}

// Unknown is the value of a new variable of the residual. The name may be empty.
func (m *Maker) Unknown(form core.Expr, name string) *Unknown {
	return m.ValueOf(&residual.Variable{At: core.From(form), Name: name, Serial: m.Tick()})
}

// ValueOf is what a variable of the residual holds.
func (m *Maker) ValueOf(v *residual.Variable) *Unknown {
	return &Unknown{Summary: Summary{Born: m.Tick(), Innermost: v, Size: 1, holds: unknowns}, Variable: v}
}

// Variables are those of some unknowns.
func Variables(values ...*Unknown) []*residual.Variable {
	list := make([]*residual.Variable, len(values))
	for i, u := range values {
		list[i] = u.Variable
	}
	return list
}

// Cell is the summary of a new cell.
func (m *Maker) Cell() Summary { return Summary{Born: m.Tick(), Size: 1, holds: cells} }

// Continuation is the summary of a new continuation.
func (m *Maker) Continuation() Summary { return Summary{Born: m.Tick(), Size: 1, holds: continuations} }

// Closure is a λ with what it captures.
func (m *Maker) Closure(l *layout.Lambda, defined int, parts []Value) *Compound {
	return m.Compound(Shell{Lambda: l, Defined: defined}, parts)
}

// Construct is a constructor of meta with its fields. With none it is a constant, unless only the library can write it.
func (m *Maker) Construct(form *core.Construct, fields []Value) Value {
	if len(fields) == 0 && !IsTable(form.Ctor) {
		return NewConstant(form, &value.Made{Ctor: form.Ctor})
	}
	return m.Compound(Shell{Form: form, Ctor: form.Ctor}, fields)
}

// Group puts values together for the specialiser's own use, so that one pattern can cover them.
func (m *Maker) Group(parts ...Value) *Compound { return m.Compound(Shell{}, parts) }

// Compound puts parts in a shell.
func (m *Maker) Compound(shell Shell, parts []Value) *Compound {
	c := &Compound{Summary: Summary{Born: m.Tick(), Size: 1}, Shell: shell, Parts: parts}
	switch {
	case c.Lambda != nil:
		c.Hash, c.holds = uint64(c.Lambda.ID), closures
	case c.Ctor != nil:
		c.Hash = HashOfConstructor(c.Ctor)
		c.summariseTable()
	}
	for i, part := range parts {
		if u, ok := part.(*Unknown); ok && c.Form != nil {
			u.Variable.IsComponent = true
		}
		nameAfterKey(c, i)
		about := part.About()
		c.Hash, c.Size, c.holds = Mix(c.Hash, about.Hash), min(c.Size+about.Size, hugeSize), c.holds|about.holds
		c.Innermost = Inner(c.Innermost, about.Innermost)
	}
	if c.IsData() {
		c.Structure = c.grade()
	}
	m.Work += Work(len(parts))
	return c
}

func (c *Compound) grade() (grade Structure) {
	fields := c.fields()
	if len(fields) > 0 && c.holds&^tables == 0 {
		grade = Record
	}
	for _, field := range fields {
		switch inner := field.About().Structure; {
		case inner == Record && c.Constructor() != "" && c.Ctor != value.Cons:
			return Tree
		case IsOfKind(field, value.StrKind):
			grade = max(grade, Record)
		default:
			grade = max(grade, inner)
		}
	}
	return grade
}

// Alike returns two values as compounds, if they differ at most in their parts.
func Alike(a, b Value) (x, y *Compound, ok bool) {
	x, isCompound := a.(*Compound)
	y, ok = b.(*Compound)
	return x, y, isCompound && ok && x.Lambda == y.Lambda && x.Ctor == y.Ctor && x.IsRef == y.IsRef && len(x.Parts) == len(y.Parts)
}

// Identical reports whether two values are sure to be the same when the residual runs.
func (m *Maker) Identical(a, b Value) bool {
	if a == b || a.About().Hash != b.About().Hash {
		return a == b
	}
	if x, ok := a.(*Constant); ok {
		y, ok := b.(*Constant)
		return ok && value.SameSurface(x.At.Span(), value.Equal, x.Value, y.Value)
	}
	x, y, ok := Alike(a, b)
	if !ok || x.twin == y {
		return ok
	}
	stack.Guard()
	m.Work += Work(len(x.Parts))
	for i, part := range x.Parts {
		if !m.Identical(part, y.Parts[i]) {
			return false
		}
	}
	x.twin = y
	return true
}
