package core

import "slices"

// Children lists the forms directly inside e, in the order of the text.
func Children(e Expr) []Expr {
	switch e := e.(type) {
	case *Lam:
		return []Expr{e.Body}
	case *App:
		return []Expr{e.Fun, e.Arg}
	case *Let:
		return []Expr{e.Bound, e.Body}
	case *LetRec:
		children := make([]Expr, 0, len(e.Bindings)+1)
		for _, binding := range e.Bindings {
			children = append(children, binding.Bound)
		}
		return append(children, e.Body)
	case *Assign:
		return []Expr{e.Value}
	case *Seq:
		return []Expr{e.First, e.Second}
	case *If:
		return []Expr{e.Cond, e.Then, e.Else}
	case *While:
		return []Expr{e.Cond, e.Body}
	case *Binary:
		return []Expr{e.Left, e.Right}
	case *Tuple:
		return slices.Clone(e.Items)
	case *Proj:
		return []Expr{e.Of}
	case *Print:
		return []Expr{e.Arg}
	case *Error:
		return []Expr{e.Arg}
	case *Abort:
		return []Expr{e.Arg}
	case *Reset:
		return []Expr{e.Arg}
	case *Shift:
		return []Expr{e.Arg}
	case *Callcc:
		return []Expr{e.Arg}
	case *Bracket:
		return []Expr{e.Arg}
	case *Escape:
		return []Expr{e.Arg}
	case *Lift:
		return []Expr{e.Arg}
	case *Run:
		return []Expr{e.Arg}
	case *Construct:
		return slices.Clone(e.Fields)
	case *Case:
		children := append(make([]Expr, 0, 1+len(e.Arms)), e.Subject)
		for _, arm := range e.Arms {
			children = append(children, arm.Body)
		}
		return children
	case *Primitive:
		return slices.Clone(e.Args)
	case *Const, *Var:
		return nil
	}
	panic(Unexpected(e))
}

// Rebuild is a copy of e around other children, given in the order of Children.
func Rebuild(e Expr, children []Expr) Expr {
	at := From(e)
	switch e := e.(type) {
	case *Lam:
		return &Lam{At: at, Param: e.Param, Body: children[0]}
	case *App:
		return &App{at, children[0], children[1]}
	case *Let:
		return &Let{at, e.Name, children[0], children[1], e.Matches}
	case *LetRec:
		bindings := make([]Binding, len(e.Bindings))
		for i, binding := range e.Bindings {
			bindings[i] = Binding{binding.At, binding.Name, children[i]}
		}
		return &LetRec{at, bindings, children[len(bindings)]}
	case *Assign:
		return &Assign{at, e.Name, children[0], e.Ties}
	case *Seq:
		return &Seq{at, children[0], children[1]}
	case *If:
		return &If{at, children[0], children[1], children[2]}
	case *While:
		return &While{at, children[0], children[1]}
	case *Binary:
		return &Binary{at, e.Op, children[0], children[1]}
	case *Tuple:
		return &Tuple{at, children, e.Ctor, e.Type, e.Round}
	case *Proj:
		return &Proj{at, e.Index, children[0]}
	case *Print:
		return &Print{at, children[0]}
	case *Error:
		return &Error{at, children[0]}
	case *Abort:
		return &Abort{at, children[0]}
	case *Reset:
		return &Reset{at, children[0]}
	case *Shift:
		return &Shift{at, children[0]}
	case *Callcc:
		return &Callcc{at, children[0]}
	case *Bracket:
		return &Bracket{at, children[0]}
	case *Escape:
		return &Escape{at, children[0]}
	case *Lift:
		return &Lift{at, children[0]}
	case *Run:
		return &Run{at, children[0]}
	case *Construct:
		return &Construct{at, e.Ctor, children}
	case *Case:
		arms := slices.Clone(e.Arms)
		for i := range arms {
			arms[i].Body = children[1+i]
		}
		return &Case{at, children[0], arms, e.Written, e.Function}
	case *Primitive:
		return &Primitive{at, e.Op, children}
	case *Const, *Var:
		return e
	}
	panic(Unexpected(e))
}

// Walk visits e and every form inside it, in the order of the text. It skips
// what is inside a form for which visit returns false.
func Walk(e Expr, visit func(Expr) bool) {
	for pending := []Expr{e}; len(pending) > 0; {
		e, pending = pending[len(pending)-1], pending[:len(pending)-1]
		if visit(e) {
			children := Children(e)
			slices.Reverse(children)
			pending = append(pending, children...)
		}
	}
}
