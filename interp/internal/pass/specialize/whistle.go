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
		a.stepsToTest = s.progress - a.entry.progress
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

// whistle is the test that stops unfolding, as supercompilers call it. It compares a with
// the calls of the same λ from base outwards, and folds a with one that it repeats or only adds to.
// If a differs from them in known values that are tested, it is unfolded, up to a limit.
func (s *specializer) whistle(a, base *activation) {
	var similar, atSamePoint []similarCall
	earlier := base.latest.get(a.lambda().id)
	for n := 0; earlier != nil && n < mostAncestors; earlier, n = earlier.previous, n+1 {
		switch c := s.compare(earlier, a); c.verdict {
		case recurs:
			s.foldCalls(earlier, a)
		case mayEnd:
			similar = append(similar, similarCall{earlier, c.differences})
			// The same known work before the test suggests the same point of an interpreted program.
			if a.stepsToTest > 0 && earlier.call().stepsToTest == a.stepsToTest {
				atSamePoint = append(atSamePoint, similarCall{earlier, c.differences})
			}
		}
	}
	if n := openTests(atSamePoint); n >= mostUnfoldings || n >= fewestUnfoldings && s.steps()-atSamePoint[len(atSamePoint)-1].stepsBefore > costlyUnfoldings {
		s.generaliseRecursion(atSamePoint, a)
	}
	if openTests(similar) >= mostNestedTests {
		s.generaliseRecursion(similar, a)
	}
}

// similarCall is an earlier call that differs from the present one in known values that the recursion tests.
type similarCall struct {
	*activation
	differences int
}

// openTests counts the unknown tests that are still open between some nested calls.
func openTests(similar []similarCall) (count int) {
	for i, call := range similar {
		if i == 0 || call.entry.context != similar[i-1].entry.context {
			count++
		}
	}
	return count
}

// generaliseRecursion folds a with the closest of the older similar calls. A value that
// keeps growing differs from all of those; one that cycles, such as a program counter, does not.
func (s *specializer) generaliseRecursion(similar []similarCall, a *activation) {
	older := slices.Clone(similar[len(similar)/2:])
	slices.Reverse(older)
	closest := slices.MinFunc(older, func(x, y similarCall) int { return x.differences - y.differences })
	s.notes.add(a.lambda().form, "specialize.generalised")
	s.foldCalls(closest.activation, a)
}

// foldCalls backtracks to make an earlier call and a later one inside it calls of one function. It returns only if that cannot be.
func (s *specializer) foldCalls(earlier, later *activation) {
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
