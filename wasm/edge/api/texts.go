package api

import (
	"strings"

	"github.com/rung/rung/interp"
)

// keptOutputBytes is how much of the output an answer that was too long still has.
const keptOutputBytes = 64 << 10

// textBytes adds up the parts of an answer that a short run can make long.
func textBytes(r interp.Response) int {
	total := outcomeBytes(r.Value, r.Output, r.Error) + len(r.Readable) + len(r.Drawing) + length(r.Program)
	for _, row := range r.Results {
		total += outcomeBytes(row.Value, row.Output, row.Error)
	}
	return total
}

func outcomeBytes(value *string, output string, failure *interp.Error) int {
	total := length(value) + len(output)
	if failure != nil {
		total += len(failure.Message)
	}
	return total
}

func length(text *string) int {
	if text == nil {
		return 0
	}
	return len(*text)
}

// dropTexts leaves only the start of the output.
func dropTexts(r *interp.Response) {
	r.Value, r.Program, r.Results, r.Readable, r.Drawing = nil, nil, nil, "", ""
	r.Output = strings.ToValidUTF8(r.Output[:min(len(r.Output), keptOutputBytes)], "")
}
