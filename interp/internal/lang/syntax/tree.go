// Package syntax turns text into a tree with spans, and a tree back into text.
// The tree keeps the program's sugar; package core expands it.
package syntax

import (
	"slices"
	"strings"

	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/lang/value"
)

// Form says what a Node is, and so what its Text and its Parts are.
type Form uint8

// The forms. A binder is a Name, a Nil for `()`, or a Tuple of binders.
const (
	Integer   Form = iota // Text is the digits, after a "-" if it is negative
	Boolean               // Text is "true" or "false"
	String                // Text is the content
	Nil                   //
	Name                  // Text
	Tuple                 // items; Text is the opening bracket
	Construct             // at most as many arguments as Ctor has fields
	Lambda                // binders, body
	Apply                 // function, argument
	Let                   // Binding, body
	LetRec                // Bindings, body
	Binding               // binder, parameters, right-hand side
	Assign                // value; Text is the variable
	Sequence              // first, second
	If                    // condition, branch, and perhaps another
	Case                  // subject, Arms
	Arm                   // binders, body; Ctor is nil for `_`
	While                 // condition, body
	For                   // Name, from, limit, body
	Binary                // left, right; Op
	And                   // left, right
	Or                    // left, right
	Negate                // operand, as for all that follow
	Project               // Text is the index
	Not
	Print
	Error
	Abort
	Reset
	Shift
	Callcc
	Lift
	Bracket
	Escape
	Run
	Rest // no parts: it stands for the body that a definition at the prompt leaves out
	formCount
)

// Node is a form of the program as it was typed. Its span leaves out parentheses around it.
type Node struct {
	Form  Form
	Op    value.Op
	Span  source.Span
	Text  string
	Parts []*Node
	Ctor  *Constructor
}

// Last is the last part: a body, a right-hand side or an operand.
func (n *Node) Last() *Node { return n.Parts[len(n.Parts)-1] }

// Leading is the parts before the last.
func (n *Node) Leading() []*Node { return n.Parts[:len(n.Parts)-1] }

// Fields is what a Construct or an Arm has for its constructor's fields: `Add(a, b)` is `Add a b`.
func (n *Node) Fields() []*Node {
	fields := n.Parts
	if n.Form == Arm {
		fields = n.Leading()
	}
	if len(fields) == 1 && fields[0].isRoundTuple() && len(fields[0].Parts) == len(n.Ctor.Fields) {
		return fields[0].Parts
	}
	return fields
}

func (n *Node) isRoundTuple() bool { return n.Form == Tuple && n.Text == "(" }

// Walk visits n and all inside it in the order of the text, but not the inside of a node for which visit returns false.
func Walk(n *Node, visit func(*Node) bool) {
	for pending := []*Node{n}; len(pending) > 0; {
		n, pending = pending[len(pending)-1], pending[:len(pending)-1]
		if n != nil && visit(n) {
			pending = append(pending, n.Parts...)
			slices.Reverse(pending[len(pending)-len(n.Parts):])
		}
	}
}

// Program is a whole text.
type Program struct {
	File *source.File
	// Lang is the name on the #lang line, or nil.
	Lang  *Node
	Types []*Type
	// Body is nil for an entry at the prompt that only declares types.
	Body     *Node
	Comments []source.Span
	Warnings []*fault.Error
	// Constructors and Names are all that the text, and the entries before it, declare and use.
	Constructors map[string]*Constructor
	Names        map[string]bool
}

// Type is a data declaration.
type Type struct {
	Span source.Span
	// Head is the type's name and its parameters.
	Head         []string
	Constructors []*Constructor
	Deriving     string
	// HasFields says that some constructor has a field, which makes every one a tuple.
	HasFields bool
}

// Constructor is one alternative of a Type.
type Constructor struct {
	Span source.Span
	Name string
	// Tag is its number in the type, from 1.
	Tag    int
	Fields []string
	Type   *Type
}

func (c *Constructor) declaration() string {
	return strings.Join(append([]string{c.Name}, c.Fields...), " ")
}
