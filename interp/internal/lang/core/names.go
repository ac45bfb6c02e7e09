package core

import (
	"slices"
	"strconv"
	"strings"

	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/lang/value"
)

// Namer makes names for generated binders, which no program can spell. Its zero value is ready.
type Namer struct{ made int }

// Fresh is a new name, `base#N`. Rename turns it back into one that a program can have.
func (n *Namer) Fresh(base string) string {
	n.made++
	return BaseName(base) + "#" + strconv.Itoa(n.made)
}

// BaseName is a name without the number that Fresh gave it.
func BaseName(name string) string {
	base, _, _ := strings.Cut(name, "#")
	return base
}

// Scoped is told of the names in a form, in the order of the text. Any field may be nil.
type Scoped struct {
	// Bind and Unbind are called where the scope of a binder starts and ends.
	Bind, Unbind func(name string)
	// Use is called for each Var and Assign.
	Use func(name string, e Expr)
}

// Visit goes through e.
func (s Scoped) Visit(e Expr) {
	stack.Guard()
	if name, ok := usedName(e); ok && s.Use != nil {
		s.Use(name, e)
	}
	names, first := binders(e)
	for i, child := range Children(e) {
		if i == first && s.Bind != nil {
			for _, name := range names {
				s.Bind(name)
			}
		}
		s.Visit(child)
	}
	if s.Unbind != nil {
		for _, name := range slices.Backward(names) {
			s.Unbind(name)
		}
	}
}

// binders is the names that e binds, and the first of its Children in their scope.
func binders(e Expr) (names []string, first int) {
	switch e := e.(type) {
	case *Lam:
		return []string{e.Param}, 0
	case *Let:
		return []string{e.Name}, 1
	case *LetRec:
		for _, binding := range e.Bindings {
			names = append(names, binding.Name)
		}
	}
	return names, 0
}

func usedName(e Expr) (string, bool) {
	switch e := e.(type) {
	case *Var:
		return e.Name, true
	case *Assign:
		return e.Name, true
	default:
		return "", false
	}
}

// FreeVars lists every use of a name that e does not bind, in the order of the text. An assignment is given as a Var.
func FreeVars(e Expr) []*Var {
	var free []*Var
	bound := map[string]int{}
	Scoped{
		Bind:   func(name string) { bound[name]++ },
		Unbind: func(name string) { bound[name]-- },
		Use: func(name string, e Expr) {
			if bound[name] > 0 {
				return
			}
			use, ok := e.(*Var)
			if !ok {
				use = &Var{From(e), name}
			}
			free = append(free, use)
		},
	}.Visit(e)
	return free
}

// AlphaEqual reports whether a and b are the same but for their spans and the names that they bind.
func AlphaEqual(a, b Expr) bool { return Text(numbered(a)) == Text(numbered(b)) }

// numbered names each binder by its position alone.
func numbered(e Expr) Expr {
	found := resolve(e)
	for i, b := range found.binders {
		b.name = "#" + strconv.Itoa(i)
	}
	return found.rewrite(e)
}

// Quote is a value as a form. It fails if the value holds a function or code.
func Quote(at At, v value.Value) (Expr, bool) {
	return (&quoter{at: at, made: map[*value.Tuple]Expr{}}).quote(v)
}

type quoter struct {
	at   At
	made map[*value.Tuple]Expr // a small tuple can share its way to an astronomical size
}

func (q *quoter) quote(v value.Value) (Expr, bool) {
	compound, ok := v.(value.Compound)
	if !ok {
		return &Const{q.at, value.Flat(v)}, v.Kind() != value.FunctionKind && v.Kind() != value.CodeKind
	}
	shared, _ := v.(*value.Tuple)
	if e, ok := q.made[shared]; ok {
		return e, true
	}
	stack.Guard()
	tuple := &Tuple{q.at, make([]Expr, compound.Len()), compound.Constructor()}
	for i := range tuple.Items {
		if tuple.Items[i], ok = q.quote(compound.At(i)); !ok {
			return nil, false
		}
	}
	if shared != nil {
		q.made[shared] = tuple
	}
	return tuple, true
}
