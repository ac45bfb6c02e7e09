package comparison

import (
	"strings"
	"testing"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/interp"
)

func TestAVerdictCountsOnlyTheRunsThatEnded(t *testing.T) {
	for groups, want := range map[string]string{
		"AAA": "All give the same outcome.",
		"ABA": "There are 2 different outcomes.",
		"???": "Every run was cut short",
		"?A?": "Only one run reached its end",
		"A?A": "The 2 runs that reached their end agree.",
		"A?B": "There are 2 different outcomes.",
	} {
		var rows []interp.Result
		for _, group := range groups {
			rows = append(rows, interp.Result{Group: strings.Trim(string(group), "?")})
		}
		verdict := Verdict(rows, message.New("page.compare.agree"), func(n int) message.Message { return message.New("page.compare.differ", n) })
		someCut := strings.Contains(groups, "?") && strings.Contains(groups, "A")
		if got := verdict[0].In(message.English); !strings.HasPrefix(got, want) || (len(verdict) == 2) != someCut {
			t.Errorf("%s: got %q and %d more, want %q", groups, got, len(verdict)-1, want)
		}
	}
}
