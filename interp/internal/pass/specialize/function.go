package specialize

import (
	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/pass/specialize/layout"
	"github.com/rung/rung/interp/internal/pass/specialize/partial"
	"github.com/rung/rung/interp/internal/pass/specialize/residual"
)

// plan is what is assumed of a residual function while its body is specialised.
// If the body proves an assumption wrong, it is specialised again with a wider one.
type plan struct {
	// key covers the callee and the argument of its calls. Its holes are the parameters.
	key *partial.Pattern
	// result covers what it returns, and is nil while it is not known to return at all.
	result *partial.Pattern
	// captures is set if it may capture its caller's continuation.
	captures bool
	assigned []cellPattern
	// revised is set once an attempt at the body has changed it.
	revised bool
}

// function is a residual function: a λ of the source, specialised to the known parts of some calls.
type function struct {
	plan
	code *residual.Function
	// origin is the call that it was made for.
	origin *activation
	place  source.Span
	// relies has the cells that it can reach, as they were when it was specialised.
	relies []*entry
	// trusted is set once a call has been written that relies on the plan.
	trusted bool
	// stale is set if the plan of a function inside it has proved wrong.
	stale bool
}

// memo memoises what has been specialised so far. Backtracking forgets the later part.
type memo struct {
	functions    map[*layout.Lambda][]*function
	lambdas      map[uint64][]*function // lifted values, by hash
	large        map[uint64]*activation // unfoldings that wrote much code, by hash
	firstCapture map[*layout.Node]*capture
}

func newMemo() memo {
	return memo{map[*layout.Lambda][]*function{}, map[uint64][]*function{}, map[uint64]*activation{}, map[*layout.Node]*capture{}}
}

// reuse backtracks to make a into a call of one of the functions, and reports whether one fits.
func (s *specializer) reuse(functions []*function, a *activation) bool {
	now := s.store
	s.store = a.entry.store
	f := s.find(functions, s.key(a), a.lifted)
	if s.store = now; f != nil {
		s.backtrack(a.entry, func() { s.callFunction(f, a, s.arguments(f.key, a)) })
	}
	return f != nil
}

func (s *specializer) arguments(key *partial.Pattern, a *activation) []residual.Operand {
	return s.liftHoles(key, s.key(a), func(h *partial.Hole) cause {
		if h.Within == "" {
			return cause{id: "specialize.stays.argument", at: a.placeOf(a.lambda().Form)}
		}
		return cause{"specialize.stays.argument.named", a.placeOf(a.lambda().Form), h.Within}
	})
}

func (s *specializer) callFunction(f *function, a *activation, arguments []residual.Operand) {
	f.trusted = true
	s.anyAssignedAt = s.values.Tick()
	call := residual.Statement{Action: residual.Call, Form: a.site.Form, Callee: f.code, Operands: arguments}
	if f.result == nil {
		s.emit(call)
		s.stop()
	} else {
		s.give(s.receiveResults(call, f.result))
	}
	if f.captures {
		s.mayCapture()
	}
}

// follow makes a into a call of a function, by the plan that an earlier call like it needed.
func (s *specializer) follow(a *activation, earlier *plan) {
	if s.foldRecursion() || s.reuse(s.functions[a.lambda()], a) || s.whistle(a, a.parent) {
		return
	}
	p := plan{key: s.values.Like(earlier.key, s.key(a)), captures: earlier.captures}
	if earlier.result != nil && !earlier.result.Shape.About().Local() {
		p.result = earlier.result
	}
	s.define(a, p)
}

// callWithoutUnfolding is for a λ that the budget has given up on. One function serves a whole recursion.
func (s *specializer) callWithoutUnfolding(a *activation) {
	if s.foldRecursion() || s.reuse(s.functions[a.lambda()], a) {
		return
	}
	if outer := a.parent.latest.get(a.lambda().ID); outer != nil && outer.function != nil && s.foldCalls(outer, a, false) {
		return
	}
	g := s.values.Generaliser()
	s.define(a, plan{key: g.Pattern(s.values.Group(a.callee, g.Hole(nil, nil, a.lambda().Param.Name))), result: partial.Anything("")})
}

// redefine backtracks to the call a, to make it a call of a new function.
func (s *specializer) redefine(a *activation, p plan) {
	s.backtrack(a.entry, func() { s.define(a, p) })
}

// define specialises a new function, and writes a call of it in place of a.
func (s *specializer) define(a *activation, p plan) {
	if s.foldRecursion() {
		return
	}
	if a.lifted {
		p.result = partial.Anything("")
	}
	l, arguments := a.lambda(), s.arguments(p.key, a)
	r := &region{entry: a.entry, assigned: p.assigned, again: func(assigned []cellPattern) {
		wider := p
		wider.assigned = assigned
		s.define(a, wider)
	}}
	if !s.open(r) {
		return
	}
	f := s.newFunction(l.Form, l.Name, a.callee.Defined, p)
	f.origin, f.place, r.function, s.plans[a.hash] = a, a.placeOf(l.Form), f, &f.plan
	remember(&s.state, s.functions, l, append(s.functions[l], f))

	s.enter(&context{region: r, opaque: p.result.IsOpaque()}, func(ended *context, result partial.Value) {
		if !s.settle(r, ended, result) {
			return
		}
		s.captures = ended.outside.captures
		s.callFunction(f, a, arguments)
		s.close(r)
	})
	s.captures = false
	s.forgetPath()
	parameters := s.values.UnknownsFor(l.Form, p.key)
	f.code.Params = partial.Variables(parameters...)
	key := s.values.Fill(p.key.Shape, parameters).(*partial.Compound)
	body := s.activate(a.site, key.Parts[0].(*partial.Compound), key.Parts[1])
	body.function, body.lifted = f, a.lifted
	body.entry = s.entryOfBody()
	body.markExamined()
	s.runBody(body)
}

// entryOfBody is what the whistle needs of the state at the start of a function's body. Nothing backtracks to it.
func (s *state) entryOfBody() *state {
	return &state{path: s.path, context: s.context, jumps: s.jumps}
}

// settle checks the plan against what the body did, and takes the body's code. It reports false if it backtracks instead.
func (s *specializer) settle(r *region, ended *context, result partial.Value) bool {
	f := r.function
	actual := f.plan
	actual.captures = f.captures || s.captures
	if result != nil {
		actual.result = s.cover(f, result, ended.start)
	}
	if f.stale || f.trusted && (actual.result != f.result || actual.captures != f.captures) {
		outer := r.outer.likelyToBeRedone()
		if actual.revised = true; outer == nil {
			s.redefine(f.origin, actual)
			return false
		}
		outer.stale = true // Then one more attempt does for both.
	}
	f.plan = actual
	var returned []residual.Operand
	if result != nil {
		why := cause{id: "specialize.stays.result", at: f.place}
		if ended.opaque {
			why = neededWhole
		}
		returned = s.liftHoles(f.result, result, func(*partial.Hole) cause { return why })
	}
	if f.result != nil {
		f.code.Returns = len(f.result.Holes)
	}
	f.code.Body = *s.cut(ended, returned)
	return true
}

// likelyToBeRedone is the innermost function, from r outwards, that has been called on its first guess that it never returns.
func (r *region) likelyToBeRedone() *function {
	for ; r != nil; r = r.outer {
		if f := r.function; f != nil && f.trusted && f.result == nil && !f.revised {
			return f
		}
	}
	return nil
}

// cover is the function's result pattern, widened if need be for a result. What was made since start cannot stay known outside.
func (s *specializer) cover(f *function, result partial.Value, start int) *partial.Pattern {
	if f.result != nil {
		if _, fits := s.values.Match(f.result, result); fits {
			return f.result
		}
		return s.values.Generalise(f.result.Shape, result, "")
	}
	if f.trusted && partial.IsConstant(result) {
		return partial.Anything("") // the base case of a recursion, which the next attempt would widen anyway
	}
	return s.values.Without(result, func(leaf partial.Value) bool { return leaf.About().Born > start })
}

func (s *specializer) specializeLifted() {
	job := s.pending
	s.pending = job.next
	code, lifted := job.function.code, job.function.key.Shape
	s.enter(&context{opaque: true, lifts: lifted}, func(ended *context, result partial.Value) {
		code.Body, code.Returns = *s.cut(ended, s.liftResult(result)), 1
		outside := &ended.outside
		s.task, s.barrier, s.captures, s.oldestWritten = outside.task, outside.barrier, outside.captures, outside.oldestWritten
		for waiting := outside.pending; waiting != nil; waiting = waiting.next {
			s.pending = &lifting{waiting.function, waiting.site, waiting.store, waiting.lifter, s.pending}
		}
	})
	// The λ may be called at any time, so every cell from outside it is behind a barrier.
	s.pending, s.current, s.store, s.barrier = nil, job.lifter, job.store, s.values.Tick()
	s.forgetPath()
	if s.foldRecursion() {
		return
	}
	parameter := s.values.Unknown(job.site.Form, "")
	code.Params = partial.Variables(parameter)
	s.apply(job.site, lifted, parameter)
}
