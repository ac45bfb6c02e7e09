package draw

import (
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/internal/wire"
)

// closureState is the lookup of x in `let x = 5 in let f = λy. x + y in f 3`.
func closureState() wire.State {
	return wire.State{
		Step: 9, Rule: "variable", Place: wire.Place{Line: 1, Column: 26}, Expression: "x",
		Sentence: "`x` is 5.", Parts: []message.Part{{Text: "x", Code: true}, {Text: " is 5."}},
		Frames:      []wire.Frame{{Text: "□ + y", Environment: 4}, {Text: "□", Delimiter: true}},
		Environment: 4,
		Boxes: []wire.Box{
			{ID: 1, Kind: wire.EnvironmentBox, Number: 1, Label: "x", Environment: new(int64(0)), Slots: []wire.Slot{{Text: "5"}}, Found: true},
			{ID: 2, Kind: wire.FunctionBox, Label: "λy. x + y", Environment: new(int64(1)), Unreachable: true},
			{ID: 3, Kind: wire.EnvironmentBox, Number: 2, Label: "f", Environment: new(int64(1)), Slots: []wire.Slot{{Text: "λ…", Box: 2}}, Unreachable: true},
			{ID: 4, Kind: wire.EnvironmentBox, Number: 3, Label: "y", Call: "f 3", Environment: new(int64(1)), Slots: []wire.Slot{{Text: "3"}}, Searched: true},
		},
	}
}

// readSVG parses a picture, and returns the names of its elements and its text.
func readSVG(t *testing.T, svg string) (elements []string, text string) {
	t.Helper()
	decoder := xml.NewDecoder(strings.NewReader(svg))
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return elements, text
		}
		if err != nil {
			t.Fatalf("%v in\n%s", err, svg)
		}
		switch token := token.(type) {
		case xml.StartElement:
			elements = append(elements, token.Name.Local)
		case xml.CharData:
			text += string(token)
		}
	}
}

func TestStateText(t *testing.T) {
	want := `Step 9  [variable]  1:26  x
  ` + "`x`" + ` is 5.
  What is waiting:
    □ + y  (E3)
    ── end of the program ──
  Environments and values:
    E1: x = 5; extends the empty environment [found]
    #2: function λy. x + y; remembers E1 [unreachable]
    E2: f = #2; extends E1 [unreachable]
    E3: y = 3; made by f 3; extends E1 [searched] [current]
`
	if diff := cmp.Diff(want, StateText(closureState(), message.English)); diff != "" {
		t.Error(diff)
	}
}

func TestABigStateFolds(t *testing.T) {
	state := closureState()
	state.Boxes, state.Frames, state.MoreBoxes, state.MoreFrames = state.Boxes[2:], state.Frames[:1], 12345, 9990
	_, text := readSVG(t, StateSVG(state, "", message.English))
	for _, want := range []string{"9,990 more frames", "12,345 more boxes", "f = λ…; extends an environment that is not shown"} {
		if !strings.Contains(text, want) {
			t.Errorf("the picture lacks %q", want)
		}
	}
	if d := layOut(state, diagramWidth, message.English); len(d.strays) != 2 || len(d.arrows) != 0 {
		t.Errorf("%d arrows and %d that trail off, not 0 and 2", len(d.arrows), len(d.strays))
	}
}

func TestUsersTextStaysText(t *testing.T) {
	const hostile = `</text><script>&%s_\"'`
	state := closureState()
	state.Expression, state.Sentence, state.Frames[0].Text = hostile, hostile+"\x00\xff", hostile
	state.Parts = []message.Part{{Text: hostile, Code: true}, {Text: hostile + "\x1b"}}
	for i := range state.Boxes {
		state.Boxes[i].Label, state.Boxes[i].Call, state.Boxes[i].Slots = hostile, hostile, []wire.Slot{{Text: hostile}}
	}
	for _, svg := range []string{StateSVG(state, "", message.English), StateDiagram(state, Room{}, message.English).SVG} {
		elements, text := readSVG(t, svg)
		if slices.Contains(elements, "script") || !strings.Contains(text, hostile) {
			t.Errorf("the text became markup in\n%s", svg)
		}
	}
}

func TestAnExportNeedsNoStyleSheet(t *testing.T) {
	if svg := StateSVG(closureState(), "", message.English); strings.Contains(svg, "var(") {
		t.Errorf("the export has CSS variables:\n%s", svg)
	}
}

func TestSentencesWrapWithinTheirWidth(t *testing.T) {
	const size, width = 20, 300
	for seed := range 300 {
		maker := newStateMaker(seed, 0)
		var parts, wrapped []message.Part
		for i := range 6 {
			parts = append(parts, message.Part{Text: maker.text(), Code: i%2 == 0})
		}
		for _, line := range wrapParts(parts, size, width) {
			used := 0
			for _, part := range line {
				used += font{size: size, code: part.Code}.width(part.Text)
			}
			if used > width {
				t.Fatalf("%v takes %d pixels", line, used)
			}
			wrapped = append(wrapped, line...)
		}
		bare := strings.NewReplacer(" ", "", "`", "")
		if got, want := bare.Replace(message.Join(wrapped)), bare.Replace(message.Join(parts)); got != want {
			t.Fatalf("wrapping made %q of %q", got, want)
		}
	}
}

func TestColumns(t *testing.T) {
	for text, want := range map[string]int{"": 0, "λx. x": 5, "合計": 4, "e\u0301": 1, "🙂": 2, "□": 1} {
		if got := Columns(text); got != want {
			t.Errorf("%q takes %d columns, not %d", text, got, want)
		}
	}
}
