package lesson

import (
	"strings"

	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/interp/internal/base/fault"
)

// test is a line `? EXPRESSION => ANSWER`, or with `??` a hidden one.
type test struct {
	line       int
	expression string
	hidden     bool
	answer
}

// passes lets a student print while debugging, unless the test is about output.
// Neither an unfilled hole nor a run that was cut short is the error that a test asks for.
func (t *task) passes(run wire.TaskRun, test test) bool {
	kind := fault.Kind(run.ErrorKind)
	if kind == fault.User && run.Message == blankMessage || kind == fault.Limit && test.errorKind == "" {
		return false
	}
	return t.endsAs(run, test.answer) && (!test.statesOutput || run.Output == test.output)
}

func (t trial) runTest(d definitions, test test) wire.TaskRun {
	run := t.run(d.around(test.expression), t.host)
	run.Label = test.expression
	if run.Line > strings.Count(d.before, "\n") {
		run.Line, run.Excerpt = 0, "" // the place is not in the student's text
	}
	if !t.passes(run, test) {
		run.Expected, run.Wanted = test.text, test.worded().Parts(t.language)
	}
	return run
}

// runAlone runs a program as it stands. The run has no label, as it is no test.
func (t trial) runAlone(program string) wire.TaskRun {
	run := t.run(program, t.host)
	run.Label = ""
	return run
}

// judgeForm looks at how definitions are written, if the exercise asks for that.
func (t *task) judgeForm(d definitions) verdict {
	switch {
	case !t.tailCalls:
		return verdict{right: true}
	case t.kind == wire.TaskInterpret: // its last expression is part of the answer
		return judgeCalls(d.Program, len(d.File.Text))
	}
	return judgeCalls(d.Program, len(d.before))
}

// implement runs the hidden tests once the others pass, and shows the first that fails.
func (t trial) implement(program string) verdict {
	definitions, isProgram := t.definitionsOf(program)
	if !isProgram {
		return wrong("lesson.does-not-run").showing(t.runAlone(program))
	}
	var runs []wire.TaskRun
	failures := 0
	for _, test := range t.tests {
		if !test.hidden {
			runs = append(runs, t.runTest(definitions, test))
			if runs[len(runs)-1].Expected != "" {
				failures++
			}
		}
	}
	failure := wrong("lesson.tests-fail", failures, len(runs))
	for _, test := range t.tests {
		if test.hidden && failures == 0 {
			if run := t.runTest(definitions, test); run.Expected != "" {
				runs, failures, failure = append(runs, run), 1, wrong("lesson.hidden-test-fails")
			}
		}
	}
	switch form := t.judgeForm(definitions); {
	case failures > 0 && strings.Contains(definitions.before, blank):
		return wrong("lesson.blanks-left", blank).showing(runs...)
	case failures > 0:
		return failure.showing(runs...)
	case !form.right:
		return form.showing(runs...)
	case t.handout && runs == nil:
		return recorded().showing(t.runAlone(program))
	case t.handout:
		return right("lesson.shown-tests-pass").showing(runs...)
	}
	return right("lesson.tests-pass").showing(runs...)
}
