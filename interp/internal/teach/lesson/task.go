package lesson

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/lang/rungs"
	"github.com/rung/rung/interp/internal/lang/syntax"
)

// task is an example or an exercise.
type task struct {
	fence
	id string
	// handoutID is the same, unless a line ends in a space: answers must still fit once an editor has dropped that.
	handoutID string
	kind      wire.TaskKind
	options   Run      // all but the program and the semantics
	semantics []string // never empty
	host      string   // the rung on which its program is read, and its tests are run
	noErrors  bool     // only programs that end in a value count
	tailCalls bool     // an answer's functions must make only tail calls
	handout   bool     // it is in a students' copy, and has no model answer
	prints    bool     // a prediction must give the output, as a handout says in place of the answer

	program string // of an example or a prediction; otherwise the model answer
	starter string // what the student sees at first
	holes   []hole
	claims  []claim
	tests   []test
	hidden  string
}

// hole is a stretch of the model answer that is the student's to write.
type hole struct{ start, stop int }

// claim is a line `=> WHERE: ANSWER`. With no WHERE it is about all the task's semantics.
type claim struct {
	line  int
	where []string
	answer
}

var exerciseKinds = []wire.TaskKind{wire.TaskPredict, wire.TaskIdentify, wire.TaskDistinguish, wire.TaskImplement, wire.TaskInterpret}

const defaultSteps = 1_000_000

// addTask reads a fence, and reports whether it was a task without mistakes.
func (l *Lesson) addTask(f fence) bool {
	if len(l.tasks) == maxTasks {
		l.complain(f.line, "lesson.too-many-tasks", maxTasks)
		return false
	}
	t := &task{kind: wire.TaskExample, fence: f, handout: l.handout, options: Run{Command: "run"}}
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
	t.id, t.handoutID = cmp.Or(t.id, l.newID(f.words, f.body)), cmp.Or(t.id, l.newID(f.words, trimEnds(f.body)))
	l.tasks = append(l.tasks, t)
	return true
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
	case word == "tail-calls":
		r.tailCalls = true
	case word == "prints":
		r.prints = true
	case option == "id":
		if r.id = setting; !isID(setting) || r.lesson.find(setting) != nil {
			r.fail(r.line, "lesson.id", brief(setting))
		}
	case option == "tags":
		r.options.Tags = setting
	case option == "as":
		r.options.As = setting
	case option == "from":
		r.options.From = setting
	case option == "to":
		r.options.To = strings.Split(setting, ",")
	case option == "only":
		r.options.Only = strings.Split(setting, ",")
	case option == "static":
		var err error
		if r.options.Static, err = strconv.Atoi(setting); err != nil {
			r.fail(r.line, "lesson.unknown-word", brief(word))
		}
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
	if _, known := rungs.Choose(word); known {
		return []string{word}
	}
	var names []string
	if word == "all" {
		for _, choice := range rungs.Full.Variants() {
			names = append(names, choice.Variant())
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
		r.semantics = []string{cmp.Or(langOf(r.program), rungs.Full.Name)}
	}
	if r.host = r.semantics[0]; r.kind == wire.TaskInterpret {
		r.host = cmp.Or(langOf(r.program), rungs.Meta.Name)
	}
}

// checkShape makes sure that the task has the parts that its kind needs, and no others.
func (r *taskReader) checkShape() {
	one, runs := len(r.semantics) == 1, r.options.Command == "run"
	var fits bool
	switch r.kind {
	case wire.TaskExample:
		fits = r.tests == nil && r.holes == nil
	case wire.TaskPredict:
		fits = one && (len(r.claims) == 1 || r.handout) && r.tests == nil && r.holes == nil
	case wire.TaskIdentify:
		if len(r.claims) == 1 && r.claims[0].where == nil {
			r.hidden = r.claims[0].text
		}
		fits = runs && !one && r.tests == nil && slices.Contains(r.semantics, r.hidden)
	case wire.TaskDistinguish:
		fits = runs && len(r.semantics) == 2 && r.claims == nil && r.tests == nil
	case wire.TaskImplement:
		fits = runs && one && r.claims == nil && (r.tests != nil || r.handout) && r.options.From == ""
	case wire.TaskInterpret:
		fits = runs && one && r.claims == nil && (r.holes != nil || r.handout) && r.options.From == "" &&
			syntax.NamesMeta(r.host) && !syntax.NamesMeta(r.semantics[0])
	}
	if !fits {
		r.fail(r.line, "lesson.shape."+string(r.kind))
	}
	if r.tailCalls && r.kind != wire.TaskImplement && r.kind != wire.TaskInterpret {
		r.fail(r.line, "lesson.unknown-word", "tail-calls")
	}
}

func (t *task) describe(language message.Language) wire.Task {
	described := wire.Task{
		ID: t.id, Kind: t.kind, Line: t.line, Command: t.options.Command, From: t.options.From,
		Semantics: t.semantics, Program: t.starter, Prints: t.kind == wire.TaskPredict && t.asksForOutput(),
		TailCalls: t.tailCalls, NoErrors: t.noErrors, To: t.options.To, Only: t.options.Only, Static: t.options.Static,
	}
	if t.kind == wire.TaskInterpret {
		described.Host = t.host
	}
	if t.kind != wire.TaskExample && !t.handout {
		described.Solution = t.solution()
	}
	for _, test := range t.tests {
		if test.hidden {
			described.HiddenTests++
		} else {
			shown := wire.TaskTest{Expression: test.expression, Expected: test.text, Wanted: test.worded().Parts(language)}
			described.Tests = append(described.Tests, shown)
		}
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
