package flow

import (
	"reflect"
	"testing"
)

func TestComponentsComeAfterThoseThatTheyReach(t *testing.T) {
	got := Components([][]int{0: {1}, 1: {2, 3}, 2: {1, 4}, 3: {3, 4}, 4: {}})
	want := []Component{{[]int{4}, false}, {[]int{3}, true}, {[]int{1, 2}, true}, {[]int{0}, false}}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestMarksGoBothWaysAndKindsOnlyForward(t *testing.T) {
	var g Graph
	a, b, both := g.Slot(1), g.Slot(2), g.Slot(0)
	calls := 0
	g.When(a, 1, func() { calls++ })
	g.Mark(b, 1)
	g.Flow(a, both)
	g.Flow(b, both)
	g.Settle()
	g.Spread()
	if calls != 1 || a.Marks() != 1 || a.Kinds != 1 || both.Kinds != 3 {
		t.Errorf("%d calls, marks %b, kinds %b and %b", calls, a.Marks(), a.Kinds, both.Kinds)
	}
}

func TestPartsOfOneTypeAreJoined(t *testing.T) {
	var g Graph
	f, h, inF, inH := g.Slot(0), g.Slot(0), g.Slot(1), g.Slot(0)
	g.Shape(f, inF)
	g.Shape(h, inH)
	g.Flow(f, h)
	g.Settle()
	g.Spread()
	if inH.Kinds != 1 || g.Circular() != nil {
		t.Errorf("kinds %b, circular %v", inH.Kinds, g.Circular())
	}
	g.Flow(f, inH)
	g.Settle()
	if got := g.Circular(); len(got) != 1 || got[0] != f.Type() {
		t.Errorf("circular %v, want the type of f", got)
	}
}
