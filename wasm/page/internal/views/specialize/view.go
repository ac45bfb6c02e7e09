//go:build js && wasm

package specialize

import (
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

// markDynamic is the class of dynamic code in the editors.
const markDynamic = "mark-dynamic"

type view struct {
	app      *app.App
	requests *derived.Requests
	options  options
	// shown is the program as it was at the last Show: the user may type while answers come.
	shown program.Program
	base  interp.Request
	// annotation is empty unless the program is a plain one.
	annotation wire.Staging

	// problem takes the place of body when there is nothing to show.
	problem, body ui.Element
	about         ui.Element
	switches      *switches
	left, right   *pane
	// pointer says where the code that is pointed at came from, or why it is dynamic.
	pointer   *derived.Pointer
	trial     *derived.Trial
	compiler  *compiler
	functions *functions
	reasons   ui.Element
}

// New builds the view.
func New(a *app.App, panel ui.Element) app.View {
	v := &view{
		app: a, requests: derived.NewRequests(a.Worker("specialize"), panel),
		problem: ui.El("div#specialize-problem.refusal", ui.Attr("role", "status")), about: ui.El("p#specialize-about"),
		pointer: derived.NewPointer(a.Editor), reasons: ui.El("section#reasons.card"),
	}
	v.switches, v.left, v.right = newSwitches(v), newPane(v, "#left-code"), newPane(v, "#right-code")
	v.trial = derived.NewTrial(a, panel, func(arguments string) {
		v.options.arguments = arguments
		a.SetParams(v.options.params())
	})
	v.compiler, v.functions = newCompiler(v), newFunctions(v)
	v.requests.Afterwards = v.trial.Run
	legend := ui.El("p.stage-key",
		ui.El("span", ui.El("b", ui.Say("residual.static")), " ", ui.Say("residual.static.means")),
		ui.El("span", ui.El("b."+markDynamic, ui.Say("residual.dynamic")), " ", ui.Say("residual.dynamic.means")))
	v.body = ui.El("div.derived.specialize", ui.Flag("hidden", true),
		ui.El("div.sentence", v.about, legend), v.switches.element, v.compiler.choice,
		ui.El("div.code-cards", v.left.Card, v.right.Card), v.pointer.Line, v.trial.Card, v.compiler.card, v.functions.card, v.reasons)
	ui.Add(panel, v.requests.Status, v.problem, v.body)
	a.Editor.OnPoint(func(line, column int) { v.explainSource(derived.Point{Line: line, Column: column}) })
	return v
}

func (v *view) Show(params link.Params) {
	v.forget()
	v.options = readOptions(params)
	v.shown, v.base = v.app.Program(), v.app.Request("")
	v.pointer.Follow(v.shown.Text)
	v.trial.ShowArguments(v.options.arguments)
	if strings.TrimSpace(v.shown.Text) == "" {
		v.showOnly(ui.El("p.sentence", ui.Say("residual.empty")))
		return
	}
	v.requests.Add(v.request("stages"), func(response interp.Response) {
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
	v.requests.Cancel()
	v.trial.Forget()
	v.compiler.later.Stop()
	v.annotation, v.left.Origins, v.right.Origins = wire.Staging{}, nil, nil
	v.pointer.Mark(wire.Place{})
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
	v.pointer.Mark(wire.Place{})
}

// pointAtOrigin marks the source of a piece of code. The zero place ends that.
func (v *view) pointAtOrigin(source wire.Place, withReason bool) {
	v.pointer.MarkOrigin(source)
	if reason, dynamic := reasonFor(v.annotation.Reasons, source); dynamic && withReason {
		ui.Add(v.pointer.Line, " ", ui.Prose(reason.Text))
	}
}

// expect makes room in the trial for the programs that are to come. They run on the machine, whatever the rung.
func (v *view) expect(sides int, judge derived.Judge, tags string) {
	contest := derived.Contest{Program: v.base, Lang: program.Full, Sides: sides, Judge: judge}
	if v.shown.Rung() == program.Meta {
		contest.Lang = program.Meta
	}
	if tags != "none" {
		contest.Tags = tags
	}
	v.trial.Expect(contest)
}

// placeButton goes to a place in the source, which it marks while it is pointed at.
func (v *view) placeButton(place wire.Place, content ...any) ui.Element {
	enter := func(ui.Event) { v.pointAtOrigin(place, false) }
	leave := func(ui.Event) { v.pointer.Mark(wire.Place{}) }
	button := ui.Button(".place", func() { v.app.Editor.GoTo(place) }, content...)
	ui.Add(button, ui.On("mouseenter", enter), ui.On("focus", enter), ui.On("mouseleave", leave), ui.On("blur", leave))
	return button
}
