package draw

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/rung/rung/internal/wire"
)

func (d *diagram) penOf(a arrow) pen {
	box := a.from.box
	p := pen{colour: lineColour, width: 1.75}
	switch {
	case a.kind == scopeArrow && box.Searched, a.kind != scopeArrow && box.Found && box.Kind != wire.TupleBox:
		p = pen{colour: foundLine, width: thickLine}
	case box.Changed && (a.kind != scopeArrow || d.state.Rule != "assign"): // which changes only the cell
		p = pen{colour: changedLine, width: 2.25}
	case a.from.faded():
		p = pen{colour: fadedLine, width: 1.25}
	}
	if a.kind == sharingArrow {
		p.dashes = dashed
	}
	return p
}

func paintArrow(c *canvas, a arrow, p pen) {
	c.printf(`<g class="arrow" data-from="%d" data-to="%d">`, a.from.box.ID, a.to.box.ID)
	paintLine(c, a.points(), p)
	if a.kind != scopeArrow {
		c.circle(a.start, 4.5, p.colour, pen{})
	}
	c.WriteString("</g>\n")
}

// paintLine joins points with round corners, and ends in an arrowhead.
func paintLine(c *canvas, points []point, p pen) {
	const headLength, headWidth, cornerRadius = 9, 4, 6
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

	c.path(points[0], commands.String(), noColour, p)
	side := point{heading.y * headWidth, heading.x * headWidth}
	head := fmt.Sprintf("L%d %dL%d %dz", base.x+side.x, base.y+side.y, base.x-side.x, base.y-side.y)
	c.path(tip, head, p.colour, pen{colour: p.colour, width: p.width / 2})
}

// paintStray draws an arrow that trails off in three dots, towards an environment that is not listed.
func paintStray(c *canvas, n *node, p pen) {
	const length, spacing = 9, 5
	c.path(point{n.centreX(), n.Y}, fmt.Sprint("v", -length/2), noColour, p)
	for i := -1; i <= 1; i++ {
		c.circle(point{n.centreX() + i*spacing, n.Y - length}, 1.5, p.colour, pen{})
	}
}

func direction(from, to point) point {
	return point{cmp.Compare(to.x, from.x), cmp.Compare(to.y, from.y)}
}

func distance(p, q point) int { return max(p.x-q.x, q.x-p.x) + max(p.y-q.y, q.y-p.y) }
