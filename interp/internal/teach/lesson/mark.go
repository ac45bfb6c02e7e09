package lesson

import (
	"slices"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/internal/wire"
)

// Exercise is what a grader needs to know of one.
type Exercise struct {
	// IDs are those by which an answer may name it, its own first.
	IDs []string
	// TakesProgram says that a program alone answers it.
	TakesProgram bool
}

// Exercises lists the lesson's exercises, in order.
func (l *Lesson) Exercises() (exercises []Exercise) {
	for _, t := range l.tasks {
		if t.kind != wire.TaskExample {
			exercises = append(exercises, Exercise{[]string{t.id, t.handoutID}, t.kind != wire.TaskPredict && t.kind != wire.TaskIdentify})
		}
	}
	return exercises
}

// Mark judges an attempt at one of the Exercises for a teacher, who sees only a sentence: the reason why it fails.
func (l *Lesson) Mark(attempt wire.Attempt, engine Engine, language message.Language) (passed bool, reason message.Message) {
	t := trial{task: l.find(attempt.Task), engine: engine, language: language}
	if attempt.Answer == "" && (attempt.Program == "" || attempt.Program == t.starter || t.kind == wire.TaskIdentify) {
		return false, message.New("lesson.unanswered")
	}
	if t.kind == wire.TaskIdentify && attempt.Answer != t.hidden {
		return false, message.New("lesson.wrong-choice", brief(attempt.Answer), semanticsName(t.hidden))
	}
	v := t.judge(attempt)
	if v.right {
		return true, message.Message{}
	}
	failed := slices.IndexFunc(v.runs, func(run wire.TaskRun) bool {
		isWholeProgram := run.Label == "" && run.Ruling == nil
		return run.Expected != "" || neverRan(run) || isWholeProgram
	})
	if failed < 0 {
		return false, v.reason
	}
	run, reason := v.runs[failed], v.reason
	if run.Expected != "" {
		wanted := message.Join(run.Wanted)
		reason = message.New("lesson.and", reason, message.New("lesson.test-gives", brief(run.Label), answerOf(run).worded(), wanted))
	}
	switch {
	case run.Line > 0:
		return false, message.New("lesson.and", reason, message.New("lesson.at-line", run.Line, brief(run.Message)))
	case run.ErrorKind != "":
		return false, message.New("lesson.and", reason, brief(run.Message))
	}
	return false, reason
}
