//go:build js && wasm

package step

import (
	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/interp"
	"github.com/rung/rung/wasm/page/internal/travel"
	"github.com/rung/rung/wasm/page/internal/worker"
)

const (
	// defaultLimit is how far a run that does not end is followed, until the user asks for more.
	defaultLimit = 10_000_000
	// farthest is the highest limit that a link can set by naming a late step.
	farthest = 1_000_000_000
)

// run is one run of the program, which a worker of its own keeps. At most one
// request is under way; moves that come meanwhile are made together by the next.
type run struct {
	worker *worker.Worker
	// request names the program and its semantics, and limit is its step limit, or 0 for none.
	request interp.Request
	limit   int64
	plan    travel.Plan
	// chosen is the step that the user last went to. It outlasts an edit that makes the run too short for it.
	chosen int64
	// answer is the latest about this run, and nil until the first pass through it has ended.
	answer *interp.Response

	onAsk, onAnswer func()
	onProgress      func(steps int64, status string)
}

// open goes to a step of a run, which may be the same run as before.
func (r *run) open(request interp.Request, step int64) {
	same := sameProgram(request, r.request)
	limit := int64(defaultLimit)
	switch {
	case request.MaxSteps != nil:
		limit = *request.MaxSteps
	case same && r.request.MaxSteps == nil:
		limit = r.limit
	}
	for request.MaxSteps == nil && limit < step && limit < farthest {
		limit *= 10
	}
	if !same || limit != r.limit {
		r.cancel()
	}
	r.request, r.chosen = request, max(step, 0)
	r.start(limit)
}

func sameProgram(a, b interp.Request) bool {
	return a.Command == b.Command && a.Source == b.Source && a.Lang == b.Lang && a.Scope == b.Scope && a.Strategy == b.Strategy
}

// setLimit goes through the same run again, to another step limit.
func (r *run) setLimit(limit int64) {
	r.cancel()
	r.chosen = min(r.chosen, limit)
	r.start(limit)
}

func (r *run) start(limit int64) {
	r.limit, r.answer, r.plan = limit, nil, travel.Plan{}
	r.ask(r.chosen, travel.Move{}, false)
}

// cancel forgets the moves. A first pass may be long, so it is ended; the worker keeps a finished one.
func (r *run) cancel() {
	inFirstPass := r.worker.Busy() && r.answer == nil
	r.plan = travel.Plan{}
	r.worker.Cancel()
	if inFirstPass {
		r.worker.Stop()
	}
}

// state is nil while there is none: the program cannot run, or has not been through.
func (r *run) state() *wire.State {
	if r.answer == nil || len(r.answer.States) == 0 {
		return nil
	}
	return &r.answer.States[0]
}

// cutShort reports whether the run was ended by its step limit, and not by the program.
func (r *run) cutShort() bool {
	failure := r.answer.Error
	return failure != nil && failure.Kind == "limit" && r.limit > 0 && r.answer.Steps >= r.limit
}

func (r *run) move(move travel.Move) {
	r.plan.Add(move)
	if !r.worker.Busy() {
		r.proceed()
	}
}

func (r *run) proceed() {
	state := r.state()
	if state == nil {
		r.plan = travel.Plan{}
	}
	if !r.plan.Empty() {
		r.plan.Sparse = state.Grain == wire.WrittenGrain
		step, seek := r.plan.Next(state.Step, r.answer.Steps)
		r.ask(step, seek, true)
	}
}

func (r *run) ask(step int64, seek travel.Move, byUser bool) {
	request := r.request
	request.FromStep, request.Count, request.MaxSteps, request.Detail = step, 1, &r.limit, true
	if seek.Seek != "" {
		request.Command, request.Move, request.Line, request.Count = "seek", seek.Seek, seek.Line, seek.Count
	}
	r.worker.Ask(request, worker.Handlers{Progress: r.onProgress, Done: func(answer interp.Response) {
		r.answer = &answer
		if state := r.state(); state != nil && byUser {
			r.chosen = state.Step
		}
		r.proceed() // first, so that the engine works while the page draws
		r.onAnswer()
	}})
	r.onAsk()
}
