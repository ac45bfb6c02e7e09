package interp_test

import (
	"strings"
	"testing"

	"github.com/rung/rung/interp"
)

func TestSeek(t *testing.T) {
	const text = "let square x = x * x in\nlet both a = square a + square 3 in\nboth 2 + 1"
	stepOf := func(words string) int64 { return stateSaying(t, interp.Request{Source: text}, words).Step }
	var session interp.Session
	for _, c := range []struct {
		move     string
		line     int
		from, to string
	}{
		{"over", 0, "`square` is called", "`2 * 2` is `4`"},
		{"over", 0, "`2` is already", "`4 + 9` is `13`"},
		{"over", 0, "about to run", "`λx. x * x` becomes"},
		{"out", 0, "`x` is looked up", "`2 * 2` is `4`"},
		{"out", 0, "`2 * 2` is `4`", "`4 + 9` is `13`"},
		{"line", 1, "`both` is called", "`x` is looked up"},
	} {
		got := session.Do(t.Context(), interp.Request{Command: "seek", Source: text, Move: c.move, Line: c.line, FromStep: stepOf(c.from)})
		if got.States[0].Step != stepOf(c.to) {
			t.Errorf("%s from %s lands on %s, want %s", c.move, c.from, got.States[0].Sentence, c.to)
		}
	}
}

func TestOverPassesControl(t *testing.T) {
	for _, c := range []struct{ text, from, to string }{
		{"let f x = shift(λk. k (x * 3) + 7) + 4 in reset(1 + f 2) + 100", "`f` is called", "`6 + 4` is `10`"},
		{"let f x = shift(λk. x * 3 + 1) + 4 in reset(1 + f 2) + 100", "`f` is called", "`6 + 1` is `7`"},
		{"let f x = shift(λk. k (x * 3)) + shift(λj. j (2 * 2)) in reset(1 + f 2)", "`f` is called", "`6 + 4` is `10`"},
		{"let f x = reset(shift(λk. k 1 * 5) + x) * 2 in 1 + f 2", "`f` is called", "`15 * 2` is `30`"},
		{"let f x = callcc(λk. 1 + k x) * 3 in 1 + f 2", "`f` is called", "`2 * 3` is `6`"},
		{"reset(10 * (2 + shift(λk. k 3 + 1)))", "with `3` in its hole", "`50` reaches"},
	} {
		for _, strategy := range []string{"value", "need"} {
			request := interp.Request{Source: c.text, Strategy: strategy}
			want := stateSaying(t, request, c.to)
			request.Command, request.Move, request.FromStep = "seek", "over", stateSaying(t, request, c.from).Step-1
			if got := interp.Do(t.Context(), request).States[0]; got.Step != want.Step {
				t.Errorf("%s, by %s: Over lands on %s, want %s", c.text, strategy, got.Sentence, want.Sentence)
			}
		}
	}
}

func TestToALineWithoutALaterStepStaysAndSaysSo(t *testing.T) {
	const text = "-- a comment\nlet unused x =\n  x + 1 in\n\n2 * 3 +\n  nowhere"
	for line, stays := range map[int]bool{1: true, 2: true, 3: true, 4: true, 5: false, 6: false, 9: true} {
		got := interp.Do(t.Context(), interp.Request{Command: "seek", Source: text, Move: "line", Line: line, FromStep: 2}).States[0]
		if (got.Step == 2) != stays || strings.Contains(got.Sentence, "No later step") != stays {
			t.Errorf("line %d: lands on step %d, and says %s", line, got.Step, got.Sentence)
		}
	}
}
