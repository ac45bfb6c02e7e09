package course

import (
	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/wasm/page/internal/store"
)

// An import adds only the records that are missing. So each fact has a record of
// its own, and an exercise that was solved on either machine stays solved.
const (
	answerPrefix = "answer."
	solvedPrefix = "solved."
	lessonPrefix = "lesson."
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

// Write keeps an answer.
func (n Notebook) Write(task wire.Task, answer Answer) {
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

// Progress counts the exercises among the tasks, and those that are solved.
func (n Notebook) Progress(tasks []wire.Task) (solved, exercises int) {
	for _, task := range tasks {
		if task.Kind != wire.TaskExample {
			exercises++
			if n.Solved(task) {
				solved++
			}
		}
	}
	return solved, exercises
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

// RemoveFile forgets a lesson file. The answers to it stay.
func (n Notebook) RemoveFile(name string) { n.Store.Remove(lessonPrefix + name) }
