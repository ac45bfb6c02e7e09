package specialize

import (
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/pass/specialize/layout"
	"github.com/rung/rung/interp/internal/pass/specialize/partial"
	"github.com/rung/rung/interp/internal/pass/specialize/residual"
)

// continuation is the frames up to a known reset.
type continuation struct {
	partial.Summary
	frames *frame
	// replaces is set for one made by callcc, which drops its caller's continuation.
	replaces bool
	site     *layout.Node
}

// delimit enters a reset. It will stay in the residual only if code inside it may capture a continuation.
func (s *rules) delimit(form core.Expr) {
	if s.context.delimited && s.context.blocker == nil && s.frames.isTail() {
		return // reset(reset(e)) is reset(e)
	}
	c := &context{reset: form, delimited: true, opaque: s.context.opaque && s.frames.isTail(), region: s.context.region}
	s.enter(c, func(ended *context, result partial.Value) {
		if s.captures {
			result = s.keepReset(form, ended, result)
		}
		s.exitReset(ended)
		s.pass(result)
	})
	s.captures, s.oldestWritten = false, nil
}

func (s *state) exitReset(c *context) {
	s.exit(c)
	s.captures = c.outside.captures
	s.noteWritten(c.outside.oldestWritten)
}

func (s *rules) keepReset(form core.Expr, ended *context, result partial.Value) partial.Value {
	// The reset may be left at any of its unknown calls, so what an outer cell holds after it is not known.
	if c := s.oldestWritten; c != nil && c.Born < ended.start {
		s.untrack(c)
	}
	body := s.cut(ended, s.liftResult(result))
	return s.emitValue(residual.Statement{Action: residual.Delimit, Form: form, Blocks: []*residual.Block{body}})
}

// mayCapture notes that the code just written may capture its continuation, and resume it any number of times.
func (s *rules) mayCapture() { s.barrier, s.captures = s.values.Tick(), true }

// seesReset reports whether the frames are the whole continuation up to a known
// reset. Where only branches are in the way, it backtracks to move the continuation into them.
func (s *rules) seesReset(site *layout.Node) bool {
	if !s.context.delimited || s.leftAsCode[site.Form] {
		return false
	}
	if blocker := s.context.blocker; blocker != nil {
		s.trySpreading(blocker, 1)
		return false
	}
	return true
}

// captureContinuation is shift and callcc.
func (s *rules) captureContinuation(n *layout.Node, receiver partial.Value) {
	if !s.seesReset(n) {
		result := s.residualise(n.Form, receiver)
		s.mayCapture()
		s.give(result)
		return
	}
	if s.firstCapture[n] == nil {
		remember(&s.state, s.firstCapture, n, &capture{at: s.checkpoint(), time: s.values.Tick()})
	}
	_, replaces := n.Form.(*core.Callcc)
	k := &continuation{Summary: s.values.Continuation(), frames: s.frames, replaces: replaces, site: n}
	if s.jumps++; !replaces {
		s.frames = nil
	}
	s.apply(n, receiver, k)
}

// capture records the first time that a shift or a callcc was carried out, and counts the resumptions since.
type capture struct {
	at          *state
	time        int
	resumptions int
}

func (s *rules) resume(n *layout.Node, k *continuation, v partial.Value) {
	s.firstCapture[k.site].resumptions++
	s.jumps++
	if !k.replaces {
		s.delimit(n.Form)
	} else if !s.seesReset(k.site) {
		// The caller's continuation is not known, so only a callcc of the residual can drop it.
		s.backtrack(s.firstCapture[k.site].at, func() { s.leftAsCode[k.site.Form] = true })
		return
	}
	s.frames = k.frames
	s.give(v)
}
