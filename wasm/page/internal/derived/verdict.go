package derived

import (
	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/interp"
)

// Judge says in a sentence how two runs on the same arguments compare.
type Judge func(first, second interp.Response) message.Message

// Verdict is the Judge that goes by the value or the kind of error, and the output.
func Verdict(first, second interp.Response) message.Message {
	switch {
	case ErrorKind(first) == "limit" || ErrorKind(second) == "limit":
		return message.New("derived.verdict.limit")
	case ErrorKind(first) != ErrorKind(second) || first.Output != second.Output || first.Error == nil && *first.Value != *second.Value:
		return Differ()
	case givesFunction(first):
		return message.New("derived.verdict.function")
	}
	return Same()
}

// Same is the Verdict on runs that agree.
func Same() message.Message { return message.New("derived.verdict.same") }

// Differ is the Verdict on runs that do not.
func Differ() message.Message { return message.New("derived.verdict.differ") }

// ErrorKind is "" for an answer with no error.
func ErrorKind(run interp.Response) string {
	if run.Error == nil {
		return ""
	}
	return run.Error.Kind
}

// ShownFunction is how a run shows any function.
const ShownFunction = "<function>"

func givesFunction(run interp.Response) bool { return run.Value != nil && *run.Value == ShownFunction }
