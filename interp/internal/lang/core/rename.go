package core

import (
	"slices"
	"strconv"

	"github.com/rung/rung/interp/internal/base/stack"
)

// Rename gives each name its BaseName, with a number after it only where that would capture another variable.
func Rename(e Expr) Expr {
	found := resolve(e)
	r := renamer{owners: map[string][]*binder{}, numbers: map[string]int{}}
	// A free name that the program spelt keeps its spelling, so those go first.
	for _, generated := range []bool{false, true} {
		for _, b := range found.free {
			if (BaseName(b.name) != b.name) == generated {
				r.name(b)
			}
		}
	}
	for _, b := range found.binders {
		r.name(b)
	}
	return found.rewrite(e)
}

// binder is one binding of a name. Times count the events of Scoped.Visit.
type binder struct {
	name       string
	start, end int   // its scope
	uses       []int // in order
	isFree     bool
	group      int // the same for the binders of one letrec, which must differ
}

func (b *binder) usedIn(scope *binder) bool {
	next, _ := slices.BinarySearch(b.uses, scope.start)
	return next < len(b.uses) && b.uses[next] < scope.end
}

// resolution says which binder each name in a form means.
type resolution struct {
	binders []*binder // in the order in which their scopes start
	free    []*binder // one for each free name, with the whole form as its scope
	uses    []*binder // for each Var and Assign, in the order of the text
}

func resolve(e Expr) *resolution {
	found := &resolution{}
	inScope := map[string][]*binder{}
	time := 0
	Scoped{
		Bind: func(name string) {
			time++
			b := &binder{name: name, start: time}
			found.binders, inScope[name] = append(found.binders, b), append(inScope[name], b)
		},
		Unbind: func(name string) {
			time++
			last := len(inScope[name]) - 1
			inScope[name][last].end, inScope[name] = time, inScope[name][:last]
		},
		Use: func(name string, _ Expr) {
			time++
			if len(inScope[name]) == 0 {
				b := &binder{name: name, isFree: true}
				found.free, inScope[name] = append(found.free, b), []*binder{b}
			}
			b := inScope[name][len(inScope[name])-1]
			b.uses, found.uses = append(b.uses, time), append(found.uses, b)
		},
	}.Visit(e)
	for _, b := range found.free {
		b.end = time + 1
	}
	found.groupLetRecs(e)
	return found
}

// groupLetRecs marks the binders of each letrec, taking binders in the order in which rewrite does.
func (r *resolution) groupLetRecs(e Expr) {
	next := 0
	var visit func(e Expr)
	visit = func(e Expr) {
		stack.Guard()
		names, first := binders(e)
		for i, child := range Children(e) {
			if i == first {
				for _, b := range r.binders[next : next+len(names)] {
					b.group = next + 1
				}
				next += len(names)
			}
			visit(child)
		}
	}
	visit(e)
}

// rewrite is a copy of e with the names that its binders now have. It uses up the resolution.
func (r *resolution) rewrite(e Expr) Expr {
	stack.Guard()
	var used string
	if _, ok := usedName(e); ok {
		used, r.uses = r.uses[0].name, r.uses[1:]
	}
	names, first := binders(e)
	children := Children(e)
	for i, child := range children {
		if i == first {
			for j := range names {
				names[j], r.binders = r.binders[0].name, r.binders[1:]
			}
		}
		children[i] = r.rewrite(child)
	}
	switch copied := Rebuild(e, children).(type) {
	case *Var:
		return &Var{copied.At, used}
	case *Assign:
		copied.Name = used
		return copied
	case *Lam:
		copied.Param = names[0]
		return copied
	case *Let:
		copied.Name = names[0]
		return copied
	case *LetRec:
		for i, name := range names {
			copied.Bindings[i].Name = name
		}
		return copied
	default:
		return copied
	}
}

type renamer struct {
	owners  map[string][]*binder // the binders that were given each name, outermost first
	numbers map[string]int       // the highest number tried after each base
}

// triedFirst is how many low numbers a clashing name tries before it takes a
// new one: trying them all would be quadratic where thousands are live at once.
const triedFirst = 9

func (r *renamer) name(b *binder) {
	base := BaseName(b.name)
	name := base
	for number := 1; r.clashes(name, b); number++ {
		if number > triedFirst {
			number = max(number, r.numbers[base]+1)
			r.numbers[base] = number
		}
		name = withNumber(base, number)
	}
	b.name, r.owners[name] = name, append(r.owners[name], b)
}

// withNumber keeps the number apart from one that the name ends in: `t1_2`, not `t12`.
func withNumber(base string, number int) string {
	if base != "" && '0' <= base[len(base)-1] && base[len(base)-1] <= '9' {
		base += "_"
	}
	return base + strconv.Itoa(number)
}

// clashes reports whether b, under that name, would hide a variable that is used in its scope.
// Only the innermost owner can be, since it hides the others.
func (r *renamer) clashes(name string, b *binder) bool {
	owners := r.owners[name]
	for len(owners) > 0 && owners[len(owners)-1].end < b.start {
		owners = owners[:len(owners)-1]
	}
	if len(owners) == 0 {
		delete(r.owners, name)
		return false
	}
	r.owners[name] = owners
	owner := owners[len(owners)-1]
	return b.isFree || owner.group == b.group || owner.usedIn(b)
}
