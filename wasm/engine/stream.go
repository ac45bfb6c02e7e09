//go:build js && wasm

package engine

import (
	"encoding/json"
	"strings"
	"time"

	"github.com/rung/rung/interp"
)

const (
	batchInterval = 50 * time.Millisecond
	batchBytes    = 512 << 10
	// Reading the clock is a call out of WebAssembly. Past this many lines in one
	// batch the program is printing fast, and only its progress reports read it.
	timedLines = 100
)

// stream sends a run's output, step count and status to the page in batches, so that
// the page has them even if it must end the worker.
type stream struct {
	pending  strings.Builder
	lines    int
	steps    int64
	status   string
	sent     int
	lastSend time.Time
}

func (s *stream) print(text string) {
	s.pending.WriteString(text)
	s.lines++
	if s.pending.Len() >= batchBytes || s.lines <= timedLines && s.due() {
		s.flush()
	}
}

func (s *stream) progress(steps int64) {
	s.steps = steps
	if s.due() {
		s.flush()
	}
}

func (s *stream) describe(status string) { s.status = status }

// endRow sends a row of a comparison at once, as JSON.
func (s *stream) endRow(row interp.Result) {
	clipRow(&row)
	text, _ := json.Marshal(row) // plain data, which cannot fail
	s.status = ""
	post(map[string]any{"row": string(text)})
}

// finish sends what is left, and takes out of the response the output that the page now has.
func (s *stream) finish(response *interp.Response) {
	if s.pending.Len() > 0 {
		s.flush()
	}
	response.Output = response.Output[min(s.sent, len(response.Output)):]
}

func (s *stream) due() bool { return time.Since(s.lastSend) >= batchInterval }

func (s *stream) flush() {
	post(map[string]any{"output": s.pending.String(), "steps": s.steps, "status": s.status})
	s.sent += s.pending.Len()
	s.pending.Reset()
	s.lines, s.lastSend = 0, time.Now()
}
