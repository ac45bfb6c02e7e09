//go:build js && wasm

// Package derive is the Derive view: the tree of an evaluator's calls beside that evaluator's source,
// or the tree of the calls of one of the program's own functions.
package derive

import (
	"slices"

	"github.com/rung/rung/internal/draw/tree"
	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/interp"
	"github.com/rung/rung/wasm/page/internal/app"
	"github.com/rung/rung/wasm/page/internal/derivation"
	"github.com/rung/rung/wasm/page/internal/link"
	"github.com/rung/rung/wasm/page/internal/outline"
	"github.com/rung/rung/wasm/page/internal/program"
	"github.com/rung/rung/wasm/page/internal/ui"
	"github.com/rung/rung/wasm/page/internal/worker"
)

type view struct {
	app    *app.App
	worker *worker.Worker
	widget *derivation.Widget
	source *listing
	// calls is the function that was asked for, or "".
	calls string

	picker, summary, buttons, status, body ui.Element
}

const (
	chosenMark = "mark-derived"
	armMark    = "mark-derived-arm"
	// The page's step limit is meant for running. A tree of that many calls would be of no use.
	mostCalls = 10_000
)

// shown keeps the folds through a change of view, and one of language, which builds the view anew.
var shown *outline.Outline

// New builds the view.
func New(a *app.App, panel ui.Element) app.View {
	v := &view{
		app: a, worker: a.Worker("derive"), source: newListing(), widget: derivation.New("derivation", ui.Say("derive.tree")),
		status: ui.El("div#derive-status"), summary: ui.El("p#derive-summary.muted.spacer", ui.Attr("role", "status")),
	}
	v.widget.OnChoose = v.mark
	v.picker = ui.El("label#derive-picker", ui.Flag("hidden", true), ui.Say("derive.calls-of"), " ", ui.Select("#calls", nil, "", v.choose))
	v.buttons = ui.El("div.toolbar", ui.Flag("hidden", true),
		ui.Button("", func() { v.widget.Apply(shown.UnfoldAll) }, ui.Say("derive.unfold")),
		ui.Button("", func() { v.widget.Apply(shown.FoldAll) }, ui.Say("derive.fold")),
		v.export("SVG", ".svg", "image/svg+xml", tree.SVG),
		v.export(ui.Text("derive.text"), ".txt", "text/plain", tree.Text),
		v.export("LaTeX", ".tex", "application/x-tex", tree.LaTeX))
	v.body = ui.El("div#derive-cards", ui.Flag("hidden", true), v.widget.Tree, v.widget.Legend, v.source.card)
	ui.Add(panel, ui.El("div.toolbar", v.picker, v.summary, v.buttons), v.status, v.body)
	return v
}

func (v *view) export(format, extension, mediaType string, draw func(*wire.Tree) string) ui.Element {
	return ui.Button("", func() { ui.Download(v.app.FileName(extension), mediaType, draw(shown.Tree)) },
		ui.Label(ui.Text("derive.export", format)), "↓ "+format)
}

func (v *view) choose(function string) { v.app.Open("derive", link.Params{"calls": function}) }

func (v *view) Show(params link.Params) {
	request, rung := v.app.Request("derive"), v.app.Program().Rung()
	if rung == program.Full || rung == program.Meta {
		request.Calls = params["calls"]
	}
	v.calls, request.Detail = request.Calls, true
	stepsAreCalls := v.calls == "" && rung != program.Meta
	if steps := request.MaxSteps; stepsAreCalls && steps != nil && (*steps == 0 || *steps > mostCalls) {
		request.MaxSteps = nil
	}
	busy := ui.NewBusy(v.worker.Stop)
	ui.Fill(v.summary, busy.Element)
	v.worker.Ask(request, worker.Handlers{Done: v.show, Progress: busy.Progress})
}

func (v *view) Hide() {
	v.worker.Cancel()
	v.unmark()
}

func (v *view) show(response interp.Response) {
	derived := response.Tree
	if derived == nil {
		derived = &wire.Tree{}
	}
	missing := len(derived.Nodes) == 0
	v.offer(derived)
	v.showStatus(derived, response.Error)
	ui.Add(v.buttons, ui.Flag("hidden", missing))
	ui.Add(v.body, ui.Flag("hidden", missing), ui.Flag("data-of-function", isOfFunction(derived)))
	ui.Fill(v.summary)
	if missing {
		v.unmark()
		return
	}
	if count := message.Count(len(derived.Nodes)); isOfFunction(derived) {
		ui.Add(v.summary, ui.Say("derive.count", count))
	} else {
		ui.Add(v.summary, ui.Say("derive.summary", derived.Rung, count))
		v.source.load(derived)
	}
	if shown.Shows(derived) {
		shown.Tree = derived // its places may have moved
	} else {
		shown = derivation.Outline(derived)
	}
	v.widget.Show(shown)
}

func isOfFunction(derived *wire.Tree) bool { return derived.File == "" }

// offer lists the functions. The one that was asked for stays in the list while the program lacks it.
func (v *view) offer(derived *wire.Tree) {
	names, chosen := derived.Functions, v.calls
	if chosen == "" && isOfFunction(derived) {
		chosen = derived.Evaluator
	}
	if chosen != "" && !slices.Contains(names, chosen) {
		names = append(slices.Clip(names), chosen)
	}
	list := v.picker.QuerySelector("select")
	ui.Fill(list)
	if v.app.Program().Rung() != program.Meta {
		ui.Add(list, ui.El("option", ui.Attr("value", ""), ui.Say("derive.of-evaluator")))
	}
	for _, name := range names {
		ui.Add(list, ui.El("option", ui.Flag("selected", name == chosen), name))
	}
	ui.Add(v.picker, ui.Flag("hidden", len(names) == 0))
}

func (v *view) showStatus(derived *wire.Tree, failure *interp.Error) {
	ui.Fill(v.status)
	switch {
	case failure == nil:
	case failure.Kind == "limit" && len(derived.Nodes) == mostCalls:
		ui.Add(v.status, ui.El("p.sentence", ui.Say("derive.cut-short", message.Count(mostCalls)), " ", ui.Say("derive.unfinished-mark")))
	case failure.Kind == "limit" || len(derived.Nodes) == 0:
		ui.Add(v.status, v.app.Problem(failure))
	default: // The whole error is under the editor, and the tree needs the room.
		ui.Add(v.status, ui.El("div.problem", ui.El("p", "✗ ", app.Sentence(failure))))
	}
	if derived.Note != "" {
		ui.Add(v.status, ui.El("p.muted", ui.Prose(derived.Note)))
	}
}

// mark marks the chosen call in the program, and the case that it took: in the evaluator, or in the program too.
func (v *view) mark(chosen wire.Judgement, isFocused bool) {
	v.unmark()
	sought := chosen.Place
	switch {
	case isOfFunction(shown.Tree):
		v.app.Editor.Mark(chosenMark, chosen.Place)
		if chosen.Arm != nil {
			v.app.Editor.Mark(armMark, *chosen.Arm)
			sought = *chosen.Arm
		}
	case shown.Chosen == 0: // To mark the whole program would say nothing.
		v.source.mark(chosen.Case)
	default:
		v.source.mark(chosen.Case)
		v.app.Editor.Mark(chosenMark, chosen.Place)
	}
	if isFocused {
		v.app.Editor.Reveal(sought)
	}
}

func (v *view) unmark() {
	v.app.Editor.Mark(chosenMark)
	v.app.Editor.Mark(armMark)
}
