//go:build js && wasm

package lessons

import (
	"slices"
	"strings"

	"github.com/rung/rung/internal/homework"
	"github.com/rung/rung/wasm/page/internal/app"
	"github.com/rung/rung/wasm/page/internal/course"
	"github.com/rung/rung/wasm/page/internal/link"
	"github.com/rung/rung/wasm/page/internal/ui"
)

// Extensions name the files that only this view opens.
const Extensions = ".md,.markdown," + homework.Extension

// TakeFiles opens the lessons among files that were dropped or chosen, and grades the students' files.
// A program is a student's if it comes with a lesson, or is dropped on a table of marks.
func TakeFiles(a *app.App, files []ui.File) (others []ui.File) {
	isLesson := func(f ui.File) bool { return f.Extension() == ".md" || f.Extension() == ".markdown" }
	isAnswers := func(f ui.File) bool { return strings.Contains(strings.ToLower(f.Name()), homework.Extension) }
	isProgram := func(f ui.File) bool { return f.Extension() == ".rung" }
	others = slices.DeleteFunc(slices.Clone(files), isLesson)
	lessons := slices.DeleteFunc(slices.Clone(files), func(f ui.File) bool { return !isLesson(f) })
	var shown place
	if inSight != nil {
		shown = inSight.shown
	}
	hasAnswers := slices.ContainsFunc(others, isAnswers)
	switch {
	case shown.marks && len(others) > 0:
		grade(a, shown, files) // a lesson among them is what some student took for their answers
	case len(lessons) == 1 && (hasAnswers || slices.ContainsFunc(others, isProgram)):
		keepFiles(a, lessons, func(kept place) { grade(a, kept, others) })
	case hasAnswers && len(lessons) == 0 && !shown.isContents():
		grade(a, shown, others)
	case hasAnswers:
		ui.Notice("file", ui.Say("course.lesson-first"))
	default:
		openLessons(a, lessons)
		return others
	}
	return nil
}

// openLessons stays on the marks of a lesson whose new edition this is.
func openLessons(a *app.App, files []ui.File) {
	keepFiles(a, files, func(kept place) {
		kept.marks = inSight != nil && inSight.shown.marks && inSight.shown.file == kept.file
		show(a, kept)
	})
}

func keepFiles(a *app.App, files []ui.File, use func(kept place)) {
	ui.ReadFiles(files, func(name, text string) {
		if fitsInStorage(name, text) {
			course.Notebook{Store: a.Store}.KeepFile(name, text)
			editions++
			use(place{file: name})
		}
	})
}

// fitsInStorage keeps a file from crowding drafts out. The engine refuses far smaller ones.
func fitsInStorage(name, text string) bool {
	const mebibytes = 1
	if len(text) > mebibytes<<20 {
		ui.Notice("file", ui.Say("page.file.too-large", name, mebibytes))
	}
	return len(text) <= mebibytes<<20
}

// editions counts the changes to files, so that a sheet that shows one is drawn again.
var editions int

func show(a *app.App, p place) {
	ui.CloseDialog()
	ui.Dismiss("file")
	a.Open(Name, p.params())
}

// placeOf reads a link. A handout in it is kept like a file, so that the student finds it again without the link.
func (v *view) placeOf(params link.Params) place {
	p := place{lesson: params["lesson"], file: params["file"], marks: params["marks"] != "", edition: editions}
	if text := params["handout"]; text != "" && fitsInStorage(p.file, text) {
		p.file = v.notebook.AddFile(p.file, text)
	}
	return p
}
