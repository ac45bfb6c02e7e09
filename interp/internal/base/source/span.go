// Package source holds a program's text and the places in it.
package source

// Span is a stretch of a File's text, as byte offsets; End is just past it.
type Span struct{ Start, End int32 }

// To is the span from the start of s to the end of last.
func (s Span) To(last Span) Span { return Span{s.Start, last.End} }

// LibraryOffset moves the spans of meta's library to before the start of any text.
const LibraryOffset = -1 << 24

// InLibrary reports whether s is in the library, and so in no File.
func (s Span) InLibrary() bool { return s.Start < 0 }
