package specialize

import (
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/pass/specialize/residual"
)

// context is a construct of the residual that is being filled in: a branch, a
// reset, a loop, or the body of a function. The continuation stops at each one.
type context struct {
	// outside is the state in which it was entered.
	outside state
	start   int
	depth   int
	// end is called with the value that reaches it, or with nil if none ever will.
	end func(ended *context, result partial)

	// delimited is set if only branches lie between here and a reset.
	delimited bool
	// blocker is the outermost of those branches with some continuation outside it, if one has.
	blocker *fork
	// opaque is set if the result will be lifted whole, so that nothing is gained by knowing its parts.
	opaque bool
	// region is the innermost residual loop or function, up to the nearest lifted λ.
	region *region
	// reset is the form, when this is a reset.
	reset core.Expr
	// fork is the if, when this is one of its branches.
	fork *fork
	// lifts is the closure or continuation, when this is the body of the λ that stands for it.
	lifts partial
}

func (s *specializer) enter(c *context, end func(ended *context, result partial)) {
	c.outside, c.start, c.end = s.state, s.tick(), end
	if s.context != nil {
		c.depth = s.context.depth + 1
	}
	s.context, s.frames = c, nil
}

// exit returns to the continuation outside c, and keeps the code and the store.
func (s *specializer) exit(c *context) {
	s.context, s.frames, s.current = c.outside.context, c.outside.frames, c.outside.current
}

// block is the code written since c was entered.
func (s *specializer) block(c *context, results []residual.Operand) *residual.Block {
	return &residual.Block{Before: c.outside.code, Last: s.code, Results: results}
}

// cut exits c and takes its code away as a block that ends with the results. What it did to the store is forgotten.
func (s *specializer) cut(c *context, results []partial) *residual.Block {
	block := s.block(c, s.liftAll(results))
	s.exit(c)
	s.path = c.outside.path
	return block
}

// alive lists the result of a context, if it has one.
func alive(result partial) []partial {
	if result == nil {
		return nil
	}
	return []partial{result}
}

// pass goes on with the result of a context.
func (s *specializer) pass(result partial) {
	if result == nil {
		s.stop()
	} else {
		s.give(result)
	}
}
