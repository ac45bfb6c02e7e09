package lesson

import (
	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/internal/wire"
)

// Run is one command on one program.
type Run struct {
	Command, Program string
	// Semantics is a rung or a scope/strategy pair.
	Semantics      string
	Tags, As, From string
	To, Only       []string
	Static         int
	Steps          int64
	// Against, Forms, NoErrors and Terse are for the judge.
	Against  string
	Forms    []string
	NoErrors bool
	Terse    bool
	// Work bounds what steps do not, as fault.Limits does. Zero is no bound.
	Work int64
	// Language is that of an error's message.
	Language message.Language
}

// Engine carries out a run.
type Engine func(Run) wire.TaskRun

// trial is a task with an engine to run its programs.
type trial struct {
	*task
	engine   Engine
	language message.Language
	// forStudent asks for remarks too. Finding the rungs that a wrong interpreter agrees with takes longer than the verdict.
	forStudent bool
}

// workPerStep lets a run with the usual limit on steps work out the factorial of 10,000, and not square a number for ever.
const workPerStep = 100

func (t trial) run(program, semantics string) wire.TaskRun {
	run := t.options
	run.Program, run.Semantics, run.Language = program, semantics, t.language
	if t.kind != wire.TaskExample && t.kind != wire.TaskPredict { // the program is a student's
		run.Work = workPerStep * max(run.Steps, defaultSteps)
	}
	outcome := t.engine(run)
	outcome.Label = semantics
	return outcome
}

// Check runs every example and every model answer, and adds what fails to the lesson's problems.
func (l *Lesson) Check(engine Engine, language message.Language) {
	for _, task := range l.tasks {
		if task.handout && task.kind != wire.TaskExample {
			continue
		}
		c := checker{trial{task: task, engine: engine, language: language}, l}
		switch task.kind {
		case wire.TaskExample, wire.TaskPredict:
			c.checkClaims()
		case wire.TaskIdentify:
			c.checkProbe()
		case wire.TaskDistinguish:
			if verdict := c.distinguish(c.program); !verdict.right {
				c.rejectModel(verdict)
			}
			c.checkStarterFails(c.distinguish)
		case wire.TaskImplement:
			c.checkTests()
			c.checkStarterFails(c.implement)
		case wire.TaskInterpret:
			c.checkInterpreter()
			c.checkStarterFails(c.interpret)
		}
	}
}

type checker struct {
	trial
	lesson *Lesson
}

func (c checker) checkClaims() {
	for _, semantics := range c.semantics {
		run, claimed := c.run(c.program, semantics), false
		for _, claim := range c.claims {
			if claim.covers(semantics) {
				claimed = true
				if !c.meets(run, claim.answer) {
					c.reportInstead(claim.line, run, claim.answer)
				}
			}
		}
		if !claimed && run.ErrorKind != "" {
			c.reportError(run)
		}
	}
}

func (c checker) reportInstead(line int, run wire.TaskRun, want answer) {
	if run.ErrorKind != "" {
		c.lesson.complain(line, "lesson.fails-instead", brief(run.Label), answerOf(run).text, brief(want.text), brief(run.Message))
	} else {
		c.lesson.complain(line, "lesson.gives-instead", brief(run.Label), answerOf(run).text, brief(want.text))
	}
}

// reportError complains of an error at its own line in the task's program.
func (c checker) reportError(run wire.TaskRun) {
	c.lesson.complain(c.line+run.Line, "lesson.fails", brief(run.Label), run.ErrorKind, brief(run.Message))
}

// checkProbe makes sure that the hidden semantics can be found: the model program tells it from each of the others.
func (c checker) checkProbe() {
	hidden := c.run(c.program, c.hidden)
	for _, other := range c.semantics {
		run := c.run(c.program, other)
		if neverRan(run) {
			c.reportError(run)
			return
		}
		if other != c.hidden && !c.differ(run, hidden) {
			c.lesson.complain(c.line, "lesson.probe-alike", c.hidden, other)
		}
	}
}

func (c checker) checkTests() {
	definitions, isProgram := c.definitionsOf(c.program)
	if !isProgram {
		c.reportError(c.run(c.program, c.host))
		return
	}
	for _, test := range c.tests {
		if run := c.runTest(definitions, test); run.Expected != "" {
			c.reportInstead(test.line, run, test.answer)
		}
	}
	if form := c.judgeForm(definitions); !form.right {
		c.rejectModel(form)
	}
}

func (c checker) checkInterpreter() {
	switch run := c.runJudge(c.program); {
	case run.Ruling == nil:
		c.lesson.complain(c.line+run.Line, "lesson.model-wrong", brief(run.Message+" "+run.Hint))
	case !run.Agrees:
		c.lesson.complain(c.line+run.Line, "lesson.model-wrong", run.Ruling[0])
	default:
		c.checkTests()
	}
}

func (c checker) rejectModel(v verdict) {
	if v.runs != nil && neverRan(v.runs[0]) {
		c.reportError(v.runs[0])
	} else {
		c.lesson.complain(c.line, "lesson.model-wrong", v.reason)
	}
}

func (c checker) checkStarterFails(judge func(program string) verdict) {
	if c.holes != nil && judge(c.starter).right {
		c.lesson.complain(c.line, "lesson.starter-passes")
	}
}
