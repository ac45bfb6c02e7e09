package timeline

import (
	"slices"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/eval/machine"
	"github.com/rung/rung/interp/internal/eval/machine/code"
	"github.com/rung/rung/interp/internal/eval/machine/inspect"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/rungs"
	"github.com/rung/rung/interp/internal/lang/value"
)

// Side is one of two semantics under which a program is followed, with the name to call it by.
type Side struct {
	Name      string
	Semantics rungs.Semantics
	Meta      bool
}

// Parting is where two runs first do different things.
type Parting struct {
	Found    bool
	Steps    [2]int64
	Sentence message.Message
}

// Part follows two runs side by side. Strategies differ at every let in ways
// that are only bookkeeping, so it compares the steps that do work: lookups,
// calls, operators, tests and effects. The program must keep its letrecs.
func Part(program core.Expr, file *source.File, sides [2]Side, limits fault.Limits) Parting {
	var runs [2]*follower
	for i, side := range sides {
		runs[i] = &follower{
			Side: side, file: file, skipsArguments: sides[0].Semantics.Strategy != sides[1].Semantics.Strategy,
			Inspector: inspect.New(program, machine.Options{Semantics: side.Semantics, Limits: limits, Meta: side.Meta}),
		}
	}
	a, b := runs[0], runs[1]
	for round := 1; ; round++ {
		a.next()
		b.next()
		steps := [2]int64{a.Steps(), b.Steps()}
		if round%roundsBetweenPolls == 0 {
			limits.Poll(program.Span(), steps[0])
		}
		if a.isCutOff() || b.isCutOff() {
			return Parting{Steps: steps, Sentence: message.New("part.not-yet", a.Name, b.Name)}
		}
		if sentence := difference(a, b); sentence.ID != "" {
			return Parting{Found: true, Steps: steps, Sentence: sentence}
		}
		if a.Done() || a.err != nil {
			return Parting{Steps: steps, Sentence: message.New("part.never", a.Name, b.Name)}
		}
	}
}

const roundsBetweenPolls = 1 << 14

// follower is a run, and its latest step that does work.
type follower struct {
	Side
	*inspect.Inspector
	file *source.File
	// skipsArguments leaves out the lookup of an argument that is just a variable, which only some strategies make.
	skipsArguments bool

	event inspect.Event
	err   *fault.Error
}

func (f *follower) next() {
	f.err = fault.Catch(func() {
		for working := false; !working; working = f.works() {
			f.event = f.Preview()
			f.event = f.Observe()
		}
	})
	if f.err != nil && f.err.IsStop() {
		panic(f.err)
	}
}

func (f *follower) works() bool {
	switch e := f.event; e.Rule {
	case code.RuleLookup, code.RuleForce:
		return !f.skipsArguments || e.Form != e.Argument || e.Name == ""
	case code.RuleAssign:
		return !e.Form.(*core.Assign).Ties && e.Form.Span() != e.Binding.Form.Span() // or else it is a part of sugar
	case code.RuleCall:
		return f.CalledCapture() == nil || e.Value != nil // or else the continuation is resumed in a later step
	case code.RuleResume, code.RuleOperator, code.RuleIf, code.RuleWhile, code.RuleProject, code.RulePrint,
		code.RuleAbort, code.RuleReset, code.RuleShift, code.RuleCallcc, code.RuleEnd, code.RuleMatch, code.RulePrimitive:
		return true
	default:
		return false
	}
}

func (f *follower) isCutOff() bool { return f.err != nil && f.err.Kind == fault.Limit }

// difference says how the latest steps of two runs differ, if they do.
func difference(a, b *follower) message.Message {
	if a.event.Form.Span() != b.event.Form.Span() || a.Done() != b.Done() {
		return differentWork(a, b)
	}
	x, y := a.event, b.event
	differ := x.Value != nil && y.Value != nil && !alike(x.Value, y.Value)
	same := x.Value != nil && y.Value != nil && !differ && isAtom(x.Value)
	_, reads := x.Form.(*core.Var)
	_, assigns := x.Form.(*core.Assign)
	switch {
	case reads && !same && (binder(x.Binding) != binder(y.Binding) || differ && a.Semantics.Scope != b.Semantics.Scope),
		assigns && binder(x.Binding) != binder(y.Binding):
		return message.New("part.binding", x.Name, a.Name, a.found(), b.Name, b.found())
	case (assigns || differ) && binder(x.Cell) != binder(y.Cell):
		return message.New("part.cell", x.Name, a.Name, a.cell(), b.Name, b.cell())
	case differ || (a.err == nil) != (b.err == nil) || a.err != nil && a.err.Kind != b.err.Kind:
		return bothSteps(a, b)
	default:
		return message.Message{}
	}
}

func binder(binding inspect.Binding) source.Span {
	if binding.Form == nil {
		return source.Span{}
	}
	return binding.Form.Span()
}

func isAtom(v value.Value) bool {
	return slices.Contains([]value.Kind{value.IntKind, value.BoolKind, value.NilKind, value.StrKind}, v.Kind())
}

// alike compares what a glance shows. Tuples and functions that differ do so in a later step.
func alike(a, b value.Value) bool {
	if a.Kind() != b.Kind() || !isAtom(a) {
		return a.Kind() == b.Kind()
	}
	return value.SameSurface(source.Span{}, value.Equal, a, b)
}

// differentWork explains two runs that are at different forms.
func differentWork(a, b *follower) message.Message {
	// The more eager run is the likelier to be the one that is in an argument.
	if eagerness(b) > eagerness(a) {
		a, b = b, a
	}
	switch {
	case eagerness(a) == eagerness(b):
		return bothSteps(a, b)
	case a.isAloneInArgument(b) && !a.Semantics.Strategy.Delays():
		return message.New("part.evaluates", a.Name, text(a.event.Argument), b.Name)
	case a.isAloneInArgument(b):
		return message.New("part.again", a.Name, text(a.event.Argument), b.Name)
	case b.isAloneInArgument(a):
		return message.New("part.again", b.Name, text(b.event.Argument), a.Name)
	default:
		return bothSteps(a, b)
	}
}

func eagerness(f *follower) int {
	switch f.Semantics.Strategy {
	case rungs.ByNeed:
		return 0
	case rungs.ByName:
		return 1
	default:
		return 2
	}
}

func (f *follower) isAloneInArgument(other *follower) bool {
	return f.event.Argument != nil && f.event.Argument != other.event.Argument
}

func bothSteps(a, b *follower) message.Message {
	return message.New("part.steps", a.Name, a.sentence(), b.Name, b.sentence())
}

func (f *follower) sentence() message.Message {
	if f.err != nil {
		return failure(f.err)
	}
	return narrate(f.Inspector, f.event)
}

func (f *follower) found() message.Message {
	e := f.event
	if e.Binding.Form == nil {
		return message.New("part.found.nothing")
	}
	line := f.file.Line(e.Binding.Form.Span().Start)
	switch _, reads := e.Form.(*core.Var); {
	case e.Delayed != nil:
		return message.New("part.found.delayed", line, text(e.Delayed))
	case reads:
		return message.New("part.found.value", line, shown(e.Value))
	default:
		return message.New("part.found", line)
	}
}

func (f *follower) cell() message.Message {
	if f.event.Cell == f.event.Binding {
		return message.New("part.cell.own")
	}
	return message.New("part.cell.shared", f.event.Cell.Name)
}
