//go:build js && wasm

package derived

import (
	"strings"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/interp"
	"github.com/rung/rung/wasm/page/internal/app"
	"github.com/rung/rung/wasm/page/internal/ui"
)

// Outcome shows how a run ended, and its steps.
func Outcome(title message.Message, run interp.Response) ui.Element {
	box := ui.El("div.outcome", ui.El("p.caption", title, " · ", ui.El("span.steps", ui.Steps(run.Steps))))
	if run.Error != nil {
		ui.Add(box, Failure(run.Error))
	} else {
		ui.Add(box, ui.El("p.value", Clip(*run.Value)))
	}
	if run.Output != "" {
		ui.Add(box, Printed("derived.output", run.Output))
	}
	return box
}

// Failure shows an error without its place, which is not one of the editor's text.
func Failure(err *interp.Error) ui.Element {
	var sentence any = ui.Prose(Clip(err.Message))
	if err.Kind == "user" && !err.Library { // the program's own words are not markup
		sentence = Clip(err.Message)
	}
	return ui.El("p.failure", ui.El("strong", app.KindName(err.Kind)), " ", sentence)
}

// Printed shows output on one line, after the message of that id.
func Printed(label, output string) ui.Element {
	lines := strings.ReplaceAll(Clip(strings.TrimSuffix(output, "\n")), "\n", " ⏎ ")
	return ui.El("p.printed-text", ui.El("span.muted", ui.Say(label)), " ", ui.El("code", lines))
}

// Clip keeps as much of a text as a glance takes in.
func Clip(text string) string {
	const mostBytes = 400
	if len(text) <= mostBytes {
		return text
	}
	return strings.ToValidUTF8(text[:mostBytes], "") + "…"
}
