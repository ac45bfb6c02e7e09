package specialize

import (
	"slices"

	"github.com/rung/rung/interp/internal/lang/core"
)

// culprit is a recursion, a loop or a continuation that is being repeated.
type culprit struct {
	form    core.Expr
	note    string
	repeats int
	start   int
	entry   *state
}

// cutShort goes back to the outermost of the things that repeat most. It returns only if there is none.
func (s *specializer) cutShort() {
	culprits := slices.Concat(s.recursions(), s.loops(), s.continuations())
	culprits = slices.DeleteFunc(culprits, func(c culprit) bool { return s.leftAsCode[c.form] })
	if len(culprits) == 0 {
		return
	}
	most := slices.MaxFunc(culprits, func(a, b culprit) int { return a.repeats - b.repeats }).repeats
	culprits = slices.DeleteFunc(culprits, func(c culprit) bool { return c.repeats < most/2 })
	chosen := slices.MinFunc(culprits, func(a, b culprit) int { return a.start - b.start })

	s.leftAsCode[chosen.form] = true
	s.notes.add(chosen.form, chosen.note)
	if s.size >= s.codeLimit {
		s.codeLimit += codeAfterCut
	}
	if s.steps() >= s.nextCut {
		s.allowance = max(s.allowance/4, leastAllowance)
	}
	s.nextCut = s.steps() + s.allowance + s.perCut()
	redo(chosen.entry)
}

func (s *specializer) recursions() (culprits []culprit) {
	index := map[*lambda]int{}
	for a := s.current; a.parent != nil; a = a.parent {
		if _, seen := index[a.lambda()]; !seen {
			index[a.lambda()] = len(culprits)
			culprits = append(culprits, culprit{form: a.lambda().form, note: "specialize.recursion"})
		}
		c := &culprits[index[a.lambda()]]
		c.repeats, c.start, c.entry = c.repeats+1, a.start, a.call().entry
	}
	return culprits
}

func (s *specializer) loops() (culprits []culprit) {
	for at := &s.state; at.context != nil; at = &at.context.outside {
		for f := at.frames; f != nil; f = f.next {
			r, ok := f.waiter.(*round)
			if body, inBody := f.waiter.(roundBody); inBody {
				r, ok = body.round, true
			}
			if ok {
				culprits = append(culprits, culprit{r.node.form, "specialize.loop", r.number + 1, r.first.start, r.first.entry})
			}
		}
	}
	return culprits
}

func (s *specializer) continuations() (culprits []culprit) {
	for site, c := range s.firstCapture {
		culprits = append(culprits, culprit{site.form, "specialize.continuation", c.resumptions, c.time, c.at})
	}
	return culprits
}
