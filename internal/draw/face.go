package draw

import (
	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/internal/wire"
)

// face is what is written inside a box.
type face struct {
	labels []label
	// cells are the places that hold a value, and dividers the x of each wall between a tuple's components.
	cells    []Rect
	dividers []int
	pointers []pointer
}

// pointer is a slot that holds another box. Nothing is written between its dot
// and the edge of the box by which its arrow leaves.
type pointer struct {
	dot    point
	target *node
}

const (
	padding    = 10
	upperLine  = 13 // the middle of a box's first line, from its top
	lowerLine  = 38
	cellHeight = 26
	frameLine  = 21
	// equalsWidth is the room between a name and its value.
	equalsWidth = 22
	// leastSize is the smallest type in a diagram. At leastScale it is 13 pixels.
	leastSize = 16
	// framesShown is how many lines a captured continuation may take.
	framesShown = 5
)

var (
	captionFont = font{size: leastSize, quiet: true}
	callFont    = font{size: leastSize, code: true, quiet: true}
	nameFont    = font{size: 18, code: true}
	valueFont   = font{size: 18, code: true, bold: true}
	sourceFont  = font{size: 16, code: true}
)

func heightOf(box wire.Box) int {
	if box.Kind != wire.ContinuationBox {
		return boxHeight
	}
	shown, hidden := capturedFrames(box)
	lines := len(shown)
	if hidden > 0 {
		lines++
	}
	return boxHeight + max(lines-1, 0)*frameLine
}

func capturedFrames(box wire.Box) (shown []wire.Frame, hidden int64) {
	shown = box.Frames
	if int64(len(shown))+box.More > framesShown {
		shown = shown[:min(len(shown), framesShown-1)]
	}
	return shown, box.More + int64(len(box.Frames)-len(shown))
}

func (d *diagram) writeFace(n *node) {
	switch n.box.Kind {
	case wire.EnvironmentBox:
		d.writeEnvironment(n)
	case wire.FunctionBox:
		n.writeFunction()
	case wire.ThunkBox:
		d.writeThunk(n)
	case wire.TupleBox:
		d.writeTuple(n)
	case wire.ContinuationBox:
		d.writeContinuation(n)
	}
}

// write adds a label that starts at x and ends by end, on the line that far below the box's top.
func (n *node) write(text string, f font, x, end, line int) label {
	l := newLabel(text, f, point{x, n.Y + line}, end-x)
	n.labels = append(n.labels, l)
	return l
}

func (d *diagram) writeEnvironment(n *node) {
	left, right := n.X+padding, n.right()-padding/2
	title := n.write(boxName(n.box), font{size: leastSize, bold: true, quiet: true}, left+2, right, upperLine)
	slot := firstSlot(n.box)
	crowded := d.byID[slot.Box] == nil && sourceFont.width(n.box.Label+slot.Text)+equalsWidth > right-left
	if !crowded {
		n.write(n.box.Call, callFont, title.right()+padding/2, right, upperLine)
	}
	cell := Rect{Y: n.Y + lowerLine - cellHeight/2, Width: cellHeight, Height: cellHeight}
	if target := d.byID[slot.Box]; target != nil {
		// The dot is on the side of the values, so that its arrow does not cross the name.
		if n.column == callColumn {
			cell.X = n.X + padding/2
			left = cell.right() + padding/2
		} else {
			cell.X = right - cell.Width
			right = cell.X - padding/2
		}
		n.writeNameOfPointer(slot.Text, target, left, right)
		n.fill(cell, slot.Text, target)
	} else {
		if crowded {
			// The name takes the place of the call, and leaves its line to the value.
			n.write(n.box.Label, sourceFont, title.right()+padding/2, right, upperLine)
			cell.X = left - padding/2
		} else {
			cell.X = n.writeName(slot.Text, d.state.Memory, left, right)
		}
		cell.Width = right - cell.X
		if d.state.Memory {
			n.fill(cell, slot.Text, nil)
		} else {
			n.write(slot.Text, valueFont.shrunk(slot.Text, cell.Width, leastSize), cell.X, right, lowerLine)
		}
	}
	if d.state.Memory && !n.box.Shared {
		n.cells = append(n.cells, cell)
	}
}

// writeNameOfPointer adds a glimpse of the value where its box is so far off that it may be out of sight.
func (n *node) writeNameOfPointer(value string, target *node, left, right int) {
	const nearRows, leastGlimpse = 2, 36
	name := n.write(n.box.Label, nameFont.shrunk(n.box.Label, right-left, leastSize), left, right, lowerLine)
	far := max(target.row-n.row, n.row-target.row) > nearRows
	if left = name.right() + padding; far && right-left >= leastGlimpse {
		n.write(value, callFont, left, right, lowerLine+1)
	}
}

// writeName writes an environment's name, and returns the x at which its value starts.
// Both fit on the line in the smallest type.
func (n *node) writeName(value string, inCell bool, left, right int) int {
	const leastCell = 44
	gap := padding
	if !inCell {
		gap = equalsWidth
	}
	wanted := max(valueFont.width(value)+padding, leastCell)
	room := max(right-left-wanted-gap, sourceFont.width(n.box.Label))
	name := n.write(n.box.Label, nameFont.shrunk(n.box.Label, room, leastSize), left, left+room, lowerLine)
	if inCell {
		return max(name.right()+gap, right-max(wanted, (right-left)/2))
	}
	n.labels = append(n.labels, centredLabel("=", nameFont, Rect{name.right(), n.Y + lowerLine, gap, 0}).quietly())
	return name.right() + gap
}

func (n *node) writeFunction() {
	left, right := n.X+padding, n.right()-padding
	f := font{size: 17, code: true}.shrunk(n.box.Label, right-left, leastSize)
	first, rest := f.breakLine(n.box.Label, right-left)
	if rest == "" {
		n.labels = append(n.labels, centredLabel(first, f, n.Rect))
		return
	}
	n.write(first, f, left, right, (boxHeight-lineHeight)/2)
	n.write(rest, f, left+padding, right, (boxHeight+lineHeight)/2)
}

func (d *diagram) writeThunk(n *node) {
	const sourceLine, statusLine, height = 16, 40, 22
	left, right := n.X+padding, n.right()-padding
	n.write(n.box.Label, sourceFont, left, right, sourceLine)
	status := n.write(d.say(thunkStatus(n.box)), captionFont, left, n.centreX()+padding, statusLine)
	if !n.box.Forced {
		return
	}
	slot := firstSlot(n.box)
	target := d.byID[slot.Box]
	width := height
	if target == nil {
		width = min(max(valueFont.width(slot.Text)+padding, 2*height), right-status.right())
	}
	cell := Rect{n.right() - padding/2 - width, n.Y + statusLine - height/2, width, height}
	n.cells = append(n.cells, cell)
	n.fill(cell, slot.Text, target)
}

func thunkStatus(box wire.Box) message.Message {
	if box.Forced {
		return message.New("draw.forced")
	}
	return message.New("draw.delayed")
}

// fill puts a value in an area: a dot if it is a listed box, or else its text.
func (n *node) fill(area Rect, text string, target *node) {
	if target != nil {
		n.pointers = append(n.pointers, pointer{point{area.centreX(), area.centreY()}, target})
	} else {
		n.labels = append(n.labels, centredLabel(text, valueFont, area))
	}
}

func (d *diagram) writeContinuation(n *node) {
	left, right := n.X+padding, n.right()-padding
	n.write(d.say(message.New("draw.captured", n.box.Label)), captionFont, left+2, right, upperLine)
	shown, hidden := capturedFrames(n.box)
	if len(shown) == 0 && hidden == 0 {
		shown = []wire.Frame{{Text: "□"}}
	}
	for i, frame := range shown {
		line, end := lowerLine+i*frameLine, right
		if name := EnvironmentName(d.state, frame.Environment); name != "" {
			end = max(right-captionFont.width(name), n.centreX())
			n.write(name, captionFont, end, right, line)
		}
		n.write(sourceFont.clipAroundHole(frame.Text, end-padding/2-left), sourceFont, left, end-padding/2, line)
	}
	if hidden > 0 {
		n.write(d.say(MoreFrames(hidden)), captionFont, left, right, lowerLine+len(shown)*frameLine)
	}
}

func firstSlot(box wire.Box) wire.Slot {
	if len(box.Slots) == 0 {
		return wire.Slot{}
	}
	return box.Slots[0]
}
