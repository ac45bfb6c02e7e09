package lesson

import (
	"slices"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/source"
)

// verdict is what came of an attempt. One that is not judged has only run a program, or taken an answer down.
type verdict struct {
	judged  bool
	right   bool
	reason  message.Message
	remarks [][]message.Part
	runs    []wire.TaskRun
}

func right(id string, args ...any) verdict {
	return verdict{judged: true, right: true, reason: message.New(id, args...)}
}

func wrong(id string, args ...any) verdict {
	return verdict{judged: true, reason: message.New(id, args...)}
}

// recorded answers what a handout leaves to the teacher. Were a guess judged at once, a second guess would be free.
func recorded() verdict { return verdict{reason: message.New("lesson.recorded")} }

func (v verdict) showing(runs ...wire.TaskRun) verdict {
	v.runs = runs
	return v
}

// Judge runs an example, or judges an answer to an exercise. It raises an error
// if the attempt does not fit the lesson.
func (l *Lesson) Judge(attempt wire.Attempt, engine Engine, language message.Language) *wire.Verdict {
	t := trial{task: l.find(attempt.Task), engine: engine, language: language, forStudent: true}
	if t.task == nil {
		panic(fault.New(fault.Usage, source.Span{}, "lesson.no-such-task", brief(attempt.Task)))
	}
	v := t.judge(attempt)
	const shown = 20_000 // characters
	for i, run := range v.runs {
		for _, text := range []*string{&run.Result, &run.Readable, &run.Output, &run.Drawing, &run.Message} {
			*text = clip(*text, shown)
		}
		v.runs[i] = run
	}
	return &wire.Verdict{Judged: v.judged, Right: v.right, Reason: v.reason.Parts(language), Remarks: v.remarks, Runs: v.runs}
}

func (t trial) judge(attempt wire.Attempt) verdict {
	switch t.kind {
	case wire.TaskExample:
	case wire.TaskPredict:
		return t.predict(attempt.Answer, attempt.Output)
	case wire.TaskIdentify:
		if attempt.Answer == "" {
			return verdict{}.showing(t.probe(attempt.Program))
		}
		return t.identify(attempt.Answer, attempt.Probes)
	case wire.TaskDistinguish:
		return t.distinguish(attempt.Program)
	case wire.TaskImplement:
		return t.implement(attempt.Program)
	case wire.TaskInterpret:
		return t.interpret(attempt.Program)
	}
	return verdict{}.showing(t.runUnderEach(attempt.Program)...)
}

func (t trial) runUnderEach(program string) []wire.TaskRun {
	runs := make([]wire.TaskRun, len(t.semantics))
	for i, semantics := range t.semantics {
		runs[i] = t.run(program, semantics)
	}
	return runs
}

// probe runs a program on the hidden semantics, and leaves out whatever would name it.
func (t trial) probe(program string) wire.TaskRun {
	run := t.run(program, t.hidden)
	run.Label = ""
	if run.ErrorKind != string(fault.Syntax) {
		run.Hint = ""
	}
	if fault.Kind(run.ErrorKind) == fault.Rung {
		run.Message = message.New("lesson.hidden-lacks-form").In(t.language)
	} else if wasCut(run) {
		run.Message = message.New("lesson.hidden-limit").In(t.language)
	}
	return run
}

// identify answers a wrong guess with the student's own evidence against it, if there is any.
func (t trial) identify(guess string, probes []string) verdict {
	if !slices.Contains(t.semantics, guess) {
		panic(fault.New(fault.Usage, source.Span{}, "lesson.unknown-semantics", brief(guess)))
	}
	switch {
	case t.handout:
		return recorded()
	case guess == t.hidden:
		return right("lesson.identified", semanticsName(guess))
	case len(probes) == 0:
		return wrong("lesson.guess-untried", semanticsName(guess))
	}
	const latest = 20
	for _, program := range slices.Backward(probes[max(0, len(probes)-latest):]) {
		seen, guessed := t.run(program, t.hidden), t.run(program, guess)
		if !neverRan(seen) && t.differ(seen, guessed) {
			return wrong("lesson.guess-refuted", semanticsName(guess), brief(program), answerOf(seen).worded(), answerOf(guessed).worded())
		}
	}
	return wrong("lesson.guess-unrefuted", semanticsName(guess))
}

func (t trial) distinguish(program string) verdict {
	runs := t.runUnderEach(program)
	if i := slices.IndexFunc(runs, neverRan); i >= 0 {
		return wrong("lesson.must-run").showing(runs[i])
	}
	a, b := runs[0], runs[1]
	first, second := semanticsName(a.Label), semanticsName(b.Label)
	switch {
	case !t.differ(a, b) && wasCut(a):
		return wrong("lesson.neither-ends").showing(a, b)
	case !t.differ(a, b):
		return wrong("lesson.alike", first, second).showing(a, b)
	case t.noErrors && a.ErrorKind+b.ErrorKind != "":
		return wrong("lesson.without-errors").showing(a, b)
	case wasCut(a) && !wasCut(b):
		return right("lesson.only-one-ends", second, first).showing(a, b)
	case wasCut(b) && !wasCut(a):
		return right("lesson.only-one-ends", first, second).showing(a, b)
	}
	return right("lesson.distinguished", first, second).showing(a, b)
}
