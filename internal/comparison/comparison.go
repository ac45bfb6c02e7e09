// Package comparison sums up the rows of a comparison, for the command line and the page alike.
package comparison

import (
	"slices"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/interp"
)

// NoOutcome is the mark of a row whose run was cut short.
const NoOutcome = "?"

// Verdict says what the rows show. It leaves two sentences to the shell, which has its own way to
// mark rows: agree, for when every run ended alike, and differ, given the number of outcomes.
func Verdict(rows []interp.Result, agree message.Message, differ func(outcomes int) message.Message) []message.Message {
	var groups []string
	for _, row := range rows {
		if row.Group != "" {
			groups = append(groups, row.Group)
		}
	}
	ended := len(groups)
	slices.Sort(groups)
	var verdict message.Message
	switch outcomes := len(slices.Compact(groups)); {
	case outcomes == 0:
		return []message.Message{message.New("compare.cut.all")}
	case outcomes > 1:
		verdict = differ(outcomes)
	case ended == len(rows):
		verdict = agree
	case ended == 1:
		verdict = message.New("compare.cut.all-but-one")
	default:
		verdict = message.New("compare.cut.rest-agree", ended)
	}
	if ended < len(rows) {
		return []message.Message{verdict, message.New("compare.cut.marked", NoOutcome)}
	}
	return []message.Message{verdict}
}

// Differ reports whether two rows are known to have different outcomes.
func Differ(a, b interp.Result) bool { return a.Group != "" && b.Group != "" && a.Group != b.Group }
