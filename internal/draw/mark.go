package draw

import (
	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/internal/wire"
)

const badgeRadius = 9

// mark is something that a step says about a box. Each has a sign or a kind of
// line as well as a colour, for those who do not see colours and for print.
type mark struct {
	name string
	line colour
	// sign is a path from the middle of the mark's badge.
	sign string
}

var (
	currentMark     = mark{"current", currentLine, "m-2 -4l5 4l-5 4z"}
	changedMark     = mark{"changed", changedLine, "m0 -5v10m-4.3 -7.5l8.6 5m0 -5l-8.6 5"}
	foundMark       = mark{"found", foundLine, "m-4 0l3 3.5l5 -7"}
	searchedMark    = mark{"searched", foundLine, "m0 5v-9m-4 3.5l4 -4l4 4"}
	unreachableMark = mark{name: "unreachable", line: fadedLine}
)

func (m mark) message() message.Message { return message.New("draw.mark." + m.name) }

// marksOf lists the marks of a box, the one that matters most first.
func marksOf(box wire.Box, current bool) []mark {
	var marks []mark
	add := func(m mark, applies bool) {
		if applies {
			marks = append(marks, m)
		}
	}
	add(changedMark, box.Changed)
	add(foundMark, box.Found)
	add(searchedMark, box.Searched)
	add(currentMark, current)
	add(unreachableMark, box.Unreachable)
	return marks
}

func paintBadge(c *canvas, m mark, centre point) {
	switch m {
	case unreachableMark:
	case searchedMark:
		c.circle(centre, badgeRadius-1, paperColour, pen{colour: m.line, width: thinLine})
		c.path(centre, m.sign, noColour, pen{colour: m.line, width: thinLine})
	case currentMark:
		c.circle(centre, badgeRadius, m.line, pen{})
		c.path(centre, m.sign, paperColour, pen{colour: paperColour, width: 1})
	default:
		c.circle(centre, badgeRadius, m.line, pen{})
		c.path(centre, m.sign, noColour, pen{colour: paperColour, width: 2})
	}
}

// LegendEntry explains one of the marks on boxes.
type LegendEntry struct {
	SVG     string
	Meaning message.Message
}

var legendMarks = []mark{currentMark, changedMark, foundMark, searchedMark, unreachableMark}

// Legend lists the marks, each with a small picture in the colours of a Diagram.
func Legend() []LegendEntry {
	const size = 2*badgeRadius + 2
	entries := make([]LegendEntry, len(legendMarks))
	for i, m := range legendMarks {
		c := &canvas{themed: true}
		c.open(size, size)
		paintSample(c, m, point{size / 2, size / 2})
		entries[i] = LegendEntry{c.String() + "</svg>", m.message()}
	}
	return entries
}

func paintSample(c *canvas, m mark, centre point) {
	if m == unreachableMark {
		c.rect(Rect{centre.x - badgeRadius, centre.y - 7, 2 * badgeRadius, 14}, 3, noColour, pen{fadedInk, thinLine, "2 3"})
	}
	paintBadge(c, m, centre)
}
