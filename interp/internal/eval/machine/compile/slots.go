package compile

import (
	"slices"

	"github.com/rung/rung/interp/internal/eval/machine/code"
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

func (s *slots) caller() code.Operand { return code.Operand{} }

func (s *slots) component(n *node, i int, before []code.Operand) code.Operand {
	return s.child(n, i, before)
}

func (s *slots) closureSlot() code.Operand { return code.InSlot(int32(len(s.function.params))) }

// near is where v, or its cell, is in this frame, if it is there.
func (s *slots) near(v *variable) (code.Operand, bool) {
	switch {
	case v.fixed || v.owner == s.function:
		return v.home, true
	case v.function == s.function:
		return s.closureSlot(), true
	default:
		return code.Operand{}, false
	}
}

// fetch brings v, or its cell, into this frame.
func (s *slots) fetch(v *variable) code.Operand {
	if home, ok := s.near(v); ok {
		return home
	}
	return s.temporary(func(t target) {
		s.emit(nil, code.Instruction{Op: code.OpField, Dst: int32(t), X: s.closureSlot(), Field: s.function.captures[v]})
	})
}

func (s *slots) inPlace(v *variable, mayChange bool) (code.Operand, bool) {
	if v == nil || v.inCell || mayChange && v.IsAssigned() {
		return code.Operand{}, false
	}
	return s.near(v)
}

func (s *slots) lookup(n *node, t target) {
	v, at := n.variable, s.step(code.RuleLookup, n, s.top)
	if v == nil {
		s.fail(t, at)
		return
	}
	switch home, isNear := s.near(v); {
	case v.inCell:
		s.produce(t, at, code.Instruction{Op: code.OpField, X: s.fetch(v), Field: 1})
	case isNear:
		s.deliver(t, home)
	default:
		s.produce(t, at, code.Instruction{Op: code.OpField, X: s.closureSlot(), Field: s.function.captures[v]})
	}
}

func (s *slots) assign(n *node, t target) {
	v, base := n.variable, s.top
	switch {
	case v == nil:
		s.discard(n, 0)
		s.fail(t, s.step(code.RuleAssign, n, base))
		return
	case v.inCell:
		content := s.child(n, 0, nil)
		s.emit(s.step(code.RuleAssign, n, base), code.Instruction{Op: code.OpStore, X: s.fetch(v), Y: content, Field: 1})
	default:
		leave := s.enterHole(n, 0, nil)
		s.compile(n.children[0], target(v.home.Slot))
		leave()
		s.step(code.RuleAssign, n, base)
	}
	s.deliver(t, code.Constant(code.Small(0)))
}

func (s *slots) let(n *node, t target) {
	if s.recursion(n, t) {
		return
	}
	v, bound, base := n.binds[0], n.children[0], s.top
	v.Recursive = false // were it a letrec's, its other names are assigned, so this one is too
	leave := s.enterHole(n, 0, nil)
	switch _, isLambda := bound.form.(*core.Lam); {
	case v.IsAssigned():
		v.home = s.temporary(func(t target) { s.compile(bound, t) })
	case isLambda:
		v.function, v.home = bound.function, s.closure(bound, s.step(code.RuleFunction, bound, base))
	default:
		v.home = s.operand(bound, true)
	}
	leave()
	v.fixed = v.home.IsConstant()
	at := s.step(code.RuleLet, n, base)
	s.check(v, v.home)
	s.giveCell(v, at)
	s.compile(n.children[1], t)
}

// bindParts leaves each part where it is, unless its name is assigned.
func (s *slots) bindParts(at *code.Site, names []*variable, parts []code.Operand, _ target, body func()) {
	for i, v := range names {
		if v.home = parts[i]; v.IsAssigned() {
			v.home = s.temporary(func(t target) { s.deliver(t, parts[i]) })
		}
		v.fixed = v.home.IsConstant()
		s.giveCell(v, at)
	}
	body()
}

func (s *slots) staging(n *node, _ target) { panic(core.Unexpected(n.form)) }

func (s *slots) giveCell(v *variable, at *code.Site) {
	if v.inCell = v.IsAssigned() && (v.captured || s.framesCopied); v.inCell {
		s.object(target(v.home.Slot), at, code.KindCell, 0, v.home)
	}
}

// recursion compiles the expansion of a letrec of λs, if n starts one whose names keep their functions.
func (s *slots) recursion(n *node, t target) bool {
	var lets, seqs []*node
	rest := n
	for range n.recursion {
		lets, rest = append(lets, rest), rest.children[1]
	}
	if len(lets) == 0 || slices.ContainsFunc(lets, func(let *node) bool { return let.binds[0].IsAssigned() }) {
		return false
	}
	var group []*variable
	for _, let := range lets {
		s.step(code.RuleConstant, let.children[0], s.top)
		s.step(code.RuleLet, let, s.top)
		group, seqs, rest = append(group, let.binds[0]), append(seqs, rest), rest.children[1]
	}
	for i, seq := range seqs {
		assign := seq.children[0]
		group[i].function = assign.children[0].function
		s.step(code.RuleFunction, assign.children[0], s.top)
		s.step(code.RuleAssign, assign, s.top)
		s.step(code.RuleSequence, seq, s.top)
	}
	s.closeTogether(group, s.site(code.RuleLet, n))
	s.compile(rest, t)
	return true
}

// closeTogether makes the closures of functions that may use each other.
func (s *slots) closeTogether(group []*variable, at *code.Site) {
	for _, v := range group {
		v.fixed = true
	}
	closed := !slices.ContainsFunc(group, func(v *variable) bool { return len(v.function.captured()) > 0 })
	for _, v := range group {
		v.fixed = closed
	}
	order := map[*variable]int{}
	for i, v := range group {
		s.declare(v.function)
		order[v], v.home = i, code.Constant(code.NilWord)
	}
	for _, v := range group {
		v.home = s.makeClosure(v.function, at)
	}
	// Each was made with nil in place of those after it.
	for i, v := range group {
		for _, used := range v.function.captured() {
			if order[used] > i {
				s.emit(at, code.Instruction{Op: code.OpStore, X: v.home, Y: used.home, Field: v.function.captures[used]})
			}
		}
	}
	for _, v := range group {
		v.fixed = v.home.IsConstant()
	}
	for _, v := range group {
		s.define(v.function)
	}
}

// captured lists the variables that the closure of f holds.
func (f *function) captured() []*variable {
	return slices.DeleteFunc(slices.Clone(f.free), func(v *variable) bool { return v.fixed || v.function == f })
}

func (s *slots) lambda(n *node, t target) {
	s.deliver(t, s.closure(n, s.step(code.RuleFunction, n, s.top)))
}

func (s *slots) delimited(n *node) (*code.Instruction, code.Operand) {
	closure := s.closure(n, s.site(code.RuleReset, n))
	return n.function.entry, closure
}

func (s *slots) closure(n *node, at *code.Site) code.Operand {
	s.declare(n.function)
	closure := s.makeClosure(n.function, at)
	s.define(n.function)
	return closure
}

func (s *slots) declareClosed(f *function) code.Operand {
	s.declare(f)
	return s.makeClosure(f, nil)
}

// declare lays out the closure of f, and gives f its label.
func (s *slots) declare(f *function) {
	f.entry, f.captures = new(code.Instruction), map[*variable]int32{}
	for i, v := range f.captured() {
		f.captures[v] = int32(1 + i)
	}
	if len(f.lambdas) == 0 {
		return // a reset's body is never a value
	}
	if len(f.about.Params) > len(f.params) {
		f.about.InClosure = map[*code.Variable]int32{}
		for v, field := range f.captures {
			f.about.InClosure[v.Variable] = field
		}
	}
	entry := f.entry
	if len(f.params) > 1 {
		entry = new(code.Instruction)
	}
	f.label = s.m.AddLabel(code.Label{In: entry, Site: s.site(code.RuleFunction, f.lambdas[0])})
}

// makeClosure makes a closure that holds nothing once and for all, and any other each time.
func (s *slots) makeClosure(f *function, at *code.Site) code.Operand {
	if len(f.captures) == 0 {
		return code.Constant(s.m.AddStatic(code.NewHeader(code.KindClosure, 1, f.label)))
	}
	return s.temporary(func(t target) {
		var fields []code.Operand
		for _, v := range f.captured() {
			fields = append(fields, s.fetch(v))
		}
		s.object(t, at, code.KindClosure, f.label, fields...)
	})
}

func (s *slots) define(f *function) {
	outer := s.function
	s.function = f
	s.inFunction(f.entry, f.frameWords(), func() {
		s.about = f.about
		for i, param := range f.params {
			param.home = code.InSlot(int32(i))
			s.giveCell(param, s.site(code.RuleCall, f.body))
		}
		s.compile(f.body, toCaller)
	})
	if len(f.params) > 1 {
		s.curry(f, s.m.Labels[f.label].In)
	}
	s.function = outer
}

func (f *function) frameWords() int32 {
	return int32(len(f.params) + min(1, len(f.captures)))
}

// curry lets f take its arguments one at a time. Each but the last makes a
// closure of itself and the closure before, and the last unpacks that chain.
func (s *slots) curry(f *function, entry *code.Instruction) {
	for _, lambda := range f.lambdas[1:] {
		next := new(code.Instruction)
		s.inFunction(entry, 2, func() {
			at := s.step(code.RuleFunction, lambda, 0)
			s.object(toCaller, at, code.KindClosure, s.m.AddLabel(code.Label{In: next, Site: at}), code.InSlot(0), code.InSlot(1))
		})
		entry = next
	}
	last := int32(len(f.params) - 1)
	s.inFunction(entry, last+2, func() {
		chain := code.InSlot(last + 1)
		s.deliver(target(chain.Slot), code.InSlot(1))
		s.deliver(target(last), code.InSlot(0))
		for slot := last - 1; slot >= 0; slot-- {
			s.emit(nil, code.Instruction{Op: code.OpField, Dst: slot, X: chain, Field: 1})
			s.emit(nil, code.Instruction{Op: code.OpField, Dst: chain.Slot, X: chain, Field: 2})
		}
		s.jump(f.entry)
	})
}
