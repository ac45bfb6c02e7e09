//go:build js && wasm

package app

import (
	"github.com/rung/rung/wasm/page/internal/link"
	"github.com/rung/rung/wasm/page/internal/program"
	"github.com/rung/rung/wasm/page/internal/ui"
)

// trial is a lang, a scope and a strategy under which the program is shown, and which are not stored with it.
type trial struct{ lang, scope, strategy string }

func trialOf(params link.Params) trial {
	return trial{params["lang"], params["scope"], params["strategy"]}
}

func (t trial) params() link.Params {
	return link.Params{"lang": t.lang, "scope": t.scope, "strategy": t.strategy}
}

func (t trial) of(p program.Program) program.Program {
	return p.Overridden(t.lang, t.scope, t.strategy)
}

// Try runs the program under other semantics, and leaves the draft as it is.
func (a *App) Try(semantics string) {
	a.trial = trial{lang: semantics}
	a.semanticsChanged()
}

// Choose puts the program under other semantics for good, and runs it.
func (a *App) Choose(semantics string) {
	chosen := a.draft.Under(semantics)
	rewritten := chosen.Text != a.draft.Text
	a.draft.Program, a.trial = chosen, trial{}
	switch {
	case rewritten:
		a.Editor.Replace(chosen.Text)
	case a.draft.ID != "":
		a.save()
	}
	a.semanticsChanged()
}

func (a *App) semanticsChanged() {
	a.writeAddress()
	a.showSemantics()
	a.rerun()
}

// showTrial says so if the pickers show other semantics than the program's own.
func (a *App) showTrial() {
	bar, tried := ui.ByID("trial-bar"), a.Program().Semantics()
	if ui.HasFocus(bar) {
		ui.ByID("run").Focus()
	}
	ui.Fill(bar)
	if tried != a.draft.Semantics() {
		ui.Add(bar, ui.El("span", ui.Say("page.trial", program.Describe(a.draft.Semantics()))),
			ui.Button("", func() { a.Choose(tried) }, ui.Say("page.trial.keep")),
			ui.Button("", func() { a.Try("") }, ui.Say("page.trial.end")))
	}
}
