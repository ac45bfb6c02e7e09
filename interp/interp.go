// Package interp is Rung as a library: a Request goes in and a Response comes
// out. The command line, the page's worker and the edge worker are shells around it.
package interp

import (
	"context"
	"fmt"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/source"
)

// Do carries out one request. Cancelling ctx ends a run with a limit error.
func Do(ctx context.Context, request Request) Response {
	return new(Session).Do(ctx, request)
}

// Session carries out requests that build on each other, such as those that
// step through one run. Its zero value is ready; it serves one caller at a time.
type Session struct {
	runs   []*tracedRun // the latest last
	prompt prompt
	graded teachersCopy
}

// Do carries out one request. Cancelling ctx ends a run with a limit error.
func (s *Session) Do(ctx context.Context, request Request) Response {
	j := &job{Request: request, session: s, done: ctx.Done(), language: message.Match(request.UI)}
	return j.carryOut()
}

func (j *job) carryOut() Response {
	command := findCommand(j.Command)
	j.response.shape = command.shape
	_ = j.attempt(command.do)
	return j.response
}

// internalKind is the kind of error for a fault of Rung's own: a panic that no pass meant to raise.
const internalKind = "internal"

// attempt does some work, and puts any error in the response. It returns the one that was raised, if one was.
func (j *job) attempt(work func(*job)) (raised *fault.Error) {
	defer func() {
		// A fault of Rung's own must not take the user's tab or output with it.
		if cause := recover(); cause != nil {
			*j.session = Session{}
			j.response.Error = &Error{Kind: internalKind, Message: message.New("request.internal", fmt.Sprint(cause)).In(j.language)}
		}
	}()
	if raised = fault.Catch(func() { work(j) }); raised != nil {
		j.response.Error = j.report(raised)
	}
	return raised
}

// job is a request while it is carried out.
type job struct {
	Request
	session  *Session
	done     <-chan struct{}
	language message.Language
	response Response
	// maxWork is the limit that a lesson sets on work with huge numbers, or 0.
	maxWork int64
	// terse asks the judge for its verdict alone, without derivations or the rungs that an interpreter does agree with.
	terse bool
	reading
}

// limits are those of the request, with the command's own default for steps.
func (j *job) limits(defaultSteps int64) fault.Limits {
	limits := fault.Limits{
		Steps: defaultSteps, Memory: fault.DefaultMemory, Work: j.maxWork,
		Done: j.done, OnOutput: j.OnOutput, OnProgress: j.OnProgress, OnActivity: j.watchActivity(),
	}
	if j.MaxSteps != nil {
		limits.Steps = *j.MaxSteps
	}
	if j.MaxMemory != 0 {
		const anyMachine = 1 << 30 // MiB; more would overflow
		limits.Memory = min(j.MaxMemory, anyMachine) * fault.MiB
	}
	if limits.Steps < 0 || j.MaxMemory < 0 {
		panic(usage("request.negative-limit"))
	}
	return limits
}

func usage(id string, args ...any) *fault.Error {
	return fault.New(fault.Usage, source.Span{}, id, args...)
}
