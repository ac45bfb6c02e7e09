package compile

import (
	"slices"

	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/eval/machine/code"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/rungs"
	"github.com/rung/rung/interp/internal/lang/value"
)

// compiler turns forms into instructions. Those that deal in variables and
// functions have two translations, behind the interface binder.
type compiler struct {
	emitter
	rungs.Semantics
	binder
	// definitions is the form of a REPL entry at which its definitions are all made.
	definitions core.Expr
}

// binder is a way to keep variables: in slots, or in environments.
type binder interface {
	// inPlace is where a variable can be read with no instruction, if anywhere.
	inPlace(v *variable, mayChange bool) (code.Operand, bool)
	lookup(n *node, t target)
	assign(n *node, t target)
	let(n *node, t target)
	lambda(n *node, t target)
	apply(n *node, t target)
	// component is the operand for a tuple's component.
	component(n *node, i int, before []code.Operand) code.Operand
	// delimited compiles the body of a reset as a function, and gives what its frame starts with.
	delimited(n *node) (entry *code.Instruction, start code.Operand)
	// bindParts binds a pattern's names to the parts that it took, as the step at, around the body.
	bindParts(at *code.Site, names []*variable, parts []code.Operand, t target, body func())
	// declareClosed gives a function of the library its label, and gives its closure if that can be a constant.
	declareClosed(f *function) code.Operand
	// define compiles the body of a function that has been declared.
	define(f *function)
	// staging compiles a bracket, a lift or a run.
	staging(n *node, t target)
	// caller is the environment that a function called from here may run in.
	caller() code.Operand
}

func (c *compiler) compile(n *node, t target) {
	stack.Guard()
	base := c.top
	if n.form == c.definitions {
		c.emit(c.site(code.RuleLet, n), code.Instruction{Op: code.OpDefine, X: c.caller()})
	}
	switch form := n.form.(type) {
	case *core.Const:
		c.yield(t, c.step(code.RuleConstant, n, base), code.Constant(c.m.Intern(form.Value)))
	case *core.Var:
		c.lookup(n, t)
	case *core.Assign:
		c.assign(n, t)
	case *core.Let, *core.LetRec:
		c.let(n, t)
	case *core.Lam:
		c.lambda(n, t)
	case *core.App:
		c.application(n, t)
	case *core.Seq:
		c.discard(n, 0)
		c.step(code.RuleSequence, n, base)
		c.compile(n.children[1], t)
	case *core.If:
		c.conditional(n, t)
	case *core.While:
		c.loop(n, t)
	case *core.Binary:
		c.binary(n, form.Op, t)
	case *core.Tuple:
		c.compound(n, t, code.RuleTuple, code.KindTuple)
	case *core.Construct:
		if bare, ok := c.constant(n); ok {
			c.yield(t, c.step(code.RuleConstant, n, base), bare)
		} else {
			c.compound(n, t, code.RuleConstruct, code.KindData)
		}
	case *core.Case:
		c.match(n, form, t)
	case *core.Primitive:
		c.primitive(n, form.Op, t)
	case *core.Proj:
		tuple := c.child(n, 0, nil)
		// No tuple is as long as the index to which a larger one is cut.
		field := int32(min(form.Index, 1<<28))
		in := c.call(t, c.step(code.RuleProject, n, base), base, code.Instruction{Op: code.OpProject, X: tuple})
		in.Field, in.Words = field, 1+field+int32(c.m.StampWords)
	case *core.Print:
		text := c.forced(n, c.child(n, 0, nil))
		c.produce(t, c.step(code.RulePrint, n, base), code.Instruction{Op: code.OpPrint, X: text})
	case *core.Error:
		text := c.forced(n, c.child(n, 0, nil))
		c.produce(t, c.step(code.RuleError, n, base), code.Instruction{Op: code.OpError, X: text})
	case *core.Abort:
		result := c.child(n, 0, nil)
		c.produce(t, c.step(code.RuleAbort, n, base), code.Instruction{Op: code.OpAbort, X: result})
	case *core.Reset:
		at := c.step(code.RuleReset, n, base)
		entry, start := c.delimited(n)
		c.call(t, at, base, code.Instruction{Op: code.OpReset, X: start, Other: entry, Caller: code.Small(c.m.LabelOf(at))})
	case *core.Shift:
		c.capture(n, code.RuleShift, t)
	case *core.Callcc:
		c.capture(n, code.RuleCallcc, t)
	case core.Staging:
		c.staging(n, t)
	}
	c.top = base
}

// child evaluates a child of n while n waits, after the children whose values are before.
func (c *compiler) child(n *node, i int, before []code.Operand) code.Operand {
	defer c.enterHole(n, i, before)()
	return c.operand(n.children[i], n.assigns)
}

// operand evaluates n and says where its value is. That stays true even if
// mayChange warns that an assignment comes before the value is used.
func (c *compiler) operand(n *node, mayChange bool) code.Operand {
	if literal, ok := c.constant(n); ok && c.fuses {
		c.step(code.RuleConstant, n, c.top)
		return literal
	}
	if home, ok := c.inPlace(n.variable, mayChange); ok && core.Is[*core.Var](n.form) {
		c.step(code.RuleLookup, n, c.top)
		return home
	}
	return c.temporary(func(t target) { c.compile(n, t) })
}

// constant is the value of a literal, or of a constructor that has no fields.
func (c *compiler) constant(n *node) (code.Operand, bool) {
	if literal, ok := n.form.(*core.Const); ok {
		return code.Constant(c.m.Intern(literal.Value)), true
	}
	if made, ok := n.form.(*core.Construct); ok && len(made.Fields) == 0 {
		return code.Constant(code.Bare(c.m.LabelOfConstructor(made.Ctor))), true
	}
	return code.Operand{}, false
}

func (c *compiler) discard(n *node, i int) {
	defer c.enterHole(n, i, nil)()
	c.compile(n.children[i], toNowhere)
}

// forced evaluates a tuple all the way down, where the strategy delays components.
func (c *compiler) forced(n *node, v code.Operand) code.Operand {
	if c.Strategy.Delays() && !v.IsConstant() {
		at := c.site(code.RuleComponent, n)
		in := code.Instruction{Op: code.OpForceAll, X: v, Dst: v.Slot, Next: new(code.Instruction)}
		c.waitAt(&in, at, c.top, code.Label{In: in.Next, Dst: v.Slot})
		c.emit(at, in)
	}
	return v
}

// compound makes a tuple, or the value of a constructor that has fields.
func (c *compiler) compound(n *node, t target, rule code.Rule, k code.Kind) {
	base := c.top
	var at *code.Site
	if c.Strategy.Delays() && len(n.children) > 0 {
		k, at = k.Lazy(), c.step(rule, n, base)
		// The frame that evaluates it all the way down has a slot for each component.
		c.m.FrameRoom = max(c.m.FrameRoom, len(n.children)+2*code.CallSlack)
	}
	components := make([]code.Operand, 0, len(n.children))
	for i := range n.children {
		components = append(components, c.component(n, i, components))
	}
	if at == nil {
		at = c.step(rule, n, base)
	}
	c.object(t, at, k, c.makerLabel(at), components...)
}

func (c *compiler) makerLabel(at *code.Site) int {
	if made, ok := at.Form.(*core.Construct); ok {
		return c.m.LabelOfConstructor(made.Ctor)
	}
	label := code.Label{Site: at}
	if typ := at.Form.(*core.Tuple).Type; typ != nil {
		label.Type = int32(c.m.LabelOfType(typ))
	}
	return c.m.AddLabel(label)
}

// check warns if v is the subject of a case on full, and its value is of another type than the arms.
func (c *compiler) check(v *variable, subject code.Operand) {
	if v == nil || v.matches == nil {
		return
	}
	fill := code.Instruction{Op: code.OpCheck, X: subject, Label: int32(c.m.LabelOfType(v.matches))}
	if !slices.ContainsFunc(v.matches.Constructors, func(ctor *value.Constructor) bool { return ctor.Fields > 0 }) {
		fill.Y = code.Constant(code.Small(len(v.matches.Constructors)))
	}
	c.emit(c.site(code.RuleLet, &node{form: v.Binder}), fill)
}

func (c *compiler) callUnknown(t target, at *code.Site, function, argument code.Operand) {
	fill := code.Instruction{Op: code.OpApply, X: function, Y: argument, Z: c.caller()}
	if !at.InLibrary() {
		fill.Caller = code.Small(c.m.LabelOf(at))
	}
	c.call(t, at, at.Operands, fill)
}

func (c *compiler) capture(n *node, rule code.Rule, t target) {
	base := c.top
	receiver := c.child(n, 0, nil)
	at := c.step(rule, n, base)
	label := c.m.LabelOf(at)
	c.call(t, at, base, code.Instruction{
		Op: code.OpCapture, X: receiver, Z: c.caller(), Header: c.m.Header(code.KindContinuation, 1, label), Caller: code.Small(label),
	})
}

// inFunction compiles code that has a frame of its own, with slots up to top in use, and starts at entry.
func (c *compiler) inFunction(entry *code.Instruction, top int32, body func()) {
	outer := c.cursor
	c.cursor = cursor{blank: entry, top: top}
	body()
	c.cursor = outer
}

// fail emits a step that cannot succeed: execute works out the error from the site.
func (c *compiler) fail(t target, at *code.Site) {
	c.produce(t, at, code.Instruction{Op: code.OpFail})
}
