package specialize

import (
	"slices"

	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/pass/specialize/residual"
)

// plan is what is assumed of a residual function while its body is specialised.
// If the body proves an assumption wrong, it is specialised again with a wider one.
type plan struct {
	// key covers the callee and the argument of its calls. Its holes are the parameters.
	key *pattern
	// result covers what it returns, and is nil while it is not known to return at all.
	result *pattern
	// captures is set if it may capture its caller's continuation.
	captures bool
	layouts  []layout
}

// function is a residual function: a λ of the source, specialised to the known parts of some calls.
type function struct {
	plan
	code *residual.Function
	// origin is the call that it was made for.
	origin *activation
	// relies has the cells that it can reach, as they were when it was specialised.
	relies []*entry
	// trusted is set once a call has been written that relies on the plan.
	trusted bool
}

// memo memoises what has been specialised so far. Backtracking forgets the later part.
type memo struct {
	functions    map[*lambda][]*function
	lambdas      map[uint64][]*function // lifted values, by hash
	large        map[uint64]*activation // unfoldings that wrote much code, by hash
	firstCapture map[*node]*capture
}

func newMemo() memo {
	return memo{map[*lambda][]*function{}, map[uint64][]*function{}, map[uint64]*activation{}, map[*node]*capture{}}
}

// find is the latest of some functions that can stand for key here.
func (s *specializer) find(functions []*function, key partial, opaque bool) *function {
	for _, f := range slices.Backward(functions[max(0, len(functions)-mostCandidates):]) {
		if _, fits := s.match(f.key, key); fits && (!opaque || f.result.isOpaque()) && s.stillHold(f.relies) {
			return f
		}
	}
	return nil
}

func (s *specializer) stillHold(entries []*entry) bool {
	s.charge(len(entries))
	return !slices.ContainsFunc(entries, func(e *entry) bool { return s.store.get(e.cell.born) != e })
}

// reuse backtracks to make a into a call of one of the functions, if one fits.
func (s *specializer) reuse(functions []*function, a *activation) {
	now := s.store
	s.store = a.entry.store
	f := s.find(functions, s.key(a), a.lifted)
	if s.store = now; f != nil {
		backtrackTo(a.entry, func() { s.callFunction(f, a, s.arguments(f.key, a)) })
	}
}

func (s *specializer) arguments(key *pattern, a *activation) []residual.Operand {
	values, _ := s.match(key, s.key(a))
	return s.liftAll(values)
}

func (s *specializer) callFunction(f *function, a *activation, arguments []residual.Operand) {
	f.trusted = true
	s.anyAssignedAt = s.tick()
	call := residual.Statement{Action: residual.Call, Form: a.site.form, Callee: f.code, Operands: arguments}
	if f.result == nil {
		s.emit(call)
		s.stop()
	} else {
		s.give(s.receiveResults(a.site.form, call, f.result))
	}
	if f.captures {
		s.mayCapture()
	}
}

// follow makes a into a call of a function, by the plan that an earlier call like it needed.
func (s *specializer) follow(a *activation, earlier *plan) {
	s.examine()
	s.reuse(s.functions[a.lambda()], a)
	s.whistle(a, a.parent)
	g := s.newGeneraliser()
	p := plan{key: g.pattern(g.like(earlier.key.shape, s.key(a))), captures: earlier.captures}
	if earlier.result != nil && earlier.result.shape.about().holds&dynamics == 0 {
		p.result = earlier.result
	}
	s.define(a, p)
}

// callWithoutUnfolding is for a λ that the budget has given up on. One function serves a whole recursion.
func (s *specializer) callWithoutUnfolding(a *activation) {
	s.examine()
	s.reuse(s.functions[a.lambda()], a)
	if outer := a.parent.latest.get(a.lambda().id); outer != nil && outer.function != nil {
		s.foldCalls(outer, a)
	}
	g := s.newGeneraliser()
	key := s.newTuple(nil, []partial{a.callee, g.hole(nil, nil, a.lambda().param.name)})
	s.define(a, plan{key: g.pattern(key), result: s.anything("")})
}

// redefine backtracks to the call a, to make it a call of a new function.
func (s *specializer) redefine(a *activation, p plan) {
	backtrackTo(a.entry, func() { s.define(a, p) })
}

// define specialises a new function, and writes a call of it in place of a.
func (s *specializer) define(a *activation, p plan) {
	s.examine()
	if a.lifted {
		p.result = s.anything("")
	}
	l, arguments := a.lambda(), s.arguments(p.key, a)
	r := &region{entry: a.entry, layouts: p.layouts, again: func(layouts []layout) {
		wider := p
		wider.layouts = layouts
		s.define(a, wider)
	}}
	s.open(r)
	f := s.newFunction(l.form, l.name, p)
	f.origin, s.plans[a.hash] = a, &f.plan
	remember(s, s.functions, l, append(s.functions[l], f))

	s.enter(&context{region: r, opaque: p.result.isOpaque()}, func(ended *context, result partial) {
		s.settle(f, ended, result)
		s.captures = ended.outside.captures
		s.callFunction(f, a, arguments)
		s.close(r)
	})
	s.captures, s.built = false, nil
	parameters := s.unknownsFor(l.form, p.key)
	f.code.Params = variables(parameters...)
	key := s.fill(p.key.shape, parameters).(*compound)
	body := s.activate(a.site, key.parts[0].(*compound), key.parts[1])
	body.function, body.lifted = f, a.lifted
	body.entry = s.entryOfBody()
	body.markExamined()
	s.runBody(body)
}

// entryOfBody is what the whistle needs of the state at the start of a function's body. Nothing backtracks to it.
func (s *specializer) entryOfBody() *state {
	return &state{path: s.path, context: s.context, jumps: s.jumps}
}

func (s *specializer) newFunction(form core.Expr, name string, p plan) *function {
	anchor, relies := s.reach(p.key.shape)
	s.size++
	return &function{plan: p, relies: relies, code: &residual.Function{At: core.From(form), Name: name, Anchor: anchor}}
}

// settle checks the plan against what the body did, and takes the body's code.
func (s *specializer) settle(f *function, ended *context, result partial) {
	actual := f.plan
	actual.captures = f.captures || s.captures
	if result != nil {
		actual.result = s.cover(f, result, ended.start)
	}
	if f.trusted && (actual.result != f.result || actual.captures != f.captures) {
		s.redefine(f.origin, actual)
	}
	f.plan = actual
	var returned []partial
	if result != nil {
		returned, _ = s.match(f.result, result)
	}
	if f.result != nil {
		f.code.Returns = len(f.result.holes)
	}
	f.code.Body = *s.cut(ended, returned)
}

// cover is the function's result pattern, widened if need be for a result. What was made since start cannot stay known outside.
func (s *specializer) cover(f *function, result partial, start int) *pattern {
	if f.result != nil {
		if _, fits := s.match(f.result, result); fits {
			return f.result
		}
		return s.generalise(f.result.shape, result, "")
	}
	if f.trusted && isConstant(result) {
		return s.anything("") // the base case of a recursion, which the next attempt would widen anyway
	}
	g := s.newGeneraliser()
	return g.pattern(g.without(result, func(leaf partial) bool { return leaf.about().born > start }, ""))
}
