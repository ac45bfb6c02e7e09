package machine

import (
	"slices"

	"github.com/rung/rung/interp/internal/lang/core"
)

// slots keeps variables in the frame, for speed by value under lexical scope.
// A closure copies those that it uses, and only an assigned variable that a
// closure or a continuation could copy gets a cell.
//
// A function's frame starts with its arguments, then its closure.
type slots struct {
	*compiler
	function *function
	// framesCopied is true if the program can capture a continuation.
	framesCopied bool
}

func (s *slots) caller() operand { return operand{} }

func (s *slots) component(n *node, i int, before []operand) operand { return s.child(n, i, before) }

func (s *slots) closureSlot() operand { return inSlot(int32(len(s.function.params))) }

// near is where v, or its cell, is in this frame, if it is there.
func (s *slots) near(v *variable) (operand, bool) {
	switch {
	case v.fixed || v.owner == s.function:
		return v.home, true
	case v.function == s.function:
		return s.closureSlot(), true
	default:
		return operand{}, false
	}
}

// fetch brings v, or its cell, into this frame.
func (s *slots) fetch(v *variable) operand {
	if home, ok := s.near(v); ok {
		return home
	}
	return s.temporary(func(t target) {
		s.emit(nil, instruction{op: opField, dst: int32(t), x: s.closureSlot(), field: s.function.captures[v]})
	})
}

func (s *slots) inPlace(v *variable, mayChange bool) (operand, bool) {
	if v == nil || v.inCell || mayChange && v.isAssigned() {
		return operand{}, false
	}
	return s.near(v)
}

func (s *slots) lookup(n *node, t target) {
	v, at := n.variable, s.step(RuleLookup, n, s.top)
	if v == nil {
		s.fail(t, at)
		return
	}
	switch home, isNear := s.near(v); {
	case v.inCell:
		s.produce(t, at, instruction{op: opField, x: s.fetch(v), field: 1})
	case isNear:
		s.deliver(t, home)
	default:
		s.produce(t, at, instruction{op: opField, x: s.closureSlot(), field: s.function.captures[v]})
	}
}

func (s *slots) assign(n *node, t target) {
	v, base := n.variable, s.top
	switch {
	case v == nil:
		s.discard(n, 0)
		s.fail(t, s.step(RuleAssign, n, base))
		return
	case v.inCell:
		content := s.child(n, 0, nil)
		s.emit(s.step(RuleAssign, n, base), instruction{op: opStore, x: s.fetch(v), y: content, field: 1})
	default:
		leave := s.enterHole(n, 0, nil)
		s.compile(n.children[0], target(v.home.slot))
		leave()
		s.step(RuleAssign, n, base)
	}
	s.deliver(t, constant(small(0)))
}

func (s *slots) let(n *node, t target) {
	if s.recursion(n, t) {
		return
	}
	v, bound, base := n.binds[0], n.children[0], s.top
	v.recursive = false // were it a letrec's, its other names are assigned, so this one is too
	leave := s.enterHole(n, 0, nil)
	switch _, isLambda := bound.form.(*core.Lam); {
	case v.isAssigned():
		v.home = s.temporary(func(t target) { s.compile(bound, t) })
	case isLambda:
		v.function, v.home = bound.function, s.closure(bound, s.step(RuleFunction, bound, base))
	default:
		v.home = s.operand(bound, true)
	}
	leave()
	v.fixed = v.home.isConstant()
	s.giveCell(v, s.step(RuleLet, n, base))
	s.compile(n.children[1], t)
}

func (s *slots) giveCell(v *variable, at *site) {
	if v.inCell = v.isAssigned() && (v.captured || s.framesCopied); v.inCell {
		s.object(target(v.home.slot), at, kindCell, 0, v.home)
	}
}

// recursion compiles the expansion of a letrec of λs, if n starts one whose names keep their functions.
func (s *slots) recursion(n *node, t target) bool {
	var lets, seqs []*node
	rest := n
	for range n.recursion {
		lets, rest = append(lets, rest), rest.children[1]
	}
	if len(lets) == 0 || slices.ContainsFunc(lets, func(let *node) bool { return let.binds[0].isAssigned() }) {
		return false
	}
	var group []*variable
	for _, let := range lets {
		s.step(RuleConstant, let.children[0], s.top)
		s.step(RuleLet, let, s.top)
		group, seqs, rest = append(group, let.binds[0]), append(seqs, rest), rest.children[1]
	}
	for i, seq := range seqs {
		assign := seq.children[0]
		group[i].function = assign.children[0].function
		s.step(RuleFunction, assign.children[0], s.top)
		s.step(RuleAssign, assign, s.top)
		s.step(RuleSequence, seq, s.top)
	}
	s.closeTogether(group, s.site(RuleLet, n))
	s.compile(rest, t)
	return true
}

// closeTogether makes the closures of functions that may use each other.
func (s *slots) closeTogether(group []*variable, at *site) {
	for _, v := range group {
		v.fixed = true
	}
	closed := !slices.ContainsFunc(group, func(v *variable) bool { return len(v.function.captured()) > 0 })
	for _, v := range group {
		v.fixed = closed
	}
	labels, order := make([]int, len(group)), map[*variable]int{}
	for i, v := range group {
		labels[i], order[v], v.home = s.declare(v.function), i, constant(nilWord)
	}
	for i, v := range group {
		v.home = s.makeClosure(v.function, labels[i], at)
	}
	// Each was made with nil in place of those after it.
	for i, v := range group {
		for _, used := range v.function.captured() {
			if order[used] > i {
				s.emit(at, instruction{op: opStore, x: v.home, y: used.home, field: v.function.captures[used]})
			}
		}
	}
	for _, v := range group {
		v.fixed = v.home.isConstant()
	}
	for i, v := range group {
		s.define(v.function, labels[i])
	}
}

// captured lists the variables that the closure of f holds.
func (f *function) captured() []*variable {
	return slices.DeleteFunc(slices.Clone(f.free), func(v *variable) bool { return v.fixed || v.function == f })
}

func (s *slots) lambda(n *node, t target) {
	s.deliver(t, s.closure(n, s.step(RuleFunction, n, s.top)))
}

func (s *slots) delimited(n *node) (*instruction, operand) {
	closure := s.closure(n, s.site(RuleReset, n))
	return n.function.entry, closure
}

func (s *slots) closure(n *node, at *site) operand {
	label := s.declare(n.function)
	closure := s.makeClosure(n.function, label, at)
	s.define(n.function, label)
	return closure
}

// declare lays out the closure of f, and gives the label at which a call with one argument enters.
func (s *slots) declare(f *function) int {
	f.entry, f.captures = new(instruction), map[*variable]int32{}
	for i, v := range f.captured() {
		f.captures[v] = int32(1 + i)
	}
	if len(f.lambdas) == 0 {
		return 0 // a reset's body is never a value
	}
	entry := f.entry
	if len(f.params) > 1 {
		entry = new(instruction)
	}
	return s.m.addLabel(label{in: entry, site: s.site(RuleFunction, f.lambdas[0])})
}

// makeClosure makes a closure that holds nothing once and for all, and any other each time.
func (s *slots) makeClosure(f *function, label int, at *site) operand {
	if len(f.captures) == 0 {
		return constant(s.m.addPermanent(header(kindClosure, 1, label)))
	}
	return s.temporary(func(t target) {
		var fields []operand
		for _, v := range f.captured() {
			fields = append(fields, s.fetch(v))
		}
		s.object(t, at, kindClosure, label, fields...)
	})
}

func (s *slots) define(f *function, label int) {
	outer := s.function
	s.function = f
	s.inFunction(f.entry, f.frameWords(), func() {
		for i, param := range f.params {
			param.home = inSlot(int32(i))
			s.giveCell(param, s.site(RuleCall, f.body))
		}
		s.compile(f.body, toCaller)
	})
	if len(f.params) > 1 {
		s.curry(f, s.m.labels[label].in)
	}
	s.function = outer
}

func (f *function) frameWords() int32 {
	return int32(len(f.params) + min(1, len(f.captures)))
}

// curry lets f take its arguments one at a time. Each but the last makes a
// closure of itself and the closure before, and the last unpacks that chain.
func (s *slots) curry(f *function, entry *instruction) {
	for _, lambda := range f.lambdas[1:] {
		next := new(instruction)
		s.inFunction(entry, 2, func() {
			at := s.step(RuleFunction, lambda, 0)
			s.object(toCaller, at, kindClosure, s.m.addLabel(label{in: next, site: at}), inSlot(0), inSlot(1))
		})
		entry = next
	}
	last := int32(len(f.params) - 1)
	s.inFunction(entry, last+2, func() {
		chain := inSlot(last + 1)
		s.deliver(target(chain.slot), inSlot(1))
		s.deliver(target(last), inSlot(0))
		for slot := last - 1; slot >= 0; slot-- {
			s.emit(nil, instruction{op: opField, dst: slot, x: chain, field: 1})
			s.emit(nil, instruction{op: opField, dst: chain.slot, x: chain, field: 2})
		}
		s.jump(f.entry)
	})
}
