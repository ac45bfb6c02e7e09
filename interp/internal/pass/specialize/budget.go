package specialize

import (
	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/lang/core"
)

// The budget of steps and of code. Each also has a share in proportion to the program's size.
const (
	firstAllowance   = 2_000_000 // steps before the first cut; each cut quarters it
	leastAllowance   = 30_000
	mostSteps        = 3_500_000 // in all, after which the program is returned as it came
	mostWaste        = 500_000   // steps lost to bets on cells and branches, after which none is made
	mostCode         = 25_000    // statements
	largestShare     = 400_000   // forms that earn the program more steps
	codeAfterCut     = 1_000     // further statements that each cut allows
	stepsPerCompound = 6         // of a pattern
	stepsPerCall     = 6
	glancesPerStep   = 8
	stepsPerPoll     = 1 << 16
)

// The bounds of single decisions.
const (
	mostRounds         = 64 // times that a recursion steered by changing values may come to the same unknown test
	fewestRounds       = 3  // the same, once they have cost costliestRounds steps
	costliestRounds    = 40_000
	deepestSpeculation = 128   // unknown tests of any kind that it is followed through
	callsExamined      = 16    // innermost calls that the whistle looks at, at each unknown test
	mostAncestors      = 2_100 // earlier calls that it compares each with
	mostCandidates     = 256   // functions tried for one call
	largestUnfolding   = 40    // statements that a second call like the first may repeat
	largestCopy        = 24    // statements that spreading an if may repeat
	largestPattern     = 2_000 // tuples and closures in one pattern
	largestOperands    = 4_096 // words in the operands of a known operation
	longestComparison  = 100_000
	longestName        = 4 // words in a string that may become a name
	hugeValue          = 1 << 29
	mostForms          = 1_500_000 // in a program that is specialised at all
	mostCaptures       = 1_000_000 // variables that all the λs of a program capture
)

// budget makes sure that the machine ends. Nothing else does: the whistle only makes it end sooner, with better code.
type budget struct {
	limits      fault.Limits
	programSize int
	glances     int // all the work so far, in fractions of a step
	accounted   int // the part of that which the state knows of
	allowance   int
	nextCut     int
	nextPoll    int
	codeLimit   int
	waste       int
	// hurried is set once too much has been wasted, and exhausted once there is nothing left to try.
	hurried, exhausted bool
}

func newBudget(programSize int, limits fault.Limits) budget {
	b := budget{limits: limits, programSize: min(programSize, largestShare), allowance: firstAllowance, codeLimit: mostCode + 2*programSize}
	b.nextCut = b.allowance + b.perCut()
	return b
}

func (b *budget) perCut() int { return 6 * b.programSize }

func (b *budget) steps() int { return b.glances / glancesPerStep }

func (b *budget) spend(steps int) { b.glances += steps * glancesPerStep }

// glance charges for work much lighter than a step, such as looking at a part of a value.
func (b *budget) glance(count int) { b.glances += count }

// withinBudget charges for a step. When the allowance is used up, it goes back to leave the cause as code.
func (s *specializer) withinBudget() bool {
	s.spend(1)
	s.progress, s.work, s.accounted = s.progress+1, s.work+s.glances-s.accounted, s.glances
	steps := s.steps()
	if steps >= s.nextPoll {
		s.nextPoll = steps + stepsPerPoll
		s.limits.Poll(s.origin.task.node.form.Span(), int64(steps))
	}
	if steps < s.nextCut && s.size < s.codeLimit {
		return true
	}
	if steps < mostSteps+2*s.perCut() {
		s.cutShort()
		s.hurry(s.origin.task.node.form)
	}
	s.exhausted = true
	return false
}

// writeOff counts the steps that going back to a checkpoint is about to waste.
func (s *specializer) writeOff(cause core.Expr, checkpoint *state) {
	if s.waste += (s.work - checkpoint.work) / glancesPerStep; s.waste > mostWaste+s.programSize {
		s.hurry(cause)
	}
}

// hurry starts over, to track no cell and spread no if. It returns only if that has been done.
func (s *specializer) hurry(cause core.Expr) {
	if !s.hurried {
		s.hurried = true
		s.notes.add(cause, "specialize.hurried")
		s.nextCut = s.steps() + s.allowance + s.perCut()
		redo(s.origin)
	}
}
