package api

import (
	"cmp"
	"context"
	"runtime"
	"strings"
	"time"

	"github.com/rung/rung/internal/command"
	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/interp"
)

// Allowance is the most that one request may cost, whatever it asks for.
type Allowance struct {
	// Steps are those of a run. Other commands get a share, by their StepCost in interp/commands.go.
	Steps     int64
	MemoryMiB int64
	// States is the length of a trace, and Rows that of a comparison.
	States, Rows int
	// AnswerMiB bounds the texts of an answer together: values, output, programs and drawings.
	AnswerMiB int
	// One step on a huge integer or string can cost as much as a million others. Time
	// catches that where the clock runs. Cloudflare's stands still while a worker
	// computes, so there AllocatedMiB, which counts garbage too, stands in for it.
	Time         time.Duration
	AllocatedMiB uint64
}

// Allowed is the worker's allowance. docs/edge.md has it as a table.
var Allowed = Allowance{
	Steps: 20_000_000, MemoryMiB: 32, States: 1000, Rows: 14, AnswerMiB: 4,
	Time: 20 * time.Second, AllocatedMiB: 4096,
}

// served are the commands that the worker answers.
var served = interp.Commands().In(command.Edge)

// do carries out a request within the allowance. limitHint is the id of the hint for a run that meets a limit.
func (a Allowance) do(ctx context.Context, request interp.Request, limitHint string) interp.Response {
	language := message.Match(request.UI)
	if len(request.With) > a.Rows {
		return interp.Response{Error: &interp.Error{Kind: "usage", Message: message.New("edge.rows", a.Rows).In(language)}}
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	watch := a.watch(stop)
	request = a.lower(request)
	request.OnProgress, request.OnOutput = watch.progress, watch.output

	response := interp.Do(ctx, request)
	if textBytes(response) > a.AnswerMiB<<20 {
		watch.exceed(watch.tooLong())
		dropTexts(&response)
		response.Error = &interp.Error{Kind: "limit"}
	}
	if failure := response.Error; failure != nil && failure.Kind == "limit" && watch.exceeded.ID != "" {
		failure.Message, failure.Hint = watch.exceeded.In(language), ""
	}
	hint := message.New(limitHint).In(language)
	rewordHint(response.Error, hint)
	for _, row := range response.Results {
		rewordHint(row.Error, hint)
	}
	return response
}

// lower brings a request's limits down to the allowance. A negative one stays, to be refused.
func (a Allowance) lower(request interp.Request) interp.Request {
	steps := a.Steps / served.Find(request.Command).StepCost
	if request.MaxSteps != nil {
		steps = atMost(steps, *request.MaxSteps)
	}
	request.MaxSteps = &steps
	request.MaxMemory = atMost(a.MemoryMiB, request.MaxMemory)
	request.Count = atMost(a.States, request.Count)
	request.Detail = false // it is for the page, and many times the size of the answer
	return request
}

// atMost reads 0 as all that there is.
func atMost[N int | int64](most, asked N) N { return min(most, cmp.Or(asked, most)) }

// rewordHint replaces advice to raise a limit with a flag of the command line.
func rewordHint(failure *interp.Error, hint string) {
	if failure != nil && failure.Kind == "limit" && strings.Contains(failure.Hint, "--max-") {
		failure.Hint = hint
	}
}

// watch stops a run that passes a part of the allowance of which interp knows nothing.
type watch struct {
	Allowance
	stop            func()
	started         time.Time
	allocatedBefore uint64
	printed         int
	// exceeded says why the run was stopped.
	exceeded message.Message
}

func (a Allowance) watch(stop func()) *watch {
	return &watch{Allowance: a, stop: stop, started: time.Now(), allocatedBefore: allocated()}
}

// progress looks at the clock itself, since no timer fires while WebAssembly computes.
func (w *watch) progress(int64) {
	if time.Since(w.started) > w.Time || (allocated()-w.allocatedBefore)>>20 > w.AllocatedMiB {
		w.exceed(message.New("edge.too-costly"))
	}
}

func (w *watch) output(text string) {
	if w.printed += len(text); w.printed > w.AnswerMiB<<20 {
		w.exceed(w.tooLong())
	}
}

func (w *watch) tooLong() message.Message { return message.New("edge.too-long", w.AnswerMiB) }

func (w *watch) exceed(reason message.Message) {
	w.exceeded = reason
	w.stop()
}

func allocated() uint64 {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return stats.TotalAlloc
}
