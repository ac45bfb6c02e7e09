package syntax

// This file says which forms bind names, and where those are in scope.

// Binders is the binders whose names n brings into scope: in its last part, and for a letrec in all.
// The name that a Binding defines belongs to its let, so each binder of a tree has one form.
func (n *Node) Binders() []*Node {
	switch n.Form {
	case Lambda, Arm:
		return n.Leading()
	case Binding:
		return n.Leading()[1:]
	case For:
		return n.Parts[:1]
	case Let, LetRec:
		defined := make([]*Node, len(n.Leading()))
		for i, binding := range n.Leading() {
			defined[i] = binding.Parts[0]
		}
		return defined
	case Integer, Boolean, String, Nil, Unit, Name, Tuple, List, Construct, Apply, Assign, Sequence, If, Case, While,
		Binary, And, Or, Cons, Append, Negate, Project, Not, Print, Error, Abort, Reset, Shift, Callcc, Lift,
		Bracket, Escape, Run, Quote, Rest:
	}
	return nil
}

// BindersIn is the binders whose names n brings into scope in one of its parts.
func (n *Node) BindersIn(part *Node) []*Node {
	if n.bindsIn(part) {
		return n.Binders()
	}
	return nil
}

func (n *Node) bindsIn(part *Node) bool { return n.Form == LetRec || part == n.Last() }

// EachInScope visits the parts of n that are no binders, in order. It calls enter with the names
// that n binds before the first part that sees them, and leave with the same names at the end.
func (n *Node) EachInScope(enter func(names []*Node), visit func(part *Node), leave func(names []*Node)) {
	parts, names := n.Parts, Variables(n.Binders()...)
	if n.Form == For {
		parts = parts[1:]
	} else if n.Form == Lambda || n.Form == Arm || n.Form == Binding {
		parts = parts[len(parts)-1:]
	}
	entered := false
	for _, part := range parts {
		if !entered && n.bindsIn(part) {
			enter(names)
			entered = true
		}
		visit(part)
	}
	if entered {
		leave(names)
	}
}

// Function is the parameters and the body of a λ or a Binding, whether they stand before its `=` or in λs after it.
func (n *Node) Function() (parameters []*Node, body *Node) {
	parameters = append(parameters, n.Binders()...)
	for body = n.Last(); body.Form == Lambda; body = body.Last() {
		parameters = append(parameters, body.Binders()...)
	}
	return parameters, body
}

// Variables is the Names inside binders, in the order of the text.
func Variables(binders ...*Node) (names []*Node) {
	for _, binder := range binders {
		Walk(binder, func(n *Node) bool {
			if n.Form == Name {
				names = append(names, n)
			}
			return true
		})
	}
	return names
}

// Functions groups the Bindings of a letrec: neighbours with one name are the clauses of one function.
func (n *Node) Functions() (groups [][]*Node) {
	bindings, start := n.Leading(), 0
	for i := 1; i <= len(bindings); i++ {
		if i == len(bindings) || bindings[i].Parts[0].Text != bindings[start].Parts[0].Text {
			groups, start = append(groups, bindings[start:i]), i
		}
	}
	return groups
}

// CheckDistinct raises an error if the binders hold a name twice, other than the wildcard.
func CheckDistinct(binders []*Node, wildcard string) {
	seen := map[string]bool{}
	for _, name := range Variables(binders...) {
		if seen[name.Text] && name.Text != wildcard {
			panic(syntaxError(name.Span, "syntax.repeated-name", name.Text).WithHint("syntax.repeated-name.hint"))
		}
		seen[name.Text] = true
	}
}
