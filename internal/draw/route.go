package draw

import "github.com/rung/rung/internal/wire"

// Arrows keep to the gutters between boxes, and to cells that are empty, so
// none can cross text. Each kind meets the side of a box at a height of its
// own, so two that face each other across a gutter never lie on one line.
const (
	environmentPort = upperLine // into an environment, from what extends or remembers it
	valuePort       = 26        // into a value, round a corner; or straight across an empty cell
	sharedPort      = 48        // into a cell, from a name that shares it
	// sidePort is how far from the middle of an environment's lower edge an arrow from another column arrives.
	sidePort = 32
)

// arrowKind says what an arrow means.
type arrowKind uint8

const (
	scopeArrow   arrowKind = iota // to the environment that a box extends or remembers
	contentArrow                  // from a slot to the value in it
	sharingArrow                  // from a name to the cell that it shares
)

// arrow is a chain of tracks, upright and level by turns, from start to end.
type arrow struct {
	kind     arrowKind
	from, to *node
	start    point
	tracks   []track
	end      point
}

// track is a line that an arrow follows: its x if it is upright, or else its y.
type track struct {
	upright bool
	at      int
	// inGutter tracks are at their gutter's middle until they are given lanes.
	inGutter bool
}

func upright(x int) track { return track{upright: true, at: x} }
func level(y int) track   { return track{at: y} }

// gutterLeftOf also takes columnCount, for the gutter right of the last column.
func gutterLeftOf(column int) track {
	x := outerGutter / 2
	if column == columnCount {
		x = diagramWidth - outerGutter/2
	} else if column > 0 {
		x = columnLeft[column] - innerGutter/2
	}
	return track{upright: true, at: x, inGutter: true}
}

// gutterAbove also takes the number of rows, for the gutter below the last.
func (g *grid) gutterAbove(row int) track {
	if row == len(g.rows) {
		return track{at: g.bottom() + rowGutter/2, inGutter: true}
	}
	return track{at: g.rows[row].top - rowGutter/2, inGutter: true}
}

// gutterBeside is the gutter along the side of n that faces x.
func gutterBeside(n *node, x int) track {
	if x < n.centreX() {
		return gutterLeftOf(n.column)
	}
	return gutterLeftOf(n.column + 1)
}

func (a arrow) along(tracks ...track) arrow {
	a.tracks = append(a.tracks, tracks...)
	return a
}

// enterSide ends the arrow on the side of its target that faces x, at a port.
func (a arrow) enterSide(x, port int) arrow {
	a.end = point{a.to.X, a.to.Y + port}
	if x >= a.to.centreX() {
		a.end.x = a.to.right()
	}
	return a.along(level(a.end.y))
}

// enterFrom takes the arrow along an upright gutter, and from there into its target.
func (a arrow) enterFrom(gutter track, port int) arrow {
	return a.along(gutter).enterSide(gutter.at, port)
}

// enterUpright ends the arrow on the upper or lower edge of its target.
func (a arrow) enterUpright(x int) arrow {
	a.end = point{x, a.to.bottom()}
	if a.to.row > a.from.row {
		a.end.y = a.to.Y
	}
	return a.along(upright(x))
}

func sideBySide(a, b *node) bool {
	return a.row == b.row && (a.column == valueColumn) != (b.column == valueColumn)
}

// facing reports whether only an empty cell lies between a call's environment and the program's.
func (g *grid) facing(call, program *node) bool {
	return call.column == callColumn && program.column == programColumn && call.row == program.row &&
		g.rows[call.row].cells[valueColumn] == nil
}

// routeScope leads from the top of a box to its environment.
func (g *grid) routeScope(from, to *node) arrow {
	a := arrow{kind: scopeArrow, from: from, to: to, start: point{from.centreX(), from.Y}}
	column := to.column
	if to == g.root {
		column = from.column
	}
	inSight := to.row < from.row && g.clearBetween(column, to.row, from.row)
	switch {
	case sideBySide(from, to):
		a.start = point{from.X, from.Y + environmentPort}
		if to.column > from.column {
			a.start.x = from.right()
		}
		return a.enterSide(from.centreX(), environmentPort)
	case g.facing(from, to):
		a.start = point{from.X, from.Y + valuePort}
		return a.enterSide(from.centreX(), valuePort)
	case inSight && column == from.column:
		return a.enterUpright(a.start.x)
	}
	a = a.along(upright(a.start.x), g.gutterAbove(from.row))
	switch {
	case inSight && to.column < from.column:
		return a.enterUpright(to.centreX() + sidePort)
	case inSight:
		return a.enterUpright(to.centreX() - sidePort)
	case to == g.root && from.column == valueColumn:
		if a.end = (point{y: to.bottom()}); g.width == narrowWidth {
			return a.along(gutterLeftOf(valueColumn)) // the root does not reach over the other gutter
		}
		return a.along(outerGutterOf(from))
	case column == from.column:
		return a.enterFrom(outerGutterOf(from), environmentPort)
	default:
		return a.enterFrom(gutterBeside(to, from.centreX()), environmentPort)
	}
}

// outerGutterOf is the less busy of the gutters beside a box.
func outerGutterOf(n *node) track {
	if n.column == programColumn {
		return gutterLeftOf(programColumn)
	}
	return gutterLeftOf(n.column + 1)
}

// routeBinding leads from the dot of an environment, which faces the values.
func (g *grid) routeBinding(from *node, p pointer) arrow {
	a := arrow{kind: contentArrow, from: from, to: p.target, start: p.dot}
	if sideBySide(from, p.target) {
		return a.enterSide(from.centreX(), lowerLine)
	}
	near := gutterBeside(from, diagramWidth/2)
	a = a.along(level(p.dot.y))
	if p.target.column == valueColumn {
		return a.enterFrom(near, valuePort)
	}
	a.kind = sharingArrow
	if p.target.column != from.column {
		crossing := from.row
		if p.target.row > from.row {
			crossing++
		}
		a = a.along(near, g.gutterAbove(crossing))
	}
	return a.enterFrom(gutterBeside(p.target, diagramWidth/2), sharedPort)
}

// routeComponent leads from a dot in a value: up out of a tuple, whose
// components are older than it, or down out of a thunk, whose value is mostly newer.
func (g *grid) routeComponent(from *node, p pointer) arrow {
	a := arrow{kind: contentArrow, from: from, to: p.target, start: p.dot}
	upper, lower, gutter := p.target, from, from.row
	if from.box.Kind == wire.ThunkBox {
		upper, lower, gutter = from, p.target, from.row+1
	}
	if upper.column == lower.column && upper.row < lower.row && g.clearBetween(valueColumn, upper.row, lower.row) {
		return a.enterUpright(p.dot.x)
	}
	// Going right would cross the arrows of the dots that follow.
	side := gutterLeftOf(valueColumn)
	if p == from.pointers[len(from.pointers)-1] {
		side = gutterBeside(p.target, p.dot.x)
	}
	return a.along(upright(p.dot.x), g.gutterAbove(gutter)).enterFrom(side, valuePort)
}

// points are the arrow's start, its corners and its end.
func (a arrow) points() []point {
	points := []point{a.start}
	for _, t := range a.tracks[1:] {
		points = append(points, t.nearest(points[len(points)-1]))
	}
	return append(points, a.tracks[len(a.tracks)-1].nearest(a.end))
}

// nearest is the point of the track that is closest to p.
func (t track) nearest(p point) point {
	if t.upright {
		return point{t.at, p.y}
	}
	return point{p.x, t.at}
}
