package lesson

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/rung/rung/internal/wire"
)

// edit replaces a stretch of a text.
type edit struct {
	start, stop int
	text        string
}

// withhold notes a stretch of the source that the students' copy leaves out.
func (l *Lesson) withhold(start, stop int) {
	l.withheld = append(l.withheld, edit{start: start, stop: stop})
}

// IsHandout reports whether the lesson is a students' copy.
func (l *Lesson) IsHandout() bool { return l.handout }

// Handout writes the students' copy, and warns of what that cannot hide. The lesson must
// have no problems: a faulty exercise is a plain listing, which would be copied with its answer.
func (l *Lesson) Handout() string {
	edits := slices.Clone(l.withheld)
	l.warnings = nil // of an earlier call
	for _, t := range l.tasks {
		if t.kind != wire.TaskExample {
			edits = append(edits, l.rewrite(t))
		}
		if t.kind == wire.TaskIdentify {
			l.warn(t.line, "lesson.choice-readable")
		}
	}
	slices.SortStableFunc(edits, func(a, b edit) int { return cmp.Compare(a.start, b.start) })
	var prose strings.Builder
	done := 0
	for _, e := range edits {
		if e.start >= done { // or else it is inside an earlier one
			prose.Write(l.document.source[done:e.start])
			prose.WriteString(e.text)
		}
		done = max(done, e.stop)
	}
	prose.Write(l.document.source[done:])
	settings := fmt.Sprintf("format: %d\nhandout: true\n", handoutFormat)
	if l.language != "" {
		settings += "language: " + l.language + "\n"
	}
	return "---\n" + settings + "---\n\n" + strings.TrimRight(strings.TrimLeft(prose.String(), "\n"), " \t\n") + "\n"
}

// rewrite puts the students' version of an exercise in place of its block, inside the same lists and quotes.
func (l *Lesson) rewrite(t *task) edit {
	d, f := l.document, t.fence
	opening := d.source[f.offset:]
	marks := string(opening[:markRun(opening)])
	indent := strings.Map(func(r rune) rune {
		if r == '>' || r == '\t' {
			return r
		}
		return ' '
	}, string(d.source[d.startOf(f.line):f.offset]))
	if strings.HasSuffix(indent, ">") {
		indent += " " // which a quote takes as part of its mark
	}
	words := slices.DeleteFunc(slices.Clone(f.words), func(word string) bool { return strings.HasPrefix(word, "id=") })
	if t.kind == wire.TaskPredict {
		// The line with the answer may have named the semantics.
		words = union(words, t.semantics)
		if t.asksForOutput() {
			words = append(words, "prints")
		}
	}
	lines := slices.Concat([]string{marks + "rung " + strings.Join(append(words, "id="+t.handoutID), " ")}, t.studentLines(), []string{marks})
	text := strings.ReplaceAll(strings.Join(lines, "\n"), "\n", "\n"+indent)
	return edit{f.offset, d.startOf(f.line+len(f.body)+2) - len("\n"), text}
}

func (t *task) studentLines() (lines []string) {
	if t.starter != "" {
		lines = append(lines, t.starter)
	}
	if t.kind == wire.TaskIdentify {
		lines = append(lines, "=> "+t.hidden)
	}
	for _, test := range t.tests {
		if !test.hidden {
			lines = append(lines, "? "+test.expression+" => "+test.text)
		}
	}
	return lines
}
