package core

import (
	"slices"

	"github.com/rung/rung/interp/internal/lang/value"
)

// ByValue is what a letrec means where arguments are not delayed: each name starts as nil, and is then assigned.
func (e *LetRec) ByValue() Expr {
	expansion := e.Body
	for _, binding := range slices.Backward(e.Bindings) {
		expansion = &Seq{e.At, &Assign{binding.At, binding.Name, binding.Bound, true}, expansion}
	}
	for _, binding := range slices.Backward(e.Bindings) {
		expansion = &Let{At: e.At, Name: binding.Name, Bound: &Const{e.At, value.Nil{}}, Body: expansion}
	}
	return expansion
}

// Recursion is the expansion of a letrec whose right-hand sides are all λs:
//
//	let f = nil in let g = nil in f := (λ…); g := (λ…); Body
//
// Nothing runs while a name is still nil, so a pass may treat the names as
// constants unless they are assigned somewhere else too.
type Recursion struct {
	Lets    []*Let
	Assigns []*Assign // Assigns[i] stores a *Lam in the name of Lets[i]
	Seqs    []*Seq    // Seqs[i] follows Assigns[i]
	Body    Expr
}

// MatchRecursion recognises such an expansion that starts at e. If there is
// none, skip says how many lets, from e inwards, cannot start one either.
func MatchRecursion(e *Let) (match *Recursion, skip int) {
	var lets []*Let
	var rest Expr = e
	for let, ok := rest.(*Let); ok && isNil(let.Bound); let, ok = rest.(*Let) {
		lets, rest = append(lets, let), let.Body
	}
	first := firstAssigned(lets, rest)
	if first != 0 {
		return nil, first
	}
	match = &Recursion{Lets: lets}
	seen := map[string]bool{}
	for _, let := range lets {
		seq, assign := leadingAssignment(rest)
		if assign == nil || assign.Name != let.Name || seen[let.Name] {
			return nil, len(lets)
		}
		seen[let.Name] = true
		match.Seqs, match.Assigns, rest = append(match.Seqs, seq), append(match.Assigns, assign), seq.Second
	}
	match.Body = rest
	return match, 0
}

// firstAssigned is the index of the let that rest starts by assigning, or a positive count of all of them.
func firstAssigned(lets []*Let, rest Expr) int {
	if _, assign := leadingAssignment(rest); assign != nil {
		for i := len(lets) - 1; i >= 0; i-- {
			if lets[i].Name == assign.Name {
				return i
			}
		}
	}
	return max(1, len(lets))
}

func leadingAssignment(e Expr) (*Seq, *Assign) {
	if seq, ok := e.(*Seq); ok {
		if assign, ok := seq.First.(*Assign); ok {
			if _, ok := assign.Value.(*Lam); ok {
				return seq, assign
			}
		}
	}
	return nil, nil
}

func isNil(e Expr) bool {
	constant, ok := e.(*Const)
	return ok && constant.Value.Kind() == value.NilKind
}
