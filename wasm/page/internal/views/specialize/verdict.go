package specialize

import (
	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/interp"
	"github.com/rung/rung/wasm/page/internal/derived"
)

// residualVerdict compares the run of an original with that of its residual.
func residualVerdict(original, residual interp.Response) message.Message {
	verdict := derived.Verdict(original, residual)
	if verdict.ID == derived.Same().ID && residual.Steps < original.Steps {
		return message.New("residual.verdict.fewer", message.Count(residual.Steps), message.Count(original.Steps))
	}
	return verdict
}
