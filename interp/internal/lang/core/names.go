package core

import (
	"strconv"
	"strings"
)

// Namer makes names for generated binders, which no program can spell. Its zero value is ready.
type Namer struct{ made int }

// Fresh is a new name, `base#N`. resolve.Rename turns it back into one that a program can have.
func (n *Namer) Fresh(base string) string {
	n.made++
	return BaseName(base) + "#" + strconv.Itoa(n.made)
}

// BaseName is a name without the number that Fresh gave it.
func BaseName(name string) string {
	base, _, _ := strings.Cut(name, "#")
	return base
}

// Scope is some names that a form binds, and the first and the last of its Children that see them.
type Scope struct {
	Names       []string
	First, Last int
}

// Scopes lists what e binds, in the order of its children. No two share a child, and none is empty.
func Scopes(e Expr) []Scope {
	switch e := e.(type) {
	case *Lam:
		return []Scope{{[]string{e.Param}, 0, 0}}
	case *Let:
		return []Scope{{[]string{e.Name}, 1, 1}}
	case *LetRec:
		names := make([]string, len(e.Bindings))
		for i, binding := range e.Bindings {
			names[i] = binding.Name
		}
		return []Scope{{names, 0, len(names)}}
	case *Case:
		var scopes []Scope
		for i, arm := range e.Arms {
			if names := arm.Pattern.Names(); len(names) > 0 {
				scopes = append(scopes, Scope{names, 1 + i, 1 + i})
			}
		}
		return scopes
	case *Const, *Var, *App, *Assign, *Seq, *If, *While, *Binary, *Tuple, *Proj, *Print, *Error, Control, Staging, *Construct, *Primitive:
		return nil
	}
	panic(Unexpected(e))
}

// UsedName is the variable that e itself reads or assigns, if there is one.
func UsedName(e Expr) (string, bool) {
	if variable, ok := e.(*Var); ok {
		return variable.Name, true
	}
	if assignment, ok := e.(*Assign); ok {
		return assignment.Name, true
	}
	return "", false
}

// Respell is Rebuild with other names too: those of all the Scopes of e in order, or else its UsedName.
func Respell(e Expr, children []Expr, names []string) Expr {
	copied := Rebuild(e, children)
	switch copied := copied.(type) {
	case *Var:
		return &Var{copied.At, names[0]}
	case *Assign:
		copied.Name = names[0]
	case *Lam:
		copied.Param = names[0]
	case *Let:
		copied.Name = names[0]
	case *LetRec:
		for i, name := range names {
			copied.Bindings[i].Name = name
		}
	case *Case:
		for i := range copied.Arms {
			copied.Arms[i].Pattern = copied.Arms[i].Pattern.respell(&names)
		}
	case *Const, *App, *Seq, *If, *While, *Binary, *Tuple, *Proj, *Print, *Error, Control, Staging, *Construct, *Primitive:
	}
	return copied
}
