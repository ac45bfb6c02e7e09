//go:build js && wasm

package derived

import (
	"slices"
	"time"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/interp"
	"github.com/rung/rung/wasm/page/internal/app"
	"github.com/rung/rung/wasm/page/internal/host"
	"github.com/rung/rung/wasm/page/internal/program"
	"github.com/rung/rung/wasm/page/internal/ui"
)

// TypingPause is how long a text box is left alone before what it holds is used.
const TypingPause = 400 * time.Millisecond

// Trial applies one or two programs to the arguments that the user types, and sets the outcomes side by side.
type Trial struct {
	Card ui.Element

	app      *app.App
	requests *Requests
	later    *host.Timer
	contest  Contest
	// entrants has a place for each side, which is empty while that side has no code.
	entrants        []entrant
	input, outcomes ui.Element
}

// Contest says how the programs of a trial are run.
type Contest struct {
	// Program is a request on the user's program, whose constructors the arguments may use.
	Program interp.Request
	// Lang is the rung of all sides, so that they count the same kind of step.
	Lang  string
	Sides int
	Judge Judge
	// Tags is "all" or "needed" if the programs are listed with tags, which the offered texts lack.
	Tags string
}

type entrant struct {
	title message.Message
	text  string
}

// attempt is how an entrant did. tagged is its run with the contest's tags, if there is one.
type attempt struct {
	title  message.Message
	run    interp.Response
	tagged *interp.Response
}

// NewTrial is for a view's panel. onType hears the arguments as they are typed.
func NewTrial(a *app.App, panel ui.Element, onType func(arguments string)) *Trial {
	t := &Trial{app: a, requests: NewRequests(a.Worker("trial"), panel), outcomes: ui.El("div.outcomes", ui.Attr("role", "status"))}
	t.requests.filled, t.later = t.outcomes, host.NewTimer(t.Run)
	t.input = CodeInput(".arguments", func(arguments string) {
		onType(arguments)
		t.later.Start(TypingPause)
	})
	ui.Add(t.input, ui.Attr("placeholder", ui.Text("derived.arguments.example")))
	submit := ui.On("submit", func(event ui.Event) {
		event.PreventDefault()
		t.Run()
	})
	t.Card = ui.El("div.card.trial-card", ui.El("form.toolbar", submit,
		ui.El("label.toolbar.spacer", ui.Say("derived.arguments"), t.input),
		ui.El("button", ui.Say("derived.apply")), t.requests.Status), t.outcomes)
	return t
}

// CodeInput is a text box for a line of Rung.
func CodeInput(selector string, onType func(text string)) ui.Element {
	box := ui.El("input"+selector+".code-input", ui.Attr("autocomplete", "off"), ui.Attr("autocapitalize", "off"), ui.Attr("spellcheck", false))
	ui.Add(box, ui.On("input", func(ui.Event) { onType(ui.Value(box)) }))
	return box
}

// ShowText puts a text in a box, and leaves its cursor alone if it has that text already.
func ShowText(box ui.Element, text string) {
	if text != ui.Value(box) {
		ui.SetValue(box, text)
	}
}

// ShowArguments puts a link's arguments in the text box.
func (t *Trial) ShowArguments(arguments string) { ShowText(t.input, arguments) }

// Forget drops the programs and their runs.
func (t *Trial) Forget() {
	t.later.Stop()
	t.requests.Cancel()
	t.entrants = nil
}

// Expect makes room for the programs that are to come.
func (t *Trial) Expect(contest Contest) {
	t.contest, t.entrants = contest, make([]entrant, contest.Sides)
}

// Offer gives one side its program.
func (t *Trial) Offer(side int, title message.Message, text string) {
	t.entrants[side] = entrant{title, text}
}

// Run tries the programs that were offered. With none, the trial is out of sight.
func (t *Trial) Run() {
	t.later.Stop()
	t.requests.Cancel()
	entrants := slices.DeleteFunc(slices.Clone(t.entrants), func(e entrant) bool { return e.text == "" })
	ui.Add(t.Card, ui.Flag("hidden", len(entrants) == 0))
	if len(entrants) == 0 {
		return
	}
	request := t.contest.Program
	request.Command, request.Arguments = "arguments", ui.Value(t.input)
	t.requests.Add(request, func(expanded interp.Response) {
		if expanded.Error != nil {
			ui.Fill(t.outcomes, Failure(expanded.Error))
		} else {
			t.apply(entrants, *expanded.Program)
		}
	})
}

func (t *Trial) apply(entrants []entrant, arguments string) {
	attempts, waiting := make([]attempt, len(entrants)), 0
	ask := func(request interp.Request, done func(interp.Response)) {
		waiting++
		t.requests.Add(request, func(response interp.Response) {
			done(response)
			if waiting--; waiting == 0 {
				t.showOutcomes(attempts)
			}
		})
	}
	for i, e := range entrants {
		a, request := &attempts[i], t.request("run", e.text)
		a.title, request.Arguments = e.title, arguments
		ask(request, func(run interp.Response) { a.run = run })
		if t.contest.Tags != "" { // Tagged code takes no plain arguments, so they are tagged with it.
			request = t.request("stage", ".<("+e.text+") "+arguments+" >.")
			request.Tags = t.contest.Tags
			ask(request, func(tagged interp.Response) {
				if tagged.Error == nil {
					ask(t.request("run", *tagged.Program), func(run interp.Response) { a.tagged = &run })
				}
			})
		}
	}
}

func (t *Trial) request(command, text string) interp.Request {
	request := t.contest.Program
	request.Command, request.Source, request.From, request.Lang = command, text, program.GuessTerm(text), t.contest.Lang
	return request
}

// outcome has the value of the plain run, since tags would hide it, and the steps of the code as it is listed.
func (t *Trial) outcome(a attempt) ui.Element {
	switch {
	case t.contest.Tags == "":
		return Outcome(a.title, a.run)
	case a.tagged == nil || ErrorKind(*a.tagged) != ErrorKind(a.run):
		return Outcome(message.New("derived.without-tags", a.title), a.run)
	}
	shown := a.run
	shown.Steps = a.tagged.Steps
	box := Outcome(message.New("derived.with-tags", a.title), shown)
	ui.Add(box, ui.El("p.muted", ui.Say("derived.untagged-steps", ui.Steps(a.run.Steps))))
	return box
}

func (t *Trial) showOutcomes(attempts []attempt) {
	ui.Fill(t.outcomes)
	var runs []interp.Response
	for _, a := range attempts {
		ui.Add(t.outcomes, t.outcome(a))
		runs = append(runs, a.run)
	}
	switch {
	case len(runs) == 2:
		ui.Add(t.outcomes, ui.El("p.verdict", t.contest.Judge(runs[0], runs[1])))
	case givesFunction(runs[0]):
		ui.Add(t.outcomes, ui.El("p.verdict", ui.Say("derived.verdict.function")))
	}
	if slices.ContainsFunc(runs, func(run interp.Response) bool { return ErrorKind(run) == "limit" }) {
		ui.Add(t.outcomes, ui.El("p.verdict", t.app.LimitsButton()))
	}
}
