package draw

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/internal/wire"
)

const (
	badgeRadius = 9
	thinLine    = 1.5
	thickLine   = 3
)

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

// faded leaves out what this step used for the last time: that still has to be read.
func (n *node) faded() bool {
	return n.box.Unreachable && !n.box.Changed && !n.box.Found && !n.box.Searched
}

func (d *diagram) paint(c *canvas) {
	c.label(d.note, mutedColour)
	d.paintBox(c, d.root)
	for _, n := range d.nodes {
		d.paintBox(c, n)
	}
	// Where arrows share a lane, the one that matters most is on top.
	arrows := slices.Clone(d.arrows)
	slices.SortStableFunc(arrows, func(a, b arrow) int { return cmp.Compare(a.pen().width, b.pen().width) })
	for _, a := range arrows {
		paintArrow(c, a)
	}
	for _, n := range d.strays {
		paintStray(c, n)
	}
}

// look is the fill and outline of a box.
func (d *diagram) look(n *node) (fill colour, outline pen) {
	fill, outline = paperColour, pen{colour: lineColour, width: thinLine}
	switch n.box.Kind {
	case wire.FunctionBox:
		fill, outline.colour = functionFill, functionLine
	case wire.ContinuationBox:
		fill, outline.colour = capturedFill, capturedLine
	case wire.ThunkBox:
		fill, outline.colour = thunkFill, thunkLine
		if !n.box.Forced {
			outline.dashes = dashed
		}
	}
	switch {
	case n.box.Changed:
		fill, outline.colour, outline.width = changedFill, changedLine, thickLine
	case n.box.Found:
		fill, outline.colour, outline.width = foundFill, foundLine, thickLine
	case n.box.Searched:
		outline.colour = foundLine
	case n.faded():
		fill, outline = paperColour, pen{fadedLine, thinLine, dotted}
	}
	if d.isCurrent(n) && !n.box.Changed && !n.box.Found {
		outline = pen{colour: currentLine, width: thickLine}
	}
	return fill, outline
}

func (d *diagram) paintBox(c *canvas, n *node) {
	marks := marksOf(n.box, d.isCurrent(n))
	classes := []string{"box", cmp.Or(string(n.box.Kind), "root")}
	for _, m := range marks {
		classes = append(classes, m.name)
	}
	c.printf(`<g class="%s" data-box="%d">`, Escape(strings.Join(classes, " ")), n.box.ID)
	if n != d.root {
		c.printf("<title>%s</title>", Escape(describeBox(d.state, n.box, d.language)))
	}
	fill, outline := d.look(n)
	radius := 7
	if n.box.Kind == wire.FunctionBox {
		radius = 16
	}
	c.rect(n.Rect, radius, fill, outline)
	paintFace(c, n)
	if len(marks) > 0 && marks[0] != currentMark {
		paintBadge(c, marks[0], point{n.X + 1, n.Y - 1})
	}
	if d.isCurrent(n) {
		paintBadge(c, currentMark, point{n.right() - 1, n.Y - 1})
	}
	c.WriteString("</g>\n")
}

func paintFace(c *canvas, n *node) {
	ink, quiet, inside, wall := inkColour, mutedColour, cellFill, pen{colour: lineColour, width: 1}
	if n.box.Changed || n.box.Found {
		inside = paperColour
	}
	if n.faded() {
		ink, quiet, inside, wall.colour = fadedInk, fadedInk, paperColour, fadedLine
	}
	for _, cell := range n.cells {
		c.rect(cell, 3, inside, wall)
	}
	for _, x := range n.dividers {
		c.path(point{x, n.Y}, fmt.Sprint("v", n.Height), noColour, wall)
	}
	for _, l := range n.labels {
		if l.quiet {
			c.label(l, quiet)
		} else {
			c.label(l, ink)
		}
	}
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

func (a arrow) pen() pen {
	box := a.from.box
	p := pen{colour: lineColour, width: 1.75}
	switch {
	case a.kind == scopeArrow && box.Searched, a.kind != scopeArrow && box.Found && a.from.box.Kind != wire.TupleBox:
		p = pen{colour: foundLine, width: thickLine}
	case box.Changed:
		p = pen{colour: changedLine, width: 2.25}
	case a.from.faded():
		p = pen{colour: fadedLine, width: 1.25}
	}
	if a.kind == sharingArrow {
		p.dashes = dashed
	}
	return p
}

func paintArrow(c *canvas, a arrow) {
	const headLength, headWidth, cornerRadius = 9, 4, 6
	points, p := a.points(), a.pen()
	tip := points[len(points)-1]
	heading := direction(points[len(points)-2], tip)
	tip = point{tip.x - heading.x, tip.y - heading.y}
	base := point{tip.x - heading.x*headLength, tip.y - heading.y*headLength}
	points[len(points)-1] = base

	var commands strings.Builder
	for i := 1; i < len(points)-1; i++ {
		before, corner, after := points[i-1], points[i], points[i+1]
		radius := min(cornerRadius, distance(before, corner)/2, distance(corner, after)/2)
		in, out := direction(before, corner), direction(corner, after)
		fmt.Fprintf(&commands, "L%d %dQ%d %d %d %d", corner.x-in.x*radius, corner.y-in.y*radius,
			corner.x, corner.y, corner.x+out.x*radius, corner.y+out.y*radius)
	}
	fmt.Fprintf(&commands, "L%d %d", base.x, base.y)

	c.printf(`<g class="arrow" data-from="%d" data-to="%d">`, a.from.box.ID, a.to.box.ID)
	c.path(a.start, commands.String(), noColour, p)
	side := point{heading.y * headWidth, heading.x * headWidth}
	head := fmt.Sprintf("L%d %dL%d %dz", base.x+side.x, base.y+side.y, base.x-side.x, base.y-side.y)
	c.path(tip, head, p.colour, pen{colour: p.colour, width: p.width / 2})
	if a.kind != scopeArrow {
		c.circle(a.start, 4.5, p.colour, pen{})
	}
	c.WriteString("</g>\n")
}

// paintStray draws an arrow that trails off in three dots, towards an environment that is not listed.
func paintStray(c *canvas, n *node) {
	const length, spacing = 9, 5
	p := arrow{from: n}.pen()
	c.path(point{n.centreX(), n.Y}, fmt.Sprint("v", -length/2), noColour, p)
	for i := -1; i <= 1; i++ {
		c.circle(point{n.centreX() + i*spacing, n.Y - length}, 1.5, p.colour, pen{})
	}
}

func direction(from, to point) point {
	return point{cmp.Compare(to.x, from.x), cmp.Compare(to.y, from.y)}
}

func distance(p, q point) int { return max(p.x-q.x, q.x-p.x) + max(p.y-q.y, q.y-p.y) }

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
