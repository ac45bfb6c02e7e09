package generate

import (
	"slices"
	"strconv"
)

// typ is one of a few fixed types, compared by address.
type typ struct {
	needs Features
	// names are those that variables of this type have, and of no other.
	names []string
	// from and to are a function's; items are a tuple's.
	from, to *typ
	items    []*typ
	// item is a list's.
	item *typ
}

var (
	integer  = &typ{names: []string{"x", "y", "z", "n", "m"}}
	boolean  = &typ{needs: Variables, names: []string{"p", "q"}}
	text     = &typ{needs: Strings, names: []string{"s", "año"}}
	unit     = &typ{needs: Tuples, names: []string{"u"}}
	pair     = &typ{needs: Tuples, names: []string{"t", "t'"}, items: []*typ{integer, integer}}
	nested   = &typ{needs: Tuples, names: []string{"w"}, items: []*typ{boolean, pair, integer}}
	color    = &typ{needs: Data, names: []string{"c"}}
	list     = &typ{needs: Data, names: []string{"xs", "ys"}}
	intToInt = &typ{needs: Functions, names: []string{"f", "g"}, from: integer, to: integer}
	curried  = &typ{needs: Functions, names: []string{"add"}, from: integer, to: intToInt}
	higher   = &typ{needs: Functions, names: []string{"apply"}, from: intToInt, to: integer}
	test     = &typ{needs: Functions, names: []string{"holds"}, from: integer, to: boolean}
	onPair   = &typ{needs: Functions | Tuples, names: []string{"merge"}, from: pair, to: integer}
	object   = &typ{needs: Functions | Tuples, names: []string{"o"}, items: []*typ{intToInt, integer}}

	ints     = &typ{needs: Meta, names: []string{"ns", "ms"}, item: integer}
	pairs    = &typ{needs: Meta, names: []string{"table"}, item: pair}
	trees    = &typ{needs: Meta, names: []string{"forest"}, item: tree}
	twoLists = &typ{needs: Meta, names: []string{"both"}, items: []*typ{ints, ints}}
	tree     = &typ{needs: Meta, names: []string{"l", "r"}}
	term     = &typ{needs: Meta, names: []string{"e", "e'"}}
	maybe    = &typ{needs: Meta, names: []string{"found"}}

	// A type that is listed twice is chosen twice as often.
	metaTypes  = []*typ{ints, ints, pairs, trees, twoLists, tree, term, term, maybe}
	plainTypes = append([]*typ{integer, integer, integer, boolean, text, unit, pair, nested, color, list}, metaTypes...)
	allTypes   = append([]*typ{integer, intToInt, intToInt, intToInt, curried, higher, test, onPair, object}, plainTypes...)
)

// typeWhere is a random type that the features allow and that passes the test, or nil.
func (g *generator) typeWhere(types []*typ, passes func(*typ) bool) *typ {
	types = slices.DeleteFunc(slices.Clone(types), func(t *typ) bool { return !g.has(t.needs) || !passes(t) })
	if len(types) == 0 {
		return nil
	}
	return pick(g, types...)
}

func (g *generator) anyType() *typ { return g.typeWhere(allTypes, func(*typ) bool { return true }) }

// plainType is one whose values hold no function.
func (g *generator) plainType() *typ { return g.typeWhere(plainTypes, func(*typ) bool { return true }) }

type variable struct {
	name string
	typ  *typ
	// counter marks a variable that bounds a loop or a recursion, and so is not assigned.
	counter bool
}

// scope lists the variables that an expression may use.
type scope []variable

func (s scope) with(variables ...variable) scope {
	for _, v := range variables {
		s = append(slices.DeleteFunc(slices.Clone(s), func(old variable) bool { return old.name == v.name }), v)
	}
	return s
}

func (g *generator) variableWhere(s scope, passes func(variable) bool) (v variable, ok bool) {
	s = slices.DeleteFunc(slices.Clone(s), func(v variable) bool { return !passes(v) })
	if len(s) == 0 {
		return v, false
	}
	return pick(g, s...), true
}

func (g *generator) newVariable(t *typ) variable { return variable{name: pick(g, t.names...), typ: t} }

func (g *generator) newCounter() variable {
	g.counters++
	return variable{name: "i" + strconv.Itoa(g.counters), typ: integer, counter: true}
}
