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

// Fields is what a Construct has for its constructor's fields: `Add(a, b)` is `Add a b`.
func (n *Node) Fields() []*Node {
	fields := n.Parts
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
	Lang *Node
	// Meta says that the text was read for the rung meta.
	Meta  bool
	Types []*Type
	// Body is nil for an entry at the prompt that only declares types.
	Body     *Node
	Comments []source.Span
	Warnings []*fault.Error
	// Constructors and Names are all that the text, and the entries before it, declare and use.
	Constructors map[string]*Constructor
	Names        map[string]bool

	// Format needs these to keep comments in their places.
	placed []comment
	groups map[*Node]source.Span // each node that is in parentheses, with them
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
	// Value is the type as a run knows it.
	Value *value.Type

	headSpans    []source.Span
	derivingSpan source.Span
}

func (t *Type) add(ctor *Constructor) {
	ctor.Type, ctor.Tag, ctor.Value = t, len(t.Constructors)+1, t.Value.Add(ctor.Name, len(ctor.Fields))
	t.Constructors, t.HasFields = append(t.Constructors, ctor), t.HasFields || len(ctor.Fields) > 0
}

// Constructor is one alternative of a Type.
type Constructor struct {
	Span source.Span
	Name string
	// Tag is its number in the type, from 1.
	Tag    int
	Fields []string
	Type   *Type
	// Value is the constructor as a run knows it.
	Value *value.Constructor

	wordSpans []source.Span // of its name and its fields
}

// Declaration is the constructor as its data declaration has it.
func (c *Constructor) Declaration() string {
	return strings.Join(append([]string{c.Name}, c.Fields...), " ")
}
