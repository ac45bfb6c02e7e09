//go:build js && wasm

// Package lessons is the Lessons view: the contents of the course, and one lesson at a time.
package lessons

import (
	"slices"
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
	app      *app.App
	panel    ui.Element
	worker   *worker.Worker
	notebook course.Notebook
	contents course.Contents

	// sheet is what the panel holds. What arrives for an earlier sheet is dropped.
	sheet  ui.Element
	shown  place
	cards  []*card
	hidden bool
	// The panel scrolls or, on a phone, the window.
	panelScroll, windowScroll float64
}

// New builds the view.
func New(a *app.App, panel ui.Element) app.View {
	v := &view{app: a, panel: panel, worker: a.Worker(Name), notebook: course.Notebook{Store: a.Store}}
	ui.Add(panel, ui.Attr("tabindex", -1))
	return v
}

// OpenFile keeps a teacher's lesson and shows it.
func OpenFile(a *app.App, name, text string) {
	// The engine refuses far less than this. Such a file must not crowd drafts out of storage.
	const mebibytes = 1
	if len(text) > mebibytes<<20 {
		ui.Notice("file", ui.Say("page.file.too-large", name, mebibytes))
		return
	}
	course.Notebook{Store: a.Store}.KeepFile(name, text)
	editions++
	a.Open(Name, link.Params{"file": name})
}

// editions counts the files opened, so that a file that is opened again is read again.
var editions int

func (v *view) Show(params link.Params) {
	wanted, returning := place{lesson: params["lesson"], file: params["file"], edition: editions}, v.hidden
	v.hidden = false
	if returning && wanted == v.shown && len(v.cards) > 0 && !slices.ContainsFunc(v.cards, (*card).isStale) {
		v.scrollTo(v.panelScroll, v.windowScroll)
		v.focus()
		return
	}
	v.shown = wanted
	v.draw()
}

// Hide leaves the lesson as it is, for a student who comes back from the lab.
func (v *view) Hide() {
	v.hidden = true
	v.panelScroll, v.windowScroll = v.panel.Underlying().Get("scrollTop").Float(), js.Global().Get("scrollY").Float()
}

func (v *view) scrollTo(panel, window float64) {
	v.panel.Underlying().Set("scrollTop", panel)
	js.Global().Call("scrollTo", 0, window)
}

func (v *view) draw() {
	v.worker.Cancel()
	for _, c := range v.cards {
		c.editor.Destroy()
	}
	v.cards = nil
	v.sheet = ui.El("div.sheet", ui.El("p.busy", ui.Say("page.working")))
	ui.Fill(v.panel, v.sheet)
	v.scrollTo(0, 0)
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
	if v.shown.isContents() {
		v.drawContents()
	} else {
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
		case sheet != v.sheet || !sheet.Underlying().Get("isConnected").Bool():
		case err != nil:
			v.fail(ui.Say("course.unreadable", err))
		default:
			use(text)
		}
	}
}
