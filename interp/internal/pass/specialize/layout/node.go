// Package layout prepares a program for the specialiser: it gives each variable an address,
// finds what each closure captures, and links the definitions of the library that can be reached.
package layout

import (
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/library"
)

// Program is a program that has been laid out.
type Program struct {
	Root *Node
	// Forms counts the forms of the program, and Literals those of it and of the library that have a Literal.
	Forms, Literals int
}

// Node is a form that knows where its variables are kept.
type Node struct {
	Form core.Expr
	Kids []*Node
	// Literal is set for a form that always has the same value.
	Literal *Literal
	Address Address     // of a Var or an Assign
	Binders [][]*Binder // the one of a Let, or those of each arm of a Case
	Lambdas []*Lambda   // the one of a Lam, or those of a LetRec
	// InArm is set for a form inside an arm of a case of its function.
	InArm bool
}

// Literal is a Const, a constructor that has no fields, or a function of the library.
type Literal struct {
	Index  int
	Form   core.Expr
	Lambda *Lambda
}

// Binder is a variable.
type Binder struct {
	// Name is empty for a variable that sugar made up.
	Name                  string
	Assigned, IsParameter bool
	// Order is the same as that of the binders in the text.
	Order int
	// Lambda is what a letrec binds it to.
	Lambda *Lambda
	owner  *Scope
	depth  int // in its owner's environment
}

// Lambda is the code of a closure.
type Lambda struct {
	ID    int
	Form  *core.Lam
	Name  string
	Param *Binder
	Body  *Node
	Scope *Scope
	// Library is the definition that it is part of, if it is the library's.
	Library *library.Definition
}

// Scope is a λ, or all the λs of one letrec. These share what they capture, and
// each rebuilds the others from that, so no closure contains itself.
type Scope struct {
	Captures []Capture
	outer    *Scope
	index    map[*Binder]int
}

// Capture is a variable that a closure holds.
type Capture struct {
	*Binder
	// Source is where it is found outside.
	Source Address
	// Used is set if the closure does more with the variable than return it.
	Used bool
}

// AddressKind says where a variable is kept.
type AddressKind uint8

// The kinds of address.
const (
	Unbound  AddressKind = iota
	Local                // at the depth Index of the environment
	Captured             // in the part Index of the closure
	Sibling              // it is Lambda, of the same letrec
)

// Address is where a variable is kept.
type Address struct {
	Kind   AddressKind
	Index  int
	Lambda *Lambda
}
