//go:build js && wasm

// Package desugar is the Desugar view: the program's expansion, beside the program.
package desugar

import (
	"github.com/rung/rung/interp"
	"github.com/rung/rung/wasm/page/internal/app"
	"github.com/rung/rung/wasm/page/internal/editor"
	"github.com/rung/rung/wasm/page/internal/link"
	"github.com/rung/rung/wasm/page/internal/ui"
	"github.com/rung/rung/wasm/page/internal/worker"
)

type view struct {
	app          *app.App
	worker       *worker.Worker
	status, card ui.Element
	open         ui.Element
	listing      editor.Editor
}

// New builds the view.
func New(a *app.App, panel ui.Element) app.View {
	v := &view{app: a, worker: a.Worker("desugar"), status: ui.El("div", ui.Flag("hidden", true))}
	v.open = ui.Button("", v.openExpansion, ui.Say("page.desugar.open"))
	v.card = ui.Card("#expansion", ui.Say("page.desugar.title"))
	ui.Add(panel, ui.El("div.toolbar", ui.El("p.muted.spacer", ui.Say("page.desugar.about")), v.open), v.status, v.card)
	v.listing = editor.New(v.card, editor.Options{Label: ui.Text("page.desugar.title"), ReadOnly: true})
	return v
}

func (v *view) Show(link.Params) {
	v.worker.Ask(v.app.Request("desugar"), worker.Handlers{Done: func(response interp.Response) {
		failed := response.Error != nil
		ui.Add(v.card, ui.Flag("hidden", failed))
		ui.Add(v.open, ui.Flag("disabled", failed))
		ui.Fill(v.status, ui.Flag("hidden", !failed))
		if failed {
			ui.Add(v.status, v.app.Problem(response.Error))
		} else if *response.Program != v.listing.Text() {
			v.listing.Load(*response.Program)
		}
	}})
}

func (v *view) Hide() { v.worker.Cancel() }

func (v *view) openExpansion() {
	p := v.app.Program()
	v.app.OpenLink(link.Params{
		"code": v.listing.Text(), "title": ui.Text("page.desugar.title"),
		"lang": p.Rung(), "scope": p.Scope, "strategy": p.Strategy,
	})
}
