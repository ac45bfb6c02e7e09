package draw

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/rung/rung/internal/wire"
)

const (
	thinLine  = 1.5
	thickLine = 3
)

// faded leaves out what this step used for the last time: that still has to be read.
func (n *node) faded() bool {
	return n.box.Unreachable && !n.box.Changed && !n.box.Found && !n.box.Searched
}

func (d *diagram) paint(c *canvas) {
	d.paintBox(c, d.root)
	for _, n := range d.nodes {
		d.paintBox(c, n)
	}
	// Where arrows share a lane, the one that matters most is on top.
	arrows := slices.Clone(d.arrows)
	slices.SortStableFunc(arrows, func(a, b arrow) int { return cmp.Compare(d.penOf(a).width, d.penOf(b).width) })
	for _, a := range arrows {
		paintArrow(c, a, d.penOf(a))
	}
	for _, n := range d.strays {
		paintStray(c, n, d.penOf(arrow{from: n}))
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
		if l.font.quiet {
			c.label(l, quiet)
		} else {
			c.label(l, ink)
		}
	}
}
