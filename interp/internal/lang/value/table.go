package value

import (
	"slices"
	"strings"
	"unicode"
)

// Entries lists the keys and values of one of the library's environments or memories, in turn: an environment's
// oldest first, and a memory's by address. They are not whole if there are more than most, or if some are still delayed.
func Entries(table Data, most int) (pairs []Value, whole bool) {
	var found [][2]Value
	if table.Maker().Type.Notation == AsMemory {
		found, whole = stored(table, most)
	} else {
		found, whole = bound(table, most)
	}
	for _, pair := range found {
		pairs = append(pairs, pair[:]...)
	}
	return pairs, whole
}

// bound reads `data Env = Empty | Extended env name value`.
func bound(env Data, most int) (found [][2]Value, whole bool) {
	whole = true
	for whole && env.Len() > 0 {
		found = append(found, [2]Value{env.At(1), env.At(2)})
		outer, ok := env.At(0).(Data)
		env, whole = outer, ok && outer.Maker().Type == env.Maker().Type && len(found) <= most
	}
	slices.Reverse(found)
	return found, whole
}

// stored reads `data Memory = Blank | Memory next cells` and `data Cells = NoCells | Cells address value even odd`.
func stored(memory Data, most int) (found [][2]Value, whole bool) {
	if whole = true; memory.Len() == 0 {
		return nil, true
	}
	for pending := []Value{memory.At(1)}; len(pending) > 0; pending = pending[1:] {
		switch cells, ok := pending[0].(Data); {
		case ok && cells.Len() == 0:
		case ok && cells.At(0).Kind() == IntKind && len(found) < most:
			found, pending = append(found, [2]Value{cells.At(0), cells.At(1)}), append(pending, cells.At(2), cells.At(3))
		default:
			whole = false
		}
	}
	slices.SortFunc(found, func(a, b [2]Value) int { return compareIntegers(a[0], b[0]) })
	return found, whole
}

// IsName reports whether a key can be written without quotes.
func IsName(text string) bool {
	const longest = 256
	return text != "" && len(text) <= longest && !unicode.IsDigit(rune(text[0])) && !strings.ContainsFunc(text, func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Mark, unicode.Digit) && r != '_' && r != '\''
	})
}
