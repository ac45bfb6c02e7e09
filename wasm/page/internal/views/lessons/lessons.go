//go:build js && wasm

// Package lessons is the Lessons view: the contents of the course, and one lesson at a time.
package lessons

import (
	"sync"
	"syscall/js"

	"github.com/rung/rung/wasm/page/internal/app"
	"github.com/rung/rung/wasm/page/internal/course"
	"github.com/rung/rung/wasm/page/internal/host"
	"github.com/rung/rung/wasm/page/internal/link"
	"github.com/rung/rung/wasm/page/internal/ui"
	"github.com/rung/rung/wasm/page/internal/worker"
)

// Name is the view's name in links.
const Name = "lessons"

type view struct {
	app   *app.App
	panel ui.Element
	// worker serves what the reader asks for, and checker the check of a teacher's lesson, which may be long.
	worker, checker *worker.Worker
	notebook        course.Notebook
	contents        course.Contents

	// sheet is what the panel holds. What arrives for an earlier sheet is dropped.
	sheet ui.Element
	shown place
	// lesson is the one on the sheet, once it has been read.
	lesson   opened
	cards    []*card
	progress ui.Element
	headings map[string]ui.Element
	// heading is the one that the address names.
	heading string
	// scrolls has where the reader was, under each heading that an address named.
	scrolls map[string]scroll
}

// scroll has two parts, because the panel scrolls or, on a phone, the window.
type scroll struct{ panel, window float64 }

// inSight is the view while it is shown.
var inSight *view

// followOtherTabs keeps the cards up to date with what is typed elsewhere.
var followOtherTabs = sync.OnceFunc(func() {
	// A page that Back brings out of the browser's cache has missed the storage events.
	for _, event := range []string{"storage", "pageshow"} {
		ui.Listen(js.Global(), event, func(ui.Event) {
			if inSight != nil {
				inSight.refresh()
			}
		})
	}
})

// New builds the view.
func New(a *app.App, panel ui.Element) app.View {
	followOtherTabs()
	ui.Add(panel, ui.Attr("tabindex", -1))
	return &view{app: a, panel: panel, worker: a.Worker(Name), checker: a.Worker(Name + "-check"), notebook: course.Notebook{Store: a.Store}}
}

func (v *view) Show(params link.Params) {
	wanted, returning, lastHeading := v.placeOf(params), inSight != v, v.heading
	inSight, v.heading = v, params["heading"]
	if wanted != v.shown || v.lesson.Lesson == nil {
		v.shown = wanted
		v.draw()
		return
	}
	v.refresh()
	switch {
	case v.heading != "" && v.heading != lastHeading:
		v.goToHeading(v.heading)
	case returning:
		v.scrollTo(v.scrolls[v.heading])
		v.focus()
	}
}

// Hide leaves the lesson as it is, for a student who comes back from the lab.
func (v *view) Hide() {
	inSight = nil
	v.scrolls[v.heading] = scroll{v.panel.Underlying().Get("scrollTop").Float(), js.Global().Get("scrollY").Float()}
}

// refresh shows what an import or another tab has changed.
func (v *view) refresh() {
	for _, c := range v.cards {
		c.refresh()
	}
	v.showProgress()
}

func (v *view) goToHeading(anchor string) {
	if heading := v.headings[anchor]; heading != nil && anchor != "" {
		heading.Underlying().Call("scrollIntoView")
		heading.Focus()
	}
}

func (v *view) scrollTo(at scroll) {
	v.panel.Underlying().Set("scrollTop", at.panel)
	js.Global().Call("scrollTo", 0, at.window)
}

func (v *view) draw() {
	v.worker.Cancel()
	v.checker.Cancel()
	for _, c := range v.cards {
		c.editor.Destroy()
	}
	v.lesson, v.cards, v.progress, v.headings = opened{}, nil, nil, map[string]ui.Element{}
	v.sheet = ui.El("div.sheet", ui.El("p.busy", ui.Say("page.working")))
	ui.Fill(v.panel, v.sheet)
	v.scrolls = map[string]scroll{}
	v.scrollTo(scroll{})
	if v.contents != nil {
		v.drawPlace()
		return
	}
	host.ReadFile("lessons/contents.txt", v.whenRead(func(text string) {
		v.contents = course.ReadContents(text)
		v.drawPlace()
	}))
}

func (v *view) drawPlace() {
	switch {
	case v.shown.isContents():
		v.drawContents()
	case v.shown.marks:
		v.load(v.shown, v.drawMarks)
	default:
		v.load(v.shown, v.drawLesson)
	}
}

// present puts the finished sheet in place, and moves the reader to its top.
func (v *view) present(content ...any) {
	ui.Fill(v.sheet, content...)
	// A change of language redraws the view from a control that must keep the focus.
	if picker := ui.ByID("language"); picker == nil || !ui.HasFocus(picker) {
		v.focus()
	}
}

// focus lets the keyboard scroll the sheet, and Tab start from its top.
func (v *view) focus() { v.panel.Underlying().Call("focus", map[string]any{"preventScroll": true}) }

func (v *view) fail(sentence any) {
	v.present(toContents(), ui.El("div.problem", ui.Attr("role", "alert"), ui.El("p", sentence)))
}

// whenRead passes a file's text on, unless the reader has moved on or it could not be read.
func (v *view) whenRead(use func(text string)) func(string, error) {
	sheet := v.sheet
	return func(text string, err error) {
		switch {
		case sheet != v.sheet || !isConnected(sheet):
		case err != nil:
			v.fail(ui.Say("course.unreadable", err))
		default:
			use(text)
		}
	}
}

func isConnected(element ui.Element) bool { return element.Underlying().Get("isConnected").Bool() }
