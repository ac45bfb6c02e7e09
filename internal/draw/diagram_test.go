package draw

import (
	"fmt"
	"testing"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/internal/wire"
)

func overlap(a, b Rect) bool {
	return a.X < b.right() && b.X < a.right() && a.Y < b.bottom() && b.Y < a.bottom()
}

func (r Rect) grown(by int) Rect { return Rect{r.X - by, r.Y - by, r.Width + 2*by, r.Height + 2*by} }

func (r Rect) holds(inner Rect) bool { return r.union(inner) == r }

// segments are an arrow's straight stretches, as rectangles with no width or no height.
func segments(a arrow) []Rect {
	var all []Rect
	points := a.points()
	for i := 1; i < len(points); i++ {
		all = append(all, Rect{X: points[i-1].x, Y: points[i-1].y}.union(Rect{X: points[i].x, Y: points[i].y}))
	}
	return all
}

// flaw describes the first thing in a diagram that is drawn over another, or is "".
func flaw(d *diagram) string {
	whole := Rect{0, 0, d.width, d.height()}
	nodes := append([]*node{d.root}, d.nodes...)
	for i, n := range nodes {
		if !whole.holds(n.grown(badgeRadius + 1)) {
			return fmt.Sprintf("box %d is cut off", n.box.ID)
		}
		for _, other := range nodes[:i] {
			if overlap(n.grown(badgeRadius), other.Rect) {
				return fmt.Sprintf("boxes %d and %d overlap", n.box.ID, other.box.ID)
			}
		}
		if found := faceFlaw(n); found != "" {
			return fmt.Sprintf("in box %d, %s", n.box.ID, found)
		}
	}
	for _, a := range d.arrows {
		if found := arrowFlaw(a, nodes, whole); found != "" {
			return fmt.Sprintf("the arrow from %d to %d %s", a.from.box.ID, a.to.box.ID, found)
		}
	}
	return ""
}

func faceFlaw(n *node) string {
	for i, l := range n.labels {
		if l.text == "" {
			continue
		}
		if !n.holds(l.Rect) {
			return fmt.Sprintf("%q sticks out", l.text)
		}
		for _, other := range n.labels[:i] {
			if other.text != "" && overlap(l.Rect, other.Rect) {
				return fmt.Sprintf("%q and %q overlap", l.text, other.text)
			}
		}
		for _, cell := range n.cells {
			if overlap(l.Rect, cell) && !cell.holds(l.Rect) {
				return fmt.Sprintf("%q crosses a cell's edge", l.text)
			}
		}
		for _, x := range n.dividers {
			if l.X < x && x < l.right() {
				return fmt.Sprintf("%q crosses a divider", l.text)
			}
		}
	}
	return ""
}

func arrowFlaw(a arrow, nodes []*node, whole Rect) string {
	points := a.points()
	tip := Rect{X: points[len(points)-1].x, Y: points[len(points)-1].y}
	if !a.to.holds(tip) || a.to.grown(-1).holds(tip) {
		return "does not end on its target's edge"
	}
	for i, segment := range segments(a) {
		if segment.Width > 0 && segment.Height > 0 || !whole.holds(segment) {
			return "is askew or cut off"
		}
		for _, n := range nodes {
			if overlap(segment, n.Rect) && (i > 0 || n != a.from) {
				return fmt.Sprintf("passes through box %d", n.box.ID)
			}
			for _, l := range n.labels {
				if l.text != "" && overlap(segment.grown(3), l.Rect) {
					return fmt.Sprintf("crosses %q", l.text)
				}
			}
		}
	}
	return ""
}

// ambiguity names two arrows to different boxes that run along one line, or is "".
func ambiguity(d *diagram) string {
	for i, a := range d.arrows {
		for _, b := range d.arrows[:i] {
			if a.to != b.to && runTogether(segments(a), segments(b)) {
				return fmt.Sprintf("the arrows %d→%d and %d→%d run together", a.from.box.ID, a.to.box.ID, b.from.box.ID, b.to.box.ID)
			}
		}
	}
	return ""
}

func runTogether(these, those []Rect) bool {
	for _, s := range these {
		for _, t := range those {
			upright := s.Width == 0 && t.Width == 0 && s.X == t.X && s.Y < t.bottom() && t.Y < s.bottom()
			level := s.Height == 0 && t.Height == 0 && s.Y == t.Y && s.X < t.right() && t.X < s.right()
			if upright || level {
				return true
			}
		}
	}
	return false
}

// moved is the id of a box that two diagrams have in different places, or 0.
func moved(before, after *diagram) int64 {
	for _, n := range before.nodes {
		if later := after.byID[n.box.ID]; later != nil && later.Rect != n.Rect {
			return n.box.ID
		}
	}
	return 0
}

func TestNothingOverlapsInRandomStates(t *testing.T) {
	for seed := range 1500 {
		count := 1 + seed%40
		d := layOut(newStateMaker(seed, count).state(count), []int{diagramWidth, narrowWidth}[seed/40%2], message.Languages[seed%len(message.Languages)])
		if found := flaw(d) + ambiguity(d); found != "" {
			t.Fatalf("seed %d: %s", seed, found)
		}
	}
}

func TestBoxesStayPutWhileTheListGrows(t *testing.T) {
	for seed := range 60 {
		maker := newStateMaker(seed, 40)
		before := layOut(wire.State{}, diagramWidth, message.English)
		for count := 1; count <= 40; count++ {
			after := layOut(maker.state(count), diagramWidth, message.English)
			if id := moved(before, after); id != 0 {
				t.Fatalf("seed %d: box %d moved when box %d came", seed, id, count)
			}
			before = after
		}
	}
}

func TestTheChecksSeeASpoiledDiagram(t *testing.T) {
	spoilers := map[string]func(*diagram){
		"a box on another":       func(d *diagram) { d.nodes[1].Rect = d.nodes[0].Rect },
		"a label out of its box": func(d *diagram) { d.nodes[0].labels[0].Width = diagramWidth },
		"an arrow through boxes": func(d *diagram) { d.arrows[0].start.y = d.bottom() },
		"an arrow that misses":   func(d *diagram) { d.arrows[0].end.y += 5 },
	}
	for name, spoil := range spoilers {
		d := layOut(closureState(), diagramWidth, message.English)
		if found := flaw(d); found != "" {
			t.Fatal(found)
		}
		if spoil(d); flaw(d) == "" {
			t.Errorf("%s went unnoticed", name)
		}
	}
}

func TestFocusIsOnWhatTheStepUsed(t *testing.T) {
	state := closureState()
	if got, want := StateDiagram(state, Room{}, message.English).Focus, layOut(state, diagramWidth, message.English).byID[1].Rect; got != want {
		t.Errorf("the focus is %v, not the binding that was found, %v", got, want)
	}
	state.Boxes[0].Found = false
	if got, want := StateDiagram(state, Room{}, message.English).Focus, layOut(state, diagramWidth, message.English).byID[4].Rect; got != want {
		t.Errorf("the focus is %v, not the current environment, %v", got, want)
	}
}
