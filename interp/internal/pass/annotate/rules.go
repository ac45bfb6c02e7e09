package annotate

import (
	"github.com/rung/rung/interp/internal/base/flow"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/value"
)

// bindingTimes holds the facts about a program, and the rules between them.
type bindingTimes struct {
	*types
	slotFacts, typeFacts []fact
	// Inputs and prints are the plainest causes, so all that follows from them is blamed on them.
	plainSeeds, otherSeeds []implication
	// params has, for each type of function, the name of the parameter of one λ.
	params map[*flow.Slot]string
}

// code is the fact that a slot holds code, and not a value.
func (t *bindingTimes) code(s *flow.Slot) *fact { return &t.slotFacts[s.ID] }

// all is the fact that all the functions with the type of s are dynamic or, for a prompt, all its shifts and resets.
func (t *bindingTimes) all(s *flow.Slot) *fact { return &t.typeFacts[s.Type().ID] }

func (t *bindingTimes) seed(f *fact, c *Cause) {
	t.otherSeeds = append(t.otherSeeds, implication{f, c})
}

func decideTimes(types *types, root *node) *bindingTimes {
	t := &bindingTimes{
		types: types, params: map[*flow.Slot]string{},
		slotFacts: make([]fact, len(types.Slots)), typeFacts: make([]fact, len(types.Slots)),
	}
	for _, s := range t.Slots {
		for _, next := range s.Into {
			t.code(s).implies(t.code(next))
		}
		// A number can be lifted on its way into a slot that holds code. A function has to be code from the start.
		if s.Kinds&function != 0 {
			t.code(s).implies(t.all(s))
		}
	}
	for _, n := range t.forms {
		t.rulesFor(n)
	}
	t.rulesForTypes(root)
	t.rulesForRecursion(root)
	establish(t.plainSeeds)
	establish(t.otherSeeds)
	return t
}

func (t *bindingTimes) rulesFor(n *node) {
	switch e := n.Expr.(type) {
	case *core.Lam:
		n.residual = t.all(n.slot)
		t.params[n.slot.Type()] = e.Param
		t.makes(n, e.Param)
	case *core.App:
		n.residual = new(fact)
		t.inspects(n, n.parts[0], function)
		t.leaves(n)
		if n.called.self.Marks()&unknown != 0 {
			t.plainSeeds = append(t.plainSeeds, implication{t.all(n.prompt), because(n, "unknown-call")})
		}
	case *core.Binary:
		n.residual = t.code(n.slot)
		t.operation(n, e.Op)
		t.leaves(n)
	case *core.If:
		n.residual = new(fact)
		t.inspects(n, n.parts[0], boolean)
		t.leaves(n)
		n.residual.impliesBecause(t.all(n.inner), because(n, "shift-in-branch"))
	case *core.Print:
		n.residual = t.code(n.slot)
		t.plainSeeds = append(t.plainSeeds, implication{n.residual, because(n, "print")})
		t.leaves(n)
	case *core.Reset:
		n.residual = t.all(n.inner)
		t.leaves(n)
	case *core.Shift:
		n.residual = t.all(n.prompt)
		t.inspects(n, n.parts[0], function)
		t.leaves(n)
		t.makes(n, "")
		n.residual.implies(t.all(n.made.self))
		t.all(n.made.self).implies(n.residual)
		if n.prompt.Marks()&foreign != 0 {
			t.seed(n.residual, because(n, "no-reset"))
		}
	case *core.LetRec:
		t.groupsStayTogether(n)
	case *core.Const, *core.Var, *core.Let, *core.Seq: // Values only flow through these.
	case *core.Assign, *core.While, *core.Tuple, *core.Proj, *core.Error, *core.Abort, *core.Callcc, core.Staging, core.Meta:
		panic(core.Unexpected(e))
	}
}

// makes has the rules for a function. The body of a dynamic one is a boundary, which no static shift can cross.
func (t *bindingTimes) makes(n *node, param string) {
	f := n.made
	t.all(f.self).implies(t.code(f.self), t.code(f.param), t.code(f.result), t.all(f.prompt))
	if f.self.Marks()&output != 0 {
		t.plainSeeds = append(t.plainSeeds, implication{t.code(f.param), &Cause{n.Expr, param, "input"}})
	}
}

// inspects says that n can be static only if its operand is, and is sure to be of the kinds that it takes.
func (t *bindingTimes) inspects(n, operand *node, takes flow.Kinds) {
	t.code(operand.slot).implies(n.residual)
	if operand.slot.Kinds&^takes != 0 {
		t.seed(n.residual, because(n, "ill-typed"))
	}
}

// leaves says that if n is left as code, so is its value, and its parts must be code or be lifted.
func (t *bindingTimes) leaves(n *node) {
	n.residual.implies(t.code(n.slot))
	for _, part := range n.parts {
		if part.slot.Kinds&function != 0 {
			n.residual.impliesBecause(t.all(part.slot), because(part, "escapes"))
		}
	}
}

func (t *bindingTimes) operation(n *node, op value.Op) {
	takes := integer
	if op.Class() == value.Equality {
		takes |= boolean
	}
	t.inspects(n, n.parts[0], takes)
	t.inspects(n, n.parts[1], takes)
	if op.Divides() && n.parts[1].slot.Kinds&maybeZero != 0 {
		t.seed(n.residual, because(n, "division"))
	}
}

// groupsStayTogether gives one stage to functions that use each other, since one letrec must bind them.
// Several dynamic ones can only be bound around code.
func (t *bindingTimes) groupsStayTogether(n *node) {
	for _, group := range n.groups {
		first := t.all(n.parts[group.Members[0]].slot)
		for _, member := range group.Members[1:] {
			other := t.all(n.parts[member].slot)
			first.implies(other, t.code(n.slot))
			other.implies(first)
		}
	}
}

func (t *bindingTimes) rulesForTypes(root *node) {
	// With simple types, only letrec can make the static part loop.
	circular := map[*flow.Slot]bool{}
	for _, s := range t.Circular() {
		circular[s] = true
	}
	for _, n := range t.forms {
		if n.made != nil && circular[n.made.self.Type()] {
			t.seed(t.all(n.made.self), because(n, "no-simple-type"))
		}
	}
	// A static function becomes the program's result by a call under a dynamic λ, so it must be sure to be a function.
	for s := root.slot; s.Kinds&function != 0 && !circular[s.Type()]; s = resultOf(s) {
		if s.Kinds != function {
			t.seed(t.all(s), because(root, "mixed-result"))
		}
	}
}
