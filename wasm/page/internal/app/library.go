//go:build js && wasm

package app

import (
	"cmp"
	"errors"
	"path"
	"strings"
	"syscall/js"

	"github.com/rung/rung/wasm/page/internal/host"
	"github.com/rung/rung/wasm/page/internal/link"
	"github.com/rung/rung/wasm/page/internal/program"
	"github.com/rung/rung/wasm/page/internal/store"
	"github.com/rung/rung/wasm/page/internal/ui"
)

// showDrafts opens the dialog in which drafts are named, opened, deleted and backed up.
func (a *App) showDrafts() {
	a.flush()
	list := ui.El("ul.choices.drafts")
	name := ui.El("input#draft-name", ui.Attr("value", a.draft.Name), ui.Attr("maxlength", maxNameLength))
	ui.Add(name, ui.On("input", func(ui.Event) {
		a.draft.Name = cmp.Or(strings.TrimSpace(ui.Value(name)), ui.Text("page.untitled"))
		a.save()
		a.showName()
		a.listDrafts(list)
	}))
	a.listDrafts(list)
	ui.Dialog(ui.Say("page.drafts.title"),
		ui.Field(ui.Say("page.drafts.name"), name),
		ui.El("div.toolbar",
			ui.Button(".primary", a.newDraft, ui.Say("page.drafts.new")),
			ui.Button("", a.chooseFiles, ui.Say("page.drafts.open")),
			ui.Button("", a.saveFile, ui.Say("page.drafts.save"))),
		list,
		ui.El("p.muted", ui.Say("page.drafts.where")),
		ui.El("div.toolbar",
			ui.Button("", a.exportAll, ui.Say("page.drafts.export")),
			ui.Button("", func() { ui.ChooseFiles(".json", a.openFile) }, ui.Say("page.drafts.import"))))
}

func (a *App) listDrafts(list ui.Element) {
	ui.Fill(list)
	for _, draft := range a.Store.Drafts() {
		name := cmp.Or(draft.Name, ui.Text("page.untitled"))
		row := ui.El("li")
		ui.Add(row,
			ui.Button(".choice", func() { a.openDraft(draft) },
				ui.Attr("aria-current", draft.ID == a.draft.ID), name, ui.El("small", shorten(draft.Text, 100))),
			ui.Button(".quiet", func() { a.deleteDraft(draft, row) },
				ui.Attr("aria-label", ui.Text("page.drafts.delete-named", name)), ui.Say("page.drafts.delete")))
		ui.Add(list, row)
	}
}

func (a *App) openDraft(draft store.Draft) {
	ui.CloseDialog()
	if fresh, ok := a.Store.Draft(draft.ID); ok {
		draft = fresh
	}
	a.show(draft, a.programView(), nil)
	a.writeAddress()
}

// programView is the view in which to show another program.
func (a *App) programView() string {
	if a.view == lessonsView {
		return runView
	}
	return a.view
}

func (a *App) newDraft() {
	ui.CloseDialog()
	a.show(store.Draft{}, runView, nil)
	a.Editor.Insert("")
}

// deleteDraft asks nothing, and offers to undo.
func (a *App) deleteDraft(draft store.Draft, row ui.Element) {
	a.Store.Delete(draft.ID)
	if draft.ID == a.draft.ID {
		a.show(a.latestDraft(), a.programView(), nil)
	}
	undo := ui.Button(".quiet", func() {
		a.Store.Save(&draft)
		a.showDrafts()
	}, ui.Say("page.drafts.undo"))
	ui.Fill(row, ui.El("span.choice.muted", ui.Say("page.drafts.deleted", draft.Name)), undo)
	undo.Focus()
}

func (a *App) chooseFiles() {
	accept := ".rung,.txt,.hs,.ml,.json"
	for _, plugin := range a.plugins {
		if plugin.Extension != "" {
			accept += "," + plugin.Extension
		}
	}
	ui.ChooseFiles(accept, a.openFile)
}

func (a *App) acceptDrops() {
	// Listening on the way down keeps the editor from pasting a dropped file into the open draft.
	listener := host.Func(func(args []js.Value) {
		event, transfer := args[0], args[0].Get("dataTransfer")
		if !transfer.Truthy() || !transfer.Get("types").Call("includes", "Files").Bool() {
			return
		}
		event.Call("preventDefault")
		event.Call("stopPropagation")
		if event.Get("type").String() == "drop" {
			ui.ReadFiles(transfer.Get("files"), a.openFile)
		}
	})
	js.Global().Call("addEventListener", "dragover", listener, true)
	js.Global().Call("addEventListener", "drop", listener, true)
}

func (a *App) openFile(name, text string) {
	ui.CloseDialog()
	extension := strings.ToLower(path.Ext(name))
	for _, plugin := range a.plugins {
		if plugin.Extension != "" && plugin.Extension == extension {
			plugin.OpenFile(a, name, text)
			return
		}
	}
	switch {
	case extension == ".json":
		a.importAll(name, text)
	case len(text) > link.MaxMiB<<20:
		ui.Notice("file", ui.Say("page.file.too-large", name, link.MaxMiB))
	default:
		a.show(store.Draft{Name: strings.TrimSuffix(name, ".rung"), Program: program.Program{Text: text}}, a.programView(), nil)
		a.save()
	}
}

// FileName is a name for a file made from the draft, such as "suma.svg".
func (a *App) FileName(extension string) string {
	words := strings.FieldsFunc(a.draft.Name, func(r rune) bool { return r < ' ' || strings.ContainsRune(` /\:*?"<>|`, r) })
	return cmp.Or(strings.Join(words, "-"), "program") + extension
}

// saveFile writes the picker's rung as a #lang line, as a file has no other place for it.
func (a *App) saveFile() {
	text := a.draft.Text
	if rung := a.draft.Rung(); rung != program.Full && a.draft.LangLine() == "" && program.GuessTerm(text) == "" {
		text = "#lang " + rung + "\n" + text
	}
	ui.Download(a.FileName(".rung"), "application/octet-stream", text)
}

func (a *App) exportAll() {
	a.flush()
	ui.Download("rung-backup.json", "application/json", a.Store.Export())
}

func (a *App) importAll(name, text string) {
	added, err := a.Store.Import(text)
	switch {
	case errors.Is(err, store.ErrNewerBackup):
		ui.Notice("file", ui.Say("page.file.newer", name))
	case err != nil:
		ui.Notice("file", ui.Say("page.file.not-backup", name))
	default:
		ui.Notice("file", ui.Say("page.drafts.imported", added))
		a.mounted[a.view].Show(a.params)
	}
}
