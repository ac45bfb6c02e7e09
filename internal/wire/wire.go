// Package wire holds the plain data that passes from interp to the command
// line and the page. interp/types.go makes its types public, with their fields.
package wire

// Place is a stretch of the text as typed. Lines and columns count from 1,
// columns in Unicode characters, and the end is just past the stretch.
type Place struct {
	Line      int `json:"line"`
	Column    int `json:"column"`
	EndLine   int `json:"endLine"`
	EndColumn int `json:"endColumn"`
}
