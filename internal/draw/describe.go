package draw

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/internal/wire"
)

// StateText writes a state for a terminal: its sentence, its continuation and its boxes.
func StateText(state wire.State, language message.Language) string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s  [%s]  %d:%d  %s\n  %s\n", stepTitle(state).In(language), state.Rule,
		state.Place.Line, state.Place.Column, state.Expression, state.Sentence)
	section := func(title message.Message, lines []string) {
		if len(lines) > 0 {
			fmt.Fprintf(&text, "  %s:\n    %s\n", title.In(language), strings.Join(lines, "\n    "))
		}
	}
	section(message.New("draw.printed"), strings.FieldsFunc(state.Printed, func(r rune) bool { return r == '\n' }))
	if state.Grain != wire.WrittenGrain {
		section(message.New("draw.waiting"), describeFrames(state, language))
	}
	section(Title(state), DescribeBoxes(state, language))
	return Printable(text.String())
}

func stepTitle(state wire.State) message.Message {
	return message.New("draw.step", message.Count(state.Step))
}

// Title names what a state's diagram shows.
func Title(state wire.State) message.Message {
	if state.Grain == wire.WrittenGrain {
		return message.New("draw.calls")
	}
	if state.Memory {
		return message.New("draw.title.memory")
	}
	return message.New("draw.title.environments")
}

// MoreFrames stands for the frames that are left out.
func MoreFrames(count int64) message.Message {
	if count == 1 {
		return message.New("draw.more-frames.one")
	}
	return message.New("draw.more-frames", message.Count(count))
}

// MoreBoxes stands for the boxes that a diagram leaves out. It is no sentence if there are none.
func MoreBoxes(state wire.State) message.Message { return moreBoxes(state.MoreBoxes) }

func moreBoxes(count int64) message.Message {
	switch count {
	case 0:
		return message.Message{}
	case 1:
		return message.New("draw.more-boxes.one")
	default:
		return message.New("draw.more-boxes", message.Count(count))
	}
}

// StackItem is a line of the continuation as it is shown: a frame, a delimiter or a fold.
type StackItem struct {
	// Frame is the zero Frame for a fold.
	wire.Frame
	// Caption stands in place of the frame's text, for a fold and for the program's own delimiter.
	Caption message.Message
}

// Stack lists the continuation, innermost first, down to the end of the program.
func Stack(state wire.State) []StackItem {
	items := make([]StackItem, 0, len(state.Frames)+2)
	for _, frame := range state.Frames {
		items = append(items, StackItem{Frame: frame})
	}
	if state.MoreFrames > 0 {
		items = append(items, StackItem{Caption: MoreFrames(state.MoreFrames)})
	} else if last := len(items) - 1; last >= 0 && items[last].Delimiter {
		items = items[:last]
	}
	return append(items, StackItem{wire.Frame{Delimiter: true}, message.New("draw.end")})
}

func describeFrames(state wire.State, language message.Language) []string {
	var lines []string
	for _, item := range Stack(state) {
		line := item.Text + item.Caption.In(language)
		if item.Delimiter {
			line = "── " + line + " ──"
		}
		if name := EnvironmentName(state, item.Environment); name != "" {
			line += "  (" + name + ")"
		}
		lines = append(lines, line)
	}
	return lines
}

// DescribeBoxes is the text form of a state's diagram: a line for each box.
func DescribeBoxes(state wire.State, language message.Language) []string {
	if state.Grain == wire.WrittenGrain {
		return describeCalls(state, language)
	}
	var lines []string
	for _, box := range state.Boxes {
		lines = append(lines, describeBox(state, box, language))
	}
	if state.MoreBoxes > 0 {
		lines = append(lines, MoreBoxes(state).In(language))
	}
	return lines
}

func describeBox(state wire.State, box wire.Box, language message.Language) string {
	clauses := []string{boxName(box) + ": " + describeContent(state, box).In(language)}
	if box.Call != "" {
		clauses = append(clauses, message.New("draw.text.call", box.Call).In(language))
	}
	if box.Environment != nil {
		relation := "draw.text.remembers"
		if box.Kind == wire.EnvironmentBox {
			relation = "draw.text.extends"
		}
		clauses = append(clauses, message.New(relation, describeEnvironment(state, *box.Environment)).In(language))
	}
	return strings.Join(clauses, "; ") + describeMarks(box, box.ID == state.Environment, language)
}

func describeMarks(box wire.Box, current bool, language message.Language) (text string) {
	for _, m := range marksOf(box, current) {
		text += " [" + m.message().In(language) + "]"
	}
	return text
}

func describeContent(state wire.State, box wire.Box) message.Message {
	switch box.Kind {
	case wire.EnvironmentBox:
		if box.Shared {
			return message.New("draw.text.shares", box.Label, describeEnvironment(state, firstSlot(box).Box))
		}
		return message.New("draw.text.binds", box.Label, describeSlot(state, firstSlot(box)))
	case wire.FunctionBox:
		return message.New("draw.text.function", box.Label)
	case wire.ThunkBox:
		if box.Forced {
			return message.New("draw.text.forced", box.Label, describeSlot(state, firstSlot(box)))
		}
		return message.New("draw.text.delayed", box.Label)
	case wire.TupleBox:
		var slots []string
		for _, slot := range box.Slots {
			slots = append(slots, describeSlot(state, slot))
		}
		if box.Untagged {
			return message.New("draw.text.data", box.Label, joinSome(slots, box.More))
		}
		return message.New("draw.text.tuple", strings.TrimSpace(box.Label+" ["+joinSome(slots, box.More)+"]"))
	default:
		var frames []string
		for _, frame := range box.Frames {
			frames = append(frames, frame.Text)
		}
		return message.New("draw.text.continuation", box.Label, "["+joinSome(frames, box.More)+"]")
	}
}

func joinSome(items []string, more int64) string {
	if more > 0 {
		items = append(items, "… +"+strconv.FormatInt(more, 10))
	}
	return strings.Join(items, ", ")
}

func describeSlot(state wire.State, slot wire.Slot) string {
	if box, listed := findBox(state, slot.Box); listed {
		return boxName(box)
	}
	return slot.Text
}

func describeEnvironment(state wire.State, id int64) any {
	if id == 0 {
		return message.New("draw.text.empty")
	}
	if name := EnvironmentName(state, id); name != "" {
		return name
	}
	return message.New("draw.text.unlisted")
}

// EnvironmentName is the name on an environment's box, such as E2, or "" if that box is not listed.
func EnvironmentName(state wire.State, id int64) string {
	if box, listed := findBox(state, id); listed {
		return boxName(box)
	}
	return ""
}

func boxName(box wire.Box) string {
	if box.Name != "" {
		return box.Name
	}
	if box.Kind == wire.EnvironmentBox {
		return "E" + strconv.FormatInt(box.Number, 10)
	}
	return "#" + strconv.FormatInt(box.ID, 10)
}

func findBox(state wire.State, id int64) (wire.Box, bool) {
	i := slices.IndexFunc(state.Boxes, func(box wire.Box) bool { return box.ID == id })
	if i < 0 {
		return wire.Box{}, false
	}
	return state.Boxes[i], true
}
