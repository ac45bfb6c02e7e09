package wire

import "github.com/rung/rung/internal/message"

// Reduction is one term of a rewriting, with the step that led to it.
type Reduction struct {
	Text string `json:"text"`
	// Rule is "start" for the program itself.
	Rule     string         `json:"rule"`
	Sentence string         `json:"sentence"`
	Parts    []message.Part `json:"parts,omitempty"`
	// Printed is what the step added to the output.
	Printed string `json:"printed,omitempty"`
	// Result is what the step made, and Redex what the next one rewrites.
	Result Bytes `json:"result,omitzero"`
	Redex  Bytes `json:"redex,omitzero"`
	// Renames is true if the step renamed a binder, which its sentence then says.
	Renames bool `json:"renames,omitempty"`
}

// Bytes is a part of a text, from Start up to End.
type Bytes struct {
	Start int `json:"start"`
	End   int `json:"end"`
}
