//go:build js && wasm

package step

import (
	"cmp"
	"strconv"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/wasm/page/internal/program"
	"github.com/rung/rung/wasm/page/internal/travel"
	"github.com/rung/rung/wasm/page/internal/ui"
)

// side is what tells the two panes apart.
type side struct {
	// param holds the pane's step in a link, and also names its worker.
	param string
	// formMark and binderMark are its classes in the editor.
	formMark, binderMark string
}

var sides = [2]side{{"step", "mark-current", "mark-related"}, {"step2", "mark-second", "mark-second-related"}}

// pane shows one run.
type pane struct {
	side
	view  *view
	index int
	run   *run

	element, top, sentence, notice, machine ui.Element
	// The heading is seen when there are two runs.
	heading, picker, outcome ui.Element

	timeline *timeline
	stack    *stack
	diagram  *diagram
	busy     ui.Busy
	// noticeKey tells whether the notice must be built again, which would take the focus from its button.
	noticeKey string
}

func newPane(v *view, index int) *pane {
	p := &pane{side: sides[index], view: v, index: index}
	p.run = &run{worker: v.app.Worker(p.param), onAsk: p.showBusy, onAnswer: p.show}
	p.run.worker.KeepSession = true
	p.busy = ui.NewBusy(p.run.worker.Stop)
	p.run.onProgress = p.busy.Progress
	p.timeline, p.stack, p.diagram = newTimeline(func(move travel.Move) { p.view.move(move, p) }), newStack(), newDiagram()

	p.heading, p.outcome = ui.El("div.toolbar.pane-heading"), ui.El("span.outcome")
	p.sentence = ui.El("p.sentence", ui.Attr("role", "status"), ui.Flag("hidden", true))
	p.notice = ui.El("div.pane-notice")
	p.machine = ui.El("div.machine", ui.Flag("hidden", true), p.stack.element, p.diagram.element)
	p.top = ui.El("div.pane-top", p.timeline.element)
	p.element = ui.El("div#pane-"+strconv.Itoa(index+1)+".pane", ui.Attr("role", "group"),
		p.heading, p.top, p.sentence, p.notice, p.machine)
	return p
}

func (p *pane) program() program.Program {
	if p.view.paired() {
		return p.view.app.Program().Under(p.view.with[p.index])
	}
	return p.view.app.Program()
}

func (p *pane) open(step int64) {
	source, limits := p.program(), p.view.app.Request("trace")
	request := source.Request("trace")
	request.MaxSteps, request.MaxMemory, request.Grain = limits.MaxSteps, limits.MaxMemory, p.view.grain
	ui.Add(p.element, ui.Attr("aria-label", semanticsName(source.Semantics())))
	// Arithmetic has no environment to draw.
	ui.Add(p.machine, ui.Flag("data-bare", source.Rung() == "arith"))
	p.showHeading()
	p.diagram.forget()
	p.run.open(request, step)
}

func (p *pane) close() {
	p.run.cancel()
	p.busy.Element.Remove()
	p.mark(nil)
}

func (p *pane) showBusy() {
	ui.Add(p.element, ui.Attr("aria-busy", true))
	ui.Add(p.element, p.busy.Element)
}

func (p *pane) show() {
	// Taking the indicator out starts its delay anew, so it is seen only when one request is slow.
	p.busy.Element.Remove()
	ui.Add(p.element, ui.Attr("aria-busy", false))
	if p.run.worker.Busy() {
		p.showBusy()
	}
	state := p.run.state()
	p.showNotice(state)
	p.mark(state)
	for _, part := range []ui.Element{p.timeline.element, p.sentence, p.machine, p.outcome} {
		ui.Add(part, ui.Flag("hidden", state == nil))
	}
	if state == nil {
		return
	}
	grain := cmp.Or(state.Grain, wire.LectureGrain)
	ui.Add(p.element, ui.Attr("data-step", state.Step), ui.Attr("data-rule", state.Rule), ui.Attr("data-grain", grain))
	if p.view.grain == wire.AutoGrain {
		ui.SetValue(p.view.chooser, grain)
	}
	ui.Fill(p.sentence, state.Parts, ui.Flag("data-failed", state.Last && p.run.answer.Error != nil && !p.run.cutShort()))
	p.showOutcome()
	p.timeline.show(state.Step, p.run.answer.Steps, p.run.worker.Busy())
	p.stack.show(*state, p.run.answer.Output)
	p.diagram.show(*state)
	p.view.app.SetParams(p.view.params())
}

// mark shows a state's form and binder in the editor; with no state, it takes the marks away.
func (p *pane) mark(state *wire.State) {
	var form, binder []wire.Place
	if state != nil && state.Place.Line > 0 {
		form = append(form, state.Place)
		p.view.app.Editor.Reveal(state.Place)
	}
	if state != nil && state.Binder != nil {
		binder = append(binder, *state.Binder)
	}
	p.view.app.Editor.Mark(p.formMark, form...)
	p.view.app.Editor.Mark(p.binderMark, binder...)
}

// afterStop is the limit that is offered when the user has stopped a pass.
const afterStop = 100_000

// showNotice says why there is no state, or that the run goes on after the last.
func (p *pane) showNotice(state *wire.State) {
	r, key := p.run, ""
	failure := r.answer.Error
	cutShort := state != nil && r.cutShort()
	switch {
	case cutShort:
		key = strconv.FormatInt(r.limit, 10)
	case state == nil:
		key = failure.Message + failure.Excerpt + strconv.Itoa(failure.Line)
	}
	if key == p.noticeKey {
		return
	}
	p.noticeKey = key
	switch {
	case key == "":
		ui.Fill(p.notice)
	case cutShort:
		ui.Fill(p.notice, ui.El("p.toolbar", ui.El("span.spacer", ui.Say("step.unfinished", message.Count(r.limit))),
			p.limitButton("step.further", 10*r.limit)))
	case failure.Message == ui.Text("limit.stopped"):
		ui.Fill(p.notice, p.view.app.Problem(failure), ui.El("p", p.limitButton("step.first-steps", afterStop)))
	default:
		ui.Fill(p.notice, p.view.app.Problem(failure))
	}
}

func (p *pane) limitButton(id string, limit int64) ui.Element {
	return ui.Button("", func() {
		p.view.panel.Focus() // the button is about to go
		p.run.setLimit(limit)
	}, ui.Say(id, message.Count(limit)))
}
