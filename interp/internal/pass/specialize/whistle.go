package specialize

import "slices"

// examine is called when control becomes unknown: at an unknown test, a residual
// loop or a lifted λ. From here on a recursion may never reach its base case, so
// each call in progress is looked at, once, for whether it should be a residual function.
func (s *specializer) examine() {
	var fresh []*activation
	base := s.current
	for ; !base.examined; base = base.parent {
		fresh = append(fresh, base)
	}
	// Outermost first, so that a function begins where its recursion does.
	for i, a := range slices.Backward(fresh) {
		if i >= callsExamined {
			a.examined, a.latest = true, a.parent.latest
			continue
		}
		a.lead = s.progress - a.entry.progress
		s.reuse(s.functions[a.lambda()], a)
		s.whistle(a, base)
		a.markExamined()
		s.spend(stepsPerCall)
	}
}

func (a *activation) markExamined() {
	id := a.lambda().id
	a.examined, a.previous, a.latest = true, a.parent.latest.get(id), a.parent.latest.with(id, a)
}

// whistle compares a with the calls of the same λ from base outwards. It ties a
// to one that it repeats or outgrows, or to one of too many that it might.
func (s *specializer) whistle(a, base *activation) {
	var suspects, inStep []suspect
	earlier := base.latest.get(a.lambda().id)
	for n := 0; earlier != nil && n < mostAncestors; earlier, n = earlier.previous, n+1 {
		switch c := s.compare(earlier, a); c.verdict {
		case recurs:
			s.tie(earlier, a)
		case mayEnd:
			suspects = append(suspects, suspect{earlier, c.differences})
			// The same known work before the test suggests the same point of an interpreted program.
			if a.lead > 0 && earlier.call().lead == a.lead {
				inStep = append(inStep, suspect{earlier, c.differences})
			}
		}
	}
	if n := levels(inStep); n >= mostRounds || n >= fewestRounds && s.steps()-inStep[len(inStep)-1].stepsBefore > costliestRounds {
		s.giveUpSpeculating(inStep, a)
	}
	if levels(suspects) >= deepestSpeculation {
		s.giveUpSpeculating(suspects, a)
	}
}

// suspect is an earlier call that differs from the present one in values that steer the recursion.
type suspect struct {
	*activation
	differences int
}

// levels counts the unknown tests that are still open between some nested calls.
func levels(suspects []suspect) (count int) {
	for i, call := range suspects {
		if i == 0 || call.entry.context != suspects[i-1].entry.context {
			count++
		}
	}
	return count
}

// giveUpSpeculating ties a to the closest of the older suspects. A value that
// keeps growing differs from all of those; one that cycles, such as a program counter, does not.
func (s *specializer) giveUpSpeculating(suspects []suspect, a *activation) {
	older := slices.Clone(suspects[len(suspects)/2:])
	slices.Reverse(older)
	closest := slices.MinFunc(older, func(x, y suspect) int { return x.differences - y.differences })
	s.notes.add(a.lambda().form, "specialize.generalised")
	s.tie(closest.activation, a)
}

// tie goes back to make an earlier call and a later one inside it calls of one function. It returns only if that cannot be.
func (s *specializer) tie(earlier, later *activation) {
	if c := firstOtherCell(earlier.callee, later.callee); c != nil {
		// No function can take a cell as a parameter, so the one that makes the cell is kept whole.
		if maker := c.creator; maker.parent != nil && !s.leftAsCode[maker.lambda().form] {
			s.leftAsCode[maker.lambda().form] = true
			redo(maker.call().entry)
		}
		return
	}
	var wider plan
	shape := partial(s.key(earlier))
	if f := earlier.function; f != nil {
		s.reuse([]*function{f}, later)
		shape, wider.captures, wider.layouts = f.key.shape, f.captures, f.layouts
	}
	wider.key = s.generalise(shape, s.key(later), "")
	if later.lifted || earlier.function != nil && earlier.function.result.isOpaque() {
		wider.result = s.anything("")
	}
	s.redefine(earlier.call(), wider)
}

// call is the call that a stands for: itself, unless it is the body of a residual function.
func (a *activation) call() *activation {
	if a.function != nil {
		return a.function.origin
	}
	return a
}
