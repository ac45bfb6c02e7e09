// Package judge finds a small program on which a student's interpreter differs from one of Rung's own.
//
// It tries every small program (enumerate.go), then random ones (random.go), and shrinks the first few that
// show a difference (shrink.go). The interpreter is a program of meta (meta.go) or a command (foreign.go).
package judge

import (
	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/lang/rungs"
)

// How many programs are tried if nobody says, and at most.
const (
	DefaultPrograms = 10_000
	MostPrograms    = 1_000_000
)

// Options say what an interpreter is judged against, and on which programs.
type Options struct {
	// Against is a rung or a pair.
	Against string
	// Strategy is the one under which an interpreter of meta itself runs, where that is not by value.
	Strategy rungs.Strategy
	// Forms names the constructors to try. An interpreter that lacks one of them is refused.
	Forms []string
	// NoErrors tries only programs that end in a value.
	NoErrors bool
	Count    int
	Seed     uint64
	// Like looks for the rungs and pairs that the interpreter agrees with, if it differs from this one.
	Like bool
	// Limits bound the steps of all the runs together, and the memory of each. Progress counts programs.
	Limits fault.Limits
}

// chosenForms reads the option Forms, all of which the reference must have.
func (o Options) chosenForms(r reference) (chosen formSet) {
	available := formsOn(r.Rung)
	for _, name := range o.Forms {
		f, known := formNamed(name)
		if !known || !available.has(f) {
			panic(usage("judge.no-form", r.name, name, rungs.List(available.names(form.String))))
		}
		chosen |= setOf(f)
	}
	return chosen
}

// verdict sums up a search that has ended, with a difference or with nil.
func (s *search) verdict(d *difference, spell func(form) string) *Verdict {
	if s.tried == 0 {
		panic(usage("judge.no-programs", codeList(s.names(spell))))
	}
	v := &Verdict{Against: s.reference.name, Tried: s.tried, Forms: s.triedForms.names(spell), noErrors: s.NoErrors}
	if d != nil {
		v.Program, v.Expected, v.Got = d.program.String(), d.expected, d.got
		v.Forms = s.names(spell)
	}
	return v
}

// Distinguish looks for the smallest program on which the rung or pair other differs from the one in the options.
// In the verdict, Got is other's outcome.
func Distinguish(other string, options Options) *Verdict {
	first, second := referenceNamed(options.Against), referenceNamed(other)
	// Scope and strategy show in these forms. More would only thin out the search.
	telling := lexSlide | memSlide | setOf(printing)
	if options.Forms != nil {
		telling = options.chosenForms(first) & options.chosenForms(second)
	}
	s := newSearch(options, language{formSet: telling & formsOn(first.Rung) & formsOn(second.Rung)}, first, rival{second, options.NoErrors})
	return s.verdict(s.smallest(s.suite), form.String)
}
