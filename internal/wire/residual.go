package wire

// Residual is what the specialiser says about a residual program.
type Residual struct {
	// Notes says where a budget made it leave work undone, and where known data stays in the code, in the order of the source.
	Notes []Note `json:"notes"`
	// Functions, given to a request that asks for detail, lists the residual's named functions in the order of its text.
	Functions []Version `json:"functions,omitempty"`
	// Origins, given to a request that asks for detail, is as in Staging: an
	// entry for each form of the printed program, outer forms first.
	Origins []Origin `json:"origins,omitempty"`
}

// Note is a remark on a place in the source.
type Note struct {
	Place
	// Text is a sentence, with its code in backticks.
	Text string `json:"text"`
}

// Version is a function of a residual: the source's function at Place, specialised to some known values.
type Version struct {
	Place
	Name  string       `json:"name"`
	Known []KnownValue `json:"known"`
	// Text says all that in a sentence, with its code in backticks.
	Text string `json:"text"`
}

// KnownValue is a parameter or a free variable, and its value, in which `?` is a part that is not known.
// The name is empty for an argument that only patterns take.
type KnownValue struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}
