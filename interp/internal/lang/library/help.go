package library

import (
	"strings"

	"github.com/rung/rung/internal/message"
)

// Usage is the name with its parameters: `map f xs`.
func (d *Definition) Usage() string { return strings.Join(append([]string{d.Name}, d.Params...), " ") }

// Help says what a public name does.
func (d *Definition) Help() message.Message { return message.New("library.help." + d.Name) }

// Source is the file that defines the name, with each name's help as a comment above it, and the definition's line in that.
func (d *Definition) Source(language message.Language) (text string, line int) {
	starts := map[int]*Definition{}
	for _, other := range Public() {
		if other.Area == d.Area {
			starts[other.line] = other
		}
	}
	var lines []string
	for i, written := range strings.Split(textOf(d.Area), "\n") {
		if starts[i+1] != nil {
			lines = append(lines, "  -- "+starts[i+1].Help().In(language))
		}
		if lines = append(lines, written); i+1 == d.line {
			line = len(lines)
		}
	}
	return strings.Join(lines, "\n"), line
}
