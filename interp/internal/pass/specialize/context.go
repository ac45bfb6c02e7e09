package specialize

import (
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/pass/specialize/partial"
	"github.com/rung/rung/interp/internal/pass/specialize/residual"
)

// context is a construct of the residual that is being filled in: a branch, a
// reset, a loop, or the body of a function. The continuation stops at each one.
type context struct {
	// outside is the state in which it was entered.
	outside state
	start   int
	// end is called with the value that reaches it, or with nil if none ever will.
	end func(ended *context, result partial.Value)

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
	// fork is the test, when this is one of its arms.
	fork *fork
	// lifts is the closure or continuation, when this is the body of the λ that stands for it.
	lifts partial.Value
}

func (s *speculator) enter(c *context, end func(ended *context, result partial.Value)) {
	c.outside, c.start, c.end = s.state, s.values.Tick(), end
	s.context, s.frames = c, nil
}

// exit returns to the continuation outside c, and keeps the code and the store.
func (s *state) exit(c *context) {
	s.context, s.frames, s.current = c.outside.context, c.outside.frames, c.outside.current
}

// cut exits c and takes its code away as a block that ends with the results. What it did to the store is forgotten.
func (s *state) cut(c *context, results []residual.Operand) *residual.Block {
	block := &residual.Block{Before: c.outside.code, Last: s.code, Results: results, Start: c.start}
	s.exit(c)
	s.path = c.outside.path
	return block
}

// pass goes on with the result of a context.
func (s *state) pass(result partial.Value) {
	if result == nil {
		s.stop()
	} else {
		s.give(result)
	}
}
