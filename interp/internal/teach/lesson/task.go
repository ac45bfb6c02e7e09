package lesson

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"slices"
	"strconv"
	"strings"

	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/lang/rungs"
)

// fence is a block of code whose opening line says "rung".
type fence struct {
	line  int      // of the opening line
	words []string // those after "rung"
	body  []string
}

// task is an example or an exercise.
type task struct {
	id        string
	kind      wire.TaskKind
	line      int
	options   Run      // all but the program and the semantics
	semantics []string // never empty
	noErrors  bool     // a program that tells two semantics apart must end in a value under both

	program string // of an example or a prediction; otherwise the model answer
	starter string // what the student sees at first
	claims  []claim
	tests   []test
	hidden  string
}

// claim is a line `=> WHERE: ANSWER`. With no WHERE it is about all the task's semantics.
type claim struct {
	line  int
	where []string
	answer
}

// test is a line `? EXPRESSION => ANSWER`.
type test struct {
	line       int
	expression string
	answer
}

var exerciseKinds = []wire.TaskKind{wire.TaskPredict, wire.TaskIdentify, wire.TaskDistinguish, wire.TaskImplement}

const defaultSteps = 1_000_000

// addTask reads a fence, and reports whether it was a task without mistakes.
func (l *Lesson) addTask(f fence) bool {
	if len(l.tasks) == maxTasks {
		l.complain(f.line, "lesson.too-many-tasks", maxTasks)
		return false
	}
	t := &task{kind: wire.TaskExample, line: f.line, options: Run{Command: "run"}}
	r := &taskReader{task: t, lesson: l}
	for _, word := range f.words {
		r.readWord(word)
	}
	if t.options.Command == "derive" {
		t.options.Steps = cmp.Or(t.options.Steps, fault.DefaultDeriveSteps)
	}
	t.options.Steps = cmp.Or(t.options.Steps, defaultSteps)
	r.readBody(f.body)
	if !r.failed {
		r.settleSemantics()
		r.checkShape()
	}
	if r.failed {
		return false
	}
	t.id = l.newID(f)
	l.tasks = append(l.tasks, t)
	return true
}

func (l *Lesson) newID(f fence) string {
	text := strings.Join(slices.Concat(f.words, f.body), "\n")
	id := fmt.Sprintf("%08x", crc32.ChecksumIEEE([]byte(text)))
	for l.find(id) != nil {
		id += "'"
	}
	return id
}

func (l *Lesson) find(id string) *task {
	if i := slices.IndexFunc(l.tasks, func(t *task) bool { return t.id == id }); i >= 0 {
		return l.tasks[i]
	}
	return nil
}

// taskReader fills in a task, and tells the lesson of its mistakes.
type taskReader struct {
	*task
	lesson *Lesson
	failed bool
}

func (r *taskReader) fail(line int, id string, args ...any) {
	r.failed = true
	r.lesson.complain(line, id, args...)
}

func (r *taskReader) readWord(word string) {
	option, setting, _ := strings.Cut(word, "=")
	switch {
	case slices.Contains(exerciseKinds, wire.TaskKind(word)) && r.kind == wire.TaskExample:
		r.kind = wire.TaskKind(word)
	case slices.Contains(r.lesson.commands, word) && r.options.Command == "run":
		r.options.Command = word
	case semanticsNamed(word) != nil:
		r.semantics = union(r.semantics, semanticsNamed(word))
	case word == "no-errors":
		r.noErrors = true
	case option == "tags":
		r.options.Tags = setting
	case option == "as":
		r.options.As = setting
	case option == "from":
		r.options.From = setting
	case option == "steps":
		steps, err := strconv.ParseInt(setting, 10, 64)
		if err != nil || steps < 1 || steps > fault.DefaultSteps {
			r.fail(r.line, "lesson.steps", fault.DefaultSteps)
		}
		r.options.Steps = steps
	default:
		r.fail(r.line, "lesson.unknown-word", brief(word))
	}
}

// semanticsNamed gives the semantics for which a word stands, or nil.
func semanticsNamed(word string) []string {
	if _, isRung := rungs.Find(word); isRung {
		return []string{word}
	}
	var names []string
	for _, s := range rungs.AllSemantics {
		if word == "all" || word == s.String() {
			names = append(names, s.String())
		}
	}
	return names
}

func union(names, more []string) []string {
	for _, name := range more {
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

func (r *taskReader) settleSemantics() {
	if r.options.Command == "compare" {
		r.options.Command = "run"
		if r.semantics == nil {
			r.semantics = semanticsNamed("all")
		}
	}
	for _, c := range r.claims {
		r.semantics = union(r.semantics, c.where)
	}
	if r.semantics == nil {
		r.semantics = []string{rungOf(r.program)}
	}
}

// checkShape makes sure that the task has the parts that its kind needs, and no others.
func (r *taskReader) checkShape() {
	one, runs := len(r.semantics) == 1, r.options.Command == "run"
	var fits bool
	switch r.kind {
	case wire.TaskExample:
		fits = r.tests == nil && r.starter == r.program
	case wire.TaskPredict:
		fits = one && len(r.claims) == 1 && r.tests == nil && r.starter == r.program
	case wire.TaskIdentify:
		if len(r.claims) == 1 && r.claims[0].where == nil {
			r.hidden = r.claims[0].text
		}
		fits = runs && !one && r.tests == nil && slices.Contains(r.semantics, r.hidden)
	case wire.TaskDistinguish:
		fits = runs && len(r.semantics) == 2 && r.claims == nil && r.tests == nil
	case wire.TaskImplement:
		fits = runs && one && r.claims == nil && r.tests != nil && r.options.From == ""
	}
	if !fits {
		r.fail(r.line, "lesson.shape."+string(r.kind))
	}
}

func (t *task) describe() wire.Task {
	described := wire.Task{
		ID: t.id, Kind: t.kind, Line: t.line, Command: t.options.Command, From: t.options.From,
		Semantics: t.semantics, Program: t.starter,
	}
	if t.kind != wire.TaskExample {
		described.Solution = t.solution()
	}
	if t.kind == wire.TaskPredict {
		described.Prints = t.asksForOutput()
	} else if t.kind != wire.TaskExample && t.starter == t.program {
		described.Program = "" // with no holes, all of it is the student's to write
	}
	for _, test := range t.tests {
		described.Tests = append(described.Tests, wire.TaskTest{Expression: test.expression, Expected: test.text})
	}
	return described
}

// solution is the right attempt that the lesson gives for an exercise.
func (t *task) solution() *wire.Attempt {
	solution := &wire.Attempt{Task: t.id, Program: t.program, Answer: t.hidden}
	if t.kind == wire.TaskPredict {
		solution.Program, solution.Answer, solution.Output = "", t.claims[0].ending(), t.claims[0].output
	}
	return solution
}

func (c claim) covers(semantics string) bool {
	return c.where == nil || slices.Contains(c.where, semantics)
}
