//go:build js && wasm

package step

import (
	"slices"

	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/wasm/page/internal/link"
	"github.com/rung/rung/wasm/page/internal/ui"
)

const grainParam = "grain"

// grains are the ways to step. The message step.grain.NAME is the label of each.
var grains = []string{wire.WrittenGrain, wire.LectureGrain, rewritingGrain}

// grainOf leaves the choice to the engine, unless a link makes it. One that has only a step means the lecture's.
func grainOf(params link.Params) string {
	switch grain := params[grainParam]; {
	case slices.Contains(grains, grain):
		return grain
	case grain == "" && params[sides[0].param]+params[sides[1].param] != "":
		return wire.LectureGrain
	default:
		return wire.AutoGrain
	}
}

func (v *view) grainChooser() ui.Element {
	var choices []ui.Choice
	for _, grain := range grains {
		choices = append(choices, ui.Choice{Value: grain, Label: ui.Text("step.grain." + grain)})
	}
	return ui.Select("#step-grain", choices, "", func(grain string) {
		params := v.params()
		params[grainParam] = grain
		v.app.Open("step", params)
	}, ui.Label(ui.Text("step.grain")))
}
