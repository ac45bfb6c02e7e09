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
		ui.Add(list, ui.El("div.problem", sentence, a.advice(&warning)))
	}
	if len(warnings) > most {
		ui.Add(list, ui.El("p.problem", ui.Say("page.more-warnings", len(warnings)-most)))
	}
}
