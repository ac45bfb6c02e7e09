package transform

import (
	"cmp"
	"slices"

	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/lang/syntax"
)

// Origins says, for each form of a printed program, which part of the program that went in it came from.
type Origins []origin

type origin struct{ Code, Source source.Span }

// Add records a form as it is printed.
func (o *Origins) Add(n *syntax.Node, start, end int) {
	if !n.Span.InLibrary() {
		*o = append(*o, origin{source.Span{Start: int32(start), End: int32(end)}, n.Span})
	}
}

// Sorted has them in the order of the text, a form before those inside it.
func (o Origins) Sorted() Origins {
	slices.SortFunc(o, func(a, b origin) int {
		return cmp.Or(cmp.Compare(a.Code.Start, b.Code.Start), cmp.Compare(b.Code.End, a.Code.End))
	})
	return o
}

// sourceOf is where the innermost form around a part of the text came from.
func (o Origins) sourceOf(code source.Span) source.Span {
	for _, origin := range slices.Backward(o) {
		if origin.Code.Start <= code.Start && code.End <= origin.Code.End {
			return origin.Source
		}
	}
	return source.Span{}
}
