package api

import (
	"context"
	"net/http"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/interp"
)

// instance.mjs sets these on a request that has already ended an instance, and passes on none of the client's headers.
const (
	// secondTryHeader says that the instance ran out of memory.
	secondTryHeader = "Rung-Second-Try"
	// deathHeader has Go's fatal error, and says to try no more.
	deathHeader = "Rung-Death"
)

// secondTryShare divides the program's memory, so that the run meets its own
// limit before the instance's. The answer then has its output, place and rows.
const secondTryShare = 8

// answer carries out a request, with regard to what became of earlier tries.
func (a Allowance) answer(ctx context.Context, request interp.Request, header http.Header) interp.Response {
	if fatalError := header.Get(deathHeader); fatalError != "" {
		return afterDeath(ctx, request, fatalError)
	}
	if header.Get(secondTryHeader) == "" {
		return a.do(ctx, request, "edge.limits")
	}
	a.MemoryMiB = max(a.MemoryMiB/secondTryShare, 1)
	return a.do(ctx, request, "edge.second-try")
}

func afterDeath(ctx context.Context, request interp.Request, fatalError string) interp.Response {
	// A request with a bad option is answered with the fields of its command, and nothing in them.
	response := interp.Do(ctx, interp.Request{Command: request.Command, MaxMemory: -1})
	kind, reason := "internal", message.New("edge.died", fatalError)
	if fatalError == "out of memory" {
		kind, reason = "limit", message.New("edge.too-much-memory")
	}
	response.Lesson = nil // `check` has no option to refuse
	response.Error = &interp.Error{Kind: kind, Message: reason.In(message.Match(request.UI))}
	return response
}
