package course

import (
	"cmp"
	"path"
	"strconv"
	"strings"

	"github.com/rung/rung/internal/homework"
	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/wasm/page/internal/store"
)

// An import adds only the records that are missing. So each fact has a record of
// its own, and an exercise that was solved on either machine stays solved.
const (
	answerPrefix = "answer."
	solvedPrefix = "solved."
	probesPrefix = "probes."
	lessonPrefix = "lesson."
	studentKey   = "student"
	version      = 1
)

// Notebook keeps a student's work on lessons.
type Notebook struct{ Store *store.Store }

// Answer is what a student has written in one example or exercise.
type Answer struct {
	Program string `json:"program"`
	Result  string `json:"result,omitempty"`
	Output  string `json:"output,omitempty"`
}

// Answer gives what was last written in a task, or what the task starts with.
func (n Notebook) Answer(task wire.Task) Answer {
	var answer Answer
	if !n.Store.Get(answerPrefix+task.ID, version, &answer) {
		return Answer{Program: task.Program}
	}
	return answer
}

// Change edits an answer as it is stored now, so that what another tab has written in its other fields stays.
func (n Notebook) Change(task wire.Task, edit func(*Answer)) {
	answer := n.Answer(task)
	edit(&answer)
	if answer == (Answer{Program: task.Program}) {
		n.Store.Remove(answerPrefix + task.ID)
	} else {
		n.Store.Put(answerPrefix+task.ID, version, answer)
	}
}

// Solved reports whether an exercise was ever answered rightly.
func (n Notebook) Solved(task wire.Task) (solved bool) {
	return n.Store.Get(solvedPrefix+task.ID, version, &solved) && solved
}

// Solve records a right answer.
func (n Notebook) Solve(task wire.Task) { n.Store.Put(solvedPrefix+task.ID, version, true) }

// Probes lists the latest programs that were run on an exercise's hidden semantics.
func (n Notebook) Probes(task wire.Task) (programs []string) {
	n.Store.Get(probesPrefix+task.ID, version, &programs)
	return programs
}

// AddProbe adds to them.
func (n Notebook) AddProbe(task wire.Task, program string) {
	const kept = 20
	programs := append(n.Probes(task), program)
	n.Store.Put(probesPrefix+task.ID, version, programs[max(0, len(programs)-kept):])
}

// attempt is the answer to an exercise as it is handed in.
func (n Notebook) attempt(task wire.Task) (attempt wire.Attempt, answered bool) {
	answer := n.Answer(task)
	if task.Kind == wire.TaskPredict || task.Kind == wire.TaskIdentify {
		return wire.Attempt{Task: task.ID, Answer: answer.Result, Output: answer.Output}, strings.TrimSpace(answer.Result) != ""
	}
	return wire.Attempt{Task: task.ID, Program: answer.Program}, answer.Program != task.Program && strings.TrimSpace(answer.Program) != ""
}

// Done reports whether an exercise is solved or, in a handout, which cannot tell that, answered.
func (n Notebook) Done(lesson *wire.Lesson, task wire.Task) bool {
	if task.Kind == wire.TaskExample || !lesson.Handout {
		return n.Solved(task)
	}
	_, answered := n.attempt(task)
	return answered
}

// Progress counts a lesson's exercises, and those that are Done.
func (n Notebook) Progress(lesson *wire.Lesson) (done, exercises int) {
	for _, task := range lesson.Tasks {
		if task.Kind != wire.TaskExample {
			exercises++
			if n.Done(lesson, task) {
				done++
			}
		}
	}
	return done, exercises
}

// Student is the name under which answers were last handed in.
func (n Notebook) Student() (name string) {
	n.Store.Get(studentKey, version, &name)
	return name
}

// SetStudent changes it.
func (n Notebook) SetStudent(name string) { n.Store.Put(studentKey, version, name) }

// HandIn gathers the answers to a lesson.
func (n Notebook) HandIn(student string, lesson *wire.Lesson) homework.Answers {
	answers, number := homework.Answers{Name: student, Lesson: lesson.Title}, 0
	for _, task := range lesson.Tasks {
		if task.Kind != wire.TaskExample {
			number++
			if attempt, answered := n.attempt(task); answered {
				answers.Answers = append(answers.Answers, homework.Answer{Exercise: number, Attempt: attempt})
			}
		}
	}
	return answers
}

// Files lists the lesson files that are kept.
func (n Notebook) Files() []string { return n.Store.List(lessonPrefix) }

// File gives the text of a lesson file.
func (n Notebook) File(name string) (text string, found bool) {
	found = n.Store.Get(lessonPrefix+name, version, &text)
	return text, found
}

// KeepFile keeps a lesson file, in place of an earlier edition of that name.
func (n Notebook) KeepFile(name, text string) { n.Store.Put(lessonPrefix+name, version, text) }

// AddFile keeps a lesson that came in a link, which must replace no file. It numbers the name if another text has it.
func (n Notebook) AddFile(name, text string) (keptAs string) {
	name = cmp.Or(name, "handout.md")
	for number := 1; ; number++ {
		if keptAs = name; number > 1 {
			keptAs = strings.TrimSuffix(name, path.Ext(name)) + "-" + strconv.Itoa(number) + path.Ext(name)
		}
		if kept, found := n.File(keptAs); !found || kept == text {
			n.KeepFile(keptAs, text)
			return keptAs
		}
	}
}

// RemoveFile forgets a lesson file. The answers to it stay.
func (n Notebook) RemoveFile(name string) { n.Store.Remove(lessonPrefix + name) }
