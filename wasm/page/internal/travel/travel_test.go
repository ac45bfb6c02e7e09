package travel

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestMovesBecomeRequests(t *testing.T) {
	tests := []struct {
		name  string
		last  int64
		moves []Move
		want  string
	}{
		{"steps add up", 99, []Move{Forward, Forward, Back, Forward}, "12"},
		{"the end stops each step, not their sum", 11, []Move{Forward, Forward, Forward, Back}, "10"},
		{"so does the start", 99, []Move{To(0), Back, Forward}, "1"},
		{"a run of unknown length", End, []Move{To(End), Forward}, fmt.Sprint(int64(End))},
		{"a jump replaces what waits", 99, []Move{Over, Forward, To(50), To(40), Back}, "39"},
		{"a seek starts where the steps end", 99, []Move{Forward, Over, Out, Back}, "11over 21out 30"},
		{"a held key", 999, slices.Repeat([]Move{Over}, 100), "10over 20over 30over 40over 50over 60over 70over 80over"},
	}
	for _, test := range tests {
		var plan Plan
		for _, move := range test.moves {
			plan.Add(move)
		}
		var requests []string
		for at := int64(10); !plan.Empty(); {
			step, seek := plan.Next(at, test.last)
			requests = append(requests, fmt.Sprint(step, seek.Seek))
			at = step + 10 // where this engine lands every seek
		}
		if got := strings.Join(requests, " "); got != test.want {
			t.Errorf("%s: got %s, want %s", test.name, got, test.want)
		}
	}
}

func TestInASparseRunStepsOneWayBecomeOneSeek(t *testing.T) {
	plan := Plan{Sparse: true}
	for _, move := range []Move{To(5), Forward, Forward, Forward, Back} {
		plan.Add(move)
	}
	for _, want := range []string{"5 forward 3", "9 back 1"} {
		step, seek := plan.Next(9, 99)
		if got := fmt.Sprint(step, " ", seek.Seek, " ", seek.Count); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
