package interp

import (
	"strings"

	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/teach/lesson"
)

// faultyLesson is the kind of error for a mistake in a lesson file.
const faultyLesson fault.Kind = "lesson"

// checkLesson runs every example and answer of the lesson in Source, and tries its tests on wrong answers.
func (j *job) checkLesson() {
	read := j.checkedLesson()
	read.TryMutants(j.runForLesson)
	j.reportOn(read)
}

func (j *job) checkedLesson() *lesson.Lesson {
	j.response.Lesson = &wire.Lesson{}
	read := lesson.Read(j.Source, Commands())
	read.Check(j.runForLesson, j.language)
	return read
}

// reportOn puts what a check found in the response, and raises the first problem.
func (j *job) reportOn(read *lesson.Lesson) {
	checked := read.Describe(j.language)
	checked.Nodes = nil
	j.response.Lesson = checked
	if len(checked.Problems) > 0 {
		first := checked.Problems[0]
		panic(fault.New(faultyLesson, source.Span{}, "lesson.problem", first.Line, first.Message))
	}
}

// openLesson describes the lesson in Source or, given an Attempt, judges that.
func (j *job) openLesson() {
	read := lesson.Read(j.Source, Commands())
	if j.Attempt == nil {
		j.response.Lesson = read.Describe(j.language)
		return
	}
	j.response.Lesson = &wire.Lesson{Verdict: read.Judge(*j.Attempt, j.runForLesson, j.language)}
}

// runForLesson carries out one of a lesson's runs as a request of its own.
// The limits of this job cap those that the lesson asks for.
func (j *job) runForLesson(run lesson.Run) wire.TaskRun {
	limits := j.limits(0)
	if limits.Steps > 0 {
		run.Steps = min(run.Steps, limits.Steps)
	}
	request := Request{
		Command: run.Command, Source: run.Program, From: run.From, Tags: run.Tags, As: run.As, Static: run.Static,
		MaxSteps: &run.Steps, MaxMemory: j.MaxMemory, Lang: run.Semantics, Format: "text",
		To: run.To, Only: run.Only, Against: run.Against, Forms: run.Forms, NoErrors: run.NoErrors, Detail: run.Against != "",
	}
	inner := &job{Request: request, session: new(Session), done: j.done, language: run.Language, maxWork: run.Work, terse: run.Terse}
	response := inner.carryOut()
	limits.Poll(source.Span{}, 0)
	return taskRunOf(response)
}

func taskRunOf(response Response) wire.TaskRun {
	run := wire.TaskRun{Readable: response.Readable, Output: response.Output, Drawing: response.Drawing, Steps: response.Steps}
	failure := response.Error
	if ruling := response.Judgement; ruling != nil {
		run.Ruling, run.Agrees, failure = ruling.Sentences, ruling.Agrees, ruling.Failure
	}
	switch {
	case failure != nil:
		run.ErrorKind, run.Message, run.Hint = failure.Kind, failure.Message, failure.Hint
		run.Line, run.Excerpt, run.Library = failure.Line, failure.Excerpt, failure.Library
	case response.Program != nil:
		run.Result = strings.TrimSpace(*response.Program)
	case response.Value != nil:
		run.Result = *response.Value
	}
	return run
}
