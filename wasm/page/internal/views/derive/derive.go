//go:build js && wasm

// Package derive is the Derive view: the tree of an evaluator's calls, beside that evaluator's source.
package derive

import (
	"slices"

	"github.com/rung/rung/internal/draw/tree"
	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/interp"
	"github.com/rung/rung/wasm/page/internal/app"
	"github.com/rung/rung/wasm/page/internal/link"
	"github.com/rung/rung/wasm/page/internal/outline"
	"github.com/rung/rung/wasm/page/internal/ui"
	"github.com/rung/rung/wasm/page/internal/worker"
)

type view struct {
	app     *app.App
	worker  *worker.Worker
	outline *outline.Outline
	rows    *rows
	source  *listing

	status, toolbar, summary, body ui.Element
	legend, definitions            ui.Element
}

const (
	chosenMark = "mark-derived"
	// A legend that is longer shows only what the chosen call needs.
	legendLines = 30
	// The page's step limit is meant for running. A tree of that many calls would be of no use.
	mostCalls = 10_000
)

// lastOutline keeps the folds through a change of view, and one of language, which builds the view anew.
var lastOutline *outline.Outline

// New builds the view.
func New(a *app.App, panel ui.Element) app.View {
	v := &view{
		app: a, worker: a.Worker("derive"), source: newListing(),
		status: ui.El("div#derive-status"), summary: ui.El("p#derive-summary.muted.spacer", ui.Attr("role", "status")),
		definitions: scroller("ul#legend", "derive.legend"),
	}
	v.rows = newRows(v.showChosen)
	v.legend = ui.Card("#legend-card", ui.Say("derive.legend"), v.definitions)
	v.toolbar = ui.El("div.toolbar", ui.Flag("hidden", true), v.summary,
		ui.Button("", func() { v.rows.apply(v.outline.UnfoldAll) }, ui.Say("derive.unfold")),
		ui.Button("", func() { v.rows.apply(v.outline.FoldAll) }, ui.Say("derive.fold")),
		v.export("SVG", ".svg", "image/svg+xml", tree.SVG),
		v.export(ui.Text("derive.text"), ".txt", "text/plain", tree.Text),
		v.export("LaTeX", ".tex", "application/x-tex", tree.LaTeX))
	v.body = ui.El("div#derive-cards", ui.Flag("hidden", true), v.rows.card, v.legend, v.source.card)
	ui.Add(panel, v.toolbar, v.status, v.body)
	return v
}

// scroller is a box that the keyboard can scroll.
func scroller(selector, label string) ui.Element {
	return ui.El(selector, ui.Attr("tabindex", 0), ui.Attr("aria-label", ui.Text(label)))
}

func (v *view) export(format, extension, mediaType string, draw func(*wire.Tree) string) ui.Element {
	return ui.Button("", func() { ui.Download(v.app.FileName(extension), mediaType, draw(v.outline.Tree)) },
		ui.Label(ui.Text("derive.export", format)), "↓ "+format)
}

func (v *view) Show(link.Params) {
	request := v.app.Request("derive")
	request.Detail = true
	if steps := request.MaxSteps; steps != nil && (*steps == 0 || *steps > mostCalls) {
		request.MaxSteps = nil
	}
	busy := ui.NewBusy(v.worker.Stop)
	ui.Fill(v.summary, busy.Element)
	v.worker.Ask(request, worker.Handlers{Done: v.show, Progress: busy.Progress})
}

func (v *view) Hide() {
	v.worker.Cancel()
	v.app.Editor.Mark(chosenMark)
}

func (v *view) show(response interp.Response) {
	derivation := response.Tree
	missing := derivation == nil || len(derivation.Nodes) == 0
	ui.Add(v.toolbar, ui.Flag("hidden", missing))
	ui.Add(v.body, ui.Flag("hidden", missing))
	ui.Fill(v.status)
	cutShort := !missing && response.Error != nil && response.Error.Kind == "limit" && len(derivation.Nodes) == mostCalls
	switch {
	case response.Error == nil:
	case cutShort:
		ui.Add(v.status, ui.El("p.sentence", ui.Say("derive.cut-short", message.Count(mostCalls)), " ", ui.Say("derive.unfinished-mark")))
	case missing || response.Error.Kind == "limit":
		ui.Add(v.status, v.app.Problem(response.Error))
	default: // The whole error is under the editor, and the tree needs the room.
		ui.Add(v.status, ui.El("div.problem", ui.El("p", "✗ ", ui.Prose(response.Error.Message))))
	}
	if missing {
		v.app.Editor.Mark(chosenMark)
		return
	}
	if derivation.Note != "" {
		ui.Add(v.status, ui.El("p.muted", ui.Prose(derivation.Note)))
	}
	ui.Fill(v.summary, ui.Say("derive.summary", derivation.Rung, message.Count(len(derivation.Nodes))))
	if lastOutline.Shows(derivation) {
		lastOutline.Tree = derivation // its places may have moved
	} else {
		lastOutline = outline.New(derivation, windowRows)
		lastOutline.ChooseFailure()
	}
	v.outline = lastOutline
	v.source.load(derivation)
	v.rows.load(v.outline)
}

// showChosen marks the chosen call in the program, in the evaluator and in the legend.
func (v *view) showChosen() {
	chosen := v.outline.Nodes[v.outline.Chosen]
	v.source.mark(chosen.Case)
	if v.outline.Chosen == 0 {
		v.app.Editor.Mark(chosenMark) // To mark the whole program would say nothing.
	} else {
		v.app.Editor.Mark(chosenMark, chosen.Place)
	}
	if v.rows.hasFocus() {
		v.app.Editor.Reveal(chosen.Place)
	}
	needed, shown := v.outline.Needed(legendLines), v.outline.Legend
	if len(shown) > legendLines {
		shown = needed
	}
	ui.Add(v.legend, ui.Flag("hidden", len(v.outline.Legend) == 0))
	ui.Fill(v.definitions)
	for _, definition := range shown {
		ui.Add(v.definitions, ui.El("li", ui.Flag("data-needed", slices.Contains(needed, definition)), definition.String()))
	}
	if len(shown) < len(v.outline.Legend) {
		ui.Add(v.definitions, ui.El("li.muted", ui.Say("derive.legend-partial", message.Count(len(v.outline.Legend)))))
	}
}
