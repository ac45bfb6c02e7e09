package specialize

import (
	"slices"

	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/pass/specialize/layout"
)

// repetition is a recursion, a loop or a continuation that is being repeated.
type repetition struct {
	form    core.Expr
	at      source.Span
	note    string
	repeats int
	start   int
	entry   *state
}

// cutOff backtracks to residualise the outermost of the things that repeat most. It reports false if there is nothing left to try.
func (s *speculator) cutOff() bool {
	if s.isExhausted() {
		return false
	}
	repetitions := slices.Concat(s.recursions(), s.loops(), s.continuations())
	repetitions = slices.DeleteFunc(repetitions, func(c repetition) bool { return s.leftAsCode[c.form] })
	if len(repetitions) == 0 {
		return s.restartConservatively(s.at)
	}
	most := slices.MaxFunc(repetitions, func(a, b repetition) int { return a.repeats - b.repeats }).repeats
	repetitions = slices.DeleteFunc(repetitions, func(c repetition) bool { return c.repeats < most/2 })
	chosen := slices.MinFunc(repetitions, func(a, b repetition) int { return a.start - b.start })

	s.leftAsCode[chosen.form] = true
	s.report.add(chosen.at, chosen.note)
	s.extend(s.size)
	s.redo(chosen.entry)
	return true
}

func (s *state) recursions() (repetitions []repetition) {
	index := map[*layout.Lambda]int{}
	for a := s.current; a.parent != nil; a = a.parent {
		if _, seen := index[a.lambda()]; !seen {
			index[a.lambda()] = len(repetitions)
			repetitions = append(repetitions, repetition{form: a.lambda().Form, note: "specialize.recursion"})
		}
		c := &repetitions[index[a.lambda()]]
		c.repeats, c.at, c.start, c.entry = c.repeats+1, a.placeOf(c.form), a.start, a.call().entry
	}
	return repetitions
}

func (s *state) loops() (repetitions []repetition) {
	for at := s; at.context != nil; at = &at.context.outside {
		for f := at.frames; f != nil; f = f.next {
			r, ok := f.waiter.(*round)
			if body, inBody := f.waiter.(roundBody); inBody {
				r, ok = body.round, true
			}
			if ok {
				repetitions = append(repetitions, repetition{r.node.Form, r.node.Form.Span(), "specialize.loop", r.number + 1, r.first.start, r.first.entry})
			}
		}
	}
	return repetitions
}

func (s *speculator) continuations() (repetitions []repetition) {
	for site, c := range s.firstCapture {
		repetitions = append(repetitions, repetition{site.Form, site.Form.Span(), "specialize.continuation", c.resumptions, c.time, c.at})
	}
	return repetitions
}
