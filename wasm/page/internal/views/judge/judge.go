//go:build js && wasm

// Package judge is the Judge view: the verdict on the interpreter in the editor, and the calls that lead to it.
package judge

import (
	"maps"
	"slices"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/interp"
	"github.com/rung/rung/wasm/page/internal/app"
	"github.com/rung/rung/wasm/page/internal/examples"
	"github.com/rung/rung/wasm/page/internal/link"
	"github.com/rung/rung/wasm/page/internal/program"
	"github.com/rung/rung/wasm/page/internal/ui"
	"github.com/rung/rung/wasm/page/internal/worker"
)

// Name is the view's name in links.
const Name = "judge"

type view struct {
	app    *app.App
	worker *worker.Worker
	params link.Params
	calls  *sides

	about, toolbar, against, noErrors, progress, outcome, verdict, extent ui.Element
}

// New builds the view.
func New(a *app.App, panel ui.Element) app.View {
	v := &view{
		app: a, worker: a.Worker(Name), calls: newSides(a),
		progress: ui.El("div#judge-progress"), verdict: ui.El("div#judge-verdict", ui.Attr("role", "status")), extent: ui.El("p#judge-extent.muted"),
	}
	var choices []ui.Choice
	for _, name := range references() {
		choices = append(choices, ui.Choice{Value: name, Label: name})
	}
	v.against = ui.Select("#against", choices, "", func(name string) { v.set("against", name) })
	v.noErrors = ui.Checkbox(ui.Say("judge.view.no-errors"), false, func(on bool) { v.set("no-errors", map[bool]string{true: "1"}[on]) })
	v.toolbar = ui.El("div.toolbar", ui.El("label", ui.Say("judge.view.against"), " ", v.against), v.noErrors, v.progress)
	v.about = ui.El("div#judge-about", ui.El("p", ui.Say("judge.view.about")),
		ui.Button("", v.openExample, ui.Say("judge.view.example")))
	v.outcome = ui.El("div#judge-outcome", v.verdict, v.calls.element, v.extent)
	ui.Add(panel, v.about, v.toolbar, v.outcome)
	return v
}

// references are the lecture's rungs, which come first, and the pairs.
func references() []string {
	return slices.Concat(program.Rungs[:slices.Index(program.Rungs, "staged")], program.Pairs())
}

func (v *view) openExample() {
	example := examples.Judged(ui.Language)
	example.Link["title"] = ui.Text(example.Title)
	v.app.OpenLink(example.Link)
}

func (v *view) set(name, value string) {
	params := maps.Clone(v.params)
	params[name] = value
	v.app.Open(Name, params)
}

func (v *view) Show(params link.Params) {
	v.Hide()
	v.params = params
	isMeta := v.app.Program().Rung() == program.Meta
	ui.Add(v.about, ui.Flag("hidden", isMeta))
	ui.Add(v.toolbar, ui.Flag("hidden", !isMeta))
	ui.Add(v.outcome, ui.Flag("hidden", !isMeta), ui.Attr("aria-busy", isMeta))
	if !isMeta {
		return
	}
	request := v.app.Request("judge")
	request.Against, request.NoErrors, request.Detail = params["against"], params["no-errors"] == "1", true
	if request.Against != "" {
		ui.SetValue(v.against, request.Against)
	}
	v.noErrors.QuerySelector("input").Underlying().Set("checked", request.NoErrors)
	busy := ui.NewBusy(v.stop)
	ui.Fill(v.progress, busy.Element)
	v.worker.Ask(request, worker.Handlers{Done: v.show, Progress: func(tried int64, _ string) {
		busy.Count(message.New("judge.view.progress", message.Count(tried)))
	}})
}

func (v *view) Hide() {
	v.worker.Cancel()
	v.calls.unmark()
	ui.Fill(v.progress)
}

func (v *view) stop() {
	v.worker.Stop()
	again := ui.Button("#judge-again", func() {
		v.against.Focus()
		v.Show(v.params)
	}, ui.Say("judge.view.again"))
	ui.Fill(v.verdict, ui.El("p.sentence", ui.Say("judge.view.stopped")), ui.El("p", again))
	again.Focus()
}

func (v *view) show(response interp.Response) {
	ruling := response.Judgement
	ui.Fill(v.progress)
	ui.Fill(v.extent)
	ui.Add(v.outcome, ui.Attr("aria-busy", false))
	if response.Error != nil {
		v.calls.show(nil, "")
		ui.Fill(v.verdict, v.app.Problem(response.Error))
		return
	}
	ui.SetValue(v.against, ruling.Against)
	box := ui.El("div.sentence", ui.Attr("data-agrees", ruling.Agrees))
	for _, sentence := range ruling.Sentences[:ruling.Findings] {
		ui.Add(box, ui.El("p", sentence))
	}
	for _, sentence := range ruling.Sentences[ruling.Findings:] {
		ui.Add(v.extent, sentence, " ")
	}
	ui.Fill(v.verdict, box, v.actions(ruling))
	v.calls.show(ruling.Derivations, ruling.Against)
}

// actions lead on from a difference. They are nil if there is none.
func (v *view) actions(ruling *interp.Ruling) ui.Element {
	if ruling.Agrees {
		return nil
	}
	actions := ui.El("p.toolbar")
	if failure := ruling.Failure; failure != nil && failure.Line > 0 {
		ui.Add(actions, ui.Button("#judge-failure", func() { v.app.Editor.GoTo(failure.Place) }, ui.Say("judge.view.failure", failure.Line)))
	}
	ui.Add(actions, ui.Button("#judge-step", func() {
		v.app.OpenLink(link.Params{"code": *ruling.Program, "lang": ruling.Against, "view": "step"})
	}, ui.Say("judge.view.step", ruling.Against)))
	if len(ruling.Like) > 0 {
		ui.Add(actions, ui.Button("#judge-switch", func() {
			v.against.Focus()
			v.set("against", ruling.Like[0])
		}, ui.Say("judge.view.switch", ruling.Like[0])))
	}
	return actions
}
