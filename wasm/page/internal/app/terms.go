//go:build js && wasm

package app

import (
	"github.com/rung/rung/interp"
	"github.com/rung/rung/wasm/page/internal/program"
	"github.com/rung/rung/wasm/page/internal/ui"
	"github.com/rung/rung/wasm/page/internal/worker"
)

var termLanguages = []string{"haskell", "ocaml"}

// showTerms opens the dialog that turns constructor terms into programs, and back.
func (a *App) showTerms() {
	reads, writes, written := ui.El("div.toolbar"), ui.El("div.toolbar"), ui.El("div")
	for _, language := range termLanguages {
		ui.Add(reads, a.readTermButton(language))
		ui.Add(writes, ui.Button("", func() { a.writeTerm(language, written) }, ui.Say("page.terms.write."+language)))
	}
	ui.Dialog(ui.Say("page.terms.title"), ui.El("p.muted", ui.Say("page.terms.about")), reads, writes, written)
}

func (a *App) readTermButton(language string) ui.Element {
	return ui.Button("", func() {
		ui.CloseDialog()
		request := a.draft.Request("fmt")
		request.From = language
		a.rewrite(request)
	}, ui.Say("page.terms.read."+language))
}

func (a *App) writeTerm(language string, into ui.Element) {
	request := a.Request("fmt")
	request.As = language
	a.Worker("format").Ask(request, worker.Handlers{Done: func(response interp.Response) {
		if response.Error != nil {
			ui.Fill(into, a.Problem(response.Error))
		} else {
			ui.Fill(into, copyField("#term", "page.terms.term", *response.Program))
		}
	}})
}

func (a *App) offerToReadTerm() {
	offer := ui.ByID("offer")
	ui.Fill(offer)
	if language := program.GuessTerm(a.draft.Text); language != "" {
		ui.Add(offer, ui.El("span", ui.Say("page.terms.offer")), a.readTermButton(language))
	}
}
