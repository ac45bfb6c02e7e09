package specialize

import (
	"cmp"
	"maps"
	"slices"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/lang/core"
)

// Note says what a budget left undone at a place in the source.
type Note struct {
	At      source.Span
	Message message.Message
}

// notes keeps one note for each place.
type notes map[source.Span]Note

func (n notes) add(form core.Expr, id string, args ...any) {
	n[form.Span()] = Note{form.Span(), message.New(id, args...)}
}

func (n notes) sorted() []Note {
	return slices.SortedFunc(maps.Values(n), func(a, b Note) int {
		return cmp.Or(cmp.Compare(a.At.Start, b.At.Start), cmp.Compare(a.At.End, b.At.End))
	})
}

// Unchanged is the note for a program that is given back as it came.
func Unchanged(program core.Expr) Note {
	return Note{program.Span(), message.New("specialize.unchanged")}
}
