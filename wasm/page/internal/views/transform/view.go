//go:build js && wasm

package transform

import (
	"slices"
	"strings"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/interp"
	"github.com/rung/rung/wasm/page/internal/app"
	"github.com/rung/rung/wasm/page/internal/derived"
	"github.com/rung/rung/wasm/page/internal/link"
	"github.com/rung/rung/wasm/page/internal/program"
	"github.com/rung/rung/wasm/page/internal/ui"
)

type view struct {
	app      *app.App
	requests *derived.Requests
	options  options
	// shown is the program as it was at the last Show: the user may type while answers come.
	shown  program.Program
	base   interp.Request
	stages []wire.Stage

	row *row
	// problem takes the place of body when there is nothing to show.
	about, problem, body ui.Element
	// before lists the stage before the last, unless that is the program in the editor.
	before, last *derived.Pane
	pointer      *derived.Pointer
	trial        *derived.Trial
}

// New builds the view.
func New(a *app.App, panel ui.Element) app.View {
	v := &view{
		app: a, requests: derived.NewRequests(a.Worker("transform"), panel), pointer: derived.NewPointer(a.Editor),
		about: ui.El("p#transform-about.muted"), problem: ui.El("div#transform-problem.refusal", ui.Attr("role", "status")),
	}
	v.row = newRow(v)
	v.before = derived.NewPane("#stage-before", v.pointer, func(source wire.Place) { v.pointThrough(len(v.stages)-2, source) },
		derived.OpenButton(func() { v.openAsDraft(v.before) }))
	v.last = derived.NewPane("#stage", v.pointer, func(source wire.Place) {
		v.before.MarkOrigin(source)
		v.pointThrough(len(v.stages)-1, source)
	}, derived.OpenButton(func() { v.openAsDraft(v.last) }))
	v.trial = derived.NewTrial(a, panel, func(arguments string) {
		v.options.arguments = arguments
		a.SetParams(v.options.params())
	})
	v.body = ui.El("div.derived", ui.Flag("hidden", true), ui.El("div.code-cards", v.before.Card, v.last.Card), v.pointer.Line, v.trial.Card)
	ui.Add(panel, v.row.element, v.about, v.requests.Status, v.problem, v.body)
	return v
}

func (v *view) Show(params link.Params) {
	v.Hide()
	v.options, v.shown, v.base = readOptions(params), v.app.Program(), v.app.Request("desugar")
	v.pointer.Follow(v.shown.Text)
	v.row.show(v.options)
	v.trial.ShowArguments(v.options.arguments)
	ui.Fill(v.about, v.describe())
	request := v.base
	if request.Detail = true; len(v.options.to) > 0 {
		request.Command, request.To, request.Only = "transform", v.options.to, names(v.options.only)
	}
	v.requests.Add(request, v.showAnswer)
}

// Hide drops all that refers to places in the program. The code stays in sight until the next comes.
func (v *view) Hide() {
	v.requests.Cancel()
	v.trial.Forget()
	v.row.later.Stop()
	v.stages, v.before.Origins, v.last.Origins = nil, nil, nil
	v.pointer.Mark(wire.Place{})
}

// choose changes the options, and what is shown with them.
func (v *view) choose(chosen options) {
	v.app.SetParams(chosen.params())
	v.Show(chosen.params())
}

// describe says what the last pass does. A link may name one that there is not.
func (v *view) describe() any {
	if to := v.options.to; len(to) == 0 {
		return ui.Say("transform.about.expansion")
	} else if last := to[len(to)-1]; slices.Contains(passes, last) {
		return ui.Say("transform.about." + last)
	}
	return nil
}

func (v *view) showAnswer(response interp.Response) {
	if response.Transformation != nil {
		v.row.suggest(response.Transformation.Functions)
	}
	ui.Fill(v.problem)
	if ui.Add(v.body, ui.Flag("hidden", response.Error != nil)); response.Error != nil {
		ui.Add(v.problem, v.app.Problem(response.Error))
		return
	}
	v.stages = response.Transformation.Stages
	last := len(v.stages) - 1
	v.last.Show(v.title(last), v.stages[last].Program, v.stages[last].Origins)
	if ui.Add(v.before.Card, ui.Flag("hidden", true)); last > 0 {
		v.before.Show(v.title(last-1), v.stages[last-1].Program, v.stages[last-1].Origins)
	}
	v.trial.Expect(derived.Contest{Program: v.base, Lang: v.rung(), Sides: 2, Judge: v.options.verdict})
	v.trial.Offer(0, message.New("derived.original"), v.shown.Text)
	v.trial.Offer(1, v.title(last), v.stages[last].Program)
	v.trial.Run()
}

// title names a stage by the passes that made it.
func (v *view) title(stage int) message.Message {
	if len(v.options.to) == 0 {
		return message.New("transform.stage.expansion")
	}
	return message.New("transform.stage.after", strings.Join(v.options.to[:stage+1], ", "))
}

// rung is the one on which the stages run.
func (v *view) rung() string {
	if len(v.options.to) > 0 && v.shown.Rung() != program.Meta {
		return program.Full
	}
	return v.shown.Rung()
}

// pointThrough follows a place in what went into a stage back through those before it, to the editor.
func (v *view) pointThrough(stage int, place wire.Place) {
	for _, earlier := range slices.Backward(v.stages[:max(0, stage)]) {
		place = derived.SourceOf(earlier.Origins, place)
	}
	v.pointer.MarkOrigin(place)
}

func (v *view) openAsDraft(stage *derived.Pane) {
	settled := v.shown.Settled()
	v.app.OpenLink(link.Params{
		"code": stage.Text, "title": stage.Heading.TextContent(), "lang": v.rung(), "scope": settled.Scope, "strategy": settled.Strategy,
	})
}
