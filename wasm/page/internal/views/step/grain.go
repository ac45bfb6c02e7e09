//go:build js && wasm

package step

import (
	"slices"

	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/wasm/page/internal/app"
	"github.com/rung/rung/wasm/page/internal/link"
	"github.com/rung/rung/wasm/page/internal/ui"
)

const grainParam = "grain"

// grain is a way to step. The message step.grain.NAME is its label.
type grain struct {
	name string
	// newBody is nil for a grain of the machine, which the panes show.
	newBody func(*app.App) (app.View, ui.Element)
}

var grains = []grain{
	{name: wire.WrittenGrain},
	{name: wire.LectureGrain},
}

// grainOf leaves the choice to the engine, unless a link makes it. One that has only a step means the lecture's.
func grainOf(params link.Params) grain {
	if i := slices.IndexFunc(grains, func(g grain) bool { return g.name == params[grainParam] }); i >= 0 {
		return grains[i]
	}
	if params[grainParam] == "" && params[sides[0].param]+params[sides[1].param] != "" {
		return grain{name: wire.LectureGrain}
	}
	return grain{name: wire.AutoGrain}
}

func (v *view) grainChooser() ui.Element {
	var choices []ui.Choice
	for _, g := range grains {
		choices = append(choices, ui.Choice{Value: g.name, Label: ui.Text("step.grain." + g.name)})
	}
	return ui.Select("#step-grain", choices, "", func(name string) {
		params := v.params()
		params[grainParam] = name
		v.app.Open("step", params)
	}, ui.Label(ui.Text("step.grain")))
}

// body stands in place of the panes and their controls.
type body struct {
	app.View
	element ui.Element
}

// showBody hides the bodies of the other grains, and reports whether the chosen one has its own.
func (v *view) showBody(params link.Params) bool {
	own, made := v.bodies[v.grain.name]
	if !made && v.grain.newBody != nil {
		own.View, own.element = v.grain.newBody(v.app)
		v.bodies[v.grain.name] = own
	}
	v.hideBodies(own.View)
	if ui.Add(v.panel, ui.Flag("data-own-body", own.View != nil)); own.View == nil {
		return false
	}
	if own.element.Closest("#view-step") == nil {
		ui.Add(v.panel, own.element)
	}
	own.Show(params)
	return true
}

func (v *view) hideBodies(except app.View) {
	for _, b := range v.bodies {
		if b.View != except {
			b.Hide()
			b.element.Remove()
		}
	}
}
