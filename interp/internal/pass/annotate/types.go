package annotate

import (
	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/flow"
	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/eval/environ"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/value"
)

// The kinds of value that the program's own forms make.
const (
	nonzero flow.Kinds = 1 << iota
	maybeZero
	boolean
	function
	integer = nonzero | maybeZero
)

// A prompt is a slot that stands for the nearest delimiter, and its one part is
// the answer that the delimiter gets. A function's body has a prompt, and so do
// a reset's body and the branches of an if. Where one may shift, it becomes one
// with the prompt of its caller. So a prompt's type ends up as a set of shifts
// and resets that can meet, which must be all static or all dynamic.
const (
	// unknown marks a type whose values may come from outside the program, or go there.
	unknown flow.Mark = 1 << iota
	// output marks the type of the program's result, of what that returns, and so on.
	output
	// shifts marks a prompt up to which a continuation may be captured.
	shifts
	// foreign marks a prompt that code outside the program may supply, or capture up to.
	foreign
)

// node is a form with what the analysis knows of it.
type node struct {
	core.Expr
	parts []*node // in the order of core.Children
	slot  *flow.Slot
	// prompt is the one under which the form runs. inner is that of an if's branches, or of a reset's body.
	prompt, inner *flow.Slot
	// made is the function of a λ, or the continuation of a shift. called is what a call or a shift expects.
	made, called *signature
	// groups are the sets of a letrec's bindings that use each other, each after those that it needs.
	groups []flow.Component
	// residual is the fact that the form itself must be left as code.
	residual       *fact
	dynamicBecause *Cause
}

// signature is a slot that holds functions, and the parts of their type.
type signature struct{ self, param, result, prompt *flow.Slot }

type binding struct {
	slot *flow.Slot
	// mention tells a letrec that its name is used.
	mention func()
}

type scope = environ.Env[binding]

type types struct {
	flow.Graph
	forms []*node // outer ones first
	// constants holds the slots whose value is one known integer, for the sake of divisors.
	constants map[*flow.Slot]value.Int
}

func inferTypes(program core.Expr) (*types, *node) {
	t := &types{constants: map[*flow.Slot]value.Int{}}
	// The result will be applied to arguments, so even the outermost delimiter is not ours.
	top := t.newPrompt()
	t.Mark(top, foreign)
	root := t.form(program, nil, top)
	t.Mark(root.slot, output)
	t.Settle()
	t.Spread()
	return t, root
}

func (t *types) form(e core.Expr, env *scope, prompt *flow.Slot) *node {
	stack.Guard()
	n := &node{Expr: e, prompt: prompt}
	t.forms = append(t.forms, n)
	part := func(e core.Expr) *flow.Slot {
		n.parts = append(n.parts, t.form(e, env, prompt))
		return n.parts[len(n.parts)-1].slot
	}
	switch e := e.(type) {
	case *core.Const:
		n.slot = t.constant(e.Value)
	case *core.Var:
		n.slot = lookup(e, env)
	case *core.Lam:
		n.made = t.newSignature(t.Slot(function))
		env, prompt = env.Extend(e.Param, binding{slot: n.made.param}), n.made.prompt
		t.Flow(part(e.Body), n.made.result)
		n.slot = n.made.self
	case *core.App:
		n.called, n.slot = t.call(part(e.Fun), prompt), t.Slot(0)
		t.Flow(part(e.Arg), n.called.param)
		t.Flow(n.called.result, n.slot)
	case *core.Let:
		env = env.Extend(e.Name, binding{slot: part(e.Bound)})
		n.slot = part(e.Body)
	case *core.LetRec:
		t.letrec(n, e, env)
	case *core.Seq:
		part(e.First)
		n.slot = part(e.Second)
	case *core.If:
		part(e.Cond)
		n.inner, n.slot = t.newPrompt(), t.Slot(0)
		t.runsUnder(n.inner, prompt)
		prompt = n.inner
		t.Flow(part(e.Then), n.slot)
		t.Flow(part(e.Else), n.slot)
	case *core.Binary:
		n.slot = t.operation(e, part(e.Left), part(e.Right))
	case *core.Print:
		part(e.Arg)
		n.slot = t.Slot(maybeZero)
	case *core.Reset:
		n.inner = t.newPrompt()
		n.slot, prompt = answerOf(n.inner), n.inner
		t.Flow(part(e.Arg), n.slot)
	case *core.Shift:
		t.shift(n, part(e.Arg))
	case *core.Assign, *core.While, *core.Tuple, *core.Proj, *core.Error, *core.Abort, *core.Callcc, core.Staging, core.Meta:
		panic(core.Unexpected(e))
	}
	return n
}

func lookup(e *core.Var, env *scope) *flow.Slot {
	found, bound := env.Lookup(e.Name)
	if !bound {
		panic(fault.NotBound(e.Span(), e.Name))
	}
	if found.mention != nil {
		found.mention()
	}
	return found.slot
}

func (t *types) newPrompt() *flow.Slot {
	prompt, answer := t.Slot(0), t.Slot(0)
	t.Shape(prompt, answer)
	t.When(prompt, foreign, func() { t.Mark(answer, unknown) })
	return prompt
}

func answerOf(prompt *flow.Slot) *flow.Slot { return prompt.Parts()[0] }
func resultOf(f *flow.Slot) *flow.Slot      { return f.Parts()[1] }

func (t *types) newSignature(self *flow.Slot) *signature {
	s := &signature{self, t.Slot(0), t.Slot(0), t.newPrompt()}
	t.Shape(self, s.param, s.result, s.prompt)
	t.When(self, unknown, func() {
		t.Mark(s.param, unknown)
		t.Mark(s.result, unknown)
		t.Mark(s.prompt, shifts|foreign)
	})
	t.When(self, output, func() {
		t.Mark(s.param, unknown)
		t.Mark(s.result, output)
		t.Mark(s.prompt, foreign)
	})
	return s
}

func (t *types) call(callee, prompt *flow.Slot) *signature {
	s := t.newSignature(callee)
	t.runsUnder(s.prompt, prompt)
	return s
}

// runsUnder leaves the two prompts apart unless the inner one shifts, so that a
// function with no control effect can be called under any delimiter.
func (t *types) runsUnder(inner, outer *flow.Slot) {
	t.When(inner, shifts, func() { t.Join(inner, outer) })
}

// shift calls its operand with a function from the shift's value to the answer, and expects the answer.
func (t *types) shift(n *node, operand *flow.Slot) {
	t.Mark(n.prompt, shifts)
	n.made, n.called = t.newSignature(t.Slot(function)), t.call(operand, n.prompt)
	t.Flow(n.made.self, n.called.param)
	t.Join(n.made.result, answerOf(n.prompt))
	t.Join(n.called.result, answerOf(n.prompt))
	n.slot = n.made.param
}

func (t *types) letrec(n *node, e *core.LetRec, env *scope) {
	names, uses := make([]*flow.Slot, len(e.Bindings)), make([][]int, len(e.Bindings))
	user := 0 // the binding that is being analysed or, past the last, the body
	for i, b := range e.Bindings {
		names[i] = t.Slot(0)
		env = env.Extend(b.Name, binding{names[i], func() {
			if user < len(uses) {
				uses[user] = append(uses[user], i)
			}
		}})
	}
	for ; user < len(e.Bindings); user++ {
		n.parts = append(n.parts, t.form(e.Bindings[user].Bound, env, n.prompt))
		t.Flow(n.parts[user].slot, names[user])
	}
	body := t.form(e.Body, env, n.prompt)
	n.parts, n.groups, n.slot = append(n.parts, body), flow.Components(uses), t.Slot(0)
	t.Flow(body.slot, n.slot)
}

func (t *types) constant(v value.Value) *flow.Slot {
	if v.Kind() == value.BoolKind {
		return t.Slot(boolean)
	}
	s := t.Slot(nonzero)
	if n, small := v.(value.Int); small {
		if t.constants[s] = n; n == 0 {
			s.Kinds = maybeZero
		}
	}
	return s
}

func (t *types) operation(e *core.Binary, left, right *flow.Slot) *flow.Slot {
	if e.Op.Compares() {
		return t.Slot(boolean)
	}
	a, leftKnown := t.constants[left]
	b, rightKnown := t.constants[right]
	if leftKnown && rightKnown && (b != 0 || !e.Op.Divides()) {
		return t.constant(value.OnIntegers(e.Span(), e.Op, a, b))
	}
	return t.Slot(maybeZero)
}
