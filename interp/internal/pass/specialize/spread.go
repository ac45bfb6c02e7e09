package specialize

import (
	"math"
	"slices"

	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/pass/specialize/layout"
	"github.com/rung/rung/interp/internal/pass/specialize/partial"
)

// stretch is some frames of a continuation, and the reset that follows them unless they are the last.
type stretch struct {
	frames *frame
	reset  core.Expr
}

// gather takes away as much of the continuation as f is to be spread over. It can pass
// a reset in which nothing has captured yet: reset(if c then a else b) is if c then reset(a) else reset(b).
func (s *rules) gather(f *fork) {
	for left := min(s.worthSpreading[f.instance()], s.spreadLimit(f)); left > 0; left-- {
		if left == 1 || s.context.reset == nil || s.captures {
			f.spread, s.frames = append(f.spread, stretch{frames: s.frames}), nil
			return
		}
		f.spread = append(f.spread, stretch{s.frames, s.context.reset})
		s.exitReset(s.context)
	}
}

// reinstate puts a copy of a gathered continuation in a branch.
func (s *rules) reinstate(spread []stretch, meter *copyMeter) {
	for _, part := range slices.Backward(spread) {
		if part.reset != nil {
			s.delimit(part.reset)
		}
		s.frames = part.frames
		s.observe(meter)
	}
}

// copyMeter notes where the code of a branch ends and that of the spread continuation begins.
type copyMeter struct {
	reached bool
	size    int
}

func (m *copyMeter) receive(s *specializer, v partial.Value) {
	if !m.reached {
		m.reached, m.size = true, s.size
		s.onBacktrack(func() { m.reached = false })
	}
	s.give(v)
}

func (f *fork) instance() instance[*layout.Node] {
	return instance[*layout.Node]{f.node, f.env.activation.hash}
}

// spreadLimit is the most stretches that f may be spread over.
func (s *rules) spreadLimit(f *fork) int {
	if s.conservative {
		return 0
	}
	if limit, limited := s.spreadLimits[f.node]; limited {
		return limit
	}
	return math.MaxInt
}

// spreadFurther is for a join that lost something. It backtracks to spread f over the next frames that could have used it,
// and reports whether it does.
func (s *rules) spreadFurther(f *fork) bool {
	stretches := max(1, len(f.spread))
	for at := &s.state; at.frames.isTail(); at, stretches = &at.context.outside, stretches+1 {
		if at.context.reset == nil || at.captures {
			return false
		}
	}
	return s.trySpreading(f, stretches)
}

// trySpreading backtracks to spread f over some stretches, unless that has been tried. It reports whether it does.
func (s *rules) trySpreading(f *fork, stretches int) bool {
	if s.worthSpreading[f.instance()] >= stretches || stretches > s.spreadLimit(f) {
		return false
	}
	s.worthSpreading[f.instance()] = stretches
	s.retryFrom(f.entry, f.node.Form, nil)
	return true
}

// stopSpreading backtracks to spread f less far. It goes to the outermost open
// fork of the same if that went as far, since that has an even larger continuation.
func (s *rules) stopSpreading(f *fork) {
	s.spreadLimits[f.node] = len(f.spread) - 1
	for c := s.context; c != nil; c = c.outside.context {
		if s.charge(1); c.fork != nil && c.fork.node == f.node && len(c.fork.spread) >= len(f.spread) {
			f = c.fork
		}
	}
	s.retryFrom(f.entry, f.node.Form, nil)
}
