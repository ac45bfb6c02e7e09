//go:build js && wasm

package ui

import (
	"github.com/rung/rung/internal/message"
)

// Button makes a button. The selector is what follows the tag, such as ".primary", or "".
func Button(selector string, onClick func(), content ...any) Element {
	button := El("button"+selector, Attr("type", "button"), On("click", func(Event) { onClick() }))
	Add(button, content...)
	return button
}

// Choice is one option of a Select.
type Choice struct{ Value, Label string }

// Select makes a drop-down list.
func Select(selector string, choices []Choice, chosen string, onChange func(value string), content ...any) Element {
	list := El("select"+selector, content...)
	for _, choice := range choices {
		Add(list, El("option", Attr("value", choice.Value), Flag("selected", choice.Value == chosen), choice.Label))
	}
	Add(list, On("change", func(Event) { onChange(Value(list)) }))
	return list
}

// Checkbox makes a box with its label.
func Checkbox(label any, checked bool, onChange func(checked bool)) Element {
	box := El("input", Attr("type", "checkbox"), Flag("checked", checked))
	Add(box, On("change", func(Event) { onChange(box.Underlying().Get("checked").Bool()) }))
	return El("label", box, " ", label)
}

// Field puts a label above a control.
func Field(label any, control Element) Element { return El("label.field", El("span", label), control) }

// Value is what an input, a text area or a list holds.
func Value(control Element) string { return control.Underlying().Get("value").String() }

// SetValue changes it.
func SetValue(control Element, value string) { control.Underlying().Set("value", value) }

// Card makes a white box with a heading. The selector adds classes or an id.
func Card(selector string, heading any, content ...any) Element {
	card := El("section"+selector+".card", El("h2", heading))
	Add(card, content...)
	return card
}

// Steps words a step count.
func Steps(count int64) message.Message {
	if count == 1 {
		return message.New("page.one-step")
	}
	return message.New("page.steps", message.Count(count))
}

// Busy shows that the engine is at work, with its step count and a Stop button.
// It is invisible for its first moment, so it can be shown for any request.
type Busy struct {
	Element       Element
	count, status Element
}

// NewBusy returns an indicator, which the caller adds and removes.
func NewBusy(stop func()) Busy {
	count, status := El("span", Say("page.working")), El("span.activity", Flag("hidden", true))
	return Busy{El("div.busy", status, count, Button("", stop, Say("page.stop"))), count, status}
}

// Count shows how far the work has come, where that is not counted in steps.
func (b Busy) Count(count message.Message) { Fill(b.count, count) }

// Progress shows the step count, and the sentence on what a long run is busy with, if there is one yet.
func (b Busy) Progress(steps int64, status string) {
	Fill(b.count, Steps(steps))
	Fill(b.status, Flag("hidden", status == ""), Prose(status))
}
