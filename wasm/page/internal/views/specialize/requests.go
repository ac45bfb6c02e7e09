//go:build js && wasm

package specialize

import (
	"github.com/rung/rung/interp"
	"github.com/rung/rung/wasm/page/internal/ui"
	"github.com/rung/rung/wasm/page/internal/worker"
)

// requests is a series of requests to one worker, with one Stop button for as long as any is open.
type requests struct {
	worker *worker.Worker
	// status holds the Stop button, and filled is the element that the answers go into.
	status, filled ui.Element
	busy           *ui.Busy
	// afterwards, if it is set, is called when all are answered.
	afterwards func()
}

func newRequests(w *worker.Worker, filled ui.Element) *requests {
	return &requests{worker: w, status: ui.El("div.working"), filled: filled}
}

func (r *requests) add(request interp.Request, done func(interp.Response)) {
	if r.busy == nil {
		r.busy = new(ui.NewBusy(r.worker.Stop))
		ui.Fill(r.status, r.busy.Element)
		ui.Add(r.filled, ui.Attr("aria-busy", true))
	}
	r.worker.Queue(request, worker.Handlers{Progress: r.busy.Progress, Done: func(response interp.Response) {
		if done(response); !r.worker.Busy() {
			r.cancel()
			if r.afterwards != nil {
				r.afterwards()
			}
		}
	}})
}

func (r *requests) cancel() {
	r.worker.Cancel()
	r.busy = nil
	if ui.HasFocus(r.status) {
		ui.ByID("view-specialize").Focus()
	}
	ui.Fill(r.status)
	ui.Add(r.filled, ui.Attr("aria-busy", false))
}
