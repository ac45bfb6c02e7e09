package draw_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/rung/rung/internal/draw"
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
