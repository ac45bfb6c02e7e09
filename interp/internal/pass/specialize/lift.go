package specialize

import (
	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/pass/specialize/residual"
)

// lift is the code for a value that escapes into the residual.
func (s *specializer) lift(v partial) residual.Operand {
	switch v := v.(type) {
	case *constant:
		return residual.Literal{At: v.at, Value: v.value}
	case *unknown:
		return v.variable
	case *compound:
		if v.lambda != nil {
			return s.liftFunction(v, &node{form: v.lambda.form}, v.lambda.name)
		}
		return s.liftTuple(v)
	default:
		return s.liftFunction(v, v.(*continuation).site, "k")
	}
}

func (s *specializer) liftAll(values []partial) []residual.Operand {
	operands := make([]residual.Operand, len(values))
	for i, v := range values {
		operands[i] = s.lift(v)
	}
	return operands
}

func (s *specializer) liftTuple(tuple *compound) residual.Operand {
	if data, ok := asData(tuple); ok {
		return residual.Literal{At: tuple.tuple.At, Value: data}
	}
	built := s.built.get(tuple.born)
	if built == nil {
		stack.Guard()
		s.spend(1)
		built = s.residualise(tuple.tuple, tuple.parts...).variable
		s.built = s.built.with(tuple.born, built)
	}
	return built
}

// lifting is a λ of the residual whose body is still to be specialised.
type lifting struct {
	function *function
	site     *node
	store    *trie[*entry]
	lifter   *activation
	next     *lifting
}

// liftFunction gives `λx. v x`, with the call specialised. Nothing about its
// body matters to the code around it, so that waits until the current step is over.
func (s *specializer) liftFunction(v partial, site *node, name string) residual.Operand {
	key := v.about().hash
	if _, ok := v.(*continuation); ok {
		key = uint64(v.about().born)
	}
	f := s.find(s.lambdas[key], v, false)
	if f == nil {
		f = s.newFunction(site.form, name, plan{key: &pattern{shape: v}})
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
	code, lifted := job.function.code, job.function.key.shape
	s.enter(&context{opaque: true, lifts: lifted}, func(ended *context, result partial) {
		code.Body, code.Returns = *s.cut(ended, alive(result)), 1
		outside := &ended.outside
		s.task, s.barrier, s.captures, s.oldestWritten = outside.task, outside.barrier, outside.captures, outside.oldestWritten
		for waiting := outside.pending; waiting != nil; waiting = waiting.next {
			s.pending = &lifting{waiting.function, waiting.site, waiting.store, waiting.lifter, s.pending}
		}
	})
	// The λ may be called at any time, so every cell from outside it is behind a barrier.
	s.pending, s.current, s.store, s.built, s.barrier = nil, job.lifter, job.store, nil, s.tick()
	s.examine()
	parameter := s.newUnknown(job.site.form, "")
	code.Params = variables(parameter)
	s.apply(job.site, lifted, parameter)
}
