//go:build js && wasm

package lessons

import (
	"cmp"
	"path"
	"strings"

	"github.com/rung/rung/internal/homework"
	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/interp"
	"github.com/rung/rung/wasm/page/internal/link"
	"github.com/rung/rung/wasm/page/internal/ui"
	"github.com/rung/rung/wasm/page/internal/worker"
)

// fileName names a file that is made from the lesson: week1-handout.md, from week1.md.
func (p place) fileName(suffix string) string {
	name := path.Base(cmp.Or(p.file, p.lesson))
	return strings.TrimSuffix(strings.TrimSuffix(name, path.Ext(name)), "-handout") + suffix
}

// check runs the whole of `rung check` on a teacher's lesson, beside the worker that serves the cards.
func (v *view) check(lesson opened, mistakes, status, warnings ui.Element) {
	ui.Fill(status, ui.Say("course.checking"))
	v.checker.Ask(interp.Request{Command: "check", Source: lesson.text}, worker.Handlers{Done: func(response interp.Response) {
		if response.Lesson == nil || response.Lesson.Summary == "" {
			ui.Fill(status, ui.Prose(response.Error.Message))
			return
		}
		ui.Fill(mistakes, problems(response.Lesson.Problems))
		ui.Fill(status, response.Lesson.Summary)
		if found := response.Lesson.Warnings; found != nil {
			ui.Add(status, " ", ui.Say("course.warnings", len(found)))
			ui.Fill(warnings, warningBox(found))
		}
	}})
}

func problems(found []wire.Problem) ui.Element {
	if found == nil {
		return nil
	}
	return ui.El("div.problem", ui.Attr("role", "alert"), ui.El("p", ui.El("strong", ui.Say("course.problems"))), atLines(found))
}

func warningBox(found []wire.Problem) ui.Element {
	if found == nil {
		return nil
	}
	return ui.El("div.warnings", atLines(found))
}

func atLines(found []wire.Problem) (lines []ui.Element) {
	for _, problem := range found {
		lines = append(lines, ui.El("p", ui.Say("course.line", problem.Line), " ", ui.Prose(problem.Message)))
	}
	return lines
}

// refusal says why the engine would not hand a lesson out, or grade against it.
func refusal(response interp.Response) ui.Element {
	if response.Lesson != nil && response.Lesson.Problems != nil {
		return problems(response.Lesson.Problems)
	}
	return ui.El("p.problem", ui.Attr("role", "alert"), ui.Prose(response.Error.Message))
}

// teachersPanel is closed at first, since its warnings quote the model answers.
func (v *view) teachersPanel(lesson opened, status, warnings ui.Element) ui.Element {
	outcome := ui.El("div", ui.Attr("role", "status"))
	download := ui.Button("", func() {
		ui.Fill(outcome, ui.NewBusy(v.worker.Stop).Element)
		v.handOut(lesson, func(response interp.Response) {
			if response.Error != nil {
				ui.Fill(outcome, ui.El("p", ui.Say("course.no-handout")), refusal(response))
				return
			}
			ui.Download(lesson.fileName("-handout.md"), "text/markdown", *response.Program)
			ui.Fill(outcome, warningBox(response.Lesson.Warnings))
		})
	}, ui.Say("course.download-handout"))
	tools := ui.El("div.toolbar", download)
	if _, exercises := v.notebook.Progress(lesson.Lesson); exercises > 0 {
		marks := lesson.place
		marks.marks = true
		ui.Add(tools, ui.El("a.button", ui.Attr("href", marks.href()), ui.Say("course.grade")))
	}
	return ui.El("details#for-teacher.card.homework", ui.El("summary", ui.Say("course.for-teacher"), " ", status),
		ui.El("div", warnings, ui.El("p", ui.Say("course.about-handout")), tools, outcome))
}

func (v *view) handOut(lesson opened, use func(interp.Response)) {
	v.worker.Queue(interp.Request{Command: "handout", Source: lesson.text}, worker.Handlers{Done: use})
}

// Share puts the handout of a file in the link, since no other browser has the file.
func (v *view) Share() bool {
	lesson := v.lesson
	if lesson.Lesson == nil || lesson.file == "" {
		return false
	}
	offer := func(handout string, warnings []wire.Problem) {
		params := link.Params{"view": Name, "file": lesson.fileName("-handout.md"), "handout": handout}
		v.app.OfferLink(params, ui.El("p.muted", ui.Say("course.share-about")), warningBox(warnings))
	}
	if lesson.Handout {
		offer(lesson.text, nil)
		return true
	}
	waiting := ui.El("div", ui.NewBusy(v.worker.Stop).Element)
	ui.Dialog(ui.Say("page.share.title"), waiting)
	v.handOut(lesson, func(response interp.Response) {
		switch {
		case !isConnected(waiting):
		case response.Error != nil:
			ui.Fill(waiting, ui.El("p", ui.Say("course.no-link")), refusal(response))
		default:
			offer(*response.Program, response.Lesson.Warnings)
		}
	})
	return true
}

// handInPanel saves the student's name and answers as one file. It is open in a handout, whose purpose that is.
func (v *view) handInPanel(lesson opened) ui.Element {
	if _, exercises := v.notebook.Progress(lesson.Lesson); exercises == 0 {
		return nil
	}
	name := ui.El("input", ui.Attr("autocomplete", "name"), ui.Attr("maxlength", 100), ui.Attr("pattern", `.*\S.*`),
		ui.Flag("required", true), ui.Attr("value", v.notebook.Student()))
	ui.Add(name, ui.On("input", func(ui.Event) { v.notebook.SetStudent(ui.Value(name)) }))
	saved := ui.El("p", ui.Attr("role", "status"))
	save := func() {
		answers := v.notebook.HandIn(strings.TrimSpace(ui.Value(name)), lesson.Lesson)
		_, exercises := v.notebook.Progress(lesson.Lesson)
		file := ui.SafeName(lesson.fileName(" "+answers.Name)) + homework.Extension
		ui.Download(file, "application/octet-stream", answers.Encode())
		ui.Fill(saved, ui.Say("course.saved", file, len(answers.Answers), exercises))
	}
	return ui.El("details#hand-in.card.homework", ui.Flag("open", lesson.Handout), ui.El("summary", ui.Say("course.hand-in")),
		ui.El("div", ui.El("p", ui.Say("course.about-hand-in")),
			form(save, ui.Field(ui.Say("course.your-name"), name), ui.El("button.primary", ui.Say("course.save-answers"))), saved))
}
