//go:build js && wasm

package transform

import (
	"slices"

	"github.com/rung/rung/wasm/page/internal/derived"
	"github.com/rung/rung/wasm/page/internal/host"
	"github.com/rung/rung/wasm/page/internal/ui"
)

// row chooses the passes, and the functions that they change.
type row struct {
	element, expansion ui.Element
	buttons            map[string]ui.Element
	// onlyField holds the text box only, which suggests the names in functions.
	onlyField, only, functions ui.Element
	later                      *host.Timer
}

func newRow(v *view) *row {
	r := &row{buttons: map[string]ui.Element{}, functions: ui.El("datalist#function-names"), later: host.NewTimer(func() { v.choose(v.options) })}
	r.expansion = ui.Button("#pass-expansion", func() {
		chosen := v.options
		chosen.to = nil
		v.choose(chosen)
	}, ui.Say("transform.stage.expansion"))
	buttons := ui.El("div.toolbar.pass-buttons", ui.Attr("role", "group"), ui.Attr("aria-label", ui.Text("transform.passes")), r.expansion)
	for _, pass := range passes {
		r.buttons[pass] = ui.Button("#pass-"+pass, func() { v.choose(v.options.toggled(pass)) }, ui.Say("transform.pass."+pass))
		ui.Add(buttons, r.buttons[pass])
	}
	r.only = derived.CodeInput("#only", func(only string) {
		v.options.only = only
		v.app.SetParams(v.options.params())
		r.later.Start(derived.TypingPause)
	})
	ui.Add(r.only, ui.Attr("list", "function-names"), ui.Attr("placeholder", ui.Text("transform.only.all")))
	r.onlyField = ui.El("label.toolbar.spacer", ui.El("span.muted", ui.Say("transform.only")), r.only)
	r.element = ui.El("div.toolbar.pass-row", buttons, r.onlyField, r.functions)
	return r
}

func (r *row) show(chosen options) {
	ui.Add(r.expansion, ui.Attr("aria-pressed", len(chosen.to) == 0))
	for pass, button := range r.buttons {
		ui.Add(button, ui.Attr("aria-pressed", slices.Contains(chosen.to, pass)))
	}
	ui.Add(r.onlyField, ui.Flag("hidden", len(chosen.to) == 0))
	derived.ShowText(r.only, chosen.only)
}

func (r *row) suggest(functions []string) {
	const most = 200
	ui.Fill(r.functions)
	for _, name := range functions[:min(len(functions), most)] {
		ui.Add(r.functions, ui.El("option", ui.Attr("value", name)))
	}
}
