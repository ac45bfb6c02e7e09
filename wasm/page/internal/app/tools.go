//go:build js && wasm

package app

import (
	"cmp"
	"strings"

	"github.com/rung/rung/interp"
	"github.com/rung/rung/wasm/page/internal/program"
	"github.com/rung/rung/wasm/page/internal/ui"
	"github.com/rung/rung/wasm/page/internal/worker"
)

// drawTools makes the pickers and buttons above the editor.
func (a *App) drawTools() {
	choosePair := func(string) {
		first := ui.Value(ui.ByID("scope"))
		if a.Program().Rung() == program.Meta && first == program.Scopes[0] {
			first = program.Meta
		}
		a.Choose(first + "/" + ui.Value(ui.ByID("strategy")))
	}
	symbol := func(text, label string) ui.Element {
		return ui.Button(".symbol", func() { a.Editor.Insert(text) }, ui.Label(ui.Text(label)), text)
	}
	ui.Fill(ui.ByID("tools"),
		ui.El("div.toolbar",
			a.rungPicker(),
			ui.El("span.spacer"),
			symbol("λ", "page.insert-lambda"), symbol("π", "page.insert-pi"),
			ui.Button("#format", func() { a.rewrite(a.draft.Request("fmt")) }, ui.Say("page.format")),
			ui.Button("#run.primary", a.Run, ui.Attr("title", "Ctrl+Enter"), ui.Attr("aria-keyshortcuts", "Control+Enter"), ui.Say("page.run"))),
		ui.El("div#semantics.toolbar",
			ui.Select("#scope", choices(program.Scopes, "page.scope."), "", choosePair, ui.Label(ui.Text("page.pick.scope"))),
			ui.Select("#strategy", choices(program.Strategies, "page.strategy."), "", choosePair, ui.Label(ui.Text("page.pick.strategy")))),
		ui.El("div#trial-bar.toolbar"),
		ui.El("div#below-tools",
			ui.El("p#about-rung"),
			ui.Button("#find.quiet", a.Editor.Find, ui.Attr("title", ui.Text("editor.find-replace")), ui.Say("editor.find")),
			ui.Button("#more.symbol.quiet", a.showTerms, ui.Label(ui.Text("page.terms.title")), ui.Attr("aria-haspopup", "dialog"), "⋯")))
	a.showSemantics()
}

// fitLength gives a program that is too long to take in at a glance smaller type, and the button Find.
// While it is typed the type does not grow back, as it would change again and again around the threshold.
func (a *App) fitLength(isTyped bool) {
	const lines = 20
	if isLong := strings.Count(a.draft.Text, "\n") >= lines; isLong || !isTyped {
		ui.Add(ui.ByID("program"), ui.Flag("data-long-program", isLong))
	}
}

func choices(values []string, prefix string) []ui.Choice {
	list := make([]ui.Choice, len(values))
	for i, value := range values {
		list[i] = ui.Choice{Value: value, Label: ui.Text(prefix + value)}
	}
	return list
}

// rungPicker shows only the rung's name. The list that lies unseen over it says what each rung adds.
func (a *App) rungPicker() ui.Element {
	list := choices(program.Rungs, "page.adds.")
	for i := range list {
		list[i].Label = list[i].Value + " · " + list[i].Label
	}
	name := ui.Text("page.pick.rung")
	return ui.El("div#rung-picker",
		ui.El("span.button.drops", ui.Attr("aria-hidden", true), ui.El("span", name), ui.El("b#rung-name")),
		ui.Select("#lang", list, "", a.Choose, ui.Label(name), ui.Attr("aria-describedby", "about-rung")))
}

// showSemantics sets the pickers to the program's semantics.
func (a *App) showSemantics() {
	p := a.Program()
	ui.SetValue(ui.ByID("lang"), p.Rung())
	ui.Fill(ui.ByID("rung-name"), p.Rung())
	ui.SetValue(ui.ByID("scope"), cmp.Or(p.Scope, program.Scopes[0]))
	ui.SetValue(ui.ByID("strategy"), cmp.Or(p.Strategy, program.Strategies[0]))
	// A link may ask another rung for a scope or a strategy, and that must not be hidden.
	ui.Add(ui.ByID("semantics"), ui.Flag("hidden", p.Rung() != program.Full && p.Rung() != program.Meta && p.Scope+p.Strategy == ""))
	ui.Add(ui.ByID("scope"), ui.Flag("hidden", p.Rung() == program.Meta && p.Scope != "dynamic"))
	a.showTrial()
	ui.Fill(ui.ByID("about-rung"), ui.Say("page.about."+p.Rung()))
}

// rewrite replaces the text with the program that a request prints, unless the user has typed meanwhile.
func (a *App) rewrite(request interp.Request) {
	a.Worker("format").Ask(request, worker.Handlers{Done: func(response interp.Response) {
		switch {
		case a.draft.Text != request.Source:
		case response.Error != nil:
			a.Runner.showError(response.Error)
		case strings.TrimSpace(*response.Program) != strings.TrimSpace(request.Source):
			a.Editor.Replace(*response.Program)
			if request.From != "" {
				a.Run()
			}
		}
	}})
}
