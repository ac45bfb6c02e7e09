package specialize

import (
	"cmp"

	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/pass/specialize/layout"
	"github.com/rung/rung/interp/internal/pass/specialize/partial"
	"github.com/rung/rung/interp/internal/pass/specialize/residual"
)

// lift is the code for a value that escapes into the residual.
func (s *specializer) lift(v partial.Value, why cause) residual.Operand {
	v = partial.Unindexed(v)
	switch v := v.(type) {
	case *partial.Constant:
		return &residual.Literal{At: v.At, Value: v.Value}
	case *partial.Unknown:
		return v.Variable
	case *continuation:
		return s.liftFunction(v, v.site, "k", v.Born)
	}
	c := v.(*partial.Compound)
	switch {
	case c.IsRef:
		s.untrack(c.Parts[0].(*cell))
		return nil
	case c.Lambda != nil && c.Lambda.Library == nil:
		return s.liftFunction(c, &layout.Node{Form: c.Lambda.Form}, c.Lambda.Name, c.Defined)
	}
	if why == neededWhole {
		why.at = cmp.Or(s.current.calledAt, s.at)
	}
	code := s.liftData(c)
	s.report.lift(c, code, why)
	return code
}

func (s *specializer) liftAll(values []partial.Value, why cause) []residual.Operand {
	operands := make([]residual.Operand, len(values))
	for i, v := range values {
		operands[i] = s.lift(v, why)
	}
	return operands
}

// liftResult lists the result of a context, if it has one.
func (s *specializer) liftResult(result partial.Value) []residual.Operand {
	if result == nil {
		return nil
	}
	return []residual.Operand{s.lift(result, neededWhole)}
}

// liftHoles is the code for what v has in the holes of a pattern that it fits.
func (s *specializer) liftHoles(p *partial.Pattern, v partial.Value, why func(*partial.Hole) cause) []residual.Operand {
	values, _ := s.values.Match(p, v)
	operands := make([]residual.Operand, len(values))
	for i, part := range values {
		operands[i] = s.lift(part, why(p.Holes[i]))
	}
	return operands
}

// liftData builds a tuple, a constructor or a value of the library, once on each path.
func (s *specializer) liftData(c *partial.Compound) residual.Operand {
	if c.IsLiteral() {
		return &residual.Literal{At: core.From(c.Form), Value: c}
	}
	if built := s.built.get(c.Born); built != nil {
		return built
	}
	stack.Guard()
	s.spend(partial.Step)
	var built *residual.Variable
	if c.Lambda != nil || partial.IsTable(c.Ctor) {
		built = s.buildByLibrary(c)
	} else {
		built = s.emitValue(residual.Statement{Form: c.Form, Operands: s.liftAll(c.Parts, unremarked)}).Variable
	}
	if len(c.Parts) > 0 { // A name of the library is as short as a variable.
		s.built = s.built.with(c.Born, built)
	}
	return built
}

// lifting is a λ of the residual whose body is still to be specialised.
type lifting struct {
	function *function
	site     *layout.Node
	store    *trie[*entry]
	lifter   *activation
	next     *lifting
}

// liftFunction gives `λx. v x`, with the call specialised. Nothing about its
// body matters to the code around it, so that waits until the current step is over.
func (s *specializer) liftFunction(v partial.Value, site *layout.Node, name string, born int) residual.Operand {
	key := v.About().Hash
	if _, ok := v.(*continuation); ok {
		key = uint64(v.About().Born)
	}
	f := s.find(s.lambdas[key], v, false)
	if f == nil {
		f = s.newFunction(site.Form, name, born, plan{key: &partial.Pattern{Shape: v}})
		remember(s, s.lambdas, key, append(s.lambdas[key], f))
		s.pending = &lifting{f, site, s.store, s.current, s.pending}
	}
	for _, e := range f.relies {
		s.freeze(e)
	}
	return f.code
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
