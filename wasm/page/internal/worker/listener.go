//go:build js && wasm

package worker

import (
	"encoding/json"
	"strings"
	"syscall/js"

	"github.com/rung/rung/interp"
)

// listener passes the engine's messages on to a request's handlers.
type listener struct {
	Handlers
	// output gathers what no handler takes as it comes.
	output strings.Builder
}

func (l *listener) progress(data js.Value) {
	if text := data.Get("row"); !text.IsUndefined() {
		var row interp.Result
		if l.Row != nil && json.Unmarshal([]byte(text.String()), &row) == nil {
			l.Row(row)
		}
		return
	}
	l.print(data.Get("output").String())
	if steps := int64(data.Get("steps").Float()); l.Progress != nil && steps > 0 {
		l.Progress(steps, data.Get("status").String())
	}
}

func (l *listener) print(text string) {
	if l.Output == nil {
		l.output.WriteString(text)
	} else if text != "" {
		l.Output(text)
	}
}

func (l *listener) done(text string) {
	var response interp.Response
	if err := json.Unmarshal([]byte(text), &response); err != nil {
		response = interp.Response{Error: &interp.Error{Kind: "internal", Message: err.Error()}}
	}
	l.print(response.Output)
	response.Output = l.output.String()
	l.Done(response)
}
