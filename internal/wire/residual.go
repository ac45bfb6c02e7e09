package wire

// Residual is what the specialiser says about a residual program.
type Residual struct{}
