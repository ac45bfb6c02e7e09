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

func (a *App) chooseFiles() {
	accept := ".rung,.txt,.hs,.ml,.json"
	for _, plugin := range a.plugins {
		if plugin.Extensions != "" {
			accept += "," + plugin.Extensions
		}
	}
	ui.ChooseFiles(accept, a.openFiles)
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
			a.openFiles(ui.Files(transfer.Get("files")))
		}
	})
	js.Global().Call("addEventListener", "dragover", listener, true)
	js.Global().Call("addEventListener", "drop", listener, true)
}

func (a *App) openFiles(files []ui.File) {
	for _, plugin := range a.plugins {
		if plugin.TakeFiles != nil {
			files = plugin.TakeFiles(a, files)
		}
	}
	ui.ReadFiles(files, a.openFile)
}

func (a *App) openFile(name, text string) {
	ui.CloseDialog()
	switch {
	case strings.EqualFold(path.Ext(name), ".json"):
		a.importAll(name, text)
	case len(text) > link.MaxMiB<<20:
		ui.Notice("file", ui.Say("page.file.too-large", name, link.MaxMiB))
	default:
		opened := store.Draft{Name: strings.TrimSuffix(name, ".rung"), Program: program.Program{Text: text}}
		a.goTo(func() { a.show(opened, trial{}, a.programView(), nil) })
		a.save()
	}
}

// FileName is a name for a file made from the draft, such as "suma.svg".
func (a *App) FileName(extension string) string {
	return cmp.Or(ui.SafeName(a.draft.Name), "program") + extension
}

func (a *App) saveFile() {
	ui.Download(a.FileName(".rung"), "application/octet-stream", a.Program().FileText())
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
