package value

import (
	"strings"

	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/source"
)

// rope is a long string, kept as the two strings that were joined to make it.
type rope struct {
	left, right Value // each a Str or a *rope
	length      int
}

func (*rope) Kind() Kind { return StrKind }

// flatBytes is the longest string that is made by copying.
const flatBytes = 128

// Concat is `a ++ b` at a cost that the lengths of strings do not affect, so that a
// string is built in linear time, from either end. Its result need not be a Str: see Flat.
func Concat(meter *fault.Meter, at source.Span, a, b Value) Value {
	operands := [...]Value{a, b}
	for i, v := range operands {
		if v.Kind() != StrKind {
			text := Show(at, v)
			meter.Allocated(at, len(text))
			operands[i] = Str(text)
		}
	}
	if length(operands[0])+length(operands[1]) > fault.MaxTextBytes {
		panic(fault.TooLongText(at))
	}
	return joined(operands[0], operands[1])
}

func joined(left, right Value) Value {
	total := length(left) + length(right)
	switch {
	case length(left) == 0:
		return right
	case length(right) == 0:
		return left
	case total <= flatBytes:
		return left.(Str) + right.(Str)
	}
	// Short pieces at the seam are merged, or a string built a letter at a time would be all rope.
	if r, ok := left.(*rope); ok && length(r.right)+length(right) <= flatBytes {
		left, right = r.left, joined(r.right, right)
	} else if r, ok := right.(*rope); ok && length(left)+length(r.left) <= flatBytes {
		left, right = joined(left, r.left), r.right
	}
	return &rope{left, right, total}
}

func length(text Value) int {
	if r, ok := text.(*rope); ok {
		return r.length
	}
	return len(text.(Str))
}

// Flat is v, but a Str for any string.
func Flat(v Value) Value {
	if r, ok := v.(*rope); ok {
		return Str(r.start(r.length))
	}
	return v
}

// start is the string's first bytes, up to limit.
func (r *rope) start(limit int) string {
	limit = min(limit, r.length)
	var text strings.Builder
	text.Grow(limit)
	for pending := []Value{r}; text.Len() < limit; {
		next := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if inner, ok := next.(*rope); ok {
			pending = append(pending, inner.right, inner.left)
		} else {
			text.WriteString(string(next.(Str)[:min(length(next), limit-text.Len())]))
		}
	}
	return text.String()
}

func sameText(a, b Value) bool { return length(a) == length(b) && (a == b || Flat(a) == Flat(b)) }
