//go:build js && wasm

package specialize

import (
	"slices"
	"strings"
	"time"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/interp"
	"github.com/rung/rung/wasm/page/internal/app"
	"github.com/rung/rung/wasm/page/internal/host"
	"github.com/rung/rung/wasm/page/internal/program"
	"github.com/rung/rung/wasm/page/internal/ui"
)

const typingPause = 400 * time.Millisecond

// trial applies one or two programs to the arguments that the user types, and sets the outcomes side by side.
type trial struct {
	view     *view
	requests *requests
	later    *host.Timer
	// entrants has a place for each side, which is empty while that side has no code.
	entrants []entrant
	// bySteps says that the sides are an original and its residual.
	bySteps bool

	card, input, outcomes ui.Element
}

type entrant struct {
	title message.Message
	text  string
}

func newTrial(v *view) *trial {
	t := &trial{view: v, outcomes: ui.El("div#outcomes", ui.Attr("role", "status"))}
	t.requests, t.later = newRequests(v.app.Worker("trial"), t.outcomes), host.NewTimer(t.run)
	t.input = ui.El("input#arguments", ui.Attr("placeholder", ui.Text("residual.arguments.example")),
		ui.Attr("autocomplete", "off"), ui.Attr("autocapitalize", "off"), ui.Attr("spellcheck", false),
		ui.On("input", func(ui.Event) {
			v.options.arguments = ui.Value(t.input)
			v.app.SetParams(v.options.params())
			t.later.Start(typingPause)
		}))
	submit := ui.On("submit", func(event ui.Event) {
		event.PreventDefault()
		t.run()
	})
	t.card = ui.El("div#trial.card", ui.El("form.toolbar", submit,
		ui.El("label", ui.Attr("for", "arguments"), ui.Say("residual.arguments")), t.input,
		ui.El("button", ui.Say("residual.apply")), t.requests.status), t.outcomes)
	return t
}

func (t *trial) showArguments() {
	if arguments := t.view.options.arguments; arguments != ui.Value(t.input) {
		ui.SetValue(t.input, arguments)
	}
}

func (t *trial) forget() {
	t.later.Stop()
	t.requests.cancel()
	t.entrants = nil
}

// expect makes room for the programs that are to come.
func (t *trial) expect(sides int, bySteps bool) {
	t.entrants, t.bySteps = make([]entrant, sides), bySteps
}

func (t *trial) offer(side int, title message.Message, text string) {
	t.entrants[side] = entrant{title, text}
}

// run tries the programs that were offered. With none, the trial is out of sight.
func (t *trial) run() {
	t.later.Stop()
	t.requests.cancel()
	entrants := slices.DeleteFunc(slices.Clone(t.entrants), func(e entrant) bool { return e.text == "" })
	ui.Add(t.card, ui.Flag("hidden", len(entrants) == 0))
	if len(entrants) == 0 {
		return
	}
	request := t.view.request("arguments")
	request.Arguments = t.view.options.arguments
	t.requests.add(request, func(expanded interp.Response) {
		if expanded.Error != nil {
			ui.Fill(t.outcomes, failure(expanded.Error))
		} else {
			t.apply(entrants, *expanded.Program)
		}
	})
}

// apply runs on full whatever the rung, so that both sides count the same kind of step.
func (t *trial) apply(entrants []entrant, arguments string) {
	var runs []interp.Response
	for _, e := range entrants {
		request := t.view.request("run")
		request.Source, request.From = e.text, program.GuessTerm(e.text)
		request.Lang, request.Arguments = program.Full, arguments
		t.requests.add(request, func(run interp.Response) {
			if runs = append(runs, run); len(runs) == len(entrants) {
				t.showOutcomes(entrants, runs)
			}
		})
	}
}

func (t *trial) showOutcomes(entrants []entrant, runs []interp.Response) {
	ui.Fill(t.outcomes)
	for i, run := range runs {
		ui.Add(t.outcomes, outcome(entrants[i].title, run))
	}
	switch {
	case len(runs) == 2:
		ui.Add(t.outcomes, ui.El("p.verdict", verdict(runs[0], runs[1], t.bySteps)))
	case givesFunction(runs[0]):
		ui.Add(t.outcomes, ui.El("p.verdict", ui.Say("residual.verdict.function")))
	}
	if slices.ContainsFunc(runs, func(run interp.Response) bool { return errorKind(run) == "limit" }) {
		ui.Add(t.outcomes, ui.El("p.verdict", t.view.app.LimitsButton()))
	}
}

func outcome(title message.Message, run interp.Response) ui.Element {
	box := ui.El("div.outcome", ui.El("p.caption", title, " · ", ui.El("span.steps", ui.Steps(run.Steps))))
	if run.Error != nil {
		ui.Add(box, failure(run.Error))
	} else {
		ui.Add(box, ui.El("p.value", clip(*run.Value)))
	}
	if run.Output != "" {
		ui.Add(box, printed("residual.output", run.Output))
	}
	return box
}

// failure shows an error without its place, which is not one of the editor's text.
func failure(err *interp.Error) ui.Element {
	var sentence any = ui.Prose(clip(err.Message))
	if err.Kind == "user" { // the program's own words are not markup
		sentence = clip(err.Message)
	}
	return ui.El("p.failure", ui.El("strong", app.KindName(err.Kind)), " ", sentence)
}

func printed(label, output string) ui.Element {
	lines := strings.ReplaceAll(clip(strings.TrimSuffix(output, "\n")), "\n", " ⏎ ")
	return ui.El("p.printed-text", ui.El("span.muted", ui.Say(label)), " ", ui.El("code", lines))
}

// clip keeps as much of a text as a glance takes in.
func clip(text string) string {
	const mostBytes = 400
	if len(text) <= mostBytes {
		return text
	}
	return strings.ToValidUTF8(text[:mostBytes], "") + "…"
}
