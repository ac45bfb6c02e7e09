package interp_test

import (
	"os"
	"strings"
	"testing"

	"github.com/rung/rung/internal/command"
	"github.com/rung/rung/interp"
)

func TestTheTableOfCommandsIsWholeAndInTheManual(t *testing.T) {
	manual, err := os.ReadFile("../docs/cli.md")
	if err != nil {
		t.Fatal(err)
	}
	seen := map[string]bool{}
	for _, c := range interp.Commands() {
		if seen[c.Name] {
			t.Errorf("%s has two rows", c.Name)
		}
		seen[c.Name] = true
		if c.In&command.Edge != 0 && c.StepCost < 1 {
			t.Errorf("%s is on the edge worker, and needs a StepCost", c.Name)
		}
		if c.In&command.CommandLine != 0 && !strings.Contains(string(manual), "\n| `"+c.Name) {
			t.Errorf("docs/cli.md has no row for %s", c.Name)
		}
	}
}

func TestTheEdgeWorkersAndTheLessonsManualsNameTheirCommands(t *testing.T) {
	for page, shell := range map[string]command.Shells{"edge.md": command.Edge, "lessons.md": command.Lessons} {
		manual, err := os.ReadFile("../docs/" + page)
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range interp.Commands().In(shell).Names() {
			if !strings.Contains(string(manual), "`"+name+"`") {
				t.Errorf("docs/%s does not name %s", page, name)
			}
		}
	}
}
