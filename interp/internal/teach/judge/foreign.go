package judge

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/lang/syntax"
	"github.com/rung/rung/interp/internal/lang/value"
)

// Command is an interpreter in another language, and how to speak to it.
type Command struct {
	wire.Foreign
	// AsJSON writes terms as JSON, and not as Haskell reads them.
	AsJSON bool
	// Strict counts it as a difference if the command does not fail where the reference does.
	Strict bool
}

// Foreign judges a command. The forms are the slide's, unless the options name others.
func Foreign(command Command, options Options) *Verdict {
	r := referenceNamed(options.Against)
	l := language{formSet: slides[r.Rung.Name], bareAbort: true}
	if options.Forms != nil {
		l.formSet = options.chosenForms(r)
	}
	if l.has(printing) {
		panic(usage("judge.command.print"))
	}
	careful := &process{Command: command, language: l}
	for f := range l.all() {
		careful.constructors[f] = syntax.LibraryConstructor(f.String()).Value
	}
	hasty := *careful
	hasty.hasty = true
	s := newSearch(options, l, r, careful)
	s.hasty = &hasty

	d := s.smallest(s.suite)
	if d != nil && d.got.wasCut() && d.program != careful.first.program {
		if d.got = careful.alone(d.program); l.agrees(d.expected, d.got) {
			d = careful.first
		}
	}
	v := s.verdict(d, form.String)
	if lenient := careful.lenient; lenient != nil && d == nil {
		v.notes = append(v.notes, message.New("judge.command.lazy", lenient.program.String(), lenient.got.phrase(), r.name))
	}
	if d != nil && options.Like {
		v.Like = s.like(d)
	}
	return v
}

// process is a Command as the subject of a search.
type process struct {
	Command
	language
	constructors
	hasty bool
	// first is the first difference, and lenient the first program on which only the reference fails.
	first, lenient *difference
}

// outcomes takes the programs that should fail last, smallest first. A command may
// die on each of those, and starting it again takes time, so it may get only some.
func (p *process) outcomes(trials iter.Seq[trial]) iter.Seq2[trial, Outcome] {
	return func(yield func(trial, Outcome) bool) {
		var ending, failing []trial
		for t := range trials {
			if t.expected.hasValue() {
				ending = append(ending, t)
			} else if p.Strict || !p.hasty && p.first == nil {
				failing = append(failing, t)
			}
		}
		goesOn := true
		p.ask(ending, func(t trial, answer wire.Answer) bool {
			goesOn = yield(t, p.confirmed(t, answer))
			return goesOn
		})
		if !goesOn {
			return
		}
		deaths := 20
		if p.Strict && !p.hasty {
			deaths = 400
		}
		slices.SortStableFunc(failing, func(a, b trial) int { return cmp.Compare(a.program.size, b.program.size) })
		p.ask(failing, func(t trial, answer wire.Answer) bool {
			if got := outcomeOf(answer); !p.Strict && got.Error == nil {
				p.lenient = &difference{t, got}
				return false
			}
			if answer.Died {
				deaths--
			}
			return yield(t, p.confirmed(t, answer)) && deaths > 0
		})
	}
}

func (p *process) ask(trials []trial, each func(trial, wire.Answer) bool) {
	terms := make([]string, len(trials))
	for i, t := range trials {
		terms[i] = written(t.program.tree(&p.constructors, p.bareAbort), p.AsJSON)
	}
	err := p.Answer(terms, p.hasty, func(answer wire.Answer) bool {
		t := trials[0]
		trials = trials[1:]
		return each(t, answer)
	})
	if err != nil {
		panic(usage("judge.command.failed", err))
	}
}

func (p *process) alone(program *term) (got Outcome) {
	p.ask([]trial{{program: program}}, func(_ trial, answer wire.Answer) bool {
		got = outcomeOf(answer)
		return true
	})
	return got
}

// confirmed is the outcome in an answer. One that differs must come again from a run on that term alone.
func (p *process) confirmed(t trial, answer wire.Answer) Outcome {
	got := outcomeOf(answer)
	if p.agrees(t.expected, got) {
		return got
	}
	if !answer.Died && !answer.Hung {
		if again := p.alone(t.program); p.agrees(t.expected, again) {
			panic(fault.New(fault.Type, source.Span{}, "judge.command.unsteady", t.program.String(), again.phrase(), got.phrase()).
				WithHint("judge.command.unsteady.hint"))
		}
	}
	if p.first == nil {
		p.first = &difference{t, got}
	}
	return got
}

func outcomeOf(answer wire.Answer) Outcome {
	line := value.Clip(strings.ToValidUTF8(answer.Line, "\uFFFD"), 2*shownWidth)
	switch {
	case answer.Hung:
		return Outcome{cut: message.New("judge.command.hangs", line)}
	case answer.Died && line == "":
		return Outcome{Error: fault.New(fault.User, source.Span{}, "judge.command.silent")}
	case answer.Died, strings.HasPrefix(strings.ToLower(line), "error"):
		return Outcome{Error: fault.Raised(source.Span{}, line)}
	}
	return Outcome{result: readResult(answer.Line), shown: cmp.Or(line, opaque)}
}
