package specialize

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rung/rung/interp/internal/pass/specialize/partial"
)

// The whistle, as supercompilers call it, is the test that stops unfolding. To fold two calls is to make
// them calls of one residual function. What reports true here has folded, and that ends the step.

// foldRecursion is called when control becomes unknown: at an unknown test, a residual
// loop or a lifted λ. From here on a recursion may never reach its base case, so
// each call in progress is looked at, once, for whether it should be a residual function.
func (s *specializer) foldRecursion() bool {
	s.reachTest()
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
		a.stepsToTest, a.callsToTest = s.progress-a.entry.progress, i+1
		if s.reuse(s.functions[a.lambda()], a) || s.whistle(a, base) {
			return true
		}
		a.markExamined()
		s.spend(partial.Allocated)
	}
	return false
}

func (a *activation) markExamined() {
	id := a.lambda().ID
	a.examined, a.previous, a.latest = true, a.parent.latest.get(id), a.parent.latest.with(id, a)
}

// whistle compares a with the calls of the same λ from base outwards, and folds a with one that it repeats
// or only adds to. If a differs from them in known values that are tested, it is unfolded, up to a limit.
func (s *specializer) whistle(a, base *activation) bool {
	var similar, atSamePoint []similarCall
	earlier := base.latest.get(a.lambda().ID)
	for n := 0; earlier != nil && n < callsRecalled; earlier, n = earlier.previous, n+1 {
		if a.callsToTest != earlier.callsToTest && a.callsToTest > 0 && earlier.callsToTest > 0 {
			continue // A recursion comes back to its test by the same calls.
		}
		c := s.compare(earlier, a)
		if c.Verdict == partial.Recurs && s.foldCalls(earlier, a, c.IsRenaming()) {
			return true
		}
		if c.Verdict == partial.MayEnd {
			similar = append(similar, similarCall{earlier, c})
			// The same known work before the test suggests the same point of an interpreted program.
			if a.stepsToTest > 0 && earlier.call().stepsToTest == a.stepsToTest {
				atSamePoint = append(atSamePoint, similarCall{earlier, c})
			}
		}
	}
	most, rounds := baseUnfoldings*s.scale, openTests(atSamePoint)
	isCostly := rounds > 2 && s.workSince(atSamePoint[len(atSamePoint)-1].activation) > s.patience
	return (rounds >= most || isCostly) && s.generaliseRecursion(atSamePoint, a) || openTests(similar) >= 2*most && s.generaliseRecursion(similar, a)
}

// compare takes in the cells, too, that were there at the earlier call.
func (s *specializer) compare(earlier, later *activation) partial.Comparison {
	c := s.values.Comparison(earlier.start)
	c.Parts(earlier.callee, later.callee)
	c.Values(earlier.argument, later.argument)
	if c.Verdict != partial.Unrelated {
		s.changedCells(earlier.entry.store, later.entry.store, earlier.start, func(old, now *entry) {
			if old.spill == nil && now.spill == nil {
				c.Values(old.content, now.content)
			}
		})
	}
	return c
}

// similarCall is an earlier call that differs from the present one in known values that the recursion tests.
type similarCall struct {
	*activation
	partial.Comparison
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
func (s *specializer) generaliseRecursion(similar []similarCall, a *activation) bool {
	older := slices.Clone(similar[len(similar)/2:])
	slices.Reverse(older)
	closest := slices.MinFunc(older, func(x, y similarCall) int { return cmp.Or(x.Losses-y.Losses, x.Differences-y.Differences) })
	s.losePatience()
	s.noteGeneralised(closest.activation, a)
	return s.foldCalls(closest.activation, a, false)
}

func (s *specializer) noteGeneralised(earlier, later *activation) {
	at, p := later.placeOf(later.lambda().Form), s.values.GeneraliseCalls(s.key(earlier), s.key(later))
	values, _ := s.values.Match(p, s.key(earlier))
	var names []string
	for i, h := range p.Holes {
		if name := cmp.Or(h.Name, h.Within); !partial.IsUnknown(values[i]) && name != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	if names == nil {
		s.report.add(at, "specialize.generalised")
	} else {
		s.report.add(at, "specialize.generalised.named", strings.Join(names, ", "))
	}
}

// foldCalls makes an earlier call and a later one inside it calls of one function, if that can be.
func (s *specializer) foldCalls(earlier, later *activation, isRenaming bool) bool {
	if c := partial.OtherCell(earlier.callee, later.callee); c != nil {
		// No function can take a cell as a parameter, so the one that makes the cell is kept whole.
		maker := c.(*cell).creator
		if maker.parent == nil || s.leftAsCode[maker.lambda().Form] {
			return false
		}
		s.leftAsCode[maker.lambda().Form] = true
		s.redo(maker.call().entry)
		return true
	}
	var wider plan
	shape := s.key(earlier)
	if f := earlier.function; f != nil {
		if s.reuse([]*function{f}, later) {
			return true
		}
		shape, wider.captures, wider.assigned = f.key.Shape.(*partial.Compound), f.captures, f.assigned
	}
	wider.key = s.values.GeneraliseCalls(shape, s.key(later))
	if later.lifted || earlier.function != nil && earlier.function.result.IsOpaque() {
		wider.result = partial.Anything("")
	}
	if isRenaming && earlier.function == nil && wider.result == nil {
		s.postpone(earlier, wider)
	} else {
		s.redefine(earlier.call(), wider)
	}
	return true
}

// postponement is a call that is known to need a function. Unfolding it goes on to its end, as if the recursive
// call never returned, to find the other functions inside it. Otherwise each state of an automaton would start over.
type postponement struct {
	call *activation
	plan plan
}

func (s *specializer) postpone(a *activation, p plan) {
	s.plans[a.hash] = &p
	if s.postponed == nil || a.start < s.postponed.call.start {
		s.postponed = &postponement{a, p}
	}
	s.stop()
}

// defineIfPostponed is for the end of a call or a context that began at some time, and reports whether that ends the
// postponed call. The end of a lifted λ always does: the call that made the λ may have ended before its body began.
func (s *specializer) defineIfPostponed(began int, isLifted bool) bool {
	if s.postponed == nil || began > s.postponed.call.start && !isLifted {
		return false
	}
	s.redefine(s.postponed.call, s.postponed.plan)
	return true
}

// call is the call that a stands for: itself, unless it is the body of a residual function.
func (a *activation) call() *activation {
	if a.function != nil {
		return a.function.origin
	}
	return a
}
