//go:build js && wasm

package app

import (
	"math"
	"strconv"
	"syscall/js"

	"github.com/rung/rung/wasm/page/internal/store"
	"github.com/rung/rung/wasm/page/internal/ui"
)

// The editor's share of the width, in per cent.
const (
	narrowestEditor = 25
	usualEditor     = 36
	widestEditor    = 70
	editorKeyStep   = 4
)

// makeDividerMovable lets the line between the program and the view be dragged, or moved with the arrow keys.
// It stays where it was put, also on the next visit.
func (a *App) makeDividerMovable() {
	divider, share := ui.ByID("divider"), usualEditor
	moveTo := func(wanted int) {
		share = min(max(wanted, narrowestEditor), widestEditor)
		root().Style().SetProperty("--editor-share", strconv.Itoa(share)+"%", "")
		ui.Add(divider, ui.Attr("aria-valuenow", share))
	}
	keep := func(ui.Event) {
		a.Store.ChangeSettings(func(settings *store.Settings) { settings.EditorShare = share })
	}
	if kept := a.Store.Settings().EditorShare; kept != 0 && !a.embed {
		moveTo(kept)
	}
	ui.Add(divider,
		ui.Attr("role", "separator"), ui.Attr("aria-orientation", "vertical"), ui.Attr("tabindex", 0),
		ui.Attr("aria-valuemin", narrowestEditor), ui.Attr("aria-valuemax", widestEditor), ui.Attr("aria-valuenow", share),
		ui.On("pointerdown", func(event ui.Event) {
			event.PreventDefault()
			divider.Underlying().Call("setPointerCapture", event.Get("pointerId"))
		}),
		ui.On("pointermove", func(event ui.Event) {
			if divider.Underlying().Call("hasPointerCapture", event.Get("pointerId")).Bool() {
				moveTo(int(math.Round(100 * event.Get("clientX").Float() / js.Global().Get("innerWidth").Float())))
			}
		}),
		ui.On("pointerup", keep),
		ui.On("keydown", func(event ui.Event) {
			if step, ok := map[string]int{"ArrowLeft": -editorKeyStep, "ArrowRight": editorKeyStep}[event.Key()]; ok {
				event.StopPropagation()
				moveTo(share + step)
				keep(event)
			}
		}))
}
