package interp_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/interp"
)

const mapProgram = `data List = Nil | Cons x rest
letrec map f xs = case xs of
  Nil -> Nil
  | Cons x rest -> Cons (f x) (map f rest)
in map (λn. n * 2) (Cons 1 (Cons 2 (Cons 3 Nil)))`

func asWritten(t *testing.T, request interp.Request) []wire.State {
	t.Helper()
	request.Command, request.Grain = "trace", "written"
	return interp.Do(t.Context(), request).States
}

func TestMapTakesFewMovesAndFewBoxes(t *testing.T) {
	for _, lang := range []string{"full", "meta"} {
		states := asWritten(t, interp.Request{Source: mapProgram, Lang: lang})
		if moves := len(states) - 1; moves > 45 || !states[moves].Last {
			t.Errorf("on %s it takes %d moves", lang, moves)
		}
		for _, state := range states {
			if len(state.Boxes) > 12 {
				t.Errorf("on %s, step %d has %d boxes", lang, state.Step, len(state.Boxes))
			}
		}
	}
}

func TestMovesAreWhatWasWritten(t *testing.T) {
	for _, c := range []struct {
		request interp.Request
		moves   string
	}{
		{interp.Request{Source: "data C = Red | Green\nlet flip c = case c of Red -> Green | Green -> Red in flip Green"},
			"flip is defined. / flip Green is called. / Green does not fit Red. It fits Green. / flip Green returns Red."},
		{interp.Request{Source: "let add x y = x + y in let n = 3 in let f = add 5 in f n"},
			"add is defined. / n is bound to 3. / add 5 is called. / add 5 returns λy. x + y. / f is bound to λy. x + y. / " +
				"f n calls f 3. / 5 + 3 is 8. f 3 returns that."},
		{interp.Request{Source: "for i = 1 to 1 do print i"},
			"The loop goes round with i at 1. / 1 is printed. / i is 2, which is past 1, so the loop ends."},
		{interp.Request{Source: "let (a, b) = [1, 2] in a < b || false"},
			"[1, 2] is taken apart as (a, b). / 1 < 2 is true. / a < b is true, so the right side is not needed."},
		{interp.Request{Source: "map (λx. x) [7]", Lang: "meta"},
			"The library's map calls (λx. x) 7. / (λx. x) 7 returns 7. / map (λx. x) [7] is [7]."},
		{interp.Request{Source: "let id v = v in length (map (λx. id x) [1, 2]) + 0", Lang: "meta"},
			"id is defined. / The library's map calls (λx. id x) 1. / id x calls id 1. It takes its caller's place. / id 1 returns 1. / " +
				"The library's map calls (λx. id x) 2. / id x calls id 2. It takes its caller's place. / id 2 returns 2. / " +
				"map (λx. id x) [1, 2] is [1, 2]. / length (map (λx. id x) [1, 2]) is 2. / 2 + 0 is 2."},
	} {
		states := asWritten(t, c.request)
		var sentences []string
		for _, state := range states[1 : len(states)-1] {
			sentences = append(sentences, strings.ReplaceAll(state.Sentence, "`", ""))
		}
		if diff := cmp.Diff(strings.Split(c.moves, " / "), sentences); diff != "" {
			t.Errorf("%s:\n%s", c.request.Source, diff)
		}
	}
}

func TestTheGrainIsTheLecturesUnlessAsked(t *testing.T) {
	for _, c := range []struct{ source, asked, want string }{
		{mapProgram, "", ""}, {mapProgram, "lecture", ""}, {mapProgram, "auto", "written"},
		{sumaProgram, "auto", ""}, {"#lang meta\n1", "auto", "written"}, {sumaProgram, "written", "written"},
	} {
		if got := interp.Do(t.Context(), interp.Request{Command: "trace", Source: c.source, Grain: c.asked}).States[0].Grain; got != c.want {
			t.Errorf("%q gives the grain %q for %s", c.asked, got, c.source)
		}
	}
	if failure := interp.Do(t.Context(), interp.Request{Command: "trace", Source: "1", Grain: "writen"}).Error; failure == nil || !strings.Contains(failure.Hint, "written") {
		t.Errorf("a misspelt grain gives %v", failure)
	}
}

func TestStatesOnlyGivesAsManyMovesAsAsked(t *testing.T) {
	request := interp.Request{Source: "for i = 1 to 50 do print i", FromStep: 40, Count: 9}
	whole := asWritten(t, request)
	request.StatesOnly = true
	if diff := cmp.Diff(whole, asWritten(t, request)); diff != "" || len(whole) != 9 {
		t.Errorf("%d states\n%s", len(whole), diff)
	}
}

func TestSeekGoesByMoves(t *testing.T) {
	states := asWritten(t, interp.Request{Source: mapProgram})
	saying := func(words string) int64 {
		return states[slices.IndexFunc(states, func(s wire.State) bool { return strings.Contains(s.Sentence, words) })].Step
	}
	second, returns := saying("calls `map (λn. n * 2) (Cons 2"), saying("returns `Cons 4")
	for _, c := range []struct {
		request interp.Request
		want    int64
	}{
		{interp.Request{Move: "forward", Count: 3}, states[3].Step},
		{interp.Request{Move: "back", Count: 2, FromStep: states[7].Step}, states[5].Step},
		{interp.Request{Move: "back", Count: 99, FromStep: states[7].Step}, 0},
		{interp.Request{Move: "over", FromStep: second}, returns},
		{interp.Request{Move: "over", FromStep: saying("`1 * 2`")}, returns},
		{interp.Request{Move: "out", FromStep: saying("`Cons 2 (Cons 3 Nil)` does not")}, returns},
		{interp.Request{Move: "line", Line: 3}, saying("`Nil` fits")},
		{interp.Request{Move: "line", Line: 1, FromStep: second}, second},
	} {
		c.request.Command, c.request.Source, c.request.Grain = "seek", mapProgram, "written"
		if got := interp.Do(t.Context(), c.request).States[0].Step; got != c.want {
			t.Errorf("%s from %d lands at %d, not %d", c.request.Move, c.request.FromStep, got, c.want)
		}
	}
}

func TestTraceWarnsAsRunDoes(t *testing.T) {
	const text = "data A = X | Y\ndata B = P a | Q\nlet f v = case v of P a -> a | Q -> 0 in\nlet g h = h [1, 5] in g f"
	request := interp.Request{Command: "run", Source: text}
	want := interp.Do(t.Context(), request).Warnings
	request.Command = "trace"
	var session interp.Session
	for range 2 { // The session remembers the run.
		if diff := cmp.Diff(want, session.Do(t.Context(), request).Warnings); diff != "" || len(want) == 0 {
			t.Errorf("%d warnings\n%s", len(want), diff)
		}
	}
}

func TestALongFrameKeepsItsHole(t *testing.T) {
	const long = "(λn. if n < 2 then n else n * 1000000 + n * 2000000 + n * 3000000 + n * 4000000)"
	for _, text := range []string{
		long + " (1 + 2)", "[" + strings.Repeat(`"a rather long text, with □ in it", `, 6) + "1 + 2]",
		"let aVeryLongNameThatGoesOnAndOnAndOnAndOnAndOnAndOnAndOnAndOnAndOn = 1 + 2 in 0",
	} {
		for _, grain := range []string{"lecture", "written"} {
			request := interp.Request{Source: "print 77; " + text, Grain: grain}
			state := stateSaying(t, request, "`1 + 2` is")
			request.Command, request.FromStep, request.Format = "trace", state.Step, "svg"
			_, drawn, _ := strings.Cut(interp.Do(t.Context(), request).Drawing, "</desc>")
			if frame := strings.ReplaceAll(state.Frames[0].Text, "with □", ""); !strings.Contains(frame, "□") || !strings.Contains(drawn, "□") {
				t.Errorf("at the grain %s, %s waits, and is drawn as\n%s", grain, frame, drawn)
			}
			if !strings.Contains(drawn, "Output so far") || !strings.Contains(drawn, ">77<") {
				t.Errorf("at the grain %s, the picture lacks the output", grain)
			}
		}
	}
}
