package wire

// Names is what an editor can say of the word at a place.
type Names struct {
	// Word is where the word is. Between words it is empty.
	Word Place `json:"word"`
	// Meaning is what the word names, if that is known.
	Meaning *Name `json:"meaning,omitempty"`
	// IsWhole says that what stands before the place is already a keyword or a name in scope.
	IsWhole bool `json:"isWhole,omitempty"`
	// Completions are the names in scope that hold what stands before the place, the nearest first.
	Completions []Name `json:"completions,omitempty"`
}

// Name is a variable or a constructor.
type Name struct {
	Name string `json:"name"`
	// Parameters are those of a function's first clause, or a constructor's fields.
	Parameters string `json:"parameters,omitempty"`
	// Definition is the line that defines the name, and Help the comment above it.
	Definition string `json:"definition"`
	Help       string `json:"help,omitempty"`
	// Place is in the program or, for a name of the library, in that File. Only a Meaning has the file's Source.
	Place  Place  `json:"place"`
	File   string `json:"file,omitempty"`
	Source string `json:"source,omitempty"`
}

// Edit is text to put in the program, in the stead of what is at a place. The place may be empty.
type Edit struct {
	At   Place  `json:"at"`
	Text string `json:"text"`
}
