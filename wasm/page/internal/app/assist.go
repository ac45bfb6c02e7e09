//go:build js && wasm

package app

import (
	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/interp"
	"github.com/rung/rung/wasm/page/internal/editor"
	"github.com/rung/rung/wasm/page/internal/program"
	"github.com/rung/rung/wasm/page/internal/ui"
	"github.com/rung/rung/wasm/page/internal/worker"
)

// Assist gives an editor completion, help and jumps for the program that it holds.
func (a *App) Assist(e editor.Editor, held func() program.Program) {
	e.Assist(editor.Assistant{OpenLibrary: a.showLibrary, Ask: func(line, column int, done func(*wire.Names)) {
		request := held().Request("names")
		request.Line, request.Column = line, column
		a.Worker("names").Queue(request, worker.Handlers{Done: func(response interp.Response) { done(response.Names) }})
	}})
}

// showLibrary opens a file of the library at a name. It is a dialog, so the draft stays as it is.
func (a *App) showLibrary(name wire.Name) {
	listing := ui.El("div#library")
	ui.Dialog(ui.Say("editor.library", name.File), ui.El("p.muted", ui.Say("editor.library.about")), listing)
	e := editor.New(listing, editor.Options{Text: name.Source, Label: name.File, ReadOnly: true})
	ui.Add(ui.ByID("dialog"), ui.On("close", func(ui.Event) { e.Destroy() }))
	a.Assist(e, func() program.Program { return program.Program{Text: name.Source, Lang: program.Meta} })
	e.Mark("mark-current", name.Place)
	e.GoTo(name.Place)
}
