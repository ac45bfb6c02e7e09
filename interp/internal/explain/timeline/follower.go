package timeline

import (
	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/eval/machine"
	"github.com/rung/rung/interp/internal/eval/machine/code"
	"github.com/rung/rung/interp/internal/eval/machine/inspect"
	"github.com/rung/rung/interp/internal/lang/core"
)

// follower is one of two runs that are followed side by side, at its latest step that does work.
// Strategies differ at every let in ways that are only bookkeeping, so the
// work is the lookups, calls, operators, tests and effects.
type follower struct {
	Side
	*inspect.Inspector
	program core.Expr
	// skipsArguments leaves out the lookup of an argument that is just a variable, which only some strategies make.
	skipsArguments bool

	event inspect.Event
	step  int64
	err   *fault.Error
	// printed is the length of the output before the event.
	printed int
	// forced is what the event, a use of something delayed, is left evaluating.
	forced core.Expr
	// looks are the steps since the event before at which a pattern, print or == used a component.
	looks []int64
}

func (f *follower) next() {
	f.printed, f.forced, f.looks = f.Printed, nil, f.looks[:0]
	f.err = fault.Catch(func() {
		for {
			f.step, f.event = f.Steps()+1, f.Preview()
			if f.event = f.Observe(); f.works(f.event) {
				break
			}
			if isLook(f.event) {
				f.looks = append(f.looks, f.step)
			}
		}
		if f.event.Rule == code.RuleForce {
			f.finishUse()
		}
	})
	if f.err != nil && f.err.IsStop() {
		panic(f.err)
	}
}

// finishUse gives a use its value, if what was delayed yields that without work.
func (f *follower) finishUse() {
	f.forced = f.event.Delayed
	for ahead := f.Preview(); ahead.Rule != code.RuleCall && !f.works(ahead); ahead = f.Preview() {
		switch taken := f.Observe(); {
		case taken.Value != nil && taken.Depth <= f.event.Depth:
			f.event.Value, f.forced = taken.Value, nil
			return
		case taken.Rule == code.RuleForce:
			f.forced = taken.Delayed
		}
	}
}

func (f *follower) works(e inspect.Event) bool {
	switch e.Rule { //exhaustive:ignore // every other step is bookkeeping
	case code.RuleLookup, code.RuleForce:
		return !isLook(e) && (!f.skipsArguments || e.Form != e.Argument || e.Name == "")
	case code.RuleAssign:
		return !e.Form.(*core.Assign).Ties && e.Form.Span() != binder(e.Binding) // or else it is a part of sugar
	case code.RuleCall:
		return f.CalledCapture() == nil || e.Value != nil // or else the continuation is resumed in a later step
	case code.RuleResume, code.RuleOperator, code.RuleIf, code.RuleWhile, code.RuleProject, code.RulePrint,
		code.RuleAbort, code.RuleReset, code.RuleShift, code.RuleCallcc, code.RuleEnd, code.RuleMatch, code.RulePrimitive:
		return true
	default:
		return false
	}
}

// isLook reports whether a step uses a component that may be delayed, other than by a projection.
func isLook(e inspect.Event) bool {
	return e.Rule == code.RuleLook || e.Rule == code.RuleComponent ||
		e.Rule == code.RuleForce && !core.Is[*core.Var](e.Form) && !core.Is[*core.Proj](e.Form)
}

func (f *follower) isCutOff() bool { return f.err != nil && f.err.Kind == fault.Limit }

// value is the word that the event gave.
func (f *follower) value() code.Word { return f.Roots[machine.RootValue] }

// sentence says what the event did. The run may have gone past it, so a second one is taken there.
func (f *follower) sentence() message.Message {
	if f.err != nil {
		return failure(f.err)
	}
	again := inspect.New(f.program, f.Options)
	again.Advance(f.step - 1)
	return narrate(again, again.Observe())
}
