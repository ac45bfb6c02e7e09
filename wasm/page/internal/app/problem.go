//go:build js && wasm

package app

import (
	"strconv"
	"strings"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/interp"
	"github.com/rung/rung/wasm/page/internal/program"
	"github.com/rung/rung/wasm/page/internal/ui"
)

// Problem shows an error of the engine in the user's program: its kind, its place,
// the marked line, the hint, and a way to raise a limit that can be raised.
func (a *App) Problem(failure *interp.Error) ui.Element {
	heading := ui.El("p", ui.El("strong", KindName(failure.Kind)), " ", a.placeButton(failure.Place))
	box := ui.El("div.problem", heading, ui.El("p", Sentence(failure)))
	if failure.Excerpt != "" {
		ui.Add(box, ui.El("pre", ui.Attr("tabindex", 0), failure.Excerpt))
	}
	ui.Add(box, a.advice(failure), a.calls(failure.Calls))
	return box
}

// calls lists the calls that were in progress, each with the way to where it stood.
func (a *App) calls(calls []interp.Call) []ui.Element {
	if len(calls) == 0 {
		return nil
	}
	list := ui.El("ol.calls")
	for _, call := range calls {
		text := message.New("editor.call", call.Text())
		if call.Repeats > 0 {
			text = message.New("cli.call.repeats", text, message.Count(1+call.Repeats))
		}
		ui.Add(list, ui.El("li", a.placeButton(call.Place), " ", ui.El("span", text)))
		if call.Further > 0 {
			ui.Add(list, ui.El("li", ui.Say("cli.call.further", message.Count(call.Further))))
		}
	}
	return []ui.Element{ui.El("p.calls-title", ui.Say("editor.calls")), list}
}

// Sentence is an error's message, as content for an element.
func Sentence(failure *interp.Error) []message.Part {
	text := shorten(failure.Message, 2000)
	if failure.Kind == "user" && !failure.Library { // the program's own words are not markup
		return []message.Part{{Text: text}}
	}
	return ui.Prose(text)
}

// placeButton leads to a place in the program. It is nil if there is none.
func (a *App) placeButton(place interp.Place) ui.Element {
	if place.Line == 0 {
		return nil
	}
	return ui.Button(".place", func() { a.Editor.GoTo(place) }, ui.Say("page.place", place.Line, place.Column))
}

// advice is the hint, and the button that acts on it.
func (a *App) advice(problem *interp.Error) (lines []ui.Element) {
	switch {
	case strings.Contains(problem.Hint, "--max-"): // the hint names a flag of the command line
		lines = append(lines, ui.El("p", ui.Say("page.limits.hint")), ui.El("p", a.LimitsButton()))
	case problem.Hint != "":
		lines = append(lines, ui.El("p", ui.Prose(problem.Hint)))
	}
	if problem.Arms != nil {
		lines = append(lines, ui.El("p", a.armsButton(*problem.Arms)))
	}
	if problem.Offer != "" {
		lines = append(lines, ui.El("p", ui.Button("", func() {
			a.Choose(problem.Offer)
			ui.ByID("run").Focus()
		}, ui.Say("editor.to-rung", program.RungOf(problem.Offer)))))
	}
	return lines
}

func (a *App) armsButton(arms interp.Edit) ui.Element {
	text := a.draft.Text
	return ui.Button(".write-arms", func() {
		if a.draft.Text == text { // the edit is for the text that was run
			a.Editor.Edit(arms)
		}
		a.Run()
	}, ui.Say("editor.write-arms"))
}

// KindName words the kind of an error: "Type error".
func KindName(kind string) string {
	if id := "page.kind." + kind; message.Has(id) {
		return ui.Text(id)
	}
	return ui.Text("page.kind.other")
}

// limits are the user's, for this visit. The zero value leaves each command its default.
type limits struct {
	steps  *int64
	memory int64
}

// A WebAssembly instance has 4 GiB in all, and a collector needs room to copy.
const maxMemoryMiB = 1536

// LimitsButton opens the dialog of the limits.
func (a *App) LimitsButton() ui.Element {
	return ui.Button("", a.showLimits, ui.Attr("aria-haspopup", "dialog"), ui.Say("page.limits.change"))
}

func (a *App) showLimits() {
	number := func(selector string, least, most int64) ui.Element {
		return ui.El("input"+selector, ui.Attr("type", "number"), ui.Attr("min", least), ui.Attr("max", most),
			ui.Attr("placeholder", ui.Text("page.limits.default")))
	}
	steps, memory := number("#max-steps", 0, 1e15), number("#max-memory", 1, maxMemoryMiB)
	if a.limits.steps != nil {
		ui.SetValue(steps, strconv.FormatInt(*a.limits.steps, 10))
	}
	if a.limits.memory != 0 {
		ui.SetValue(memory, strconv.FormatInt(a.limits.memory, 10))
	}
	apply := ui.On("submit", func(event ui.Event) {
		event.PreventDefault()
		a.limits = limits{steps: wholeNumber(steps)}
		if mebibytes := wholeNumber(memory); mebibytes != nil {
			a.limits.memory = *mebibytes
		}
		ui.CloseDialog()
		a.rerun()
	})
	ui.Dialog(ui.Say("page.limits.title"), ui.El("form.fields", apply,
		ui.Field(ui.Say("page.limits.steps"), steps),
		ui.Field(ui.Say("page.limits.memory"), memory),
		ui.El("p", ui.El("button.primary", ui.Say("page.limits.apply")))))
}

// wholeNumber is nil for an empty field. The browser has checked the range.
func wholeNumber(field ui.Element) *int64 {
	if ui.Value(field) == "" {
		return nil
	}
	return new(int64(field.Underlying().Get("valueAsNumber").Float()))
}
