//go:build js && wasm

package specialize

import (
	"strings"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/interp"
	"github.com/rung/rung/wasm/page/internal/app"
	"github.com/rung/rung/wasm/page/internal/link"
	"github.com/rung/rung/wasm/page/internal/program"
	"github.com/rung/rung/wasm/page/internal/ui"
)

// The classes of the marks in the editors.
const (
	markDynamic = "mark-dynamic"
	markPointed = "mark-pointed"
)

type view struct {
	app      *app.App
	requests *requests
	options  options
	// shown is the program as it was at the last Show: the user may type while answers come.
	shown program.Program
	base  interp.Request
	lines []string
	// annotation is empty unless the program is a plain one.
	annotation wire.Staging

	// problem takes the place of body when there is nothing to show.
	problem, body ui.Element
	about         ui.Element
	switches      *switches
	left, right   *pane
	// pointer says where the code that is pointed at came from, or why it is dynamic.
	pointer  ui.Element
	pointed  wire.Place
	trial    *trial
	compiler *compiler
	reasons  ui.Element
}

// New builds the view.
func New(a *app.App, panel ui.Element) app.View {
	v := &view{
		app: a, requests: newRequests(a.Worker("specialize"), panel),
		problem: ui.El("div#specialize-problem", ui.Attr("role", "status")), about: ui.El("p#specialize-about"),
		pointer: ui.El("p#specialize-pointer.muted", ui.Attr("role", "status")), reasons: ui.El("section#reasons.card"),
	}
	v.switches, v.left, v.right, v.trial = newSwitches(v), newPane(v, "#left-code"), newPane(v, "#right-code"), newTrial(v)
	v.compiler = newCompiler(v)
	v.requests.afterwards = v.trial.run
	legend := ui.El("p.stage-key",
		ui.El("span", ui.El("b", ui.Say("residual.static")), " ", ui.Say("residual.static.means")),
		ui.El("span", ui.El("b."+markDynamic, ui.Say("residual.dynamic")), " ", ui.Say("residual.dynamic.means")))
	v.body = ui.El("div.specialize", ui.Flag("hidden", true),
		ui.El("div.sentence", v.about, legend), v.switches.element, v.compiler.choice,
		ui.El("div.code-cards", v.left.card, v.right.card), v.pointer, v.trial.card, v.compiler.card, v.reasons)
	ui.Add(panel, v.requests.status, v.problem, v.body)
	a.Editor.OnPoint(func(line, column int) { v.explainSource(point{line, column}) })
	return v
}

func (v *view) Show(params link.Params) {
	v.forget()
	v.options = readOptions(params)
	v.shown, v.base = v.app.Program(), v.app.Request("")
	v.lines = strings.Split(v.shown.Text, "\n")
	v.trial.showArguments()
	if strings.TrimSpace(v.shown.Text) == "" {
		v.showOnly(ui.El("p.sentence", ui.Say("residual.empty")))
		return
	}
	v.requests.add(v.request("stages"), func(response interp.Response) {
		switch {
		case response.Error != nil:
			v.showOnly(v.app.Problem(response.Error))
		case response.Staging != nil:
			v.showStaged(response.Staging.Stages)
		case v.options.static > 0:
			v.compiler.show()
		default:
			v.showPlain()
			v.compiler.offer()
		}
	})
}

func (v *view) Hide() {
	v.forget()
	v.app.Editor.Mark(markDynamic)
}

// request asks about the program that is shown.
func (v *view) request(command string) interp.Request {
	request := v.base
	request.Command = command
	return request
}

// forget drops all that refers to places in the program. The code stays in sight until the next comes.
func (v *view) forget() {
	v.requests.cancel()
	v.trial.forget()
	v.compiler.later.Stop()
	v.annotation, v.left.origins, v.right.origins = wire.Staging{}, nil, nil
	v.point(wire.Place{})
}

// choose changes the options, and what is shown with them.
func (v *view) choose(chosen options) {
	v.app.SetParams(chosen.params())
	v.Show(chosen.params())
}

// showOnly puts something in the place of the whole view.
func (v *view) showOnly(content ...any) {
	v.app.Editor.Mark(markDynamic)
	ui.Fill(v.problem, content...)
	ui.Add(v.body, ui.Flag("hidden", true))
}

// showBody brings the view back, under a sentence that says what it shows.
func (v *view) showBody(mode string, about message.Message) {
	ui.Fill(v.problem)
	ui.Add(v.body, ui.Flag("hidden", false), ui.Attr("data-mode", mode))
	ui.Fill(v.about, about)
	v.point(wire.Place{})
}

// point marks a place in the source and says something about it. The zero place ends that.
func (v *view) point(place wire.Place, remark ...any) {
	v.pointed = place
	if place.Line == 0 {
		v.app.Editor.Mark(markPointed)
		ui.Fill(v.pointer, ui.Say("residual.point"))
		return
	}
	v.app.Editor.Mark(markPointed, place)
	ui.Fill(v.pointer, remark...)
}

// pointAtOrigin marks the source of a piece of code.
func (v *view) pointAtOrigin(source wire.Place, withReason bool) {
	remark := []any{ui.Say("residual.origin", source.Line, source.Column, excerpt(v.lines, source))}
	if reason, dynamic := reasonFor(v.annotation.Reasons, source); dynamic && withReason {
		remark = append(remark, " ", ui.Prose(reason.Text))
	}
	v.point(source, remark...)
	v.app.Editor.Reveal(source)
}

// placeButton goes to a place in the source, which it marks while it is pointed at.
func (v *view) placeButton(place wire.Place, content ...any) ui.Element {
	enter := func(ui.Event) { v.pointAtOrigin(place, false) }
	leave := func(ui.Event) { v.point(wire.Place{}) }
	button := ui.Button(".place", func() { v.app.Editor.GoTo(place) }, content...)
	ui.Add(button, ui.On("mouseenter", enter), ui.On("focus", enter), ui.On("mouseleave", leave), ui.On("blur", leave))
	return button
}
