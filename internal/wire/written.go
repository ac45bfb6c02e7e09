package wire

// The grains at which a run can be shown.
const (
	// LectureGrain has a state for each step, and a box for each binding.
	LectureGrain = "lecture"
	// WrittenGrain has a state for each thing that the program's text says, and a box for each call.
	WrittenGrain = "written"
	// AutoGrain asks for the written grain on meta and for a program with sugar, and else for the lecture's.
	AutoGrain = "auto"
)

// The kinds of box that the written grain adds. There, a ThunkBox is a delayed expression
// that is being evaluated, and a ContinuationBox has a row for each call that it holds.
const (
	// CallBox is a call in progress, with its arguments as Label. The program's own has no Label.
	CallBox BoxKind = "call"
	// LibraryBox stands for all that one call of the library is doing.
	LibraryBox BoxKind = "library"
	// ProgramBox has the names whose scope is the rest of the program.
	ProgramBox BoxKind = "program"
	// ScopeBox has names that no listed call owns, and that something still remembers.
	ScopeBox BoxKind = "scope"
	// CellBox is what the library's ref makes. Its one row has no name.
	CellBox BoxKind = "cell"
)

// InProgress reports whether a box of the written grain is one of the calls.
func (b Box) InProgress() bool {
	return b.Kind == CallBox || b.Kind == LibraryBox || b.Kind == ThunkBox
}

// Row is a name with its value.
type Row struct {
	Name  string  `json:"name,omitempty"`
	Value []Piece `json:"value"`
	// Shares is the name whose cell this one shares, and Owner the box of that name.
	Shares string `json:"shares,omitempty"`
	Owner  int64  `json:"owner,omitempty"`
	// Definition marks a function under the name with which it was defined.
	Definition bool `json:"definition,omitempty"`
	Changed    bool `json:"changed,omitempty"`
	Found      bool `json:"found,omitempty"`
}

// Piece is a stretch of a value's text.
type Piece struct {
	Text string `json:"text"`
	// Box is the environment of a function or of a delayed expression, or else a cell or a continuation.
	// It is left out for the program's names, and for the row's own box.
	Box     int64 `json:"box,omitempty"`
	Delayed bool  `json:"delayed,omitempty"`
}
