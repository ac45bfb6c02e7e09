//go:build js && wasm

package step

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rung/rung/internal/comparison"
	"github.com/rung/rung/interp"
	"github.com/rung/rung/wasm/page/internal/app"
	"github.com/rung/rung/wasm/page/internal/program"
	"github.com/rung/rung/wasm/page/internal/travel"
	"github.com/rung/rung/wasm/page/internal/ui"
	"github.com/rung/rung/wasm/page/internal/worker"
)

// togglePair goes back to one run, or sets the run beside another that ends differently.
func (v *view) togglePair() {
	if v.paired() {
		v.with = nil
		v.app.Open("step", v.params())
		return
	}
	own := v.app.Program().Semantics()
	others := slices.DeleteFunc(v.app.Program().Neighbours(), func(other string) bool { return other == own })
	request := v.app.Request("compare")
	const quickly = 200_000
	request.With, request.MaxSteps = append([]string{own}, others...), new(int64(quickly))
	v.parting.worker.Ask(request, worker.Handlers{Done: func(answer interp.Response) {
		params := v.params()
		params[withParam] = own + "," + cmp.Or(firstToDisagree(answer.Results), others[0])
		params[sides[1].param] = params[sides[0].param]
		v.app.Open("step", params)
	}})
}

// firstToDisagree names a semantics whose outcome is not that of the first row, or is "".
func firstToDisagree(rows []interp.Result) string {
	for _, row := range rows {
		if row.Steps > 0 && comparison.Differ(row, rows[0]) {
			return row.Semantics
		}
	}
	return ""
}

func semanticsName(semantics string) string {
	if !slices.Contains(program.Pairs(), semantics) {
		return semantics
	}
	scope, strategy, _ := strings.Cut(semantics, "/")
	return ui.Text("page.scope."+scope) + " · " + ui.Text("page.strategy."+strategy)
}

// showHeading offers the semantics that the machine can step.
func (p *pane) showHeading() {
	if !p.view.paired() {
		return
	}
	if p.picker == nil {
		var choices []ui.Choice
		lecture := program.Rungs[:slices.Index(program.Rungs, "staged")]
		for _, semantics := range append(program.Pairs(), lecture...) {
			choices = append(choices, ui.Choice{Value: semantics, Label: semanticsName(semantics)})
		}
		p.picker = ui.Select("", choices, "", p.choose, ui.Attr("aria-label", ui.Text("step.semantics", p.index+1)))
		ui.Add(p.heading, p.picker, p.outcome)
	}
	ui.SetValue(p.picker, p.view.with[p.index])
}

func (p *pane) choose(semantics string) {
	p.view.with[p.index] = semantics
	p.view.app.Open("step", p.view.params())
}

// showOutcome says how the whole run ends, which the frame says only of the program's own semantics.
func (p *pane) showOutcome() {
	switch answer := p.run.answer; {
	case answer.Value != nil:
		ui.Fill(p.outcome, ui.Say("step.gives", cmp.Or(answer.Readable, *answer.Value)))
	case answer.Error != nil:
		ui.Fill(p.outcome, app.KindName(answer.Error.Kind))
	}
}

// parting finds the first place where the two runs do different things.
type parting struct {
	view              *view
	worker            *worker.Worker
	element, sentence ui.Element
	busy              ui.Busy
}

func newParting(v *view) *parting {
	p := &parting{view: v, worker: v.app.Worker("part"), sentence: ui.El("div#parting", ui.Attr("role", "status"))}
	p.busy = ui.NewBusy(p.worker.Stop)
	p.element = ui.El("div.parting", ui.Button("#step-part", p.find, ui.Say("step.part")), p.sentence)
	return p
}

func (p *parting) reset() {
	p.worker.Cancel()
	ui.Fill(p.sentence, ui.El("span.muted", ui.Say("step.part.about")))
}

func (p *parting) find() {
	v := p.view
	request := v.app.Request("part")
	request.With, request.MaxSteps = v.with, new(min(v.panes[0].run.limit, v.panes[1].run.limit))
	ui.Fill(p.sentence, p.busy.Element)
	p.worker.Ask(request, worker.Handlers{Progress: p.busy.Progress, Done: func(answer interp.Response) {
		if answer.Parting == nil {
			ui.Fill(p.sentence, ui.Prose(answer.Error.Message))
			return
		}
		ui.Fill(p.sentence, answer.Parting.Parts)
		if answer.Parting.Found {
			for i, pane := range v.panes {
				v.move(travel.To(answer.Parting.Steps[i]), pane)
			}
		}
	}})
}
