package draw

import "github.com/rung/rung/internal/wire"

// The diagram has three columns, and time runs down them. Values stand in the
// middle, next to whatever may point to them.
const (
	programColumn = iota // environments made outside any call
	valueColumn
	callColumn // environments made by a call, or inside one
	columnCount
)

const (
	environmentWidth = 156
	valueWidth       = 216
	boxHeight        = 56
	outerGutter      = 24
	innerGutter      = 46
	rowGutter        = 30
	rootHeight       = 28
	topMargin        = badgeRadius + 2

	diagramWidth = 2*outerGutter + 2*innerGutter + 2*environmentWidth + valueWidth
	// narrowWidth has no column for calls, whose environments then stand with the program's.
	narrowWidth = diagramWidth - environmentWidth - outerGutter - padding
)

var (
	columnLeft  = [columnCount]int{outerGutter, outerGutter + environmentWidth + innerGutter, diagramWidth - outerGutter - environmentWidth}
	columnWidth = [columnCount]int{environmentWidth, valueWidth, environmentWidth}
)

// node is a box in its place.
type node struct {
	Rect
	face
	box         wire.Box
	column, row int
}

type gridRow struct {
	top, height int
	cells       [columnCount]*node
}

// grid places boxes in the order in which they were made, and looks only at
// what never changes about them. So a box stays put while the list grows.
type grid struct {
	width int
	// root stands for the empty environment, above the first row.
	root  *node
	nodes []*node
	byID  map[int64]*node
	rows  []gridRow
	// latest is the environment that was placed last.
	latest *node
	// free is the first row of each column below all of its boxes.
	free [columnCount]int
}

func newGrid(boxes []wire.Box, width int) *grid {
	root := &node{Rect: Rect{outerGutter, topMargin, width - 2*outerGutter, rootHeight}, row: -1}
	g := &grid{width: width, root: root, byID: map[int64]*node{}}
	for _, box := range boxes {
		g.place(box)
	}
	return g
}

func (g *grid) place(box wire.Box) {
	n := &node{box: box}
	if box.Kind == wire.EnvironmentBox {
		n.column, n.row = g.environmentCell(box)
		g.latest = n
	} else {
		n.column, n.row = valueColumn, g.valueRow(box)
	}
	height := heightOf(box)
	if height > boxHeight {
		// Stretching a row that exists would move those below it.
		n.row = max(n.row, len(g.rows))
	}
	if n.row == len(g.rows) {
		g.rows = append(g.rows, gridRow{top: g.bottom() + rowGutter, height: height})
	}
	n.Rect = Rect{columnLeft[n.column], g.rows[n.row].top, columnWidth[n.column], height}
	g.rows[n.row].cells[n.column] = n
	g.free[n.column] = n.row + 1
	g.nodes = append(g.nodes, n)
	g.byID[box.ID] = n
}

// environmentCell is below the environment that the box extends or in sight across from
// it, and beside a value made just before it, which is most likely what it binds.
func (g *grid) environmentCell(box wire.Box) (column, row int) {
	parent := g.environmentOf(box)
	if g.width == diagramWidth && (box.Call != "" || parent != nil && parent.column == callColumn) {
		column = callColumn
	}
	row = g.free[column]
	if parent != nil {
		row = max(row, parent.row)
		if valueBetween := g.free[valueColumn] > row; valueBetween && row == parent.row {
			row++
		}
	}
	previous := g.byID[box.ID-1]
	if previous == nil || previous.column != valueColumn {
		return column, row
	}
	if column == callColumn && previous.box.Kind == wire.TupleBox {
		// The call will take the tuple apart, and its components are above it.
		return column, row
	}
	return column, max(row, previous.row)
}

// valueRow is beside the call that made the value, or else in the row of the binding that
// is likeliest to name it: one of a letrec, which is made first, or the program's next.
func (g *grid) valueRow(box wire.Box) int {
	row := max(g.free[valueColumn], g.free[programColumn])
	// A thunk lets go of its environment when it is forced, so its place must not depend on it.
	if home := g.environmentOf(box); box.Kind == wire.FunctionBox && home != nil && home.column == callColumn {
		row = max(g.free[valueColumn], home.row)
	}
	for n := g.latest; n != nil && n.box.Recursive && n.row >= g.free[valueColumn]; n = g.environmentOf(n.box) {
		row = n.row
	}
	return row
}

// environmentOf is the node that a box extends or remembers, if that is placed.
func (g *grid) environmentOf(box wire.Box) *node {
	if box.Environment == nil {
		return nil
	}
	return g.environment(*box.Environment)
}

func (g *grid) environment(id int64) *node {
	if id == 0 {
		return g.root
	}
	return g.byID[id]
}

func (g *grid) bottom() int {
	if len(g.rows) == 0 {
		return g.root.bottom()
	}
	last := g.rows[len(g.rows)-1]
	return last.top + last.height
}

func (g *grid) height() int { return g.bottom() + rowGutter*3/4 }

// clearBetween reports whether the column has no box strictly between two rows.
func (g *grid) clearBetween(column, upper, lower int) bool {
	for row := upper + 1; row < lower; row++ {
		if g.rows[row].cells[column] != nil {
			return false
		}
	}
	return true
}
