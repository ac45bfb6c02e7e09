package specialize

import (
	"slices"

	"github.com/rung/rung/interp/internal/core"
	"github.com/rung/rung/interp/internal/fault"
)

// The budget of steps and of code. Each also has a share in proportion to the program's size.
const (
	firstAllowance = 2_000_000 // steps before the first cut; each cut quarters it
	leastAllowance = 30_000
	mostSteps      = 6_000_000 // in all, after which the program is returned as it came
	mostWaste      = 500_000   // steps lost to bets on cells and branches, after which none is made
	mostCode       = 25_000    // statements
	codeAfterCut   = 1_000     // further statements that each cut allows
	stepsPerCall   = 6
	glancesPerStep = 8
	stepsPerPoll   = 1 << 16
)

// The bounds of single decisions.
const (
	deepestSpeculation = 64    // unknown tests that a recursion steered by changing values is followed through
	callsExamined      = 16    // innermost calls that the whistle looks at, at each unknown test
	mostAncestors      = 1_100 // earlier calls that it compares each with
	mostCandidates     = 256   // functions tried for one call
	largestUnfolding   = 40    // statements that a second call like the first may repeat
	largestCopy        = 24    // statements that spreading an if may repeat
	largestPattern     = 2_000 // tuples and closures in one pattern
	largestOperands    = 4_096 // words in the operands of a known operation
	longestComparison  = 100_000
	longestName        = 4 // words in a string that may become a name
	hugeValue          = 1 << 29
	mostCaptures       = 1_000_000 // variables that all the λs of a program capture
)

// budget makes sure that the machine ends. Nothing else does: the whistle only makes it end sooner, with better code.
type budget struct {
	limits      fault.Limits
	programSize int
	glances     int // all the work so far, in fractions of a step
	allowance   int
	nextCut     int
	nextPoll    int
	codeLimit   int
	waste       int
	// hurried is set once too much has been wasted, and exhausted once there is nothing left to try.
	hurried, exhausted bool
}

func newBudget(programSize int, limits fault.Limits) budget {
	b := budget{limits: limits, programSize: programSize, allowance: firstAllowance, codeLimit: mostCode + 2*programSize}
	b.nextCut = b.allowance + b.perCut()
	return b
}

func (b *budget) perCut() int { return 8 * b.programSize }

func (b *budget) steps() int { return b.glances / glancesPerStep }

func (b *budget) spend(steps int) { b.glances += steps * glancesPerStep }

// glance charges for work much lighter than a step, such as looking at a part of a value.
func (b *budget) glance(count int) { b.glances += count }

// withinBudget charges for a step. When the allowance is used up, it goes back to leave the cause as code.
func (s *specializer) withinBudget() bool {
	s.spend(1)
	s.progress++
	steps := s.steps()
	if steps >= s.nextPoll {
		s.nextPoll = steps + stepsPerPoll
		s.limits.Poll(s.origin.task.node.form.Span(), int64(steps))
	}
	if steps < s.nextCut && s.size < s.codeLimit {
		return true
	}
	if steps < mostSteps+3*s.perCut() {
		s.cutShort()
	}
	s.exhausted = true
	return false
}

// writeOff counts the steps that going back to a checkpoint is about to waste.
// When they are too many, it starts over in a hurry: it tracks no cell and spreads no if.
func (s *specializer) writeOff(cause core.Expr, checkpoint *state) {
	if s.waste += s.progress - checkpoint.progress; s.waste > mostWaste+s.programSize && !s.hurried {
		s.hurried = true
		s.notes.add(cause, "specialize.hurried")
		s.nextCut = s.steps() + s.allowance + s.perCut()
		redo(s.origin)
	}
}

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
