//go:build js && wasm

// Package run is the Run view: what the program printed, how the run ended, and a summary of the language.
package run

import (
	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/wasm/page/internal/app"
	"github.com/rung/rung/wasm/page/internal/link"
	"github.com/rung/rung/wasm/page/internal/ui"
)

type view struct {
	app                   *app.App
	scroller, empty, save ui.Element
	status                ui.Element
	// said is the status, which a screen reader should hear only when it changes.
	said string
}

// New builds the view. It follows the runs even while it is hidden.
func New(a *app.App, panel ui.Element) app.View {
	output := a.Runner.Output.Element
	v := &view{app: a, empty: ui.El("p.muted"), status: ui.El("p#run-status.muted", ui.Attr("role", "status"))}
	v.scroller = ui.El("div.output", ui.Attr("tabindex", 0), ui.Attr("role", "group"), ui.Attr("aria-label", ui.Text("page.output.title")), output, v.empty)
	v.save = ui.Button("", func() { ui.Download(a.FileName(".txt"), "text/plain", output.TextContent()) }, ui.Say("page.output.save"))
	ui.Add(panel,
		ui.El("div.toolbar", v.status, v.save, a.LimitsButton()),
		ui.Card("#printed", ui.Say("page.output.title"), v.scroller),
		summary())
	a.Runner.OnChange = v.update
	return v
}

func (v *view) Show(link.Params) {}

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
	if runner.Running() && !silent {
		v.scroller.Underlying().Set("scrollTop", 1<<30)
	}
}

func (v *view) outcome() message.Message {
	last, semantics := v.app.Runner.Last, v.app.Runner.Semantics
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

// forms is the language at a glance: the id of what a form is for, and an example.
var forms = [][2]string{
	{"let", "let x = 1 in x + 1"},
	{"function", "(λx. x * 2) 21"},
	{"if", "if x < 3 then 1 else 2"},
	{"recursion", "letrec f n = … in f 5"},
	{"assign", "x := x + 1; print x"},
	{"loop", "for i = 1 to 3 do print i"},
	{"tuple", "π2 [10, 20, 30]"},
	{"data", "data T = Leaf | Bin l r"},
	{"case", "case t of Leaf -> 0 | _ -> 1"},
	{"control", "reset(1 + shift(λk. k 2))"},
	{"stage", ".<λx. x + .~(lift 2)>."},
	{"comment", "-- …   (* … *)"},
}

func summary() ui.Element {
	list := ui.El("dl")
	for _, form := range forms {
		ui.Add(list, ui.El("div", ui.El("dt.muted", ui.Say("page.form."+form[0])), ui.El("dd", ui.El("code", form[1]))))
	}
	return ui.El("details.card.glance", ui.Flag("open", true),
		ui.El("summary.caption", ui.Say("page.glance")), list, ui.El("p.muted", ui.Say("page.keys")))
}
