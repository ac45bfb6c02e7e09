package judge

import (
	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/lang/rungs"
)

// like lists the other references that have all the forms, and against which a search finds no difference.
// Most are ruled out at once, by the program that showed the difference.
func (s *search) like(d *difference) (alike []Likeness) {
	const programsForTwin = 1000
	agreed, tried := map[rungs.Semantics]bool{}, s.tried
	raised := fault.Catch(func() {
		for _, r := range references() {
			if r.Semantics == s.reference.Semantics || !formsOn(r.Rung).hasAll(s.formSet) {
				continue
			}
			if t, ok := r.try(d.program); ok && (t.expected.hasValue() || !s.NoErrors) && !s.mayAgree(t.expected, d.got) {
				continue
			}
			options := s.Options
			if agreed[s.seen(r.Semantics)] {
				options.Count = min(options.Count, programsForTwin)
			}
			other := newSearch(options, s.language, r, s.subject)
			other.triedBefore = tried
			if other.findsNoDifference() {
				alike, agreed[s.seen(r.Semantics)] = append(alike, Likeness{r.name, other.tried}), true
			}
			tried += other.tried
		}
	})
	if raised != nil && raised.IsStop() {
		panic(raised)
	}
	return alike
}

// mayAgree lets a command give a value where the reference fails, unless it is judged strictly.
func (s *search) mayAgree(expected, got Outcome) bool {
	command, isCommand := s.subject.(*process)
	return s.agrees(expected, got) || isCommand && !command.Strict && expected.Error != nil && got.hasValue()
}

func (s *search) findsNoDifference() bool {
	for range s.differences(s.suite, s.count) {
		return false
	}
	return s.tried > 0
}

// seen is the same for twins: semantics that no program of the language can tell apart.
func (l language) seen(s rungs.Semantics) rungs.Semantics {
	switch {
	case s.Strategy == rungs.ByReference && !l.has(assign):
		s.Strategy = rungs.ByValue
	case s.Strategy == rungs.ByNeed && l.formSet&setOf(assign, printing, shift, callcc) == 0:
		s.Strategy = rungs.ByName
	}
	return s
}
