// Package lesson reads a lesson, which is one Markdown file, checks its examples
// and answers, and judges a student's attempts. docs/lessons.md gives the format.
package lesson

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/rung/rung/internal/command"
	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/interp/internal/base/source"
)

// format is the version of the file format that this package reads.
const format = 1

// The bounds of a lesson, which keep a page that shows it responsive.
const (
	maxKiB      = 256
	maxTasks    = 200
	maxProblems = 100
)

// Lesson is a lesson file that has been read.
type Lesson struct {
	title    string
	language string
	nodes    []wire.LessonNode
	tasks    []*task
	problems []problem
	// commands are those that a fence may name.
	commands []string
}

// problem is a mistake of the lesson's author.
type problem struct {
	line int
	what message.Message
}

// Read reads a lesson in any encoding that Rung accepts. It runs nothing, and
// leaves out a task that has a mistake.
func Read(raw string, commands command.Table) *Lesson {
	l := &Lesson{commands: commands.In(command.Lessons).Names()}
	// No encoding takes more than four bytes for one of UTF-8's, so what is cut off here is too much anyway.
	text := source.Decode(raw[:min(len(raw), 5*maxKiB<<10)]).Text
	if len(text) > maxKiB<<10 {
		l.complain(1, "lesson.too-long", maxKiB)
		return l
	}
	if l.checkEncoding(text) {
		if prose, ok := l.readSettings(text); ok {
			l.readMarkdown(prose)
		}
	}
	return l
}

func (l *Lesson) complain(line int, id string, args ...any) {
	if len(l.problems) < maxProblems {
		l.problems = append(l.problems, problem{line, message.New(id, args...)})
	}
}

func (l *Lesson) checkEncoding(text string) bool {
	for i, line := range strings.Split(text, "\n") {
		if !utf8.ValidString(line) || strings.Contains(line, "\x00") {
			l.complain(i+1, "lesson.encoding")
			return false
		}
	}
	return true
}

// readSettings reads the front matter, and returns the text with blank lines in
// its place, so that lines keep their numbers. Other tools' settings are ignored.
func (l *Lesson) readSettings(text string) (prose string, ok bool) {
	lines := strings.Split(text, "\n")
	isRule := func(line string) bool { return strings.TrimRight(line, " \t") == "---" }
	if !isRule(lines[0]) {
		return text, true
	}
	end := 1 + slices.IndexFunc(lines[1:], isRule)
	if end == 0 {
		l.complain(1, "lesson.settings-unclosed")
		return "", false
	}
	for i, line := range lines[:end] {
		key, setting, _ := strings.Cut(line, ":")
		setting = strings.Trim(setting, " \t\"'")
		switch {
		case key == "language":
			l.language = setting
		case key == "format" && setting != strconv.Itoa(format):
			l.complain(i+1, "lesson.format", brief(setting), format)
			return "", false
		}
	}
	clear(lines[:end+1])
	return strings.Join(lines, "\n"), true
}

// Describe gives the lesson as plain data, with its problems in the language.
func (l *Lesson) Describe(language message.Language) *wire.Lesson {
	described := &wire.Lesson{Title: l.title, Language: l.language, Nodes: l.nodes}
	examples := 0
	for _, t := range l.tasks {
		described.Tasks = append(described.Tasks, t.describe())
		if t.kind == wire.TaskExample {
			examples++
		}
	}
	for _, p := range l.problems {
		described.Problems = append(described.Problems, wire.Problem{Line: p.line, Message: p.what.In(language)})
	}
	slices.SortStableFunc(described.Problems, func(a, b wire.Problem) int { return cmp.Compare(a.Line, b.Line) })
	described.Summary = message.New("lesson.summary", examples, len(l.tasks)-examples, len(l.problems)).In(language)
	return described
}

// clip cuts text to at most limit characters, and marks the cut.
func clip(text string, limit int) string {
	for at := range text {
		if limit--; limit < 0 {
			return text[:at] + "…"
		}
	}
	return text
}

// brief fits text into a sentence.
func brief(text string) string {
	lines := strings.Split(clip(text, 300), "\n")
	for i, line := range lines {
		lines[i] = strings.TrimSpace(line)
	}
	return strings.Join(lines, " ")
}
