package lesson

import (
	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/teach/judge"
)

// interpret has the judge compare an interpreter with the task's rung. Its small program
// says more than a failed test does, so the tests come second.
func (t trial) interpret(program string) verdict {
	if t.parse(program) == nil {
		return t.implement(program)
	}
	run := t.runJudge(program)
	if run.Ruling == nil {
		return wrong("lesson.not-judged").showing(run)
	}
	ruled := verdict{judged: true, right: run.Agrees, reason: message.New("lesson.said", run.Ruling[0]), remarks: run.Ruling[1:]}
	if run.ErrorKind != "" {
		return ruled.showing(run)
	}
	if ruled.right {
		if tested := t.implement(program); tested.judged && !tested.right {
			return tested
		}
	}
	return ruled
}

// runJudge asks for the forms of the lesson's own `data Expr`, so that deleting a constructor does not help.
func (t trial) runJudge(program string) wire.TaskRun {
	run := Run{
		Command: "judge", Program: program, Semantics: t.host, Steps: fault.DefaultSteps, Language: t.language,
		Against: t.semantics[0], NoErrors: t.noErrors, Terse: !t.forStudent,
	}
	if model := t.parse(t.program); model != nil {
		run.Forms = judge.FormsOf(model)
	}
	return t.engine(run)
}
