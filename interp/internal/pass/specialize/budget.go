package specialize

import (
	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/pass/specialize/layout"
	"github.com/rung/rung/interp/internal/pass/specialize/partial"
)

// The budgets, which Options.Budget multiplies.
const (
	// baseWork is allowed before the first cutoff. The other amounts of work are shares of it.
	baseWork = 2_000_000 * partial.Step
	// baseCode is the statements that may be written before a cutoff.
	baseCode = 25_000
	// baseUnfoldings is how often a recursion is unfolded through one unknown test, while known arguments that it tests keep changing.
	baseUnfoldings = 100
)

// Bounds that no budget changes.
const (
	worthRemembering = 100 * partial.Step // work of a call on known values
	largestCopy      = 24                 // statements that may be written twice, for a call or for the continuation of a test
	callsExamined    = 16                 // innermost calls that are compared with earlier ones, at each unknown test
	callsRecalled    = 2_100              // earlier calls, or functions, that one call is compared with
	largestShare     = 400_000            // forms of a program that earn it more work
)

// budget makes sure that the machine ends. Nothing else does: the whistle only makes it end sooner, with better code.
type budget struct {
	work *partial.Work // all so far, undone or not
	// base is baseWork, scaled, and share is the work that the program's size adds to each allowance.
	base, share partial.Work
	scale       int

	accounted  partial.Work // the part of work that has been added to the state's cost
	allowance  partial.Work // between two cutoffs
	nextCutoff partial.Work
	waste      partial.Work // undone by backtracking over cells and branches
	// patience is the work that may go into unfolding one recursion in the hope that it ends.
	patience  partial.Work
	codeLimit int
	// answered is the work of the calls that are in answers, and excused is as much of it as does not count.
	answered, excused partial.Work
	// conservative is set once backtracking has wasted too much.
	conservative bool

	meter    *fault.Meter
	at       source.Span
	nextPoll partial.Work
}

func newBudget(program *layout.Program, options Options, work *partial.Work) budget {
	scale := max(1, options.Budget)
	b := budget{
		work: work, scale: scale, base: baseWork * partial.Work(scale), share: partial.Allocated * partial.Work(min(program.Forms, largestShare)),
		codeLimit: baseCode*scale + 2*program.Forms, meter: fault.NewMeter(options.Limits), at: program.Root.Form.Span(),
	}
	b.allowance, b.patience = b.base, b.base/2
	b.renew()
	return b
}

func (b *budget) spend(work partial.Work) { *b.work += work }

// charge is for work much lighter than a step, such as looking at so many parts of a value.
func (b *budget) charge(count int) { *b.work += partial.Work(count) }

func (b *budget) renew() { b.nextCutoff = *b.work + b.allowance + b.share }

// extend allows some more of what has run out, after a cutoff. Each allowance of work is smaller than the one before.
func (b *budget) extend(codeSize int) {
	if codeSize >= b.codeLimit {
		b.codeLimit += baseCode * b.scale / 25
	}
	if *b.work >= b.nextCutoff {
		b.allowance = max(b.allowance/4, b.base/64)
	}
	b.renew()
}

// losePatience is for a recursion that did not end. A program that has one is likely to have more.
func (b *budget) losePatience() { b.patience = b.base / 50 }

// reachTest excuses the known calls that have ended before an unknown test, up to a limit.
// They are not the endless work that cutoffs are for, and will not be done again.
func (b *budget) reachTest() {
	more := min(b.answered, 4*b.base) - b.excused
	b.excused, b.nextCutoff = b.excused+more, b.nextCutoff+more
}

// workSince leaves out the known calls that have ended.
func (b *budget) workSince(a *activation) partial.Work {
	return *b.work - a.workBefore - (b.answered - a.answeredBefore)
}

func (b *budget) isExhausted() bool { return *b.work-b.excused >= b.base*7/4+2*b.share }

// poll lets the caller cancel the work, and looks at its memory now and then.
func (b *budget) poll() {
	const stepsPerPoll, bytesPerStep = 1 << 16, 128
	if *b.work >= b.nextPoll {
		b.nextPoll = *b.work + stepsPerPoll*partial.Step
		b.meter.Poll(b.at, int64(*b.work/partial.Step))
		b.meter.Allocated(b.at, stepsPerPoll*bytesPerStep)
	}
}

func (s *speculator) chargeForStep() {
	s.spend(partial.Step)
	s.progress, s.cost, s.accounted = s.progress+1, s.cost+*s.work-s.accounted, *s.work
	s.poll()
}

func (s *speculator) isOverBudget() bool { return *s.work >= s.nextCutoff || s.size >= s.codeLimit }

// retryFrom is backtrack for a better guess about a cell or a branch. If such guesses have wasted too much, it starts over.
func (s *speculator) retryFrom(checkpoint *state, cause core.Expr, then func()) {
	if s.retry != nil {
		return
	}
	if s.waste += s.cost - checkpoint.cost; s.waste > (s.base+s.share)/4 {
		s.restartConservatively(s.place(cause))
	}
	s.backtrack(checkpoint, then)
}

// restartConservatively starts over, to track no cell and copy no continuation into a test, unless that has been done before.
func (s *speculator) restartConservatively(cause source.Span) bool {
	if s.conservative {
		return false
	}
	s.conservative = true
	s.report.add(cause, "specialize.conservative")
	s.renew()
	s.redo(s.origin)
	return true
}
