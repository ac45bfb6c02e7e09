package interp

import "github.com/rung/rung/internal/command"

// commandRow is a command. Its function fills in a job's response, and raises the error if there is one.
type commandRow struct {
	do    func(*job)
	shape shape
	command.Info
}

// commandTable is the one list of commands. It is a function because `check` carries out
// other commands, and Go allows no variable that refers to itself.
func commandTable() []commandRow {
	const everywhere, commandLine, edge = command.Everywhere, command.CommandLine, command.Edge
	return []commandRow{
		{(*job).run, hasOutcome, command.Info{Name: "run", In: everywhere, StepCost: 1}},
		{(*job).compare, 0, command.Info{Name: "compare", In: everywhere, StepCost: 8}},                           // a run for each row
		{(*job).trace, hasOutcome, command.Info{Name: "trace", In: everywhere, StepCost: 40, View: "step"}},       // it keeps checkpoints
		{(*job).reduce, hasOutcome, command.Info{Name: "reduce", In: everywhere, StepCost: 20_000, View: "step"}}, // a term for each step
		{(*job).derive, hasOutcome, command.Info{Name: "derive", In: everywhere, StepCost: 2000, View: "derive"}}, // a line for each step
		{(*job).desugar, hasProgram, command.Info{Name: "desugar", In: everywhere, StepCost: 1, View: "transform"}},
		{(*job).transform, hasProgram, command.Info{Name: "transform", In: everywhere, StepCost: 1, View: "transform", BuildsCode: true}},
		{(*job).format, hasProgram, command.Info{Name: "fmt", In: everywhere, StepCost: 1}},
		{(*job).stage, hasProgram, command.Info{Name: "stage", In: everywhere, StepCost: 1, View: "specialize", BuildsCode: true}},
		{(*job).annotate, hasProgram, command.Info{Name: "annotate", In: everywhere, StepCost: 1, View: "specialize", BuildsCode: true}},
		{(*job).specialize, hasProgram, command.Info{Name: "specialize", In: everywhere, StepCost: 1, View: "specialize", BuildsCode: true}},
		{(*job).judge, 0, command.Info{Name: "judge", In: commandLine, View: "judge"}},
		{(*job).distinguish, hasProgram, command.Info{Name: "distinguish", In: commandLine}},
		{(*job).checkLesson, 0, command.Info{Name: "check", In: commandLine | edge, StepCost: 1}},
		{(*job).handOut, hasProgram, command.Info{Name: "handout", In: commandLine}},
		{(*job).grade, 0, command.Info{Name: "grade", In: commandLine}},
		{(*job).enter, hasOutcome, command.Info{Name: "repl", In: commandLine}},

		// The page's views ask for these.
		{(*job).diagnose, 0, command.Info{Name: "diagnose"}},
		{(*job).names, 0, command.Info{Name: "names"}},
		{(*job).seek, hasOutcome, command.Info{Name: "seek"}},
		{(*job).part, 0, command.Info{Name: "part"}},
		{(*job).stages, 0, command.Info{Name: "stages"}},
		{(*job).expandArguments, hasProgram, command.Info{Name: "arguments"}},
		{(*job).openLesson, 0, command.Info{Name: "lesson"}},
	}
}

// Commands describes the commands to Rung's own shells. Its type is internal: of
// what it holds, only the commands' names are promised to stay.
func Commands() (table command.Table) {
	for _, row := range commandTable() {
		table = append(table, row.Info)
	}
	return table
}

// findCommand gives a row that refuses the request, if there is none of that name.
func findCommand(name string) commandRow {
	for _, row := range commandTable() {
		if row.Name == name {
			return row
		}
	}
	return commandRow{do: func(*job) { panic(usage("request.unknown-command", name)) }}
}
