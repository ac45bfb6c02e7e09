package api

import (
	"context"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/interp"
)

// deathHeader has Go's fatal error, on a request that has already ended one instance.
// instance.mjs sets it, and passes on none of the client's headers.
const deathHeader = "Rung-Death"

// afterDeath is the answer to such a request.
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
