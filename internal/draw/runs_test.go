package draw_test

import (
	"flag"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rung/rung/internal/draw"
	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/interp"
)

func TestTheExamplesDrawCleanlyUnderEverySemantics(t *testing.T) {
	var files []string
	for _, folder := range []string{"lecture", "mixed"} {
		found, _ := filepath.Glob("../../wasm/page/internal/examples/" + folder + "/*.rung")
		if len(found) == 0 {
			t.Fatalf("there are no examples in %s", folder)
		}
		files = append(files, found...)
	}
	for _, file := range files {
		source, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for _, scope := range []string{"lexical", "dynamic"} {
			for _, strategy := range []string{"value", "reference", "name", "need"} {
				states := interp.Do(t.Context(), interp.Request{
					Command: "trace", Source: string(source), Lang: "full", Scope: scope, Strategy: strategy, MaxSteps: new(int64(120)),
				}).States
				if len(states) == 0 {
					t.Errorf("%s has no states under %s/%s", file, scope, strategy)
				}
				if found := draw.RunFlaw(states); found != "" {
					t.Errorf("%s under %s/%s: %s", file, scope, strategy, found)
				}
			}
		}
	}
}

var movesDrawn = flag.Int("moves", 60, "how many moves of each example are laid out as written")

func TestTheExamplesFitAsWritten(t *testing.T) {
	files, _ := filepath.Glob("../../wasm/page/internal/examples/[lm]*/*.rung")
	if len(files) == 0 {
		t.Fatal("there are no examples")
	}
	laptop, projector := draw.Room{Width: 820, Height: 420}, draw.Room{Width: 680, Height: 300}
	for _, file := range files {
		source, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		request := interp.Request{Command: "trace", Source: string(source), Grain: "written", Count: *movesDrawn, StatesOnly: true}
		if rest, opens := strings.CutPrefix(request.Source, "-- open: "); opens {
			header, _, _ := strings.Cut(rest, "\n")
			link, _ := url.ParseQuery(header)
			request.Lang, request.Scope, request.Strategy = link.Get("lang"), link.Get("scope"), link.Get("strategy")
		}
		states := interp.Do(t.Context(), request).States
		if len(states) == 0 {
			t.Errorf("%s has no states", file)
		}
		for _, state := range states {
			if found := draw.SheetFlaw(state, laptop) + draw.SheetFlaw(state, projector); found != "" {
				t.Errorf("%s at step %d: %s", file, state.Step, found)
				break
			}
		}
	}
}

func TestNothingIsCutWhileThereIsRoom(t *testing.T) {
	long := strings.Repeat("1234567, ", 20)
	for _, c := range []struct{ grain, name, value string }{
		{"lecture", "accumulator", "123456789012"},
		{"written", "accumulatorOfAllThatWasSeenSoFar", "[" + long + "0]"},
	} {
		request := interp.Request{Command: "trace", Source: "let " + c.name + " = " + c.value + " in 1 + 2", Grain: c.grain}
		states := interp.Do(t.Context(), request).States
		svg := draw.StateDiagram(states[len(states)-2], draw.Room{Width: 820, Height: 420}, message.English).SVG
		if !strings.Contains(svg, ">"+c.name+"<") || !strings.Contains(svg, "1234567") || strings.Contains(svg, "…<") {
			t.Errorf("at the grain %s, something is cut in\n%s", c.grain, svg)
		}
	}
}

func TestAConstructorOfMetaHasNoTag(t *testing.T) {
	for lang, tagged := range map[string]bool{"full": true, "meta": false} {
		request := interp.Request{Command: "trace", Source: "data T = A x | B x y\nlet n = 7 in B n 8", Lang: lang, FromStep: 99, Format: "svg"}
		svg := interp.Do(t.Context(), request).Drawing
		if strings.Contains(svg, ">tag ") != tagged || strings.Contains(svg, "B holding 7, 8") == tagged {
			t.Errorf("on %s it is drawn as\n%s", lang, svg)
		}
	}
}
