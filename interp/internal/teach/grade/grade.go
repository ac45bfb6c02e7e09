// Package grade marks what students hand in, afresh, against the teacher's copy of a lesson.
package grade

import (
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/rung/rung/internal/homework"
	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/internal/plaintext"
	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/interp/internal/teach/lesson"
)

// Grade marks one submission. Whatever is wrong with it is told in its own Grade.
func Grade(l *lesson.Lesson, submission wire.Submission, engine lesson.Engine, language message.Language) wire.Grade {
	exercises := l.Exercises()
	grade := wire.Grade{File: submission.File, Total: len(exercises), Problem: submission.Problem}
	var answers homework.Answers
	if grade.Problem == "" {
		var problem message.Message
		answers, problem = read(submission, exercises)
		grade.Name, grade.Problem = oneLine(answers.Name), problem.In(language)
	}
	for _, exercise := range exercises {
		mark := wire.Mark{Task: exercise.IDs[0]}
		attempt := wire.Attempt{Task: exercise.IDs[0]}
		i := slices.IndexFunc(answers.Answers, func(a homework.Answer) bool { return slices.Contains(exercise.IDs, a.Task) })
		if i >= 0 {
			attempt = answers.Answers[i].Attempt
		}
		if i >= 0 || grade.Problem == "" {
			passed, reason := l.Mark(attempt, engine, language)
			mark.Passed, mark.Reason = passed, reason.In(language)
		}
		if mark.Passed {
			grade.Passed++
		}
		grade.Exercises = append(grade.Exercises, mark)
	}
	return grade
}

// read may give both answers and a problem, if only some of them fit the lesson.
func read(submission wire.Submission, exercises []lesson.Exercise) (answers homework.Answers, problem message.Message) {
	extension := strings.ToLower(path.Ext(submission.File))
	switch {
	case extension == ".zip":
		return answers, message.New("grade.archive")
	case len(submission.Text) > homework.MaxMiB<<20:
		return answers, message.New("grade.too-large", homework.MaxMiB)
	}
	text := plaintext.Decode(submission.Text)
	switch {
	case homework.IsAnswers(text):
	case extension == ".md":
		return answers, message.New("grade.is-lesson")
	default:
		return readProgram(text, exercises)
	}
	answers, err := homework.Decode(text)
	switch {
	case errors.Is(err, homework.ErrNewer):
		return answers, message.New("grade.newer")
	case err != nil:
		return answers, message.New("grade.damaged")
	}
	for _, answer := range answers.Answers {
		if !slices.ContainsFunc(exercises, func(e lesson.Exercise) bool { return slices.Contains(e.IDs, answer.Task) }) {
			return answers, message.New("grade.unknown-exercise", answer.Exercise, oneLine(answers.Lesson), oneLine(answer.Task))
		}
	}
	return answers, problem
}

func readProgram(text string, exercises []lesson.Exercise) (answers homework.Answers, problem message.Message) {
	exercises = slices.DeleteFunc(slices.Clone(exercises), func(e lesson.Exercise) bool { return !e.TakesProgram })
	switch {
	case strings.TrimSpace(text) == "":
		return answers, message.New("grade.empty")
	case len(exercises) != 1:
		return answers, message.New("grade.plain-program", len(exercises))
	}
	answers.Answers = []homework.Answer{{Attempt: wire.Attempt{Task: exercises[0].IDs[0], Program: text}}}
	return answers, problem
}

// oneLine fits what a student typed into a cell of a table.
func oneLine(text string) string {
	const longest = 100
	runes := []rune(strings.Join(strings.Fields(text), " "))
	if len(runes) > longest {
		return string(runes[:longest]) + "…"
	}
	return string(runes)
}
