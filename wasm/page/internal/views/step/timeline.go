//go:build js && wasm

package step

import (
	"strconv"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/wasm/page/internal/travel"
	"github.com/rung/rung/wasm/page/internal/ui"
)

// timeline is the slider over a whole run, and the number of the step.
type timeline struct {
	element, slider, number, total ui.Element
}

func newTimeline(makeMove func(travel.Move)) *timeline {
	jump := func(event ui.Event) {
		if step, err := strconv.ParseFloat(ui.Value(event.Target()), 64); err == nil {
			const beyondAnyRun = 1e15
			makeMove(travel.To(int64(max(0, min(step, beyondAnyRun)))))
		}
	}
	alone := func(class, sign, label string, move travel.Move) ui.Element {
		return ui.Button(".alone."+class, func() { makeMove(move) }, ui.Label(ui.Text(label)), sign)
	}
	t := &timeline{
		slider: ui.El("input", ui.Attr("type", "range"), ui.Attr("min", 0), ui.Attr("aria-label", ui.Text("step.slider")), ui.On("input", jump)),
		number: ui.El("input", ui.Attr("type", "number"), ui.Attr("min", 0), ui.Label(ui.Text("step.number")), ui.On("change", jump)),
		total:  ui.El("span.total"),
	}
	// Once a step is typed, the arrow keys should move on from it.
	ui.Add(t.number, ui.On("keydown", func(event ui.Event) {
		if event.Key() == "Enter" {
			t.slider.Focus()
		}
	}))
	t.element = ui.El("div.timeline", ui.Flag("hidden", true),
		alone("back", "‹", "step.back-alone", travel.Back), alone("forward", "›", "step.forward-alone", travel.Forward),
		t.slider, t.number, t.total)
	return t
}

// show leaves the slider where it is while moves are under way, as the user may be dragging it.
func (t *timeline) show(step, last int64, moving bool) {
	ui.Add(t.slider, ui.Attr("max", last), ui.Attr("aria-valuetext", ui.Text("step.position", message.Count(step), message.Count(last))))
	if !moving {
		ui.SetValue(t.slider, strconv.FormatInt(step, 10))
	}
	ui.SetValue(t.number, strconv.FormatInt(step, 10))
	t.number.Style().SetProperty("--digits", strconv.Itoa(len(strconv.FormatInt(last, 10))), "")
	ui.Fill(t.total, ui.Say("step.of", message.Count(last)))
}
