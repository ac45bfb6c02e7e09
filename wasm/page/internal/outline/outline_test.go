package outline

import (
	"fmt"
	"testing"

	"github.com/rung/rung/internal/wire"
)

// sample is 0(1(2 3) 4(5)), which failed at 5.
func sample() *wire.Tree {
	return &wire.Tree{
		Nodes: []wire.Judgement{
			{Parent: -1, Failed: true, Given: "E₁₂[y := 1]", Result: "(0, M₁)"},
			{Parent: 0}, {Parent: 1}, {Parent: 1}, {Parent: 0, Failed: true}, {Parent: 4, Failed: true},
		},
		Legend: []wire.Definition{{Name: "E₁", Text: "∅"}, {Name: "E₂", Text: "⟨f, E₂⟩"}, {Name: "E₁₂", Text: "E₂[x := 1]"}, {Name: "M₁", Text: "∅"}},
	}
}

func TestFoldingAndMoving(t *testing.T) {
	o := New(sample(), 3)
	for i, step := range []struct {
		do   func()
		want string
	}{
		{func() { o.Move(-1) }, "0 of [0 1 4]"},
		{o.In, "1 of [0 1 4]"},
		{o.In, "1 of [0 1 2 3 4]"},
		{func() { o.Move(2) }, "3 of [0 1 2 3 4]"},
		{o.Out, "1 of [0 1 2 3 4]"},
		{o.Out, "1 of [0 1 4]"},
		{o.FoldAll, "0 of [0]"},
		{o.ChooseFailure, "5 of [0 1 4 5]"},
		{o.UnfoldAll, "5 of [0 1 2 3 4 5]"},
		{func() { o.Move(99) }, "5 of [0 1 2 3 4 5]"},
	} {
		step.do()
		if got := fmt.Sprint(o.Chosen, " of ", o.Rows); got != step.want {
			t.Fatalf("after step %d: %s, want %s", i, got, step.want)
		}
	}
}

func TestNeededFollowsNames(t *testing.T) {
	o := New(sample(), 3)
	for most, want := range map[int]string{9: "[E₁₂ = E₂[x := 1] M₁ = ∅ E₂ = ⟨f, E₂⟩]", 1: "[E₁₂ = E₂[x := 1]]"} {
		if got := fmt.Sprint(o.Needed(most)); got != want {
			t.Errorf("at most %d: got %s, want %s", most, got, want)
		}
	}
}
