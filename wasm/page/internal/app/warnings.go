//go:build js && wasm

package app

import (
	"github.com/rung/rung/interp"
	"github.com/rung/rung/wasm/page/internal/ui"
)

// showWarnings puts a run's first warnings into words under the editor, where an underline alone would be missed.
func (a *App) showWarnings(warnings []interp.Error) {
	const most = 2
	list := ui.ByID("warnings")
	ui.Fill(list)
	for _, warning := range warnings[:min(len(warnings), most)] {
		sentence := ui.El("p", ui.El("strong", ui.Say("page.warning")), " ", a.placeButton(warning.Place), " ", ui.Prose(warning.Message))
		box := ui.El("div.problem", sentence)
		if warning.Arms != nil { // An interpreter lacks arms for as long as it is being written, so this is brief.
			ui.Add(sentence, " ", a.armsButton(*warning.Arms))
		} else {
			ui.Add(box, a.advice(&warning))
		}
		ui.Add(list, box)
	}
	if len(warnings) > most {
		ui.Add(list, ui.El("p.problem", ui.Say("page.more-warnings", len(warnings)-most)))
	}
}
