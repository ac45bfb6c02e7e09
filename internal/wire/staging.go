package wire

// Staging is what the page shows beside generated or annotated code.
type Staging struct{}
