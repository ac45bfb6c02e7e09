// Package source holds a program's text and the places in it.
package source

// Span is a stretch of a File's text, as byte offsets; End is just past it.
type Span struct{ Start, End int32 }

// To is the span from the start of s to the end of last.
func (s Span) To(last Span) Span { return Span{s.Start, last.End} }
