package interp

// Request is one command on one program. A zero field takes its default.
type Request struct {
	// Command is one of the command line's, such as "run" or "desugar".
	Command string `json:"command,omitempty"`
	// Source is the program as it was read, in any encoding that Rung accepts.
	Source string `json:"source"`
	// From is "haskell" or "ocaml" for a constructor term.
	From string `json:"from,omitempty"`
	// UI is the language of messages: "en", "es" or "ja".
	UI string `json:"ui,omitempty"`

	// Lang is the rung. It overrides the program's #lang line.
	Lang     string `json:"lang,omitempty"`
	Scope    string `json:"scope,omitempty"`
	Strategy string `json:"strategy,omitempty"`

	// MaxSteps is the step limit: nil for the command's default, 0 for none.
	MaxSteps *int64 `json:"maxSteps,omitempty"`
	// MaxMemory is the limit on live memory, in MiB.
	MaxMemory int64 `json:"maxMemory,omitempty"`
	// Readable writes the value with its constructors' names and its functions' source.
	Readable bool `json:"readable,omitempty"`

	// With lists the rungs and scope/strategy pairs to compare.
	With []string `json:"with,omitempty"`
	// FromStep and Count choose the states of a trace.
	FromStep int64 `json:"fromStep,omitempty"`
	Count    int   `json:"count,omitempty"`
	// Grain is "lecture", "written" or "auto": which steps have a state, and how it is told.
	Grain string `json:"grain,omitempty"`
	// StatesOnly ends a trace's run after those states. If more would follow, the response has no outcome.
	StatesOnly bool `json:"statesOnly,omitempty"`
	// Order is "value", "name" or "normal", for rewriting. The default is the program's strategy.
	Order string `json:"order,omitempty"`
	// Move is "over", "out", "line", "forward" or "back", for the command "seek". Line is the one to run to, and Count how many moves to go.
	Move string `json:"move,omitempty"`
	Line int    `json:"line,omitempty"`
	// Column, with Line, is the place that the command "names" is asked about.
	Column int `json:"column,omitempty"`
	// Calls names the function of a program on full or meta whose calls are derived.
	Calls string `json:"calls,omitempty"`
	// Format is how a state or a derivation is drawn: "text", "svg" or "latex".
	Format string `json:"format,omitempty"`
	// As is the language in which a program is written out: "rung", "haskell" or "ocaml".
	As string `json:"as,omitempty"`
	// ASCII writes a program without λ and π.
	ASCII bool `json:"ascii,omitempty"`
	// Tags is "none", "all" or "needed", for generated code.
	Tags string `json:"tags,omitempty"`
	// Static is how many of the program's first arguments will be known when its code is built, for "annotate".
	Static int `json:"static,omitempty"`
	// Budget multiplies the budgets of "specialize". It is from 1 to 100.
	Budget int `json:"budget,omitempty"`
	// Arguments is Rung text to which the program is applied: `(program) ARGUMENTS`.
	Arguments string `json:"arguments,omitempty"`
	// To lists the passes of a transformation, in order: "anf", "cps" or "defun". Only keeps them to the functions of those names.
	To   []string `json:"to,omitempty"`
	Only []string `json:"only,omitempty"`
	// Against is the rung or pair that an interpreter is judged against, on Count programs made from Seed.
	Against string `json:"against,omitempty"`
	Seed    uint64 `json:"seed,omitempty"`
	// Forms names the constructors in those programs, and NoErrors keeps to programs that end in a value.
	Forms    []string `json:"forms,omitempty"`
	NoErrors bool     `json:"noErrors,omitempty"`
	// Foreign is the command line's interpreter in another language, which is judged in place of Source.
	// It is given terms As "haskell" or "json". If Strict, it must fail wherever the reference does.
	Foreign Foreign `json:"-"`
	Strict  bool    `json:"-"`
	// Attempt is an answer to an exercise of the lesson in Source.
	Attempt *Attempt `json:"attempt,omitempty"`
	// Submissions are students' files, to be graded against the lesson in Source.
	Submissions []Submission `json:"submissions,omitempty"`
	// Detail adds what the page needs to link an answer to the source.
	Detail bool `json:"detail,omitempty"`

	// OnOutput receives the output as it is printed, and OnProgress the step count now and then.
	OnOutput   func(text string) `json:"-"`
	OnProgress func(steps int64) `json:"-"`
	// OnStatus receives, twice a second in a long run, a sentence on the loop or function that it is in and the size of its numbers.
	OnStatus func(sentence string) `json:"-"`
	// OnResult receives each row of a comparison as its run ends.
	OnResult func(Result) `json:"-"`
}
