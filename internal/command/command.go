// Package command describes a row of the table of commands, which is in interp/commands.go.
// The description is for Rung's own shells, so it is kept out of the Go API.
package command

import "slices"

// Info is what the shells and the lessons need to know about a command.
type Info struct {
	Name string
	// In says who offers the command to users. The page and the Go API can ask for any command.
	In Shells
	// StepCost is about how many steps of `run` one of its steps costs; the edge worker divides its allowance by it.
	StepCost int64
	// View is the page's view that shows the command's answer, where that is not Run or Compare.
	View string
	// BuildsCode marks a command that keeps most of what it allocates, so that collecting often gains little.
	BuildsCode bool
}

// Shells is a set of those that offer commands.
type Shells uint8

// The members of Shells.
const (
	CommandLine Shells = 1 << iota
	Edge
	Lessons

	Everywhere = CommandLine | Edge | Lessons
)

// Table lists commands, in the order of the manual.
type Table []Info

// In keeps the commands that a shell offers.
func (t Table) In(shell Shells) Table {
	return slices.DeleteFunc(slices.Clone(t), func(c Info) bool { return c.In&shell == 0 })
}

// Find gives the zero Info for a name that is not in the table.
func (t Table) Find(name string) Info {
	if i := slices.IndexFunc(t, func(c Info) bool { return c.Name == name }); i >= 0 {
		return t[i]
	}
	return Info{}
}

// Names lists the commands' names.
func (t Table) Names() (names []string) {
	for _, c := range t {
		names = append(names, c.Name)
	}
	return names
}
