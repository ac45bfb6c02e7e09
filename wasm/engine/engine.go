//go:build js && wasm

// Package engine is interp as a Web Worker serves it.
//
// A message to the worker is {options, source, forView}: a request as JSON, and
// its program, which may be large, as a string of its own. The worker sends any
// number of {output, steps, status} and {row} back, and then
// {response, memory}: JSON, and the bytes it holds.
package engine

import (
	"context"
	"encoding/json"
	"runtime"
	"runtime/debug"
	"syscall/js"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/interp"
)

// Serve answers the worker's messages from now on, all in one session.
func Serve() {
	var session interp.Session
	js.Global().Set("onmessage", js.FuncOf(func(_ js.Value, args []js.Value) any {
		response := encode(answer(&session, args[0].Get("data")))
		var memory runtime.MemStats
		runtime.ReadMemStats(&memory)
		post(map[string]any{"response": response, "memory": memory.Sys})
		return nil
	}))
	// A browser compiles each function at its first call. This does that while the page is still starting.
	var warmUp interp.Request
	_ = json.Unmarshal([]byte(`{"command":"run","source":"let f x = x + 1 in f 2"}`), &warmUp)
	encode(session.Do(context.Background(), warmUp))
}

// A command that builds code keeps most of it, under a deep stack that each collection
// scans again on the one thread. Collecting less often trades memory for a good part of its time.
const relaxedGCPercent = 300

func answer(session *interp.Session, data js.Value) interp.Response {
	request := interp.Request{Source: data.Get("source").String()}
	if err := json.Unmarshal([]byte(data.Get("options").String()), &request); err != nil {
		return failure("usage", message.New("page.bad-options", err).In(message.Match(request.UI)))
	}
	if interp.Commands().Find(request.Command).BuildsCode {
		defer debug.SetGCPercent(debug.SetGCPercent(relaxedGCPercent))
	}
	if !data.Get("forView").Bool() {
		return session.Do(context.Background(), request)
	}
	stream := &stream{}
	request.OnProgress, request.OnStatus, request.OnResult = stream.progress, stream.describe, stream.endRow
	if request.Command == "run" {
		request.OnOutput = stream.print
	}
	response := session.Do(context.Background(), request)
	stream.finish(&response)
	clipForView(&response)
	return response
}

func encode(response interp.Response) string {
	text, err := response.MarshalJSON() // json.Marshal would scan the text once more
	if err != nil {
		return encode(failure("internal", err.Error()))
	}
	return string(text)
}

func failure(kind, sentence string) interp.Response {
	return interp.Response{Error: &interp.Error{Kind: kind, Message: sentence}}
}

func post(data map[string]any) { js.Global().Call("postMessage", data) }

// clipForView cuts what a view cannot show anyway. Eight outputs of 16 MiB, or
// the origins of a million forms, would hold up the page for many seconds.
func clipForView(response *interp.Response) {
	if staging := response.Staging; staging != nil {
		staging.Origins, staging.Reasons, staging.Stages = first(staging.Origins), first(staging.Reasons), first(staging.Stages)
	}
	if residual := response.Residual; residual != nil {
		residual.Origins = first(residual.Origins)
	}
	if transformation := response.Transformation; transformation != nil {
		for i, stage := range transformation.Stages {
			transformation.Stages[i].Origins = first(stage.Origins)
		}
	}
	for i := range response.Results {
		clipRow(&response.Results[i])
	}
}

func clipRow(row *interp.Result) {
	row.Output = clip(row.Output)
	if row.Value != nil {
		row.Value = new(clip(*row.Value))
	}
}

func first[T any](list []T) []T { return list[:min(len(list), wire.MostShownOrigins)] }

func clip(text string) string {
	const cellBytes = 2000
	for offset := range text {
		if offset > cellBytes {
			return text[:offset] + "…"
		}
	}
	return text
}
