//go:build js && wasm

package app

import (
	"cmp"
	"sync"
	"syscall/js"
	"time"

	"github.com/rung/rung/wasm/page/internal/examples"
	"github.com/rung/rung/wasm/page/internal/host"
	"github.com/rung/rung/wasm/page/internal/link"
	"github.com/rung/rung/wasm/page/internal/program"
	"github.com/rung/rung/wasm/page/internal/store"
	"github.com/rung/rung/wasm/page/internal/ui"
)

const (
	maxNameLength = 80
	// A text longer than this is saved after a pause, and not at each key.
	longDraftBytes = 32 << 10
	savePause      = 300 * time.Millisecond
)

func (a *App) openStore() {
	a.Store = store.New(host.Storage("localStorage"), host.Storage("sessionStorage"))
	a.Store.OnTrouble = func(failing bool) {
		if failing {
			ui.Notice("storage", ui.Say("page.storage-fails"), ui.Button("", a.exportAll, ui.Say("page.drafts.export")))
		} else {
			ui.Dismiss("storage")
		}
	}
	a.Store.OnWork = sync.OnceFunc(func() { host.Persist(func(bool) {}) })
	// A page that Back brings out of the browser's cache has missed the storage events.
	for _, event := range []string{"storage", "pageshow"} {
		ui.Listen(js.Global(), event, func(ui.Event) { a.keepIfOvertaken() })
	}
	ui.Listen(js.Global(), "pagehide", func(ui.Event) { a.flush() })
	ui.Listen(ui.Document(), "visibilitychange", func(ui.Event) { a.flush() })
	ui.Listen(js.Global(), "beforeunload", func(event ui.Event) {
		if a.flush(); a.Store.Failing() {
			event.PreventDefault()
		}
	})
}

// openFirstProgram opens the link, or else the last draft, or else the welcome.
func (a *App) openFirstProgram() {
	last, found := a.Store.Draft(host.Get("lastDraft").String())
	if early := host.Get("earlyDraft").String(); early != "" {
		a.Store.Delete(early)
		a.adoptEarlyTyping(last)
		return
	}
	if !found {
		last = a.latestDraft()
	}
	a.openAddress(last)
}

// adoptEarlyTyping keeps what was typed while Go loaded, as an edit of what the
// start-up script showed: a plain link's program, or the last draft, which may be empty.
func (a *App) adoptEarlyTyping(last store.Draft) {
	_, fragment := currentAddress()
	typed := a.Editor.Text()
	params, err := link.Decode(fragment)
	if err != nil || link.IsPacked(fragment) || a.unknownChoice(params) != "" { // the link is not what was edited
		own := store.Draft{Name: ui.Text("page.untitled"), Program: program.Program{Text: typed}}
		a.Store.Save(&own)
		a.openAddress(own)
		return
	}
	if _, hasCode := params["code"]; hasCode {
		params["code"] = typed
	}
	last.Text = typed
	a.useLinkSettings(params)
	a.openParams(params, last)
	a.save()
	a.writeAddress()
}

// latestDraft is the draft saved last, or else the welcome. An embedded page never opens the student's own work unasked.
func (a *App) latestDraft() store.Draft {
	if drafts := a.Store.Drafts(); len(drafts) > 0 && !a.embed {
		return drafts[0]
	}
	welcome := examples.Welcome(ui.Language)
	return store.Draft{Name: ui.Text(welcome.Title), Program: program.Program{Text: welcome.Link["code"]}}
}

// show puts a draft in the editor, runs it, and opens a view.
func (a *App) show(draft store.Draft, tried trial, view string, params link.Params) {
	a.flush()
	ui.Dismiss("program")
	if first := a.view == ""; draft.Text != a.Editor.Text() || !first && draft.ID != a.draft.ID {
		a.Editor.Load(draft.Text)
	}
	draft.Text, draft.Name = a.Editor.Text(), cmp.Or(draft.Name, ui.Text("page.untitled"))
	a.draft, a.trial = draft, tried
	a.showName()
	a.showSemantics()
	a.fitLength(false)
	a.settleLater.Stop()
	a.Runner.start()
	a.Runner.afterwards(a.check) // a second worker would slow the first result
	// Another program's step number means nothing here, but the place in the course does.
	a.hideView()
	a.leftWith, a.view = map[string]link.Params{lessonsView: a.leftWith[lessonsView]}, ""
	a.Open(view, params)
}

func (a *App) saveEdit() {
	if len(a.draft.Text) > longDraftBytes && a.draft.ID != "" {
		a.saveLater.Start(savePause)
	} else {
		a.save()
	}
}

func (a *App) flush() {
	if a.saveLater.Pending() {
		a.save()
	}
}

func (a *App) save() {
	a.write(a.Store.Save)
	if !a.embed {
		a.Store.SetCurrent(a.draft.ID)
	}
}

// keepIfOvertaken keeps this tab's text when another tab has changed the draft.
// That is no edit: the other tab's text stays the latest, and the one that a restart opens.
func (a *App) keepIfOvertaken() {
	if !a.Store.Overtaken(a.draft) {
		return
	}
	if theirs, ok := a.Store.Draft(a.draft.ID); ok && theirs.Program == a.draft.Program {
		a.draft = theirs // it was only renamed
		a.showName()
		return
	}
	a.write(a.Store.Keep)
}

// write stores the draft, which may give it an ID, or a new one.
func (a *App) write(put func(*store.Draft)) {
	a.saveLater.Stop()
	before := a.draft.ID
	put(&a.draft)
	if a.draft.ID == before {
		return
	}
	a.showName()
	a.writeAddress()
	if before != "" {
		ui.Notice("program", ui.Say("page.drafts.forked", a.draft.Name))
	}
}

func (a *App) showName() {
	ui.Document().Set("title", a.draft.Name+" · Rung")
	if button := ui.ByID("drafts"); button != nil {
		ui.Fill(button, ui.El("span.visually-hidden", ui.Say("page.drafts.title"), ": "), a.draft.Name)
	}
}
