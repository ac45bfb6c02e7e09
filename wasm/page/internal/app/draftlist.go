//go:build js && wasm

package app

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rung/rung/wasm/page/internal/host"
	"github.com/rung/rung/wasm/page/internal/store"
	"github.com/rung/rung/wasm/page/internal/ui"
)

// draftList is the dialog in which drafts are named, opened, deleted and backed up.
type draftList struct {
	app        *App
	name, list ui.Element
	// deleted are the drafts that can be brought back, and wasOpen is the ID of the one that was in the editor.
	deleted []store.Draft
	wasOpen string
}

func (a *App) showDrafts() {
	a.flush()
	d := &draftList{app: a, list: ui.El("ul.choices.drafts")}
	d.name = ui.El("input#draft-name", ui.Attr("value", a.draft.Name), ui.Attr("maxlength", maxNameLength), ui.On("input", d.rename))
	d.draw()
	mayBeCleared := ui.El("p#not-persistent", ui.Flag("hidden", true), ui.Say("page.drafts.not-persistent"))
	host.Persist(func(granted bool) { ui.Add(mayBeCleared, ui.Flag("hidden", granted)) })
	ui.Dialog(ui.Say("page.drafts.title"),
		ui.Field(ui.Say("page.drafts.name"), d.name),
		ui.El("div.toolbar",
			ui.Button(".primary", a.newDraft, ui.Say("page.drafts.new")),
			ui.Button("", a.chooseFiles, ui.Say("page.drafts.open")),
			ui.Button("", a.saveFile, ui.Say("page.drafts.save"))),
		d.list,
		ui.El("p.muted", ui.Say("page.drafts.where")), mayBeCleared,
		ui.El("div.toolbar",
			ui.Button("", a.exportAll, ui.Say("page.drafts.export")),
			ui.Button("", func() { ui.ChooseFiles(".json", a.openFiles) }, ui.Say("page.drafts.import"))))
}

func (d *draftList) rename(ui.Event) {
	d.app.draft.Name = cmp.Or(strings.TrimSpace(ui.Value(d.name)), ui.Text("page.untitled"))
	d.app.save()
	d.app.showName()
	d.draw()
}

// draw lists the drafts, with each deleted one in its old place.
func (d *draftList) draw() {
	drafts := append(d.app.Store.Drafts(), d.deleted...)
	slices.SortFunc(drafts, store.LatestFirst)
	ui.Fill(d.list)
	for _, draft := range drafts {
		name, id := cmp.Or(draft.Name, ui.Text("page.untitled")), ui.Attr("id", "draft-"+draft.ID)
		if slices.Contains(d.deleted, draft) {
			ui.Add(d.list, ui.El("li", ui.El("span.choice.muted", ui.Say("page.drafts.deleted", name)),
				ui.Button(".quiet", func() { d.restore(draft) }, id, ui.Say("page.drafts.undo"))))
			continue
		}
		ui.Add(d.list, ui.El("li",
			ui.Button(".choice", func() { d.app.openDraft(draft) },
				ui.Attr("aria-current", draft.ID == d.app.draft.ID), name, ui.El("small", shorten(draft.Text, 100))),
			ui.Button(".quiet", func() { d.remove(draft) }, id,
				ui.Attr("aria-label", ui.Text("page.drafts.delete-named", name)), ui.Say("page.drafts.delete"))))
	}
}

// remove asks nothing, and offers to undo. The open draft gives way to an
// empty one, so that what is typed next changes no other by surprise.
func (d *draftList) remove(draft store.Draft) {
	if fresh, ok := d.app.Store.Draft(draft.ID); ok {
		draft = fresh
	}
	d.app.Store.Delete(draft.ID)
	d.deleted = append(d.deleted, draft)
	if draft.ID == d.app.draft.ID {
		d.wasOpen = draft.ID
		d.open(store.Draft{})
	}
	d.redrawAt(draft)
}

func (d *draftList) restore(draft store.Draft) {
	d.deleted = slices.DeleteFunc(d.deleted, func(other store.Draft) bool { return other.ID == draft.ID })
	wasOpen := draft.ID == d.wasOpen
	d.app.Store.Keep(&draft) // under a new ID, if another tab has saved it since
	if wasOpen {
		d.open(draft)
	}
	d.redrawAt(draft)
}

func (d *draftList) open(draft store.Draft) {
	d.app.show(draft, trial{}, d.app.programView(), nil)
	d.app.writeAddress()
	ui.SetValue(d.name, d.app.draft.Name)
}

func (d *draftList) redrawAt(draft store.Draft) {
	d.draw()
	ui.ByID("draft-" + draft.ID).Focus()
}

func (a *App) openDraft(draft store.Draft) {
	ui.CloseDialog()
	if fresh, ok := a.Store.Draft(draft.ID); ok {
		draft = fresh
	}
	a.Store.SetCurrent(draft.ID)
	a.goTo(func() { a.show(draft, trial{}, a.programView(), nil) })
}

func (a *App) newDraft() {
	ui.CloseDialog()
	a.goTo(func() { a.show(store.Draft{}, trial{}, runView, nil) })
	a.Editor.Insert("")
}
