package interp

import (
	"cmp"
	"slices"

	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/lang/syntax"
)

// binders has, for each name, the spans at which the text binds it, in order.
// The machine knows only the form that binds a name, which may be most of the program.
type binders map[string][]source.Span

func bindersOf(tree *syntax.Program) binders {
	found := binders{}
	syntax.Walk(tree.Body, func(n *syntax.Node) bool {
		for _, name := range syntax.Variables(n.Binders()...) {
			found[name.Text] = append(found[name.Text], name.Span)
		}
		return true
	})
	for _, spans := range found {
		slices.SortFunc(spans, func(a, b source.Span) int { return cmp.Compare(a.Start, b.Start) })
	}
	return found
}

// narrow is the place of the name within a state's Binder, or nil for a name that an expansion made up.
func (b binders) narrow(state wire.State, place func(source.Span) wire.Place) *wire.Place {
	used := slices.IndexFunc(state.Boxes, func(box wire.Box) bool {
		return box.Kind == wire.EnvironmentBox && (box.Found || box.Changed) && state.Binder != nil && box.Place == *state.Binder
	})
	if used < 0 {
		return nil
	}
	spans := b[state.Boxes[used].Label]
	first, _ := slices.BinarySearchFunc(spans, *state.Binder, func(span source.Span, form wire.Place) int {
		at := place(span)
		return cmp.Or(cmp.Compare(at.Line, form.Line), cmp.Compare(at.Column, form.Column))
	})
	if first == len(spans) {
		return nil
	}
	return new(place(spans[first]))
}
