package draw

import (
	"slices"

	"github.com/rung/rung/internal/wire"
)

// Room is the size that a picture should keep to, in its own pixels.
type Room struct {
	// A Height of 0 is no limit.
	Width, Height int
	// Opened has the data-open keys of what the reader has unfolded, and All unfolds everything.
	Opened map[string]bool
	All    bool
}

func (r Room) isOpen(key string) bool { return r.All || r.Opened[key] }

// Margin is how much should be in sight around a box, for its badges and arrowheads.
const Margin = badgeRadius + 2

// leastScale is the smallest at which the lecture's diagram can be read.
const leastScale = 0.82

// LectureScale is the scale, at most the given one, at which the lecture's diagram best fills so many pixels.
func LectureScale(pixels, most float64) float64 {
	if pixels < leastScale*diagramWidth {
		return leastScale
	}
	return min(pixels/diagramWidth, most)
}

func widthIn(room Room) int {
	// A scale that was worked out from the room may leave it a pixel short.
	if room.Width > 0 && room.Width < diagramWidth-1 {
		return narrowWidth
	}
	return diagramWidth
}

// spokenOf lists what a step read or changed, the current environment, and the one that it extends.
func spokenOf(state wire.State) []int64 {
	ids := []int64{state.Environment}
	for _, box := range state.Boxes {
		if box.Changed || box.Found {
			ids = append(ids, box.ID)
		}
		if box.ID == state.Environment && box.Environment != nil {
			ids = append(ids, *box.Environment)
		}
	}
	return ids
}

// around is the least rectangle around those of some boxes that are placed.
func (g *grid) around(ids []int64) (area Rect) {
	for _, id := range ids {
		if n := g.environment(id); n != nil {
			area = area.union(n.Rect)
		}
	}
	return area
}

// foldedTo leaves boxes out of a state if no scrolling could show at once all that its sentence speaks of.
func foldedTo(room Room, state wire.State) wire.State {
	kept := spokenOf(state)
	fits := func(boxes []wire.Box) bool {
		return newGrid(boxes, widthIn(room)).around(kept).Height+2*Margin <= room.Height
	}
	if room.Height == 0 || room.All || fits(state.Boxes) {
		return state
	}
	only := func(ids []int64) []wire.Box {
		return slices.DeleteFunc(slices.Clone(state.Boxes), func(box wire.Box) bool { return !slices.Contains(ids, box.ID) })
	}
	// A value whose box is left out is written in the box that holds it.
	for _, holder := range only(kept) {
		for _, slot := range holder.Slots {
			if held, _ := findBox(state, slot.Box); held.Kind == wire.ThunkBox && slices.Contains(kept, holder.ID) && !fits(only(kept)) {
				kept = slices.DeleteFunc(kept, func(id int64) bool { return id == held.ID })
			}
		}
	}
	for _, id := range nextInInterest(state, kept) {
		if newGrid(only(append(kept, id)), widthIn(room)).bottom()+Margin <= room.Height {
			kept = append(kept, id)
		}
	}
	shown := only(kept)
	state.Boxes, state.MoreBoxes = shown, state.MoreBoxes+int64(len(state.Boxes)-len(shown))
	return state
}

// nextInInterest lists what some boxes hold and the functions that remember them, then
// the environments that a lookup passed, then all that is reachable from the latest.
func nextInInterest(state wire.State, first []int64) []int64 {
	var held, searched, rest []int64
	for _, box := range slices.Backward(state.Boxes) {
		switch {
		case slices.Contains(first, box.ID):
			for _, slot := range box.Slots {
				held = append(held, slot.Box)
			}
		case box.Kind == wire.FunctionBox && box.Environment != nil && *box.Environment != 0 && slices.Contains(first, *box.Environment):
			held = append(held, box.ID)
		case box.Searched:
			searched = append(searched, box.ID)
		case !box.Unreachable:
			rest = append(rest, box.ID)
		}
	}
	return slices.Concat(held, searched, rest)
}
