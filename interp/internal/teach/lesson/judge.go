package lesson

import (
	"slices"
	"strings"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/source"
)

// verdict is what came of an attempt. One with no reason has only run a program.
type verdict struct {
	right  bool
	reason message.Message
	runs   []wire.TaskRun
}

func right(id string, args ...any) verdict {
	return verdict{right: true, reason: message.New(id, args...)}
}
func wrong(id string, args ...any) verdict { return verdict{reason: message.New(id, args...)} }

func (v verdict) showing(runs ...wire.TaskRun) verdict {
	v.runs = runs
	return v
}

// Judge runs an example, or judges an answer to an exercise. It raises an error
// if the attempt does not fit the lesson.
func (l *Lesson) Judge(attempt wire.Attempt, engine Engine, language message.Language) *wire.Verdict {
	t := trial{l.find(attempt.Task), engine}
	if t.task == nil {
		panic(fault.New(fault.Usage, source.Span{}, "lesson.no-such-task", brief(attempt.Task)))
	}
	v := t.judge(attempt, language)
	const shown = 20_000 // characters
	for i, run := range v.runs {
		for _, text := range []*string{&run.Result, &run.Readable, &run.Output, &run.Drawing, &run.Message} {
			*text = clip(*text, shown)
		}
		v.runs[i] = run
	}
	return &wire.Verdict{Judged: v.reason.ID != "", Right: v.right, Reason: v.reason.Parts(language), Runs: v.runs}
}

func (t trial) judge(attempt wire.Attempt, language message.Language) verdict {
	switch t.kind {
	case wire.TaskPredict:
		return t.predict(attempt.Answer, attempt.Output)
	case wire.TaskIdentify:
		if attempt.Answer == "" {
			return verdict{}.showing(t.probe(attempt.Program, language))
		}
		return t.identify(attempt.Answer, attempt.Probes)
	case wire.TaskDistinguish:
		return t.distinguish(attempt.Program)
	case wire.TaskImplement:
		return t.implement(attempt.Program)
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
func (t trial) probe(program string, language message.Language) wire.TaskRun {
	run := t.run(program, t.hidden)
	run.Label = ""
	if run.ErrorKind != string(fault.Syntax) {
		run.Hint = ""
	}
	switch fault.Kind(run.ErrorKind) {
	case fault.Rung:
		run.Message = message.New("lesson.hidden-lacks-form").In(language)
	case fault.Limit:
		run.Message = message.New("lesson.hidden-limit").In(language)
	}
	return run
}

// identify answers a wrong guess with the student's own evidence against it, if there is any.
func (t trial) identify(guess string, probes []string) verdict {
	if !slices.Contains(t.semantics, guess) {
		panic(fault.New(fault.Usage, source.Span{}, "lesson.unknown-semantics", brief(guess)))
	}
	if guess == t.hidden {
		return right("lesson.identified", guess)
	}
	if len(probes) == 0 {
		return wrong("lesson.guess-untried", guess)
	}
	const latest = 20
	for _, program := range slices.Backward(probes[max(0, len(probes)-latest):]) {
		seen, guessed := t.run(program, t.hidden), t.run(program, guess)
		if !neverRan(seen) && differ(seen, guessed) {
			return wrong("lesson.guess-refuted", guess, brief(program), answerOf(seen).text, answerOf(guessed).text)
		}
	}
	return wrong("lesson.guess-unrefuted", guess)
}

func (t trial) distinguish(program string) verdict {
	runs := t.runUnderEach(program)
	if i := slices.IndexFunc(runs, neverRan); i >= 0 {
		return wrong("lesson.must-run").showing(runs[i])
	}
	a, b := runs[0], runs[1]
	switch {
	case !differ(a, b):
		return wrong("lesson.alike", a.Label, b.Label).showing(a, b)
	case t.noErrors && a.ErrorKind+b.ErrorKind != "":
		return wrong("lesson.without-errors").showing(a, b)
	}
	return right("lesson.distinguished", a.Label, b.Label).showing(a, b)
}

func (t trial) implement(program string) verdict {
	definitions, isProgram := definitionsOf(program)
	if !isProgram {
		refused := t.run(program, t.semantics[0])
		refused.Label = "" // it is no test
		return wrong("lesson.does-not-run").showing(refused)
	}
	var runs []wire.TaskRun
	failures := 0
	for _, test := range t.tests {
		run := t.runTest(definitions, test)
		if !t.meets(run, test.answer) {
			run.Expected = test.text
			failures++
		}
		runs = append(runs, run)
	}
	switch {
	case failures == 0:
		return right("lesson.tests-pass").showing(runs...)
	case strings.Contains(definitions.before, blank):
		return wrong("lesson.blanks-left", blank).showing(runs...)
	}
	return wrong("lesson.tests-fail", failures, len(runs)).showing(runs...)
}

func (t trial) runTest(d definitions, test test) wire.TaskRun {
	run := t.run(d.around(test.expression), t.semantics[0])
	run.Label = test.expression
	if run.Line > strings.Count(d.before, "\n") {
		run.Line, run.Excerpt = 0, "" // the place is not in the student's text
	}
	return run
}
