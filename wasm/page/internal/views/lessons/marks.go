//go:build js && wasm

package lessons

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/rung/rung/internal/homework"
	"github.com/rung/rung/internal/plaintext"
	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/interp"
	"github.com/rung/rung/wasm/page/internal/app"
	"github.com/rung/rung/wasm/page/internal/ui"
	"github.com/rung/rung/wasm/page/internal/worker"
)

// submission is a student's file, and its grade once it has one.
type submission struct {
	wire.Submission
	grade wire.Grade
	// against is the text of the lesson that gave the grade, after the tag of its language.
	against string
}

// submissions has the files of each lesson, by its address. Students' work is never stored in the teacher's browser.
var submissions = map[string][]*submission{}

// grade adds files to a lesson's, and shows its marks. A file that cannot be read gets a row too.
func grade(a *app.App, lesson place, files []ui.File) {
	lesson.marks = true
	key, unread := lesson.href(), len(files)
	add := func(s wire.Submission) {
		if !slices.ContainsFunc(submissions[key], func(other *submission) bool { return other.Submission == s }) {
			submissions[key] = append(submissions[key], &submission{Submission: s})
		}
		if unread--; unread == 0 {
			slices.SortStableFunc(submissions[key], func(a, b *submission) int { return cmp.Compare(a.File, b.File) })
			editions++
			show(a, lesson)
		}
	}
	for _, file := range files {
		if file.Size() > homework.MaxMiB<<20 {
			add(wire.Submission{File: file.Name(), Problem: ui.Text("grade.too-large", homework.MaxMiB)})
			continue
		}
		file.Read(func(raw string, err error) {
			if err != nil {
				add(wire.Submission{File: file.Name(), Problem: ui.Text("page.file.unreadable", file.Name(), err)})
			} else {
				add(wire.Submission{File: file.Name(), Text: plaintext.Decode(raw)})
			}
		})
	}
}

// marksSheet is the table of a lesson's marks, while it fills.
type marksSheet struct {
	*view
	files        []*submission
	grades       []wire.Grade
	table, tools ui.Element
}

func (v *view) drawMarks(lesson opened) {
	v.lesson = lesson
	back := lesson.place
	back.marks = false
	m := &marksSheet{view: v, files: slices.Clone(submissions[lesson.href()]), tools: ui.El("div.toolbar")}
	_, exercises := v.notebook.Progress(lesson.Lesson)
	head := ui.El("tr", ui.El("th", ui.Say("grade.file")), ui.El("th", ui.Say("grade.name")), ui.El("th.mark", ui.Say("grade.passed")))
	for i := range exercises {
		ui.Add(head, ui.El("th.mark", strconv.Itoa(i+1)))
	}
	m.table = ui.El("table#marks", ui.El("thead", head))
	ui.Add(v.sheet, ui.Attr("class", "sheet marks"))
	v.present(
		ui.El("div.toolbar", ui.El("a", ui.Attr("href", back.href()), ui.Say("course.to-lesson"))),
		ui.El("h2", ui.Say("course.marks", lesson.Title)), ui.El("p", ui.Say("course.about-marks")), m.tools,
		ui.El("div.card.scrolls", ui.Attr("tabindex", 0), ui.Flag("hidden", m.files == nil), m.table))
	m.gradeAll()
}

// gradeAll first sends no file, so that a faulty lesson is refused before any is dropped.
func (m *marksSheet) gradeAll() {
	count := ui.El("span", ui.Say("course.checking"))
	ui.Fill(m.tools, ui.El("div.busy", count, ui.Button("", m.worker.Stop, ui.Say("page.stop"))))
	m.ask(nil, func(response interp.Response) {
		if response.Error != nil {
			ui.Fill(m.tools, refusal(response))
		} else {
			m.gradeNext(count)
		}
	})
}

func (m *marksSheet) ask(files []wire.Submission, use func(interp.Response)) {
	request := interp.Request{Command: "grade", Source: m.lesson.text, Submissions: files}
	m.worker.Queue(request, worker.Handlers{Done: func(response interp.Response) {
		if response.Error != nil && response.Error.Kind == "limit" { // by Stop
			ui.Fill(m.tools, ui.Button(".primary", m.gradeAll, ui.Say("course.grade-rest")), m.count())
		} else {
			use(response)
		}
	}})
}

// gradeNext sends the files one by one, so that one which ends the worker costs only its own row.
func (m *marksSheet) gradeNext(count ui.Element) {
	against := string(ui.Language) + m.lesson.text
	for len(m.grades) < len(m.files) && m.files[len(m.grades)].against == against {
		m.addRow(m.files[len(m.grades)].grade)
	}
	if len(m.grades) == len(m.files) {
		m.offerTools()
		return
	}
	ui.Fill(count, m.count())
	file := m.files[len(m.grades)]
	m.ask([]wire.Submission{file.Submission}, func(response interp.Response) {
		switch {
		case response.Error == nil:
			file.grade, file.against = response.Grades[0], against
		case file.Problem == "":
			file.Problem = response.Error.Message
		default:
			ui.Fill(m.tools, refusal(response))
			return
		}
		m.gradeNext(count)
	})
}

func (m *marksSheet) count() ui.Element {
	return ui.El("span#graded.muted", ui.Say("course.graded", len(m.grades), len(m.files)))
}

func (m *marksSheet) addRow(grade wire.Grade) {
	m.grades = append(m.grades, grade)
	row := ui.El("tr", ui.El("th", ui.Attr("scope", "row"), grade.File), ui.El("td", grade.Name),
		ui.El("td.mark.score", fmt.Sprintf("%d/%d", grade.Passed, grade.Total)))
	for _, mark := range grade.Exercises {
		ui.Add(row, ui.El("td.mark", passMark(mark.Passed)))
	}
	group := ui.El("tbody", row)
	if reasons := homework.Reasons(grade, ui.Language); reasons != nil {
		cell := ui.El("td.reasons", ui.Attr("colspan", 3+grade.Total))
		for _, reason := range reasons {
			ui.Add(cell, ui.El("p", ui.Prose(reason)))
		}
		ui.Add(group, ui.El("tr", cell))
	}
	ui.Add(m.table, group)
}

func (m *marksSheet) offerTools() {
	choose := ui.Button("", func() {
		ui.ChooseFiles("", func(files []ui.File) { grade(m.app, m.lesson.place, files) })
	}, ui.Say("course.add-files"))
	if m.files == nil {
		choose.Class().Add("primary")
		ui.Fill(m.tools, choose)
		return
	}
	download := ui.Button(".primary", func() {
		// Without a byte order mark, Excel garbles every name that is not ASCII.
		ui.Download(m.lesson.fileName("-marks.csv"), "text/csv", "\ufeff"+homework.CSV(m.grades, ui.Language))
	}, ui.Say("course.download-marks"))
	empty := ui.Button(".quiet", func() {
		delete(submissions, m.lesson.href())
		m.draw()
	}, ui.Say("course.clear-marks"))
	ui.Fill(m.tools, download, choose, empty, ui.El("span.spacer"), m.count())
}
