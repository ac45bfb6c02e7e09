package judge

import (
	"cmp"
	"iter"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/source"
)

// subject is an interpreter that is judged. It gives its outcome for each trial, in order, but may pass over some.
type subject interface {
	outcomes(trials iter.Seq[trial]) iter.Seq2[trial, Outcome]
}

// difference is a trial on which the subject got something else.
type difference struct {
	trial
	got Outcome
}

// search looks for a program on which a subject differs from a reference.
type search struct {
	Options
	language
	reference reference
	subject   subject
	// hasty stands in for the subject while shrinking, where that is a command, and each round starts a process.
	hasty subject

	// small has all the programs of up to complete forms.
	small    []*term
	complete int
	// tried counts the programs up to the first difference, and triedForms has their forms.
	tried      int
	triedForms formSet
	// triedBefore counts those of earlier searches, for reports of progress.
	triedBefore int
}

func newSearch(options Options, l language, r reference, judged subject) *search {
	if options.Count < 0 || options.Count > MostPrograms {
		panic(usage("judge.count", message.Count(MostPrograms)))
	}
	s := &search{Options: options, language: l, reference: r, subject: judged}
	s.Count = cmp.Or(s.Count, DefaultPrograms)
	s.small, s.complete = smallPrograms(l, s.Count/5)
	return s
}

// programs gives the small ones in order, and then random ones, which grow over the first few hundred.
func (s *search) programs(yield func(*term) bool) {
	for _, program := range s.small {
		if !yield(program) {
			return
		}
	}
	const least, largest, attemptsForEach = 5, 32, 10
	g := newGenerator(s.language, s.Seed)
	for i := range attemptsForEach * s.Count { // A language may have few programs, or few that end in a value.
		if !yield(g.program(least + g.IntN(1+min(largest-least, i/16)))) {
			return
		}
	}
}

// trials keeps the programs that have not been seen, and on which every right interpreter must agree.
func (s *search) trials(programs iter.Seq[*term], seen map[uint64]bool) iter.Seq[trial] {
	return func(yield func(trial) bool) {
		for program := range programs {
			if seen[program.hash] || !s.allows(program) {
				continue
			}
			if seen[program.hash] = true; len(seen)%programsBetweenPolls == 0 {
				s.Limits.Poll(source.Span{}, int64(s.triedBefore+s.tried))
			}
			if t, ok := s.reference.try(program); ok && (t.expected.hasValue() || !s.NoErrors) && !yield(t) {
				return
			}
		}
	}
}

const programsBetweenPolls = 64

// suite gives as many trials as were asked for. It depends only on the language, the reference and the options.
func (s *search) suite(yield func(trial) bool) {
	left := s.Count
	for t := range s.trials(s.programs, map[uint64]bool{}) {
		if left--; !yield(t) || left == 0 {
			return
		}
	}
}

func (s *search) differences(trials iter.Seq[trial], onAgreement func(trial)) iter.Seq[difference] {
	return func(yield func(difference) bool) {
		for t, got := range s.subject.outcomes(trials) {
			switch {
			case s.agrees(t.expected, got):
				onAgreement(t)
			case got.wasCut() && t.expected.Error != nil && s.reference.runsOnInAnotherOrder(t.program):
			case !yield(difference{t, got}):
				return
			}
		}
	}
}

func (s *search) count(t trial) { s.tried, s.triedForms = s.tried+1, s.triedForms|t.program.uses }

// smallest shrinks the first few differences, since one may get stuck where another does not. It is nil if there is none.
func (s *search) smallest(trials iter.Seq[trial]) (best *difference) {
	rounds, smallEnough := 8, s.complete+1
	if s.hasty != nil {
		rounds, smallEnough = 4, 10
	}
	ruledOut := map[uint64]bool{}
	raised := fault.Catch(func() {
		for d := range s.differences(trials, func(t trial) {
			if best == nil {
				s.count(t)
			}
		}) {
			if best == nil {
				s.count(d.trial)
				best = &d
			}
			if s.shrink(&d, ruledOut); d.isSimpler(best.trial) {
				best = &d
			}
			if rounds--; rounds == 0 || best.program.size <= smallEnough {
				return
			}
		}
	})
	// A difference stands even if no steps are left for shrinking it.
	if raised != nil && (best == nil || raised.IsStop()) {
		panic(raised)
	}
	return best
}
