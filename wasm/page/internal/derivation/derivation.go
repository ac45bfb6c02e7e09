//go:build js && wasm

// Package derivation shows a derivation as a tree that folds, with its legend.
package derivation

import (
	"slices"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/wasm/page/internal/outline"
	"github.com/rung/rung/wasm/page/internal/ui"
)

// A legend that is longer shows only what the chosen call needs.
const legendLines = 30

// Widget is two cards, which its owner puts where it likes.
type Widget struct {
	Tree, Legend ui.Element
	// OnChoose, if set, hears of each call that is chosen, and whether the user is at work in the tree.
	OnChoose func(chosen wire.Judgement, isFocused bool)

	rows        *rows
	definitions ui.Element
}

// New makes an empty widget. The id is its tree's, and must be unique in the page.
func New(id string, heading any) *Widget {
	w := &Widget{definitions: ui.Scroller("ul.derivation-legend", ui.Text("derive.legend"))}
	w.rows = newRows(id, w.showChosen)
	w.Tree = ui.Card(".derivation-card", heading, w.rows.above, w.rows.list, w.rows.below)
	w.Legend = ui.Card(".legend-card", ui.Say("derive.legend"), w.definitions)
	return w
}

// Outline unfolds a tree, which must have a call, as far as a widget shows at once. A failed run opens at its failure.
func Outline(tree *wire.Tree) *outline.Outline {
	o := outline.New(tree, windowRows)
	o.ChooseFailure()
	return o
}

// Show shows an outline, and keeps it up to date with the user's folds and choice. The cards should be in the page.
func (w *Widget) Show(o *outline.Outline) { w.rows.load(o) }

// Apply makes a change to the outline, and shows it.
func (w *Widget) Apply(change func()) { w.rows.apply(change) }

func (w *Widget) showChosen() {
	o := w.rows.outline
	needed, shown := o.Needed(legendLines), o.Legend
	if len(shown) > legendLines {
		shown = needed
	}
	ui.Add(w.Legend, ui.Flag("hidden", len(o.Legend) == 0))
	ui.Fill(w.definitions)
	for _, definition := range shown {
		ui.Add(w.definitions, ui.El("li", ui.Flag("data-needed", slices.Contains(needed, definition)), definition.String()))
	}
	if len(shown) < len(o.Legend) {
		ui.Add(w.definitions, ui.El("li.muted", ui.Say("derive.legend-partial", message.Count(len(o.Legend)))))
	}
	if w.OnChoose != nil {
		w.OnChoose(o.Nodes[o.Chosen], ui.HasFocus(w.Tree))
	}
}
