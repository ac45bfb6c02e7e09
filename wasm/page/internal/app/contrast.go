//go:build js && wasm

package app

import (
	"slices"

	"github.com/rung/rung/internal/comparison"
	"github.com/rung/rung/interp"
	"github.com/rung/rung/wasm/page/internal/program"
	"github.com/rung/rung/wasm/page/internal/ui"
	"github.com/rung/rung/wasm/page/internal/worker"
)

// These limits keep the search for a contrast to a few milliseconds.
const (
	contrastSteps = 20_000
	contrastMiB   = 16
)

// lookForContrast quietly runs a short program under the neighbouring semantics,
// and points to the Compare view if one of them gives another value or output.
func (r *Runner) lookForContrast(own interp.Response) {
	a := r.app
	semantics, with := a.Program().Semantics(), a.Program().Neighbours()
	if own.Steps == 0 || own.Steps > contrastSteps || !slices.Contains(with, semantics) || own.Error != nil && own.Error.Kind == "limit" {
		return
	}
	request := a.Comparison(with)
	request.MaxSteps, request.MaxMemory = new(int64(contrastSteps)), contrastMiB
	r.worker.Ask(request, worker.Handlers{Done: func(response interp.Response) {
		if sentence := contrast(response.Results, semantics); sentence != nil {
			open := func() { a.Open("compare", nil) }
			ui.Fill(ui.ByID("aside"), ui.Button("#contrast.quiet", open, sentence, " ", ui.Say("page.contrast.compare")))
		}
	}})
}

func contrast(rows []interp.Result, semantics string) ui.Element {
	at := slices.IndexFunc(rows, func(row interp.Result) bool { return row.Semantics == semantics })
	if at < 0 {
		return nil
	}
	own := rows[at]
	for _, row := range rows {
		switch {
		case row.Value == nil || !comparison.Differ(row, own):
		case own.Value != nil && *own.Value == *row.Value:
			return ui.El("span", ui.Say("page.contrast.output", program.Describe(row.Semantics)))
		default:
			return ui.El("span", ui.Say("page.contrast.value", program.Describe(row.Semantics), shorten(*row.Value, 16)))
		}
	}
	return nil
}
