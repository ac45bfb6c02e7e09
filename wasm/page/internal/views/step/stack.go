//go:build js && wasm

package step

import (
	"strings"

	"github.com/rung/rung/internal/draw"
	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/wasm/page/internal/ui"
)

// stack shows the continuation, the value on its way into it, and the output so far.
type stack struct {
	element, value, frames, outputCard, output ui.Element
}

func newStack() *stack {
	s := &stack{
		value:  ui.El("p.handed"),
		frames: ui.El("ol.frames", scrollable(ui.Text("draw.waiting"))),
		output: ui.El("pre", ui.Attr("role", "group"), scrollable(ui.Text("draw.output"))),
	}
	s.outputCard = ui.Card(".so-far", ui.Say("draw.output"), s.output)
	s.element = ui.El("div.stack", ui.Card(".waiting", ui.Say("draw.waiting"), s.value, s.frames), s.outputCard)
	return s
}

// scrollable lets the keyboard reach an element, to scroll it.
func scrollable(name string) ui.Option {
	return func(element ui.Element) { ui.Add(element, ui.Attr("tabindex", 0), ui.Attr("aria-label", name)) }
}

// show takes the end of the output, which is all of it unless it is long.
func (s *stack) show(state wire.State, output string) {
	ui.Fill(s.value)
	if state.Value != nil {
		ui.Add(s.value, ui.El("span.visually-hidden", ui.Say("step.handed")), ui.El("code", ui.Attr("title", state.Value.Text), state.Value.Text))
	}
	ui.Fill(s.frames)
	for _, item := range draw.Stack(state) {
		ui.Add(s.frames, frame(state, item))
	}

	ui.Add(s.outputCard, ui.Flag("hidden", state.OutputBytes == 0))
	ui.Fill(s.output)
	if len(output) < state.OutputBytes {
		ui.Add(s.output, "…")
	}
	if earlier, fresh := strings.CutSuffix(output, state.Printed); fresh && state.Printed != "" {
		ui.Add(s.output, earlier, ui.El("mark", state.Printed))
	} else {
		ui.Add(s.output, output)
	}
	s.output.Underlying().Set("scrollTop", s.output.Underlying().Get("scrollHeight"))
}

func frame(state wire.State, item draw.StackItem) ui.Element {
	switch {
	case item.Delimiter:
		return ui.El("li.delimiter", item.Text, item.Caption)
	case item.Text == "":
		return ui.El("li.more-frames", item.Caption)
	}
	code := ui.El("code")
	if before, after, found := strings.Cut(item.Text, "□"); found {
		ui.Add(code, before, ui.El("b.hole", "□"), after)
	} else {
		ui.Add(code, item.Text)
	}
	return ui.El("li.frame", code, " ", ui.El("small", draw.EnvironmentName(state, item.Environment)))
}
