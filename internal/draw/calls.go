package draw

import (
	"slices"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/internal/wire"
)

// The picture of the written grain has the calls in one column, and what they can reach in
// another. It is laid out for the room that there is, and folds until it fits.

const (
	sheetMargin  = 10
	middleGutter = 46
	rightGutter  = 26
	cardGap      = 8
	// twoColumns is the least width at which the columns stand side by side.
	twoColumns = 540
	unlimited  = 1 << 20
)

// squeeze says how much a column shows of what the move is not about.
type squeeze struct {
	// lines is for one value, sourceLines for a box's head or a function's definition, and rows for one box.
	lines, sourceLines, rows, boxes int
	// outerRows shows the names of a waiting call that the current one can use.
	outerRows bool
}

// squeezes run from the loosest to the tightest.
var squeezes = func() []squeeze {
	const mostBoxes = 12
	all := []squeeze{
		{unlimited, unlimited, unlimited, unlimited, true}, {3, 1, unlimited, unlimited, true},
		{1, 1, unlimited, unlimited, true}, {1, 1, 8, unlimited, true},
	}
	for boxes := mostBoxes; boxes > 0; boxes-- {
		all = append(all, squeeze{1, 1, 5, boxes, false})
	}
	return append(all, squeeze{1, 1, 3, 1, false}, squeeze{1, 1, 3, 0, false}, squeeze{1, 1, 0, 0, false})
}()

// column is a title over cards. A card with no box is a note on what is left out.
type column struct {
	title message.Message
	cards []*card
}

func (c column) height() (total int) {
	for _, card := range c.cards {
		total += card.Height + cardGap
	}
	if total > 0 {
		total += headingHeight
	}
	return total
}

func (c column) place(x, y int) {
	y += headingHeight
	for _, card := range c.cards {
		card.X, card.Y = x, y
		y += card.Height + cardGap
	}
}

// sheet is the geometry of a state at the written grain.
type sheet struct {
	state        wire.State
	language     message.Language
	room         Room
	calls, reach column
	// stacked is true if the second column is below the first.
	stacked bool
	links   []link
}

func layOutCalls(state wire.State, room Room, language message.Language) *sheet {
	s := &sheet{state: state, language: language, room: Room{Width: room.Width}, stacked: room.Width < twoColumns}
	height := room.Height - sheetMargin
	if room.Height == 0 {
		height = unlimited
	}
	callsWidth := room.Width - sheetMargin - rightGutter
	reachWidth, callsHeight := callsWidth, height
	if s.stacked {
		callsHeight -= s.reachColumn(reachWidth, squeezes[len(squeezes)-1]).height()
	} else if slices.ContainsFunc(state.Boxes, func(box wire.Box) bool { return !box.InProgress() }) {
		reachWidth = (callsWidth - middleGutter) * 9 / 20
		callsWidth -= reachWidth + middleGutter
	}

	// What the reader unfolds must not fold the rest, or it would move from under the pointer.
	callsSqueeze := loosest(callsHeight, func(q squeeze) column { return s.callsColumn(callsWidth, q) })
	if s.calls = s.callsColumn(callsWidth, callsSqueeze); s.stacked {
		height -= s.calls.height()
	}
	reachSqueeze := loosest(height, func(q squeeze) column { return s.reachColumn(reachWidth, q) })
	s.room = room
	s.calls = s.callsColumn(callsWidth, callsSqueeze)
	s.reach = s.reachColumn(reachWidth, reachSqueeze)

	if s.calls.place(sheetMargin, 0); s.stacked {
		s.reach.place(sheetMargin, s.calls.height())
	} else {
		s.reach.place(sheetMargin+callsWidth+middleGutter, 0)
	}
	s.connect()
	return s
}

func loosest(height int, build func(squeeze) column) squeeze {
	for _, q := range squeezes {
		if build(q).height() <= height {
			return q
		}
	}
	return squeezes[len(squeezes)-1]
}

func (s *sheet) height() int {
	if s.stacked {
		return s.calls.height() + s.reach.height()
	}
	return max(s.calls.height(), s.reach.height())
}

func (s *sheet) cards() []*card { return slices.Concat(s.calls.cards, s.reach.cards) }

func (s *sheet) say(id string, args ...any) string { return message.New(id, args...).In(s.language) }

func isMarked(row wire.Row) bool { return row.Changed || row.Found }

// isSpokenOf reports whether the move is about a box, which is then never left out.
func (s *sheet) isSpokenOf(box wire.Box) bool {
	return box.ID == s.state.Environment || box.Changed || box.Found || slices.ContainsFunc(box.Rows, isMarked)
}

// callsColumn has the innermost calls. One that waits shows its names only if the current one can use them.
func (s *sheet) callsColumn(width int, q squeeze) column {
	const key = "calls"
	c := column{title: message.New("draw.calls")}
	calls := slices.DeleteFunc(slices.Clone(s.state.Boxes), func(box wire.Box) bool { return !box.InProgress() })
	frames, hidden, outer := s.state.MoreFrames, int64(0), s.outerOfCurrent()
	for i, box := range calls {
		if len(calls)-1-i > q.boxes && !s.isSpokenOf(box) && !s.room.isOpen(key) {
			hidden++
			continue
		}
		if frames+hidden > 0 {
			c.cards, frames, hidden = append(c.cards, s.leftOutNote(frames, hidden, key, width)), 0, 0
		}
		if box.Delimited {
			c.cards = append(c.cards, delimiterCard(width))
		}
		folded := box.ID != s.state.Environment && (!q.outerRows || !outer[box.ID])
		c.cards = append(c.cards, s.boxCard(box, width, q, folded))
	}
	return c
}

// leftOutNote counts frames that the state does not list, and calls that a click will show.
func (s *sheet) leftOutNote(frames, calls int64, key string, width int) *card {
	if calls == 0 {
		return noteCard(MoreFrames(frames).In(s.language), "", width)
	}
	text := s.say("draw.more-calls", calls)
	if calls == 1 {
		text = s.say("draw.more-calls.one")
	}
	if frames > 0 {
		text = MoreFrames(frames).In(s.language) + " · " + text
	}
	return noteCard(text, key, width)
}

func (s *sheet) outerOfCurrent() map[int64]bool {
	outer := map[int64]bool{}
	for box, _ := findBox(s.state, s.state.Environment); box.Environment != nil && !outer[*box.Environment]; {
		outer[*box.Environment] = true
		box, _ = findBox(s.state, *box.Environment)
	}
	return outer
}

// reachColumn has the program's names, and the boxes that the rows in sight lead to, the nearest first.
func (s *sheet) reachColumn(width int, q squeeze) column {
	const key = "boxes"
	var wanted []int64
	for _, box := range s.state.Boxes {
		if s.isSpokenOf(box) {
			wanted = append(wanted, box.ID)
		}
	}
	for _, call := range slices.Backward(s.calls.cards) {
		wanted = append(wanted, call.targets()...)
	}
	if i := slices.IndexFunc(s.state.Boxes, func(box wire.Box) bool { return box.Kind == wire.ProgramBox }); i >= 0 {
		wanted = append(wanted, s.state.Boxes[i].ID)
	}
	shown, seen, hidden := map[int64]*card{}, map[int64]bool{}, 0
	for ; len(wanted) > 0; wanted = wanted[1:] {
		box, listed := findBox(s.state, wanted[0])
		switch {
		case !listed || box.InProgress() || seen[box.ID]:
		case len(shown) >= q.boxes && !s.isSpokenOf(box) && !s.room.isOpen(key):
			hidden++
		default:
			shown[box.ID] = s.boxCard(box, width, q, false)
			wanted = append(wanted, shown[box.ID].targets()...)
		}
		seen[box.ID] = true
	}
	c := column{title: message.New("draw.reach")}
	for _, box := range s.state.Boxes {
		if shown[box.ID] != nil {
			c.cards = append(c.cards, shown[box.ID])
		}
	}
	if hidden > 0 {
		c.cards = append(c.cards, noteCard(moreBoxes(int64(hidden)).In(s.language), key, width))
	}
	return c
}
