package timeline

import (
	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/eval/machine"
	"github.com/rung/rung/interp/internal/eval/machine/inspect"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/resolve"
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

// Part follows two runs side by side, up to the first work in which they differ. The program must keep its letrecs.
func Part(program core.Expr, file *source.File, sides [2]Side, limits fault.Limits) Parting {
	follow := func(side Side) *follower {
		return &follower{
			Side: side, program: program, skipsArguments: sides[0].Semantics.Strategy != sides[1].Semantics.Strategy,
			Inspector: inspect.New(program, machine.Options{Semantics: side.Semantics, Limits: limits, Meta: side.Meta}),
		}
	}
	a, b := follow(sides[0]), follow(sides[1])
	runs := pair{likeness{a, b, firstBudget, map[core.Expr][]*resolve.Variable{}}, file}
	for round := 1; ; round++ {
		a.next()
		b.next()
		if round%roundsBetweenPolls == 0 {
			limits.Poll(program.Span(), a.Steps())
		}
		if a.isCutOff() || b.isCutOff() {
			return Parting{Steps: [2]int64{a.Steps(), b.Steps()}, Sentence: message.New("part.not-yet", a.Name, b.Name)}
		}
		if sentence := runs.difference(); sentence.ID != "" {
			return Parting{Found: true, Steps: [2]int64{a.step, b.step}, Sentence: sentence}
		}
		if a.Done() || a.err != nil {
			return Parting{Steps: [2]int64{a.Steps(), b.Steps()}, Sentence: message.New("part.never", a.Name, b.Name)}
		}
	}
}

const roundsBetweenPolls = 1 << 14

// pair is the two runs, which have done the same up to their latest events.
type pair struct {
	likeness
	file *source.File
}

// difference says how the latest events differ, if they do.
func (p *pair) difference() message.Message {
	a, b, x, y := p.a, p.b, p.a.event, p.b.event
	switch {
	case x.Form.Span() != y.Form.Span() || a.Done() != b.Done():
		return differentWork(a, b)
	case core.Is[*core.Assign](x.Form) && binder(x.Binding) != binder(y.Binding):
		return p.bindings()
	case core.Is[*core.Assign](x.Form) && binder(x.Cell) != binder(y.Cell):
		return p.cells()
	case core.Is[*core.Var](x.Form) || core.Is[*core.Proj](x.Form):
		return p.differentUse()
	case p.failDifferently() || x.Arm != y.Arm || p.showDifferently():
		return bothSteps(a, b)
	default:
		return message.Message{}
	}
}

// differentUse compares two lookups or projections. Values can first come to differ only at those.
func (p *pair) differentUse() message.Message {
	a, b, x, y := p.a, p.b, p.a.event, p.b.event
	reads, haveValues := core.Is[*core.Var](x.Form), x.Value != nil && y.Value != nil
	differ := haveValues && p.differ() || a.Semantics.Strategy == b.Semantics.Strategy && a.forced != b.forced
	switch {
	case reads && binder(x.Binding) != binder(y.Binding) && (differ || !haveValues),
		reads && differ && a.Semantics.Scope != b.Semantics.Scope && a.Semantics.Strategy == b.Semantics.Strategy:
		return p.bindings()
	case reads && differ && binder(x.Cell) != binder(y.Cell):
		return p.cells()
	case p.failDifferently():
		return bothSteps(a, b)
	case a.forced != nil && y.Value != nil:
		return message.New("part.again", a.Name, text(a.forced), b.Name)
	case b.forced != nil && x.Value != nil:
		return message.New("part.again", b.Name, text(b.forced), a.Name)
	case differ && x.Delayed != nil && y.Delayed == nil:
		return message.New("part.again", a.Name, text(x.Delayed), b.Name)
	case differ && y.Delayed != nil && x.Delayed == nil:
		return message.New("part.again", b.Name, text(y.Delayed), a.Name)
	case differ:
		return message.New("part.values", text(x.Form), a.Name, shown(x.Value), b.Name, shown(y.Value))
	default:
		return message.Message{}
	}
}

func (p *pair) failDifferently() bool {
	a, b := p.a.err, p.b.err
	return (a == nil) != (b == nil) || a != nil && a.Kind != b.Kind
}

// showDifferently compares in full what the events printed and, at the end, the results.
func (p *pair) showDifferently() bool {
	a, b := p.a, p.b
	if a.PrintedSince(a.printed, a.Printed) != b.PrintedSince(b.printed, b.Printed) {
		return true
	}
	if at := a.program.Span(); a.Done() {
		return value.Show(at, a.Run()) != value.Show(at, b.Run())
	}
	return a.event.Value != nil && b.event.Value != nil && p.differ()
}

func (p *pair) bindings() message.Message {
	return message.New("part.binding", p.a.event.Name, p.a.Name, p.a.found(p.file), p.b.Name, p.b.found(p.file))
}

func (p *pair) cells() message.Message {
	return message.New("part.cell", p.a.event.Name, p.a.Name, p.a.cell(), p.b.Name, p.b.cell())
}

func binder(binding inspect.Binding) source.Span {
	if binding.Form == nil {
		return source.Span{}
	}
	return binding.Form.Span()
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
		return evaluatesAgain(a, b)
	case b.isAloneInArgument(a):
		return evaluatesAgain(b, a)
	default:
		return bothSteps(a, b)
	}
}

// evaluatesAgain moves both runs back to the look that made the first evaluate something, if a look did.
func evaluatesAgain(f, other *follower) message.Message {
	if last := len(f.looks) - 1; last >= 0 {
		if f.step = f.looks[last]; last < len(other.looks) {
			other.step = other.looks[last]
		}
	}
	return message.New("part.again", f.Name, text(f.event.Argument), other.Name)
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

func (f *follower) found(file *source.File) message.Message {
	e := f.event
	if e.Binding.Form == nil {
		return message.New("part.found.nothing")
	}
	line := file.Line(e.Binding.Form.Span().Start)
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
