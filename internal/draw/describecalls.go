package draw

import (
	"strings"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/internal/wire"
)

// describeCalls is the text form of a state at the written grain: a line for each box, and one for each of its rows.
func describeCalls(state wire.State, language message.Language) (lines []string) {
	say := func(id string, args ...any) string { return message.New(id, args...).In(language) }
	if state.MoreFrames > 0 {
		lines = append(lines, MoreFrames(state.MoreFrames).In(language))
	}
	for _, box := range state.Boxes {
		if box.Delimited {
			lines = append(lines, "── reset ──")
		}
		lines = append(lines, describeHead(state, box, language))
		if box.More > 0 && box.Kind != wire.ContinuationBox {
			lines = append(lines, "  "+say("draw.more-rows", message.Count(box.More)))
		}
		for _, row := range box.Rows {
			lines = append(lines, "  "+describeRow(state, row, language))
		}
		if box.More > 0 && box.Kind == wire.ContinuationBox {
			lines = append(lines, "  "+MoreFrames(box.More).In(language))
		}
		if box.Waits != "" {
			lines = append(lines, "  "+say("draw.waits")+" "+box.Waits)
		}
		if box.Returns != "" {
			lines = append(lines, "  "+say("draw.returns")+" "+box.Returns)
		}
	}
	return lines
}

// heading is what a box is called, which is code if it is the box's label, and a remark on it.
func heading(box wire.Box, language message.Language) (title string, isCode bool, remark string) {
	say := func(id string, args ...any) string { return message.New(id, args...).In(language) }
	switch {
	case box.Kind == wire.ProgramBox:
		return say("draw.program-names"), false, ""
	case box.Kind == wire.CellBox:
		return say("draw.cell"), false, ""
	case box.Kind == wire.ContinuationBox:
		return say("draw.captured", box.Label), false, ""
	case box.Kind == wire.LibraryBox:
		return box.Label, true, say("draw.library")
	case box.Kind == wire.ThunkBox:
		return box.Label, true, say("draw.delayed")
	case box.Kind == wire.ScopeBox && box.Label == "":
		return say("draw.local-names"), false, ""
	case box.Kind == wire.ScopeBox:
		return box.Label, true, ""
	case box.Place.Line > 0:
		remark = say("draw.line", box.Place.Line)
	}
	if box.Label == "" {
		return say("draw.program"), false, remark
	}
	return box.Label, true, remark
}

func describeHead(state wire.State, box wire.Box, language message.Language) string {
	line, _, remark := heading(box, language)
	if box.Name != "" {
		line = box.Name + ": " + line
	}
	if box.Kind == wire.ScopeBox {
		remark = message.New("draw.remembered").In(language)
	}
	if remark != "" {
		line += "; " + remark
	}
	if box.Environment != nil {
		line += "; " + message.New("draw.text.extends", referTo(state, *box.Environment, language)).In(language)
	}
	return line + describeMarks(box, box.ID == state.Environment, language)
}

func describeRow(state wire.State, row wire.Row, language message.Language) string {
	var line strings.Builder
	if row.Name != "" {
		line.WriteString(row.Name + " = ")
	}
	for _, piece := range row.Value {
		if line.WriteString(piece.Text); piece.Box != 0 {
			line.WriteString("→" + referTo(state, piece.Box, language))
		}
	}
	if row.Shares != "" {
		line.WriteString("; " + message.New("draw.shares", row.Shares).In(language))
	}
	return line.String() + describeMarks(wire.Box{Changed: row.Changed, Found: row.Found}, false, language)
}

func referTo(state wire.State, id int64, language message.Language) string {
	box, _ := findBox(state, id)
	if box.Name != "" {
		return box.Name
	}
	title, _, _ := heading(box, language)
	return title
}
