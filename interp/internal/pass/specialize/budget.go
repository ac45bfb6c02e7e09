package specialize

import (
	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/lang/core"
)

// The budget of steps and of code. Each also has a share in proportion to the program's size.
const (
	firstAllowance   = 2_000_000 // steps before the first cutoff; each cutoff quarters it
	leastAllowance   = 30_000
	mostSteps        = 3_500_000 // in all, after which the program is returned as it came
	mostWaste        = 500_000   // steps undone by backtracking over cells and branches, after which it turns conservative
	mostCode         = 25_000    // statements
	largestShare     = 400_000   // forms that earn the program more steps
	codeAfterCutoff  = 1_000     // further statements that each cutoff allows
	stepsPerCompound = 6         // of a pattern
	stepsPerCall     = 6
	unitsPerStep     = 8
	stepsPerPoll     = 1 << 16
)

// The bounds of single decisions.
const (
	mostUnfoldings    = 64 // of a recursion through one unknown test, while known arguments that it tests keep changing
	fewestUnfoldings  = 3  // the same, once they have cost costlyUnfoldings steps
	costlyUnfoldings  = 40_000
	mostNestedTests   = 128   // unknown tests of any kind, one inside another, through which such a recursion is unfolded
	callsExamined     = 16    // innermost calls that the whistle looks at, at each unknown test
	mostAncestors     = 2_100 // earlier calls that it compares each with
	mostCandidates    = 256   // functions tried for one call
	largestUnfolding  = 40    // statements that a second call like the first may repeat
	largestCopy       = 24    // statements that spreading an if may repeat
	largestPattern    = 2_000 // tuples and closures in one pattern
	largestOperands   = 4_096 // words in the operands of a known operation
	longestComparison = 100_000
	longestName       = 4 // words in a string that may become a name
	hugeValue         = 1 << 29
	mostForms         = 1_500_000 // in a program that is specialised at all
	mostCaptures      = 1_000_000 // variables that all the λs of a program capture
)

// budget makes sure that the machine ends. Nothing else does: the whistle only makes it end sooner, with better code.
type budget struct {
	limits      fault.Limits
	programSize int
	units       int // all the work so far; a step is unitsPerStep of these
	accounted   int // the part of that which has been added to the state's work
	allowance   int
	nextCutoff  int
	nextPoll    int
	codeLimit   int
	waste       int
	// conservative is set once backtracking has wasted too much, and exhausted once there is nothing left to try.
	conservative, exhausted bool
}

func newBudget(programSize int, limits fault.Limits) budget {
	b := budget{limits: limits, programSize: min(programSize, largestShare), allowance: firstAllowance, codeLimit: mostCode + 2*programSize}
	b.nextCutoff = b.allowance + b.perCutoff()
	return b
}

func (b *budget) perCutoff() int { return 6 * b.programSize }

func (b *budget) steps() int { return b.units / unitsPerStep }

func (b *budget) spend(steps int) { b.units += steps * unitsPerStep }

// charge is for work much lighter than a step, such as looking at a part of a value.
func (b *budget) charge(count int) { b.units += count }

// withinBudget charges for a step. When the allowance is used up, it backtracks to residualise the cause.
func (s *specializer) withinBudget() bool {
	s.spend(1)
	s.progress, s.work, s.accounted = s.progress+1, s.work+s.units-s.accounted, s.units
	steps := s.steps()
	if steps >= s.nextPoll {
		s.nextPoll = steps + stepsPerPoll
		s.limits.Poll(s.origin.task.node.form.Span(), int64(steps))
	}
	if steps < s.nextCutoff && s.size < s.codeLimit {
		return true
	}
	if steps < mostSteps+2*s.perCutoff() {
		s.cutOff()
		s.restartConservatively(s.origin.task.node.form)
	}
	s.exhausted = true
	return false
}

// countWaste counts the steps that backtracking to a checkpoint is about to waste.
func (s *specializer) countWaste(cause core.Expr, checkpoint *state) {
	if s.waste += (s.work - checkpoint.work) / unitsPerStep; s.waste > mostWaste+s.programSize {
		s.restartConservatively(cause)
	}
}

// restartConservatively starts over, to track no cell and copy no continuation into an if.
// It returns only if that has been done before.
func (s *specializer) restartConservatively(cause core.Expr) {
	if !s.conservative {
		s.conservative = true
		s.notes.add(cause, "specialize.conservative")
		s.nextCutoff = s.steps() + s.allowance + s.perCutoff()
		redo(s.origin)
	}
}
