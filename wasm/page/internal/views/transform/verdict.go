package transform

import (
	"slices"
	"strings"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/interp"
	"github.com/rung/rung/wasm/page/internal/derived"
)

// verdict compares the program's run with that of its last stage. It says so where defun promises nothing.
func (o options) verdict(original, last interp.Response) message.Message {
	verdict, shown := derived.Verdict(original, last), original.Output
	if original.Value != nil {
		shown += *original.Value
	}
	showsFunction := strings.Contains(shown, derived.ShownFunction) || derived.ErrorKind(original) == "type"
	if verdict.ID == derived.Differ().ID && slices.Contains(o.to, "defun") && showsFunction {
		return message.New("transform.verdict.data")
	}
	return verdict
}
