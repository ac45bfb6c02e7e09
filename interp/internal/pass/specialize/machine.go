package specialize

import (
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/value"
	"github.com/rung/rung/interp/internal/pass/specialize/layout"
	"github.com/rung/rung/interp/internal/pass/specialize/partial"
)

type taskKind uint8

const (
	evaluating taskKind = iota // node, in env
	returning                  // value, to the frames
	calling                    // callee, with value, for the form of node
	stopping                   // the code just written never returns
	halting
)

// task is what the machine does next.
type task struct {
	kind          taskKind
	node          *layout.Node
	env           *env
	callee, value partial.Value
}

// frame is one step of a continuation. Frames are never changed, so a continuation can be resumed many times.
type frame struct {
	waiter waiter
	next   *frame
	// busy is set if it or a later frame does more than take note of a value.
	busy bool
}

// waiter is something that waits for a value.
type waiter interface {
	receive(s *specializer, v partial.Value)
}

func (f *frame) isTail() bool { return f == nil || !f.busy }

func (s *specializer) step() {
	switch t := s.task; {
	case s.pending != nil:
		s.specializeLifted()
	case t.kind == evaluating:
		s.current = t.env.activation
		s.eval(t.node, t.env)
	case t.kind == calling:
		s.call(t.node, t.callee, t.value)
	case t.kind == stopping || s.frames == nil:
		if !s.defineIfPostponed(s.context.start, s.context.lifts != nil) {
			s.context.end(s.context, t.value)
		}
	default:
		top := s.frames
		s.frames = top.next
		top.waiter.receive(s, t.value)
	}
}

func (s *specializer) eval(n *layout.Node, e *env) {
	if n.Literal != nil {
		s.give(s.literal(n.Literal))
		return
	}
	switch form := n.Form.(type) {
	case *core.Var:
		s.variable(n, e)
	case *core.Lam:
		s.give(s.closure(n, e, s.values.Tick()))
	case *core.LetRec:
		s.letRec(n, e)
	case *core.While:
		s.startLoop(n, e)
	case *core.Reset:
		s.delimit(form)
		s.evaluate(n.Kids[0], e)
	case *core.App, *core.Let, *core.Assign, *core.Seq, *core.If, *core.Binary, *core.Tuple, *core.Proj,
		*core.Print, *core.Error, *core.Abort, *core.Shift, *core.Callcc, core.Meta:
		s.nextOperand(operands{node: n, env: e})
	case *core.Const, core.Staging:
		panic(core.Unexpected(form))
	}
}

// literal is the same value each time, so that a test of it is remembered.
func (s *specializer) literal(l *layout.Literal) partial.Value {
	if s.literals[l.Index] == nil {
		if constant, ok := l.Form.(*core.Const); ok {
			s.literals[l.Index] = partial.NewConstant(constant, constant.Value)
		} else if l.Lambda != nil {
			s.literals[l.Index] = s.values.Closure(l.Lambda, 0, nil)
		} else {
			s.literals[l.Index] = s.values.Construct(l.Form.(*core.Construct), nil)
		}
	}
	return s.literals[l.Index]
}

// atom is the value of a literal or of a variable that is never assigned, and nil for any other form.
func (s *specializer) atom(n *layout.Node, e *env) partial.Value {
	if n.Literal != nil {
		return s.literal(n.Literal)
	}
	if _, isVariable := n.Form.(*core.Var); !isVariable {
		return nil
	}
	found := s.lookup(n.Address, e)
	if _, isCell := found.(*cell); isCell {
		return nil
	}
	return found
}

func (s *specializer) variable(n *layout.Node, e *env) {
	switch found := s.lookup(n.Address, e).(type) {
	case nil:
		s.fail(n.Form)
	case *cell:
		s.give(s.read(n.Form, found))
	default:
		s.give(found)
	}
}

func (s *specializer) closure(n *layout.Node, e *env, defined int) *partial.Compound {
	return s.values.Closure(n.Lambdas[0], defined, s.capture(n.Lambdas[0].Scope, e))
}

func (s *specializer) letRec(n *layout.Node, e *env) {
	parts := s.capture(n.Lambdas[0].Scope, e)
	for _, l := range n.Lambdas {
		e = e.extend(s.values.Closure(l, s.values.Tick(), parts))
	}
	s.evaluate(n.Kids[0], e)
}

// operands waits for the next child of a form, and holds the values of those before it.
type operands struct {
	frame
	node    *layout.Node
	env     *env
	count   int
	last    partial.Value
	earlier *operands
}

func (s *specializer) nextOperand(o operands) {
	if o.count == len(o.node.Kids) {
		values := make([]partial.Value, o.count)
		for at := &o; at != nil && at.count > 0; at = at.earlier {
			values[at.count-1] = at.last
		}
		s.operate(o.node, values)
		return
	}
	waiting := new(o)
	waiting.frame = frame{waiting, s.frames, true}
	s.frames = &waiting.frame
	if v := s.atom(o.node.Kids[o.count], o.env); v != nil {
		s.give(v)
	} else {
		s.evaluate(o.node.Kids[o.count], o.env)
	}
}

func (o *operands) receive(s *specializer, v partial.Value) {
	n, e := o.node, o.env
	s.current = e.activation
	switch n.Form.(type) {
	case *core.Let:
		s.evaluate(n.Kids[1], e.extend(s.bind(n.Binders[0][0], n, v, e.activation)))
	case *core.Seq:
		s.evaluate(n.Kids[1], e)
	case *core.If:
		s.choose(n, e, v)
	case *core.Case:
		s.match(n, e, v)
	case *core.Assign:
		s.assign(n, e, v)
	case *core.App, *core.Binary, *core.Tuple, *core.Proj, *core.Print, *core.Error, *core.Abort, *core.Shift, *core.Callcc,
		*core.Construct, *core.Primitive:
		s.nextOperand(operands{node: n, env: e, count: o.count + 1, last: v, earlier: o})
	case *core.Const, *core.Var, *core.Lam, *core.LetRec, *core.While, *core.Reset, core.Staging:
		panic(core.Unexpected(n.Form))
	}
}

// operate carries out a form whose children have all been evaluated.
func (s *specializer) operate(n *layout.Node, values []partial.Value) {
	switch form := n.Form.(type) {
	case *core.App:
		s.apply(n, values[0], values[1])
	case *core.Tuple:
		s.give(s.values.Compound(partial.Shell{Form: form}, values))
	case *core.Construct:
		s.give(s.values.Construct(form, values))
	case *core.Primitive:
		s.primitive(form, values)
	case *core.Proj:
		s.project(form, values[0])
	case *core.Binary:
		s.binary(form, values[0], values[1])
	case *core.Print:
		s.residualise(form, values...)
		s.give(zero(form))
	case *core.Shift, *core.Callcc:
		s.captureContinuation(n, values[0])
	case *core.Error, *core.Abort:
		s.fail(form, values...)
	case *core.Const, *core.Var, *core.Lam, *core.Let, *core.LetRec, *core.Assign, *core.Seq, *core.If, *core.While,
		*core.Reset, *core.Case, core.Staging:
		panic(core.Unexpected(form))
	}
}

// zero is the value of print, assignment and while.
func zero(form core.Expr) *partial.Constant { return partial.NewConstant(form, value.Int(0)) }

func boolean(form core.Expr, truth bool) *partial.Constant {
	return partial.NewConstant(form, value.Bool(truth))
}
