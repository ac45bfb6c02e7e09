package wire

import "github.com/rung/rung/internal/message"

// Lesson is a lesson file, read and checked.
type Lesson struct {
	Title string `json:"title"`
	// Language is the tag of the language in which the prose is written, if the file says.
	Language string `json:"language,omitempty"`
	// Handout says that this is a students' copy, which has no answers.
	Handout bool         `json:"handout,omitempty"`
	Nodes   []LessonNode `json:"nodes,omitempty"`
	Tasks   []Task       `json:"tasks,omitempty"`

	Problems []Problem `json:"problems,omitempty"`
	// Warnings are what its author should know, and need not mend.
	Warnings []Problem `json:"warnings,omitempty"`
	// Summary counts the examples, exercises and problems, in a sentence.
	Summary string `json:"summary,omitempty"`
	// Verdict answers the request's Attempt.
	Verdict *Verdict `json:"verdict,omitempty"`
}

// Problem is a mistake in a lesson file.
type Problem struct {
	Line    int    `json:"line"`
	Message string `json:"message"`
}

// LessonNode is one element of a lesson's prose. Nodes come in reading order,
// each after its parent.
type LessonNode struct {
	Kind ProseKind `json:"kind"`
	// Parent is the index of the node that holds this one, or -1.
	Parent int `json:"parent"`
	// Text is the text of a text, code or listing node, and the address of a link.
	Text string `json:"text,omitempty"`
	// Number is a heading's level, a numbered list's first number, or an index into Tasks.
	Number int `json:"number,omitempty"`
	// Anchor is a heading's name in links, and in a link to a heading of the same lesson, that heading's.
	Anchor string `json:"anchor,omitempty"`
	// Align is "left", "center" or "right" in a table's cell.
	Align string `json:"align,omitempty"`
}

// ProseKind says what a LessonNode is.
type ProseKind string

// The kinds of node. A task holds its question, if it has one, and then its reason.
const (
	ProseHeading   ProseKind = "heading"
	ProseParagraph ProseKind = "paragraph"
	ProseQuote     ProseKind = "quote"
	ProseBullets   ProseKind = "bullets"
	ProseNumbers   ProseKind = "numbers"
	ProseItem      ProseKind = "item"
	ProseListing   ProseKind = "listing"
	ProseRule      ProseKind = "rule"
	ProseTable     ProseKind = "table"
	ProseRow       ProseKind = "row"
	ProseHeadCell  ProseKind = "head-cell"
	ProseCell      ProseKind = "cell"
	ProseTask      ProseKind = "task"
	ProseReason    ProseKind = "reason"
	ProseText      ProseKind = "text"
	ProseCode      ProseKind = "code"
	ProseEmphasis  ProseKind = "emphasis"
	ProseStrong    ProseKind = "strong"
	ProseLink      ProseKind = "link"
	ProseBreak     ProseKind = "break"
)

// TaskKind is "example" or a kind of exercise.
type TaskKind string

// The kinds of task.
const (
	TaskExample     TaskKind = "example"
	TaskPredict     TaskKind = "predict"
	TaskIdentify    TaskKind = "identify"
	TaskDistinguish TaskKind = "distinguish"
	TaskImplement   TaskKind = "implement"
	TaskInterpret   TaskKind = "interpret"
)

// Task is an example or an exercise.
type Task struct {
	// ID depends on the task's block alone, so that progress outlives translation and edits elsewhere.
	ID      string   `json:"id"`
	Kind    TaskKind `json:"kind"`
	Line    int      `json:"line"`
	Command string   `json:"command"`
	// From is "haskell" or "ocaml" if the program is a constructor term.
	From string `json:"from,omitempty"`
	// To and Only are the options of the command transform.
	To   []string `json:"to,omitempty"`
	Only []string `json:"only,omitempty"`
	// Static is the option of the command annotate.
	Static int `json:"static,omitempty"`
	// Semantics are the rungs and scope/strategy pairs that it runs under, or among which one is hidden.
	Semantics []string `json:"semantics"`
	// Host is the rung that the program is written for, if that is an interpreter of Semantics.
	Host string `json:"host,omitempty"`
	// Program is what the student sees at first.
	Program string `json:"program"`
	// Prints says that a prediction must give the output too.
	Prints bool       `json:"prints,omitempty"`
	Tests  []TaskTest `json:"tests,omitempty"`
	// HiddenTests counts the tests that are not in Tests.
	HiddenTests int `json:"hiddenTests,omitempty"`
	// TailCalls says that an answer's functions must make only tail calls.
	TailCalls bool `json:"tailCalls,omitempty"`
	// NoErrors says that only programs that end in a value count.
	NoErrors bool `json:"noErrors,omitempty"`
	// Solution is an attempt that is right. A handout has none.
	Solution *Attempt `json:"solution,omitempty"`
}

// TaskTest is an expression that tries a student's definitions, and what it must give.
type TaskTest struct {
	Expression string `json:"expression"`
	Expected   string `json:"expected"`
	// Wanted is Expected in the words of the user's language.
	Wanted []message.Part `json:"wanted,omitempty"`
}

// Attempt is a student's answer to one exercise of a lesson, or a run of one example.
type Attempt struct {
	// Task is the ID of the task.
	Task    string `json:"task"`
	Program string `json:"program,omitempty"`
	// Answer is a predicted result, or the name of a hidden semantics. Without it, Program is run on that semantics.
	Answer string `json:"answer,omitempty"`
	// Output is what a prediction says is printed.
	Output string `json:"output,omitempty"`
	// Probes are the programs that were run on a hidden semantics before it was named.
	Probes []string `json:"probes,omitempty"`
}

// Verdict is what came of an attempt.
type Verdict struct {
	// Judged is false if the attempt only ran a program, or if a handout leaves it to the teacher.
	Judged bool           `json:"judged"`
	Right  bool           `json:"right"`
	Reason []message.Part `json:"reason,omitempty"`
	// Remarks are further sentences.
	Remarks [][]message.Part `json:"remarks,omitempty"`
	Runs    []TaskRun        `json:"runs,omitempty"`
}

// TaskRun is how one program ended.
type TaskRun struct {
	// Label is the semantics, or the test's expression.
	Label string `json:"label,omitempty"`
	// Result is the value, or the program that the command printed.
	Result   string `json:"result,omitempty"`
	Readable string `json:"readable,omitempty"`
	Output   string `json:"output,omitempty"`
	// Drawing is a derivation or a trace, as text.
	Drawing string `json:"drawing,omitempty"`

	ErrorKind string `json:"errorKind,omitempty"`
	Message   string `json:"message,omitempty"`
	Hint      string `json:"hint,omitempty"`
	Excerpt   string `json:"excerpt,omitempty"`
	// Library says that a user error is one of the library of meta.
	Library bool `json:"library,omitempty"`
	// Line is the line of the error, or 0.
	Line int `json:"line,omitempty"`

	// Expected is what a test that failed should have given.
	Expected string `json:"expected,omitempty"`
	// Wanted is Expected in the words of the user's language.
	Wanted []message.Part `json:"wanted,omitempty"`

	// Steps is not sent, since it could give a hidden semantics away.
	Steps int64 `json:"-"`
	// Ruling has the judge's sentences, the main one first, and Agrees its verdict. The error is then the interpreter's own.
	Ruling [][]message.Part `json:"-"`
	Agrees bool             `json:"-"`
}
