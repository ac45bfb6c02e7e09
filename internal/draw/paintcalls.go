package draw

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/internal/wire"
)

// link is an arrow from a card to another, along a gutter.
type link struct {
	from, to   *card
	start, end point
	gutter     int
	// row is the zero Row for the arrow to the names around a box.
	row wire.Row
}

// ports are how far from the middle of a head's first line arrows leave and arrive.
const leavingPort, arrivingPort = 5, -4

func (c *card) port(offset int) int { return c.Y + headPadding + lineHeight/2 + offset }

// entryTops gives the y of each entry.
func (c *card) entryTops() []int {
	tops := []int{c.Y + c.headHeight() + bodyPadding}
	for i, e := range c.entries {
		tops = append(tops, tops[i]+e.height())
	}
	return tops
}

// connect draws no arrow to the program's names but the current call's, since nearly every box has them around it.
func (s *sheet) connect() {
	cards := s.cards()
	add := func(from *card, y int, id int64, row wire.Row) {
		i := slices.IndexFunc(cards, func(c *card) bool { return c.box.ID == id && !c.isNote() })
		if i >= 0 && cards[i] != from && (cards[i].box.Kind != wire.ProgramBox || row.Shares != "" || from.box.ID == s.state.Environment && from.box.Label != "") {
			s.links = append(s.links, s.route(from, y, cards[i], row))
		}
	}
	for _, c := range cards {
		if c.box.Environment != nil {
			add(c, c.port(leavingPort), *c.box.Environment, wire.Row{})
		}
		for i, top := range c.entryTops()[:len(c.entries)] {
			for _, id := range targetsOf(c.entries[i].row) {
				add(c, top+lineHeight/2, id, c.entries[i].row)
			}
		}
	}
	s.assignLanes()
}

// route leads through the gutter right of the box that is further left. A shared cell's arrow ends at the name that owns it.
func (s *sheet) route(from *card, y int, to *card, row wire.Row) link {
	l := link{from: from, to: to, row: row, gutter: min(from.right(), to.right())}
	l.start, l.end = point{from.right(), y}, point{to.right(), to.port(arrivingPort)}
	if owner := slices.IndexFunc(to.entries, func(e entry) bool { return row.Shares != "" && e.row.Name == row.Shares }); owner >= 0 {
		l.end.y = to.entryTops()[owner] + lineHeight/2
	}
	if to.X > from.X {
		l.end.x = to.X
	}
	if from.X > to.X {
		l.start.x = from.X
	} else if row.Value != nil {
		l.start.x -= padding
	}
	return l
}

// assignLanes moves each link from the edge of its gutter to a lane. Those that end at one point share theirs.
func (s *sheet) assignLanes() {
	const first, spacing = 15, 7
	gutters, of := map[int][]*bundle{}, make([]*bundle, len(s.links))
	for i, l := range s.links {
		at := slices.IndexFunc(gutters[l.gutter], func(b *bundle) bool { return b.end == l.end })
		if at < 0 {
			at, gutters[l.gutter] = len(gutters[l.gutter]), append(gutters[l.gutter], &bundle{end: l.end, from: l.end.y, to: l.end.y})
		}
		of[i] = gutters[l.gutter][at]
		of[i].from, of[i].to = min(of[i].from, l.start.y), max(of[i].to, l.start.y)
	}
	lanes := map[int]int{}
	for edge, bundles := range gutters {
		lanes[edge] = packLanes(bundles)
	}
	for i := range s.links {
		l, room := &s.links[i], middleGutter-2*first
		if l.gutter+rightGutter == s.room.Width {
			room = rightGutter - first - 2
		}
		gaps := max(1, lanes[l.gutter]-1)
		l.gutter += first + of[i].lane*min(spacing*gaps, room)/gaps
	}
}

func (s *sheet) paint(c *canvas) {
	for _, col := range []column{s.calls, s.reach} {
		if len(col.cards) > 0 {
			first := col.cards[0]
			c.label(newLabel(col.title.In(s.language), font{size: noteFont.size, bold: true}, point{first.X, first.Y - headingHeight/2}, first.Width), mutedColour)
		}
	}
	for _, card := range s.cards() {
		if card.isNote() {
			paintNote(c, card)
		} else {
			s.paintCard(c, card)
		}
	}
	for _, l := range s.links {
		p := pen{colour: lineColour, width: thinLine}
		if l.row.Shares != "" {
			p.dashes = "4 3"
		}
		c.printf(`<g class="arrow" data-from="%d" data-to="%d">`, l.from.box.ID, l.to.box.ID)
		paintLine(c, []point{l.start, {l.gutter, l.start.y}, {l.gutter, l.end.y}, l.end}, p)
		if l.row.Value != nil {
			c.circle(l.start, 3.5, p.colour, pen{})
		}
		c.WriteString("</g>\n")
	}
}

func paintNote(c *canvas, note *card) {
	paintEntry(c, note, note.head, note.centreY()-lineHeight/2, "note")
	if note.box.Delimited {
		left := note.X + 2*padding + note.head.lines[0][0].width()
		c.path(point{left, note.centreY()}, fmt.Sprint("H", note.right()), noColour, pen{capturedLine, 2, dashed})
	}
}

func (s *sheet) paintCard(c *canvas, card *card) {
	const radius = 7
	box, class := card.box, "box "+string(card.box.Kind)
	head, outline := cellFill, pen{colour: lineColour, width: 1}
	switch box.Kind {
	case wire.ThunkBox:
		head, outline.colour = thunkFill, thunkLine
	case wire.ContinuationBox:
		head, outline.colour = capturedFill, capturedLine
	case wire.LibraryBox:
		outline.dashes = "4 3"
	}
	switch {
	case box.ID == s.state.Environment:
		class, head, outline = class+" current", functionFill, pen{colour: currentLine, width: 2}
	case box.Changed:
		class, outline = class+" changed", pen{colour: changedLine, width: 2}
	}
	c.printf(`<g class="%s" data-box="%d">`, Escape(class), box.ID)
	c.rect(card.Rect, radius, head, pen{})
	if top := card.Y + card.headHeight(); len(card.entries) > 0 {
		c.rect(Rect{card.X, top, card.Width, card.bottom() - top}, radius, paperColour, pen{})
		c.rect(Rect{card.X, top, card.Width, radius}, 0, paperColour, pen{})
	}
	paintEntry(c, card, card.head, card.Y+headPadding, "head")
	if card.remark != "" {
		c.printf(`<text x="%d" y="%d" font-size="%d" fill="%s" text-anchor="end">%s</text>`,
			card.right()-padding, card.port(cardFont.size*35/100), noteFont.size, c.paint(mutedColour), Escape(card.remark))
	}
	for i, top := range card.entryTops()[:len(card.entries)] {
		paintEntry(c, card, card.entries[i], top, "row")
	}
	c.rect(card.Rect, radius, noColour, outline)
	c.WriteString("</g>\n")
}

func paintEntry(c *canvas, card *card, e entry, top int, class string) {
	fill := noColour
	if e.row.Changed {
		class, fill = class+" changed", changedFill
	} else if e.row.Found {
		class, fill = class+" found", foundFill
	}
	if c.printf(`<g class="%s"`, class); e.key != "" && c.themed {
		c.printf(` data-open="%s" pointer-events="all"`, e.key)
	}
	c.WriteString(">")
	c.rect(Rect{card.X + bodyPadding, top, card.Width - 2*bodyPadding, e.height()}, 3, fill, pen{})
	if e.name.text != "" {
		c.line([]span{e.name}, point{card.X + padding, top + lineHeight/2})
	}
	for i, line := range e.lines {
		if line != nil {
			c.line(line, point{card.X + e.indent, top + i*lineHeight + lineHeight/2})
		}
	}
	c.WriteString("</g>")
}

// callsDiagram is StateDiagram for the written grain.
func callsDiagram(state wire.State, room Room, language message.Language) Diagram {
	s := layOutCalls(state, room, language)
	c := &canvas{themed: true}
	c.open(room.Width, s.height())
	s.paint(c)
	d := Diagram{SVG: c.String() + "</svg>", Width: room.Width}
	for _, card := range s.cards() {
		if card.box.ID == state.Environment && !card.isNote() {
			d.Context = card.Rect
		}
		for i, top := range card.entryTops()[:len(card.entries)] {
			if isMarked(card.entries[i].row) {
				d.Focus = d.Focus.union(Rect{card.X, top, card.Width, card.entries[i].height()})
			}
		}
	}
	d.Focus = cmp.Or(d.Focus, d.Context)
	return d
}
