//go:build js && wasm

// Package worker is the page's side of the engine: it sends requests to a Web
// Worker, and replaces the worker when it is stopped, dies or has grown large.
package worker

import (
	"encoding/json"
	"syscall/js"
	"time"

	"github.com/rung/rung/interp"
	"github.com/rung/rung/wasm/page/internal/host"
	"github.com/rung/rung/wasm/page/internal/ui"
)

const (
	// patience is how long an unwanted request may go on before its worker is ended.
	patience = 150 * time.Millisecond
	// WebAssembly memory never shrinks, so a worker that holds more than this is replaced.
	bloatedBytes        = 160 << 20
	bloatedSessionBytes = 1 << 30
)

// Handlers hear about one request. Only Done is required.
type Handlers struct {
	// Done gets the answer, or an error if the run was stopped or the worker died.
	// In a comparison's rows, long values and outputs are cut short.
	Done func(interp.Response)
	// Output gets what the command run prints, in batches. The answer's Output is then empty.
	Output func(text string)
	// Progress gets the step count of a long run, and what it is busy with: a sentence, or "".
	Progress func(steps int64, status string)
	// Row gets each row of a comparison as its run ends. The answer has them all again.
	Row func(interp.Result)
}

// Worker serves one request at a time, in one interp.Session. Its zero value is
// ready, and starts a Web Worker when it is first asked.
type Worker struct {
	// KeepSession lets an unwanted request finish, as ending it would lose what the session holds.
	KeepSession bool

	thread    js.Value
	listeners []js.Func
	// jobs[0] is in the thread; the others wait.
	jobs     []*job
	deadline *host.Timer
}

type job struct {
	message  map[string]any
	progress func(data js.Value)
	done     func(response string)
	steps    int64
	unwanted bool
}

// Ask sends a request in place of all earlier ones, whose handlers hear nothing more.
func (w *Worker) Ask(request interp.Request, handlers Handlers) {
	w.Cancel()
	w.Queue(request, handlers)
}

// Queue sends a request after all earlier ones.
func (w *Worker) Queue(request interp.Request, handlers Handlers) {
	source := request.Source
	request.UI = string(ui.Language)
	options, _ := json.Marshal(struct { // plain data, which cannot fail
		interp.Request
		Source string `json:"source,omitempty"` // hides the request's own, which travels beside the JSON
	}{Request: request})
	listener := &listener{Handlers: handlers}
	w.add(&job{
		message:  map[string]any{"options": string(options), "source": source, "forView": true},
		progress: listener.progress,
		done:     listener.done,
	})
}

// QueueJSON is Queue for a request and a response that stay JSON.
func (w *Worker) QueueJSON(request js.Value, done func(response string)) {
	w.add(&job{message: map[string]any{"options": request, "source": "", "forView": false}, done: done})
}

// Busy reports whether an answer is awaited.
func (w *Worker) Busy() bool { return len(w.jobs) > 0 && !w.jobs[len(w.jobs)-1].unwanted }

// Cancel forgets all requests. Their handlers hear nothing more.
func (w *Worker) Cancel() {
	if len(w.jobs) == 0 {
		return
	}
	w.jobs = w.jobs[:1]
	if !w.jobs[0].unwanted && !w.KeepSession {
		w.deadline.Start(patience)
	}
	w.jobs[0].unwanted = true
}

// Stop ends all requests at once, and with them the session. Each is answered with a limit error.
func (w *Worker) Stop() {
	if len(w.jobs) == 0 {
		return
	}
	stopped := w.jobs
	w.jobs = nil
	w.restart()
	for _, j := range stopped {
		j.answer(j.failure("limit", ui.Text("limit.stopped")))
	}
}

func (w *Worker) add(j *job) {
	if w.deadline == nil {
		w.deadline = host.NewTimer(func() {
			w.restart()
			w.finish("")
		})
	}
	w.jobs = append(w.jobs, j)
	if len(w.jobs) == 1 {
		w.send()
	}
}

func (w *Worker) send() {
	if w.thread.IsUndefined() {
		w.spawn()
	}
	w.thread.Call("postMessage", w.jobs[0].message)
}

func (w *Worker) spawn() {
	w.thread = host.Get("spawnWorker").Invoke()
	w.listeners = []js.Func{
		host.Func(func(args []js.Value) { w.receive(args[0].Get("data")) }),
		host.Func(func(args []js.Value) { w.died(args[0]) }),
	}
	w.thread.Set("onmessage", w.listeners[0])
	w.thread.Set("onerror", w.listeners[1])
}

func (w *Worker) terminate() {
	w.deadline.Stop()
	w.thread.Set("onmessage", nil)
	w.thread.Set("onerror", nil)
	w.thread.Call("terminate")
	w.thread = js.Undefined()
	for _, listener := range w.listeners {
		listener.Release()
	}
}

// restart starts the next thread at once, so that it is ready for the next request.
func (w *Worker) restart() {
	w.terminate()
	w.spawn()
}

func (w *Worker) receive(data js.Value) {
	response := data.Get("response")
	if response.IsUndefined() {
		if j := w.jobs[0]; !j.unwanted {
			if steps := data.Get("steps"); !steps.IsUndefined() {
				j.steps = int64(steps.Float())
			}
			j.progress(data)
		}
		return
	}
	limit := bloatedBytes
	if w.KeepSession {
		limit = bloatedSessionBytes
	}
	if data.Get("memory").Float() > float64(limit) {
		w.restart()
	}
	w.finish(response.String())
}

// died starts no thread itself: one that dies as it starts would do so for ever.
func (w *Worker) died(event js.Value) {
	event.Call("preventDefault")
	w.terminate()
	if len(w.jobs) > 0 {
		cause := js.Global().Call("String", event.Get("message")).String()
		w.finish(w.jobs[0].failure("internal", ui.Text("page.worker-died", cause)))
	}
}

// finish answers the request in the thread, after sending the next.
func (w *Worker) finish(response string) {
	w.deadline.Stop()
	j := w.jobs[0]
	w.jobs[0] = nil
	if w.jobs = w.jobs[1:]; len(w.jobs) > 0 {
		w.send()
	}
	j.answer(response)
}

func (j *job) answer(response string) {
	if !j.unwanted {
		j.done(response)
	}
}

func (j *job) failure(kind, sentence string) string {
	text, _ := json.Marshal(map[string]any{ // plain data, which cannot fail
		"value": nil, "output": "", "steps": j.steps, "error": interp.Error{Kind: kind, Message: sentence},
	})
	return string(text)
}
