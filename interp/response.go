package interp

import (
	"encoding/json"
	"strings"
)

// Response is a command's answer. As JSON it is what the command line prints with --json.
type Response struct {
	// Value is nil if the run ended in an error.
	Value  *string `json:"value"`
	Output string  `json:"output"`
	Steps  int64   `json:"steps"`
	// Readable is the value as a person would write it, where that differs from Value.
	Readable string `json:"readable,omitempty"`

	// Program is the answer of a command that prints a program, nil after an error.
	Program *string `json:"program"`

	// Results are the rows of a comparison.
	Results []Result `json:"results,omitempty"`
	// States are the states of a trace.
	States []State `json:"states,omitempty"`
	// Reductions are the terms of a rewriting, from the program on.
	Reductions []Reduction `json:"reductions,omitempty"`
	// Parting is where two semantics first do different things.
	Parting *Parting `json:"parting,omitempty"`
	// Tree is a derivation.
	Tree *Tree `json:"tree,omitempty"`
	// Drawing is the states or the tree in the Format that was asked for.
	Drawing string `json:"drawing,omitempty"`
	// Staging and Residual describe the Program that staging or specialising gave.
	Staging  *Staging  `json:"staging,omitempty"`
	Residual *Residual `json:"residual,omitempty"`
	// Transformation has the stages on the way to the Program that expanding or transforming gave.
	Transformation *Transformation `json:"transformation,omitempty"`
	// Names describes the word at a place, for an editor.
	Names *Names `json:"names,omitempty"`
	// Judgement says whether an interpreter agrees with a rung, or two rungs with each other.
	Judgement *Ruling `json:"judgement,omitempty"`
	// Lesson is a lesson file, read and checked.
	Lesson *Lesson `json:"lesson,omitempty"`
	// Grades has a row for each of the request's Submissions.
	Grades []Grade `json:"grades,omitempty"`

	// Unfinished is true if an entry of the REPL has an error only because it stops too early.
	Unfinished bool `json:"unfinished,omitempty"`

	Warnings []Error `json:"warnings,omitempty"`
	Error    *Error  `json:"error"`

	shape shape
}

// Result is one row of a comparison.
type Result struct {
	// Semantics is a rung or a scope/strategy pair.
	Semantics string  `json:"semantics"`
	Value     *string `json:"value"`
	Output    string  `json:"output"`
	Steps     int64   `json:"steps"`
	Error     *Error  `json:"error"`
	// Group is the same letter for rows with the same value or kind of error, and the same output.
	// It is "" for a run that has no outcome, because a limit or a fault of Rung's own cut it short.
	Group string `json:"group"`
}

// Error is a fault in the program or, with the kind "usage", in the request.
type Error struct {
	Kind    string `json:"kind"`
	Message string `json:"message"`
	Hint    string `json:"hint"`
	// Library says of a user error that its message is Rung's, with code in backticks, and not the program's own.
	Library bool `json:"library,omitempty"`
	Place
	// Excerpt is the line at fault and, below it, a marker under the place.
	Excerpt string `json:"excerpt,omitempty"`
	// Calls are the innermost few that were in progress, the innermost first, on full and meta.
	// A tail call has replaced its caller, which is then not among them.
	Calls []Call `json:"calls,omitempty"`
	// Offer is the rung or pair to which the Hint points, and Arms writes the arms or
	// clauses that are missing, if that is the fault. They need the request's Detail.
	Offer string `json:"offer,omitempty"`
	Arms  *Edit  `json:"arms,omitempty"`
}

// Call is a call that was in progress at an error.
type Call struct {
	// Function is its name, or its text if it has none.
	Function string `json:"function"`
	// Arguments are what its parameters held, cut short.
	Arguments []string `json:"arguments"`
	// Place is where it stood, in the function's body.
	Place
	// Repeats counts the calls further out that stood at the same place, and are not listed.
	Repeats int `json:"repeats,omitempty"`
	// Further, in the last of Calls, counts those that are neither listed nor among any Repeats.
	Further int `json:"further,omitempty"`
}

// Text is the function with its arguments: `eval [| x |] ∅`.
func (c Call) Text() string { return strings.Join(append([]string{c.Function}, c.Arguments...), " ") }

func (e *Error) Error() string { return e.Kind + " error: " + e.Message }

// shape says which of the fields that may be null a command's JSON has.
type shape uint8

const (
	hasOutcome shape = 1 << iota // value, output and steps
	hasProgram
)

// MarshalJSON leaves out the fields that belong to other commands.
func (r Response) MarshalJSON() ([]byte, error) {
	type fields Response
	shaped := struct {
		Value   **string `json:"value,omitempty"`
		Output  *string  `json:"output,omitempty"`
		Steps   *int64   `json:"steps,omitempty"`
		Program **string `json:"program,omitempty"`
		fields
	}{fields: fields(r)}
	if r.shape&hasOutcome != 0 {
		shaped.Value, shaped.Output, shaped.Steps = &r.Value, &r.Output, &r.Steps
	}
	if r.shape&hasProgram != 0 {
		shaped.Program = &r.Program
	}
	return json.Marshal(shaped)
}
