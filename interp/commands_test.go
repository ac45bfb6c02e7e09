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
