// Package residual holds the code that the specialiser leaves, and tidies it into a program.
//
// The specialiser writes straight-line statements on named operands, so that no
// effect is ever dropped, copied or reordered. Write then removes what is dead
// and folds the rest back into nested expressions.
package residual

import (
	"slices"

	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/value"
)

// Operand is a *Literal, a *Variable or a *Function: something that has no effect to evaluate.
type Operand interface{ operand() }

func (*Literal) operand()  {}
func (*Variable) operand() {}
func (*Function) operand() {}

// Literal is a value with no function in it. Its parts may be shared.
type Literal struct {
	core.At
	Value value.Value
	live  bool
}

// Stays reports, after Write, whether some data is in the program.
func Stays(operand Operand) bool {
	if literal, ok := operand.(*Literal); ok {
		return literal.live
	}
	v, ok := operand.(*Variable)
	return ok && v.live
}

// Type is what is known of the kind of a value. It tells which operations cannot fail.
type Type uint8

// The types.
const (
	Any Type = iota
	Integer
	Boolean
	String
	Plain // some value with no function in it
)

// TypeOf is what is known of an operand.
func TypeOf(operand Operand) Type {
	switch operand := operand.(type) {
	case *Variable:
		return operand.Type
	case *Literal:
		switch operand.Value.Kind() {
		case value.IntKind:
			return Integer
		case value.BoolKind:
			return Boolean
		case value.StrKind:
			return String
		default:
			return Plain
		}
	default:
		return Any
	}
}

// Variable is a parameter, the result of a statement, or a cell made by Declare.
type Variable struct {
	core.At
	// Name is a suggestion, and may be empty.
	Name string
	// Serial orders the variables that are in scope together: an inner one has a higher serial.
	Serial int
	Type   Type
	// IsComponent is set if the source puts it in a tuple or a constructor.
	IsComponent bool
	usage
}

// Function is a curried function that is either called with all its arguments, or has one and is an operand.
type Function struct {
	core.At
	Name   string
	Params []*Variable
	// Returns is how many values it returns.
	Returns int
	Body    Block
	// Anchor is the innermost variable that it may mention, right after which it is defined; nil is the top.
	Anchor *Variable
	// Born is when the source made the closure that it stands for, on the clock of the serials.
	Born int
	reference
}

// Action is what a statement does.
type Action uint8

// The actions.
const (
	Compute Action = iota // Form, with Operands for its children
	Declare               // makes the cell Results[0], which holds Operands[0]
	Read                  // copies the cell Target
	Assign                // stores Operands[0] in the cell Target
	Call                  // calls Callee with Operands
	Invoke                // applies the library's function Name to Operands
	Build                 // an Invoke that cannot fail and has no effect
	Copy                  // gives Operands[0]
	Branch                // runs one of its Blocks: by the Arms that match Operands, or if it has none, by the truth of Operands[0]
	Guard                 // a Branch in which only one block returns; that one is nil, and is all that follows
	Loop                  // runs Blocks[1] while Blocks[0] gives true
	Delimit               // runs Blocks[0] under a reset
)

// Statement is one step of residual code. A sequence is linked backwards, so that its beginning can be shared.
type Statement struct {
	Action   Action
	Form     core.Expr // the source form that it stands for
	Operands []Operand
	Results  []*Variable
	Blocks   []*Block
	Arms     []Arm
	Target   *Variable
	Callee   *Function
	Name     string
	// NeedsString is set for a ++ of meta.
	NeedsString bool
	Previous    *Statement

	needed bool
}

// Arm is the pattern for a block. Its names stand for Binds, in the order of the text. It takes a tuple where there are several operands.
type Arm struct {
	Pattern *core.Pattern
	Binds   []*Variable
}

// Block is the statements after Before up to Last, and the values it ends with: none, if it never returns.
type Block struct {
	Before, Last *Statement
	Results      []Operand
	// Start is when it began, on the clock of the serials.
	Start int
	definitions
}

func (b *Block) statements() []*Statement {
	var statements []*Statement
	for s := b.Last; s != b.Before; s = s.Previous {
		statements = append(statements, s)
	}
	slices.Reverse(statements)
	return statements
}
