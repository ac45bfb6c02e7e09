package specialize

import (
	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/interp"
)

// verdict compares two runs on the same arguments. With bySteps, the first is an original and the second its residual.
func verdict(first, second interp.Response, bySteps bool) message.Message {
	switch {
	case errorKind(first) == "limit" || errorKind(second) == "limit":
		return message.New("residual.verdict.limit")
	case errorKind(first) != errorKind(second) || first.Output != second.Output || first.Error == nil && *first.Value != *second.Value:
		return message.New("residual.verdict.differ")
	case givesFunction(first):
		return message.New("residual.verdict.function")
	case bySteps && second.Steps < first.Steps:
		return message.New("residual.verdict.fewer", message.Count(second.Steps), message.Count(first.Steps))
	}
	return message.New("residual.verdict.same")
}

func errorKind(run interp.Response) string {
	if run.Error == nil {
		return ""
	}
	return run.Error.Kind
}

func givesFunction(run interp.Response) bool { return run.Value != nil && *run.Value == "<function>" }
