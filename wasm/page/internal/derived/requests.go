//go:build js && wasm

package derived

import (
	"github.com/rung/rung/interp"
	"github.com/rung/rung/wasm/page/internal/ui"
	"github.com/rung/rung/wasm/page/internal/worker"
)

// Requests is a series of requests to one worker, with one Stop button for as long as any is open.
type Requests struct {
	// Status holds the Stop button.
	Status ui.Element
	// Afterwards, if it is set, is called when all are answered.
	Afterwards func()

	worker *worker.Worker
	// The answers go into filled. The view's panel takes the focus when the Stop button goes.
	panel, filled ui.Element
	busy          *ui.Busy
}

// NewRequests is for answers that fill a view's panel.
func NewRequests(w *worker.Worker, panel ui.Element) *Requests {
	return &Requests{worker: w, Status: ui.El("div.working"), panel: panel, filled: panel}
}

// Add asks after those that are open.
func (r *Requests) Add(request interp.Request, done func(interp.Response)) {
	if r.busy == nil {
		r.busy = new(ui.NewBusy(r.worker.Stop))
		ui.Fill(r.Status, r.busy.Element)
		ui.Add(r.filled, ui.Attr("aria-busy", true))
	}
	r.worker.Queue(request, worker.Handlers{Progress: r.busy.Progress, Done: func(response interp.Response) {
		if done(response); !r.worker.Busy() {
			r.Cancel()
			if r.Afterwards != nil {
				r.Afterwards()
			}
		}
	}})
}

// Cancel drops those that are open.
func (r *Requests) Cancel() {
	r.worker.Cancel()
	r.busy = nil
	if ui.HasFocus(r.Status) {
		r.panel.Focus()
	}
	ui.Fill(r.Status)
	ui.Add(r.filled, ui.Attr("aria-busy", false))
}
