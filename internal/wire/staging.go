package wire

// Staging is what the page shows beside generated or annotated code. The
// commands stage and annotate give it to a request that asks for detail.
type Staging struct {
	// Stages cuts the source into static and dynamic stretches, in order and
	// without overlap. It is there even if generating the code then fails.
	Stages []Stretch `json:"stages"`
	// Origins has an entry for each form of the printed program. An outer form
	// comes before those inside it, so the last entry around a point is the closest.
	Origins []Origin `json:"origins,omitempty"`
	// Tags counts the places in the printed program where a tag is put on or taken off.
	Tags int `json:"tags"`
	// Steps is how many steps it took stage to build the code.
	Steps int64 `json:"steps,omitempty"`
	// Reasons has an entry for each form that annotate made dynamic, ordered like Origins.
	Reasons []Reason `json:"reasons,omitempty"`
}

// Stretch is a part of the source that belongs to one stage.
type Stretch struct {
	Place
	Dynamic bool `json:"dynamic"`
}

// Origin links a form of the printed program to the source that it came from.
type Origin struct {
	Code   Place `json:"code"`
	Source Place `json:"source"`
}

// Reason says why the form at a place in the source is dynamic.
type Reason struct {
	Place
	// Form is the form on one line, cut short if it is long.
	Form string `json:"form"`
	// Text is a sentence, with its code in backticks: "It depends on `n`, which is an input."
	Text string `json:"text"`
}
