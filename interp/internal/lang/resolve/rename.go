package resolve

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/rung/rung/interp/internal/lang/core"
)

// FreeUses lists every Var and Assign in e of a name that e does not bind, in the order of the text.
func FreeUses(e core.Expr) []*Node {
	var uses []*Node
	for _, v := range Resolve(e, Options{}).Free() {
		uses = append(uses, v.Uses...)
	}
	slices.SortFunc(uses, func(a, b *Node) int { return cmp.Compare(a.Index, b.Index) })
	return uses
}

// AlphaEqual reports whether a and b are the same but for their spans and the names that they bind.
func AlphaEqual(a, b core.Expr) bool { return core.Text(numbered(a)) == core.Text(numbered(b)) }

// numbered names each binder by its position alone.
func numbered(e core.Expr) core.Expr {
	return Resolve(e, Options{}).Respell(func(v *Variable) string {
		if v.Binder == nil {
			return v.Name
		}
		return "#" + strconv.Itoa(v.Index)
	})
}

// Rename gives each name its core.BaseName, with a number after it only where that would capture another variable.
func Rename(e core.Expr) core.Expr {
	program := Resolve(e, Options{})
	r := renamer{names: make([]string, len(program.Variables)), owners: map[string][]extent{}, numbers: map[string]int{}}
	// A free name that the program spelt keeps its spelling, so those go first.
	for _, generated := range []bool{false, true} {
		for _, v := range program.Free() {
			if (core.BaseName(v.Name) != v.Name) == generated {
				r.name(extent{v, 0, program.Root.End})
			}
		}
	}
	for _, v := range program.Variables {
		if v.Binder != nil {
			r.name(extentOf(v))
		}
	}
	return program.Respell(func(v *Variable) string { return r.names[v.Index] })
}

// extent is a variable, and the numbers of the forms that see it.
type extent struct {
	*Variable
	start, end int32
}

func extentOf(v *Variable) extent {
	scopes, children := v.Binder.Scopes, v.Binder.Children
	after, _ := slices.BinarySearchFunc(scopes, v.Index+1, func(s Scope, index int) int { return cmp.Compare(s.Variables[0].Index, index) })
	return extent{v, children[scopes[after-1].First].Index, children[scopes[after-1].Last].End}
}

func (v *Variable) usedIn(e extent) bool {
	next, _ := slices.BinarySearchFunc(v.Uses, e.start, func(use *Node, index int32) int { return cmp.Compare(use.Index, index) })
	return next < len(v.Uses) && v.Uses[next].Index < e.end
}

type renamer struct {
	names   []string            // of each variable
	owners  map[string][]extent // the variables that were given each name, outermost first
	numbers map[string]int      // the highest number tried after each base
}

// triedFirst is how many low numbers a clashing name tries before it takes a
// new one: trying them all would be quadratic where thousands are live at once.
const triedFirst = 9

func (r *renamer) name(v extent) {
	base := core.BaseName(v.Name)
	name := base
	for number := 1; r.clashes(name, v); number++ {
		if number > triedFirst {
			number = max(number, r.numbers[base]+1)
			r.numbers[base] = number
		}
		name = withNumber(base, number)
	}
	r.names[v.Index], r.owners[name] = name, append(r.owners[name], v)
}

// withNumber keeps the number apart from one that the name ends in: `t1_2`, not `t12`.
func withNumber(base string, number int) string {
	if base != "" && '0' <= base[len(base)-1] && base[len(base)-1] <= '9' {
		base += "_"
	}
	return base + strconv.Itoa(number)
}

// clashes reports whether v, under that name, would hide a variable that is used in its scope.
// Only the innermost owner can be, since it hides the others.
func (r *renamer) clashes(name string, v extent) bool {
	owners := r.owners[name]
	for len(owners) > 0 && owners[len(owners)-1].end <= v.start {
		owners = owners[:len(owners)-1]
	}
	if len(owners) == 0 {
		delete(r.owners, name)
		return false
	}
	r.owners[name] = owners
	owner := owners[len(owners)-1]
	// Names that one form binds together must differ, used or not.
	return v.Binder == nil || owner.Binder == v.Binder && owner.start == v.start || owner.usedIn(v)
}
