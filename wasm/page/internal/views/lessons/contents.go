//go:build js && wasm

package lessons

import (
	"strings"

	"github.com/rung/rung/wasm/page/internal/ui"
)

func toContents() ui.Element {
	return ui.El("a", ui.Attr("href", place{}.href()), ui.Say("course.to-contents"))
}

// drawContents waits for every lesson, as titles and exercises are known only from the files.
func (v *view) drawContents() {
	names, loaded := v.contents.Lessons(), map[string]opened{}
	for _, name := range names {
		v.load(place{lesson: name}, func(lesson opened) {
			if loaded[name] = lesson; len(loaded) == len(names) {
				v.listLessons(loaded)
			}
		})
	}
}

func (v *view) listLessons(loaded map[string]opened) {
	parts := ui.El("div.parts")
	var next ui.Element
	number, allSolved, allExercises := 1, 0, 0
	for _, part := range v.contents {
		list := ui.El("ol", ui.Attr("start", number))
		for _, name := range part.Lessons {
			lesson := loaded[name]
			solved, exercises := v.notebook.Progress(lesson.Lesson)
			if next == nil && solved < exercises {
				next = ui.El("a.button.primary", ui.Attr("href", lesson.href()), ui.Say("course.next-to-do", lesson.Title))
			}
			ui.Add(list, ui.El("li", v.entry(lesson)))
			number, allSolved, allExercises = number+1, allSolved+solved, allExercises+exercises
		}
		ui.Add(parts, ui.El("section.card", ui.El("h3", ui.Say("course.part."+part.Name)), list))
	}
	ui.Add(v.sheet, ui.Attr("class", "sheet contents"))
	v.present(
		ui.El("h2", ui.Say("course.title")),
		ui.El("p", ui.Say("course.about")),
		ui.El("div.toolbar", next, ui.El("span#course-progress.muted", ui.Say("course.progress", allSolved, allExercises))),
		parts, v.ownLessons())
}

func (v *view) entry(lesson opened) ui.Element {
	solved, exercises := v.notebook.Progress(lesson.Lesson)
	dots := strings.Repeat("●", solved) + strings.Repeat("○", exercises-solved)
	return ui.El("a.entry", ui.Attr("href", lesson.href()), ui.Flag("data-done", solved == exercises),
		ui.El("span", lesson.Title),
		ui.El("span.dots", ui.Attr("role", "img"), ui.Label(ui.Text("course.progress", solved, exercises)), dots))
}

func (v *view) ownLessons() ui.Element {
	files := ui.El("ul.files")
	for _, name := range v.notebook.Files() {
		remove := ui.Button(".quiet", func() {
			v.notebook.RemoveFile(name)
			v.draw()
		}, ui.Attr("aria-label", ui.Text("course.remove-named", name)), ui.Say("course.remove"))
		ui.Add(files, ui.El("li", ui.El("a", ui.Attr("href", place{file: name}.href()), name), remove))
	}
	choose := ui.Button("", func() {
		ui.ChooseFiles(".md,.markdown,.txt", func(files []ui.File) { openLessons(v.app, files) })
	}, ui.Say("course.open-file"))
	return ui.El("section.card.own", ui.El("h3", ui.Say("course.own")), ui.El("p", ui.Say("course.own-about")),
		files, ui.El("div.toolbar", choose, addressForm()))
}

// addressForm is nil in a page that was opened from a disk, which can fetch nothing.
func addressForm() ui.Element {
	if location().Get("protocol").String() == "file:" {
		return nil
	}
	address := ui.El("input", ui.Attr("placeholder", "week1/closures.md"), ui.Flag("required", true), plainInput)
	return form(func() { visit(place{lesson: strings.TrimSpace(ui.Value(address))}.href()) },
		ui.Field(ui.Say("course.address"), address), ui.El("button", ui.Say("course.open-address")))
}

func form(submit func(), content ...any) ui.Element {
	element := ui.El("form.toolbar", content...)
	ui.Add(element, ui.On("submit", func(event ui.Event) {
		event.PreventDefault()
		submit()
	}))
	return element
}

// plainInput keeps a phone's keyboard from correcting code.
var plainInput ui.Option = func(input ui.Element) {
	ui.Add(input, ui.Attr("autocomplete", "off"), ui.Attr("autocapitalize", "off"), ui.Attr("spellcheck", false))
}
