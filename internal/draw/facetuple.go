package draw

import (
	"slices"
	"strconv"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/internal/wire"
)

// writeTuple gives each component a compartment of the box's whole height.
func (d *diagram) writeTuple(n *node) {
	const leastWidth, endMargin = 32, 4
	slots, left := n.box.Slots, n.X
	if n.box.Label != "" {
		slots, left = d.writeConstructor(n)
	}
	// The margin keeps the last dot out of line with the arrow from a thunk above.
	room := n.right() - endMargin - left
	if fit := room / leastWidth; len(slots) > fit || n.box.More > 0 {
		shown := min(len(slots), fit-1)
		hidden := n.box.More + int64(len(slots)-shown)
		slots = append(slices.Clone(slots[:shown]), wire.Slot{Text: "+" + strconv.FormatInt(hidden, 10)})
	}
	if len(slots) == 0 && n.box.Label == "" {
		slots = []wire.Slot{{Text: "[]"}}
	}
	for i, width := range d.shareWidth(slots, room, leastWidth) {
		if left > n.X {
			n.dividers = append(n.dividers, left)
		}
		n.fill(Rect{left, n.Y, width, n.Height}, slots[i].Text, d.byID[slots[i].Box])
		left += width
	}
}

// writeConstructor writes a tuple's name, under its tag, and returns the fields and the x at which they start.
func (d *diagram) writeConstructor(n *node) (fields []wire.Slot, x int) {
	const mostWidth = 96
	left, right := n.X+padding, n.X+mostWidth
	line, fields := boxHeight/2, n.box.Slots
	if len(fields) > 0 && fields[0].Box == 0 && !n.box.Untagged {
		x = n.write(d.say(message.New("draw.tag", fields[0].Text)), captionFont, left+2, right, upperLine).right()
		line, fields = lowerLine, fields[1:]
	}
	name := n.write(n.box.Label, nameFont.shrunk(n.box.Label, right-left, leastSize), left, right, line)
	return fields, max(x, name.right()) + padding
}

// shareWidth gives each slot the least width, and the rest of the room by the length of what it shows.
func (d *diagram) shareWidth(slots []wire.Slot, room, least int) []int {
	widths, total := make([]int, len(slots)), 0
	for i, slot := range slots {
		widths[i] = 1
		if d.byID[slot.Box] == nil {
			widths[i] = max(Columns(slot.Text), 1)
		}
		total += widths[i]
	}
	for i, weight := range widths {
		widths[i] = least + (room-least*len(slots))*weight/total
	}
	return widths
}
