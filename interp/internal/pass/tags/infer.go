package tags

import (
	"slices"

	"github.com/rung/rung/interp/internal/base/flow"
	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/eval/environ"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/syntax"
	"github.com/rung/rung/interp/internal/lang/value"
)

// The kinds of value. A slot's representation is one of them or, where it may
// hold several, tagged. As marks, they say how a type's values are made or used.
const (
	Integer = 1 << iota
	Boolean
	Function
	Tagged = Integer | Boolean | Function

	// mixed marks a type that is not simple: it has several kinds, or contains itself.
	mixed = 1 << 3
)

// takes is the forms that twolevel can generate.
var takes = core.Subset{
	Forms: []syntax.Form{
		syntax.Integer, syntax.Boolean, syntax.Name, syntax.Lambda, syntax.Apply, syntax.Let, syntax.LetRec,
		syntax.Sequence, syntax.If, syntax.Binary, syntax.Print,
	},
	Without: []value.Op{value.Join},
	Refusal: "tags.not-covered", Hint: "tags.not-covered.forms",
}

// typed is a form with the slots that say how its values are represented.
type typed struct {
	core.Expr
	parts []*typed // in the order of core.Children
	slot  *flow.Slot
	// param and result are those of the function that a λ makes, or that a call expects.
	param, result *flow.Slot
}

type inference struct {
	flow.Graph
	comparisons []*typed
	uses        []use
}

// use is a slot whose value an operator or an if needs to be of one kind.
type use struct {
	slot *flow.Slot
	kind flow.Kinds
}

// infer finds the simple type of every form that has one, and for the others which kinds of value reach them.
func infer(code core.Expr) *typed {
	takes.Require(code)
	var in inference
	root := in.form(code, nil)
	in.Settle()
	for _, s := range in.Slots {
		if representationOf(flow.Kinds(s.Marks())) == Tagged {
			in.Mark(s, mixed)
		}
	}
	for _, s := range in.Circular() {
		in.Mark(s, mixed)
	}
	in.Settle()
	in.Spread()
	in.assumeInputs()
	in.matchOperands()
	return root
}

// assumeInputs gives kinds to the slots that only the code's caller can fill: the kind that they are used as, or else any.
func (in *inference) assumeInputs() {
	for _, u := range slices.DeleteFunc(in.uses, func(u use) bool { return u.slot.Kinds != 0 }) {
		u.slot.Kinds |= u.kind
	}
	in.Spread()
	for _, s := range in.Slots {
		if s.Kinds == 0 && s.Marks()&mixed != 0 {
			s.Kinds = Tagged
		}
	}
	in.Spread()
}

func (in *inference) use(s *flow.Slot, kind flow.Kinds) {
	in.Mark(s, flow.Mark(kind))
	in.uses = append(in.uses, use{s, kind})
}

// representation is how the values in a slot are kept. Only in a mixed type can two slots differ.
func representation(s *flow.Slot) flow.Kinds {
	if s.Marks()&mixed != 0 {
		return representationOf(s.Kinds)
	}
	return representationOf(flow.Kinds(s.Marks()))
}

func representationOf(kinds flow.Kinds) flow.Kinds {
	switch kinds &= Tagged; kinds {
	case 0: // Any type will do.
		return Integer
	case Integer, Boolean, Function:
		return kinds
	default:
		return Tagged
	}
}

// matchOperands gives x in `x == true` the type that one expects, if nothing else decides it.
// It cannot be a constraint, since == takes values of different kinds.
func (in *inference) matchOperands() {
	for _, comparison := range in.comparisons {
		for i, operand := range comparison.parts {
			if operand.slot.Marks() == 0 && representation(comparison.parts[1-i].slot) == Boolean {
				in.Mark(operand.slot, Boolean)
			}
		}
	}
}

func (in *inference) form(e core.Expr, env *environ.Env[*flow.Slot]) *typed {
	stack.Guard()
	t := &typed{Expr: e}
	part := func(e core.Expr) *flow.Slot {
		t.parts = append(t.parts, in.form(e, env))
		return t.parts[len(t.parts)-1].slot
	}
	switch e := e.(type) {
	case *core.Const:
		t.slot = in.making(literalKind(e))
	case *core.Var:
		var bound bool
		if t.slot, bound = env.Lookup(e.Name); !bound { // Code is closed, but for the names of meta's library.
			panic(takes.Refuse(e))
		}
	case *core.Lam:
		t.slot = in.making(Function)
		in.shape(t, t.slot)
		env = env.Extend(e.Param, t.param)
		in.Flow(part(e.Body), t.result)
	case *core.App:
		in.shape(t, part(e.Fun))
		in.Flow(part(e.Arg), t.param)
		t.slot = t.result
	case *core.Let:
		env = env.Extend(e.Name, part(e.Bound))
		t.slot = part(e.Body)
	case *core.LetRec:
		names := make([]*flow.Slot, len(e.Bindings))
		for i, binding := range e.Bindings {
			if _, isFunction := binding.Bound.(*core.Lam); !isFunction {
				panic(takes.Refuse(e))
			}
			names[i] = in.Slot(0)
			env = env.Extend(binding.Name, names[i])
		}
		for i, binding := range e.Bindings {
			in.Join(part(binding.Bound), names[i])
		}
		t.slot = part(e.Body)
	case *core.Seq:
		part(e.First)
		t.slot = part(e.Second)
	case *core.If:
		t.slot = in.Slot(0)
		in.use(part(e.Cond), Boolean)
		in.Flow(part(e.Then), t.slot)
		in.Flow(part(e.Else), t.slot)
	case *core.Binary:
		t.slot = in.operation(t, e, part(e.Left), part(e.Right))
	case *core.Print:
		part(e.Arg)
		t.slot = in.making(Integer)
	case *core.Assign, *core.While, *core.Tuple, *core.Proj, *core.Error, core.Control, core.Staging, core.Meta:
		panic(core.Unexpected(e))
	}
	return t
}

func (in *inference) making(kind flow.Kinds) *flow.Slot {
	s := in.Slot(kind)
	in.Mark(s, flow.Mark(kind))
	return s
}

// shape says that f holds functions from t.param to t.result. All tagged
// functions have one type, so those of a mixed type take and return tagged values.
func (in *inference) shape(t *typed, f *flow.Slot) {
	t.param, t.result = in.Slot(0), in.Slot(0)
	in.Mark(f, Function)
	in.Shape(f, t.param, t.result)
	in.When(f, mixed, func() {
		for _, s := range [...]*flow.Slot{t.param, t.result} {
			s.Kinds = Tagged
			in.Mark(s, mixed)
		}
	})
}

func (in *inference) operation(t *typed, e *core.Binary, left, right *flow.Slot) *flow.Slot {
	if e.Op.Class() == value.Equality {
		in.comparisons = append(in.comparisons, t)
	} else {
		in.use(left, Integer)
		in.use(right, Integer)
	}
	return in.making(resultKind(e.Op))
}

func resultKind(op value.Op) flow.Kinds {
	if op.Compares() {
		return Boolean
	}
	return Integer
}

func literalKind(e *core.Const) flow.Kinds {
	if e.Value.Kind() == value.BoolKind {
		return Boolean
	}
	return Integer
}
