// Package types holds the text of the library's data declarations. It is apart
// from the rest of the library because the parser must know every constructor.
package types

import _ "embed"

// Text declares Maybe and Expr.
//
//go:embed types.rung
var Text string
