package interp_test

import (
	"context"
	"strings"
	"testing"

	"github.com/rung/rung/interp"
)

// firstStatus stops an endless run as soon as it says what it is doing.
func firstStatus(t *testing.T, session *interp.Session, request interp.Request) (status string) {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	request.MaxSteps, request.OnStatus = new(int64(0)), func(sentence string) {
		status = sentence
		cancel()
	}
	session.Do(ctx, request)
	return status
}

func TestALongRunSaysWhereItIs(t *testing.T) {
	for _, c := range []struct{ rungs, program, want string }{
		{"cont", "let x = 0 in\nwhile true do x := x + 1", "In the loop `while true do x := x + 1` on line 2."},
		{"control", "let x = 1 in\nwhile true do x := x * 2", "In the loop `while true do x := x * 2` on line 2, with numbers of about "},
		{"lexmem", "let next n = (n + 1) % 7 * 3 % 5 in let x = 0 in\nwhile true do\n  x := next (next x)\nend", "In the loop `while true do …` on line 2."},
		{"lexmem", "let less n = n - 1 in\nletrec fib = λn. if n < 2 then n else fib (less n) + fib (n - 2) in fib 99", "In the function `fib` on line 2."},
	} {
		for rung := range strings.FieldsSeq(c.rungs) {
			t.Run(rung, func(t *testing.T) {
				t.Parallel()
				if got := firstStatus(t, new(interp.Session), interp.Request{Command: "run", Lang: rung, Source: c.program}); !strings.HasPrefix(got, c.want) {
					t.Errorf("%s\n got %s\nwant %s", c.program, got, c.want)
				}
			})
		}
	}
}
