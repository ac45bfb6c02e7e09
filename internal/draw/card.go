package draw

import (
	"slices"
	"strconv"
	"strings"

	"github.com/rung/rung/internal/abridge"
	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/internal/wire"
)

const (
	lineHeight  = 20
	headPadding = 3
	bodyPadding = 4
	// dotRoom is kept at the end of a row for the start of its arrow.
	dotRoom = 12
	// mostDefinitions may have a row each. More share one.
	mostDefinitions = 5
)

var (
	cardFont = font{size: 14, code: true}
	noteFont = font{size: 13}
)

// card is a box of the written grain: a head, and entries below it.
type card struct {
	Rect
	box     wire.Box
	head    entry
	remark  string
	entries []entry
}

// entry is a name and a text of one line or more.
type entry struct {
	name  span
	lines [][]span
	// indent is where the lines start, from the card's left.
	indent int
	row    wire.Row
	// key is what a click unfolds, or folds again.
	key string
}

func (e entry) height() int { return len(e.lines) * lineHeight }

func noteCard(text, key string, width int) *card {
	head := entry{lines: [][]span{{{noteFont.clip(text, width-padding), noteFont, mutedColour}}}, indent: padding, key: key}
	return &card{Rect: Rect{Width: width, Height: lineHeight - cardGap/2}, head: head}
}

func delimiterCard(width int) *card {
	c := noteCard("reset", "", width)
	c.box.Delimited, c.Height = true, lineHeight/2
	return c
}

func (c *card) isNote() bool { return c.box.Kind == "" }

func (c *card) headHeight() int { return c.head.height() + 2*headPadding }

// targets are the boxes that a card's head and entries lead to.
func (c *card) targets() (ids []int64) {
	if c.box.Environment != nil {
		ids = append(ids, *c.box.Environment)
	}
	for _, e := range c.entries {
		ids = append(ids, targetsOf(e.row)...)
	}
	return ids
}

func targetsOf(row wire.Row) (ids []int64) {
	if row.Owner != 0 {
		return []int64{row.Owner}
	}
	for _, piece := range row.Value {
		if piece.Box != 0 && !slices.Contains(ids, piece.Box) {
			ids = append(ids, piece.Box)
		}
	}
	return ids
}

// cardWriter fills a card.
type cardWriter struct {
	*sheet
	*card
	squeeze
	key string
}

// boxCard sets a box. A folded one shows only the rows that the move is about.
func (s *sheet) boxCard(box wire.Box, width int, q squeeze, folded bool) *card {
	w := cardWriter{s, &card{Rect: Rect{Width: width}, box: box}, q, strconv.FormatInt(box.ID, 10)}
	w.writeHead(folded)
	w.writeRows(folded && !s.room.isOpen(w.key))
	if box.Waits != "" {
		w.writeFooter("draw.waits", box.Waits)
	}
	if box.Returns != "" {
		w.writeFooter("draw.returns", box.Returns)
	}
	if w.Height = w.headHeight(); len(w.entries) > 0 {
		w.Height += 2 * bodyPadding
	}
	for _, e := range w.entries {
		w.Height += e.height()
	}
	return w.card
}

func (w cardWriter) writeHead(folded bool) {
	title, isCode, remark := heading(w.box, w.language)
	if w.isNamed(w.box.ID) {
		remark = strings.TrimSuffix(w.box.Name+" · "+remark, " · ")
	}
	text := span{title, font{size: cardFont.size}, inkColour}
	text.font.code = isCode
	width := w.Width - 2*padding - noteFont.width(remark+" ")
	w.remark, w.head = remark, w.set(entry{indent: padding}, []span{text}, width, w.sourceLines, w.key)
	if cut := w.head.key != "" && !w.room.isOpen(w.key); cut && w.box.Kind != wire.ThunkBox {
		// The last argument may be the one that tells two calls apart.
		text.text = abridge.Call(title, w.sourceLines*width*100/(cardFont.advance('x')*cardFont.size))
		w.head.lines, _ = wrap([]span{text}, width, w.sourceLines)
	}
	if folded && len(w.box.Rows) > 0 {
		w.head.key = w.key
	}
}

// isNamed reports whether a value names a box, as one does that leads to several.
func (s *sheet) isNamed(id int64) bool {
	return slices.ContainsFunc(s.state.Boxes, func(box wire.Box) bool {
		return slices.ContainsFunc(box.Rows, func(row wire.Row) bool {
			ids := targetsOf(row)
			return len(ids) > 1 && slices.Contains(ids, id)
		})
	})
}

// set wraps a text into an entry. What is cut can be unfolded by its key.
func (w cardWriter) set(e entry, text []span, width, lines int, key string) entry {
	var cut bool
	if e.lines, cut = wrap(text, width, lines); cut {
		if e.key = key; w.room.isOpen(key) {
			e.lines, _ = wrap(text, width, unlimited)
		}
	}
	return e
}

func (w cardWriter) writeRows(folded bool) {
	open := w.room.isOpen(w.key + ":rows")
	rows, hidden := w.box.Rows, w.box.More
	if !open && !folded {
		rows = w.joinDefinitions(rows)
	}
	var shown []int
	for i, row := range slices.Backward(rows) {
		switch {
		case isMarked(row) || !folded && (open || len(shown) < w.rows || w.box.Kind == wire.ContinuationBox):
			shown = append(shown, i)
		case !folded:
			hidden++
		}
	}
	if hidden > 0 && !folded && w.box.Kind != wire.ContinuationBox {
		w.writeNote(w.say("draw.more-rows", message.Count(hidden)), w.key+":rows")
	}
	indent := padding
	for _, i := range shown {
		if name := w.nameOf(rows[i]); name.width() > w.Width*2/5 {
			indent = max(indent, 3*padding)
		} else if name.text != "" {
			indent = max(indent, 2*padding+name.width())
		}
	}
	for _, i := range slices.Backward(shown) {
		w.writeRow(rows[i], indent, w.key+":"+strconv.Itoa(i))
	}
	if hidden > 0 && w.box.Kind == wire.ContinuationBox {
		w.writeNote(MoreFrames(hidden).In(w.language), "")
	}
}

// joinDefinitions makes one row of the names of many functions, whose text is in the program. It has no name of its own.
func (w cardWriter) joinDefinitions(rows []wire.Row) []wire.Row {
	var others []wire.Row
	var old, fresh []string
	for _, row := range rows {
		switch {
		case !row.Definition || row.Found:
			others = append(others, row)
		case row.Changed:
			fresh = append(fresh, row.Name)
		default:
			old = append(old, row.Name)
		}
	}
	if len(old)+len(fresh) <= mostDefinitions {
		return rows
	}
	var joined []wire.Row
	if old != nil {
		joined = append(joined, wire.Row{Definition: true, Value: []wire.Piece{{Text: strings.Join(old, ", ")}}})
	}
	if fresh != nil {
		others = append(others, wire.Row{Definition: true, Value: []wire.Piece{{Text: strings.Join(fresh, ", ")}}, Changed: true})
	}
	return append(joined, others...)
}

func (w cardWriter) nameOf(row wire.Row) span {
	if row.Definition && row.Name == "" {
		return span{w.say("draw.functions"), noteFont, mutedColour}
	}
	name := span{cardFont.clip(row.Name, w.Width-2*padding-dotRoom), cardFont, mutedColour}
	if isMarked(row) {
		name.font.bold, name.colour = true, inkColour
	}
	return name
}

func (w cardWriter) writeRow(row wire.Row, indent int, key string) {
	var text []span
	targets, width, lines := targetsOf(row), w.Width-indent-padding, w.lines
	for _, piece := range row.Value {
		ink := inkColour
		if piece.Delayed {
			ink = thunkLine
		}
		if text = append(text, span{piece.Text, cardFont, ink}); piece.Box != 0 && len(targets) > 1 {
			text = append(text, span{"→" + referTo(w.state, piece.Box, w.language), noteFont, mutedColour})
		}
	}
	if row.Shares != "" {
		text = append(text, span{"  " + w.say("draw.shares", row.Shares), noteFont, mutedColour})
	}
	if len(targets) > 0 {
		width -= dotRoom
	}
	if row.Definition && row.Name != "" {
		lines = w.sourceLines
	}
	if w.box.Kind == wire.ContinuationBox {
		text = w.aroundHole(row.Value[0].Text, width, key)
	}
	e := w.set(entry{name: w.nameOf(row), indent: indent, row: row}, text, width, lines, key)
	if row.Definition && row.Name == "" {
		e.key = w.key + ":rows"
	}
	if 2*padding+e.name.width() > indent && e.name.text != "" {
		e.lines = slices.Insert(e.lines, 0, nil) // a long name has a line to itself
	}
	w.entries = append(w.entries, e)
}

func (w cardWriter) writeNote(text, key string) {
	w.entries = append(w.entries, entry{lines: [][]span{{{text, noteFont, mutedColour}}}, indent: padding, key: key})
}

// writeFooter says what a call waits in, or what it returns.
func (w cardWriter) writeFooter(id, text string) {
	e := entry{name: span{w.say(id), noteFont, mutedColour}, row: wire.Row{Found: text == w.box.Returns}}
	e.indent = padding + e.name.width() + padding/2
	key, width := w.key+":"+id, w.Width-e.indent-padding
	spans := []span{{text, cardFont, inkColour}}
	if !e.row.Found {
		if spans = w.aroundHole(text, width, key); w.room.isOpen(key) || spans[0].text+spans[1].text+spans[2].text != text {
			e.key = key
		}
	}
	w.entries = append(w.entries, w.set(e, spans, width, w.lines, key))
}

// aroundHole is the text before a hole, the hole and the text after it, short enough that wrapping will not cut the hole off.
func (w cardWriter) aroundHole(text string, width int, key string) []span {
	for length := len([]rune(text)); ; length -= 1 + length/16 {
		before, after, _ := abridge.Split(abridge.AroundHole(text, length))
		spans := []span{{before, cardFont, inkColour}, {abridge.Hole, font{size: cardFont.size, code: true, bold: true}, currentLine}, {after, cardFont, inkColour}}
		if _, cut := wrap(spans, width, w.lines); !cut || w.room.isOpen(key) || length <= 3 {
			return spans
		}
	}
}
