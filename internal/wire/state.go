package wire

import "github.com/rung/rung/internal/message"

// State is the machine just after a step; step 0 is the start. Its size is
// bounded, whatever the machine holds, and it depends on the step alone, not on
// how the step was reached.
type State struct {
	Step int64 `json:"step"`
	// Grain is WrittenGrain for a state in the program's own words, and is left out for the lecture's.
	Grain string `json:"grain,omitempty"`
	// Rule names the rule that fired.
	Rule string `json:"rule"`
	// Place is the form on which it fired, and Binder the name, where it is bound,
	// of the variable that it read or assigned.
	Place  Place  `json:"place"`
	Binder *Place `json:"binder,omitempty"`
	// Expression is that form, cut short.
	Expression string `json:"expression"`
	// Sentence says what the step did and why; Parts is the same with its code told apart.
	Sentence string         `json:"sentence"`
	Parts    []message.Part `json:"parts"`
	// Value is what the step handed to the continuation, if it handed anything.
	Value *Slot `json:"value,omitempty"`
	// Frames is the continuation, innermost first, and MoreFrames how many are left out below.
	Frames     []Frame `json:"frames"`
	MoreFrames int64   `json:"moreFrames,omitempty"`
	// Environment is the id of the current environment's box, 0 for the empty one.
	Environment int64 `json:"environment"`
	// Boxes is sorted by id: those made last, and those nearest to what is in use.
	// In the written grain the calls come first, from the outermost.
	Boxes []Box `json:"boxes"`
	// MoreBoxes is how many boxes were made so far and are not listed.
	MoreBoxes int64 `json:"moreBoxes,omitempty"`
	// Memory is false on a rung whose environments hold values and not addresses.
	Memory bool `json:"memory"`
	// Printed is what this step printed, and OutputBytes the length of all output so far.
	Printed     string `json:"printed,omitempty"`
	OutputBytes int    `json:"outputBytes"`
	// Last is true when no step follows: the program has ended, well or in an error.
	Last bool `json:"last,omitempty"`
}

// Frame is one piece of work that waits for a value.
type Frame struct {
	// Text is an expression with a hole: `2 * □`.
	Text  string `json:"text"`
	Place Place  `json:"place"`
	// Delimiter marks a reset. The last frame of all is the program's own.
	Delimiter bool `json:"delimiter,omitempty"`
	// Environment is the box in which the work goes on, if it needs one.
	Environment int64 `json:"environment,omitempty"`
}

// BoxKind says what a box stands for.
type BoxKind string

// The kinds of box.
const (
	// EnvironmentBox binds one name: Label. Its one slot is the content of the
	// name's cell or, where Shared is set, points to the box that owns the cell.
	EnvironmentBox BoxKind = "environment"
	// FunctionBox has its source as Label. Under dynamic scope it has no Environment.
	FunctionBox BoxKind = "function"
	// ThunkBox has its expression as Label and, once Forced, its value as the one slot.
	ThunkBox BoxKind = "thunk"
	// TupleBox has its constructor's name, if any, as Label, and a slot for each component.
	TupleBox BoxKind = "tuple"
	// ContinuationBox has `shift` or `callcc` as Label, and the captured Frames.
	ContinuationBox BoxKind = "continuation"
)

// Box is something in the machine's memory.
type Box struct {
	// ID counts boxes from 1 in the order in which they were made.
	ID    int64   `json:"id"`
	Kind  BoxKind `json:"kind"`
	Label string  `json:"label"`
	// Number counts environments alone, from 1: the 2 of E2.
	Number int64 `json:"number,omitempty"`
	// Call is the call that made an environment, where one did: `suma 5`.
	Call  string `json:"call,omitempty"`
	Place Place  `json:"place"`
	// Environment is the one that this box extends or remembers: a box's id, which
	// may be one that is not listed, or 0 for the empty environment.
	Environment *int64  `json:"environment,omitempty"`
	Slots       []Slot  `json:"slots,omitempty"`
	Frames      []Frame `json:"frames,omitempty"`
	// More is how many slots or frames are left out.
	More   int64 `json:"more,omitempty"`
	Shared bool  `json:"shared,omitempty"`
	Forced bool  `json:"forced,omitempty"`
	// Recursive marks an environment that a letrec made.
	Recursive bool `json:"recursive,omitempty"`
	// Changed marks what this step made or wrote, Found what it read, and
	// Searched the environments that a lookup passed on its way.
	Changed  bool `json:"changed,omitempty"`
	Found    bool `json:"found,omitempty"`
	Searched bool `json:"searched,omitempty"`
	// Unreachable marks a box that the rest of the run cannot use.
	Unreachable bool `json:"unreachable,omitempty"`
	// Untagged marks a constructor or a cell of meta, whose slots are all fields. On full, the first is the tag.
	Untagged bool `json:"untagged,omitempty"`

	// The rest is for the written grain. Name is what the box is called by others: E2, or #5.
	Name string `json:"name,omitempty"`
	Rows []Row  `json:"rows,omitempty"`
	// Waits is what a call has left to do, as an expression with a hole, and Returns the value that it has just given.
	Waits   string `json:"waits,omitempty"`
	Returns string `json:"returns,omitempty"`
	// Delimited marks a call that has a reset between it and the one before.
	Delimited bool `json:"delimited,omitempty"`
}

// Slot is a value: its short text and, if it is a box, that box's id, which may be one that is not listed.
type Slot struct {
	Text string `json:"text"`
	Box  int64  `json:"box,omitempty"`
}

// Parting is the first place where two runs of one program do different things.
type Parting struct {
	// Found is false if the runs agree for as long as they were followed.
	Found bool `json:"found"`
	// Steps is that place in each run.
	Steps    [2]int64       `json:"steps"`
	Sentence string         `json:"sentence"`
	Parts    []message.Part `json:"parts"`
}
