// Package lesson reads a lesson, which is one Markdown file, checks its examples
// and answers, and judges a student's attempts. docs/lessons.md gives the format.
package lesson

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/rung/rung/internal/command"
	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/internal/plaintext"
	"github.com/rung/rung/internal/wire"
)

// The versions of the file format. The second adds handouts, and is the first in all else.
const (
	firstFormat   = 1
	handoutFormat = 2
)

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
	warnings []problem
	// handout says that this is a students' copy, which has no answers.
	handout  bool
	document *document
	// withheld are the stretches of the document that a students' copy leaves out.
	withheld []edit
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
	text := plaintext.Decode(raw[:min(len(raw), 5*maxKiB<<10)])
	if len(text) > maxKiB<<10 {
		l.complain(1, "lesson.too-long", maxKiB)
		return l
	}
	if line, problem := plaintext.Check(text); line > 0 {
		l.complain(line, "lesson.and", problem, message.New("syntax.encoding.hint"))
	} else if prose, ok := l.readSettings(text); ok {
		l.readProse(prose)
	}
	return l
}

func (l *Lesson) complain(line int, id string, args ...any) {
	if len(l.problems) < maxProblems {
		l.problems = append(l.problems, problem{line, message.New(id, args...)})
	}
}

func (l *Lesson) warn(line int, id string, args ...any) {
	if len(l.warnings) < maxProblems {
		l.warnings = append(l.warnings, problem{line, message.New(id, args...)})
	}
}

// readSettings reads the front matter, and returns the text with blank lines in
// its place, so that lines keep their numbers. Other tools' settings are ignored.
func (l *Lesson) readSettings(text string) (prose string, ok bool) {
	lines := strings.Split(text, "\n")
	isRule := func(line string) bool { return strings.TrimRight(line, " \t") == "---" }
	start := max(0, slices.IndexFunc(lines, func(line string) bool { return strings.TrimSpace(line) != "" }))
	end := start + 1 + slices.IndexFunc(lines[start+1:], isRule)
	// Below blank lines, a rule could be just a rule.
	namesFormat := slices.ContainsFunc(lines[:end], func(line string) bool { return strings.HasPrefix(line, "format:") })
	if !isRule(lines[start]) || start > 0 && !namesFormat {
		return text, true
	}
	if end == start {
		l.complain(1, "lesson.settings-unclosed")
		return "", false
	}
	format := firstFormat
	for i, line := range lines[:end] {
		key, setting, _ := strings.Cut(line, ":")
		setting = strings.Trim(setting, " \t\"'")
		switch key {
		case "language":
			l.language = setting
		case "handout":
			l.handout = setting == "true"
		case "format":
			if format, _ = strconv.Atoi(setting); format < firstFormat || format > handoutFormat {
				l.complain(i+1, "lesson.format", brief(setting), handoutFormat)
				return "", false
			}
		}
	}
	l.handout = l.handout && format >= handoutFormat
	clear(lines[:end+1])
	return strings.Join(lines, "\n"), true
}

// Describe gives the lesson as plain data, with its problems in the language.
func (l *Lesson) Describe(language message.Language) *wire.Lesson {
	described := &wire.Lesson{
		Title: l.title, Language: l.language, Handout: l.handout, Nodes: l.nodes,
		Problems: describeProblems(l.problems, language), Warnings: describeProblems(l.warnings, language),
	}
	for _, t := range l.tasks {
		described.Tasks = append(described.Tasks, t.describe(language))
	}
	exercises := len(l.Exercises())
	described.Summary = message.New("lesson.summary", len(l.tasks)-exercises, exercises, len(l.problems)).In(language)
	return described
}

func describeProblems(problems []problem, language message.Language) (described []wire.Problem) {
	for _, p := range problems {
		described = append(described, wire.Problem{Line: p.line, Message: p.what.In(language)})
	}
	slices.SortStableFunc(described, func(a, b wire.Problem) int { return cmp.Compare(a.Line, b.Line) })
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
