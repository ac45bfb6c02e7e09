//go:build js && wasm

package app

import (
	"strings"
	"unicode/utf8"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/interp"
	"github.com/rung/rung/wasm/page/internal/ui"
	"github.com/rung/rung/wasm/page/internal/worker"
)

// Runner runs the user's program, and shows its value or error under the editor, whatever the view.
type Runner struct {
	// Output is #output, which the Run view puts in its place.
	Output *ui.LongText
	// Last is the answer of the last run. It is nil during a run, and if there was nothing to run.
	Last *interp.Response
	// Semantics is that of the last run.
	Semantics string
	// OnChange hears of each start, batch of output and end.
	OnChange func()

	app              *App
	worker           *worker.Worker
	result, readable *ui.LongText
	outdated         bool
	whenDone         func()
}

// A longer value is set in smaller type.
const longValue = 24

func newRunner(a *App) *Runner {
	return &Runner{
		Output: ui.NewLongText(ui.El("pre#output")), app: a, worker: a.Worker("run"),
		result: ui.NewLongText(ui.ByID("result")), readable: ui.NewLongText(ui.ByID("readable")),
	}
}

// Running reports whether a run is going on.
func (r *Runner) Running() bool { return r.Last == nil && r.worker.Busy() }

func (r *Runner) start() {
	r.clear()
	if strings.TrimSpace(r.app.draft.Text) != "" {
		busy := ui.NewBusy(r.worker.Stop)
		ui.Fill(ui.ByID("aside"), busy.Element)
		r.Semantics = r.app.Program().Semantics()
		request := r.app.Request("run")
		request.Detail = true
		r.worker.Ask(request, worker.Handlers{Done: r.finish, Progress: busy.Progress, Output: func(text string) {
			r.Output.Append(text)
			r.OnChange()
		}})
	}
	r.OnChange()
}

// afterwards does something when the run has ended.
func (r *Runner) afterwards(action func()) {
	if r.whenDone = action; !r.Running() {
		r.done()
	}
}

func (r *Runner) done() {
	if action := r.whenDone; action != nil {
		r.whenDone = nil
		action()
	}
}

func (r *Runner) clear() {
	r.worker.Cancel()
	r.Last = nil
	r.Output.Set("")
	r.result.Set("")
	r.readable.Set("")
	r.showError(nil)
	r.app.showWarnings(nil)
	r.setOutdated(false)
	r.clearAside()
}

// clearAside keeps the keyboard's place when Stop goes.
func (r *Runner) clearAside() {
	aside := ui.ByID("aside")
	if ui.HasFocus(aside) {
		ui.ByID("run").Focus()
	}
	ui.Fill(aside)
}

// refuse shows why there is nothing to run.
func (r *Runner) refuse(kind, sentence string) {
	r.clear()
	r.showError(&interp.Error{Kind: kind, Message: sentence})
	r.OnChange()
}

func (r *Runner) finish(response interp.Response) {
	r.Last = &response
	r.clearAside()
	r.app.showWarnings(response.Warnings)
	r.showError(response.Error)
	if response.Value != nil {
		r.result.Set(*response.Value)
		r.readable.Set(response.Readable)
		isLong := len(*response.Value)+len(response.Readable) > longValue
		ui.Add(ui.ByID("value"), ui.Flag("data-long", isLong))
	}
	r.OnChange()
	r.done()
	if !r.outdated {
		r.lookForContrast(response)
	}
}

func (r *Runner) showError(failure *interp.Error) {
	box := ui.ByID("error")
	r.app.Editor.Mark("mark-error")
	if failure == nil {
		ui.Fill(box)
		box.RemoveAttribute("data-kind")
		return
	}
	ui.Fill(box, ui.Attr("data-kind", failure.Kind), r.app.Problem(failure))
	showMarker(box)
	if failure.Line > 0 && failure.Kind != "limit" && !r.outdated {
		r.app.Editor.Mark("mark-error", failure.Place)
		r.app.Editor.Reveal(failure.Place)
	}
}

// showMarker scrolls an excerpt that is wider than the pane to the marker in its last line.
func showMarker(box ui.Element) {
	excerpt := box.QuerySelector("pre")
	if excerpt == nil {
		return
	}
	line, marker, _ := strings.Cut(excerpt.TextContent(), "\n")
	share := float64(strings.IndexByte(marker, '^')) / float64(max(utf8.RuneCountInString(line), len(marker), 1))
	pre := excerpt.Underlying()
	pre.Set("scrollLeft", share*pre.Get("scrollWidth").Float()-pre.Get("clientWidth").Float()/2)
}

// outdate marks what is shown as the result of an earlier text. A run goes on.
func (r *Runner) outdate() {
	if r.outdated {
		return
	}
	r.setOutdated(true)
	r.app.Editor.Mark("mark-error")
	if !r.Running() {
		r.worker.Cancel()
		r.clearAside()
	}
}

func (r *Runner) setOutdated(outdated bool) {
	r.outdated = outdated
	label := message.New("page.result")
	if outdated {
		label = message.New("page.earlier-result")
	}
	ui.Fill(ui.ByID("result-label"), label)
	ui.Add(ui.ByID("program"), ui.Flag("data-outdated", outdated))
}
