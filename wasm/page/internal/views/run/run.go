//go:build js && wasm

// Package run is the Run view: what the program printed, how the run ended, and a summary of the language.
package run

import (
	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/wasm/page/internal/app"
	"github.com/rung/rung/wasm/page/internal/link"
	"github.com/rung/rung/wasm/page/internal/program"
	"github.com/rung/rung/wasm/page/internal/ui"
)

type view struct {
	app                   *app.App
	scroller, empty, save ui.Element
	status                ui.Element
	summary               *summary
	// said is the status, which a screen reader should hear only when it changes.
	said string
}

// New builds the view. It follows the runs even while it is hidden.
func New(a *app.App, panel ui.Element) app.View {
	output := a.Runner.Output.Element
	v := &view{app: a, summary: newSummary(), empty: ui.El("p.muted"), status: ui.El("p#run-status.muted", ui.Attr("role", "status"))}
	v.scroller = ui.El("div.output", ui.Attr("tabindex", 0), ui.Attr("role", "group"), ui.Attr("aria-label", ui.Text("page.output.title")), output, v.empty)
	v.save = ui.Button("", func() { ui.Download(a.FileName(".txt"), "text/plain", output.TextContent()) }, ui.Say("page.output.save"))
	ui.Add(panel,
		ui.El("div.toolbar", v.status, v.save, a.LimitsButton()),
		ui.Card("#printed", ui.Say("page.output.title"), v.scroller),
		v.summary.element)
	a.Runner.OnChange = v.update
	return v
}

func (v *view) Show(link.Params) { v.summary.show(v.app.Program().Rung()) }

func (v *view) Hide() {}

func (v *view) update() {
	runner := v.app.Runner
	silent := runner.Output.Empty()
	ui.Add(v.save, ui.Flag("hidden", silent))
	ui.Fill(v.empty, ui.Flag("hidden", !silent || runner.Running()), ui.Say("page.output.none"))
	if status := v.outcome().In(ui.Language); status != v.said {
		v.said = status
		ui.Fill(v.status, ui.Prose(status))
	}
	if !runner.Running() || !silent {
		v.summary.makeRoom(!silent)
	}
	if runner.Running() && !silent {
		v.scroller.Underlying().Set("scrollTop", 1<<30)
	}
}

func (v *view) outcome() message.Message {
	last, semantics := v.app.Runner.Last, program.Describe(v.app.Runner.Semantics)
	switch {
	case v.app.Runner.Running():
		return message.New("page.status.running", semantics)
	case last == nil:
		return message.New("page.status.idle")
	case last.Error == nil:
		return message.New("page.status.value", semantics, ui.Steps(last.Steps))
	case last.Steps == 0:
		return message.New("page.status.refused")
	}
	return message.New("page.status.error", semantics, ui.Steps(last.Steps))
}
