package compile

import (
	"strings"

	"github.com/rung/rung/interp/internal/eval/machine/code"
)

// A path is a string of field offsets, followed from an environment to a cell.
const (
	toParent = string(rune(code.EnvParent))
	toLink   = string(rune(code.EnvLink))
)

// links holds, for each level of a lexical environment, the level that its link
// leads to. They follow Myers' random-access stack: a link is found from the
// parent's in constant time, and any ancestor is a logarithmic path away.
type links []int

func (l *links) at(level int) int {
	for len(*l) <= level {
		next, parent := 0, len(*l)-1
		if known := *l; parent > 0 {
			next = parent
			if far := known[parent]; parent-far == far-known[far] {
				next = known[far]
			}
		}
		*l = append(*l, next)
	}
	return (*l)[level]
}

// fromParent is the path to where a new environment at level must link.
func (l *links) fromParent(level int) string {
	if l.at(level) == level-1 {
		return ""
	}
	return toLink + toLink
}

func (l *links) path(from, to int) string {
	var path strings.Builder
	for from > to {
		if far := l.at(from); far >= to {
			path.WriteString(toLink)
			from = far
		} else {
			path.WriteString(toParent)
			from--
		}
	}
	return path.String()
}

// table numbers the names that dynamic scope looks up from afar. Each
// environment links to a persistent trie from those numbers to cells, so a
// lookup costs the same however long the chain of callers is, and a thunk or a
// continuation needs nothing but its environment.
type table struct {
	numbers map[string]int
	height  int
	// open admits every name, since a later entry of the REPL may look it up.
	open bool
}

func newTable(names []string) table {
	t := table{numbers: map[string]int{}, height: 1}
	for _, name := range names {
		t.number(name)
	}
	for room := code.TableWidth; room < len(t.numbers); room *= code.TableWidth {
		t.height++
	}
	return t
}

func newOpenTable() table {
	return table{numbers: map[string]int{}, height: code.MaxTableHeight, open: true}
}

func (t *table) has(name string) bool {
	_, listed := t.numbers[name]
	return listed || t.open
}

func (t *table) number(name string) int {
	number, listed := t.numbers[name]
	if !listed {
		number = len(t.numbers)
		t.numbers[name] = number
	}
	return number
}

func (t *table) path(name string) string {
	path, number := make([]byte, t.height), t.number(name)
	for i := range path {
		path[i], number = byte(1+number%code.TableWidth), number/code.TableWidth
	}
	return string(path)
}
