package wire

// Residual is what the specialiser says about a residual program.
type Residual struct {
	// Notes says where a budget made it leave work undone, in the order of the source.
	Notes []Note `json:"notes"`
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
