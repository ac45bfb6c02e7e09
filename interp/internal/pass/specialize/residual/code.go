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

// Operand is a Literal, a *Variable or a *Function: something that has no effect to evaluate.
type Operand interface{ operand() }

func (Literal) operand()   {}
func (*Variable) operand() {}
func (*Function) operand() {}

// Literal is a value with no function in it. Its tuples may share parts.
type Literal struct {
	core.At
	Value value.Value
}

// Type is what is known of the kind of a value. It tells which operations cannot fail.
type Type uint8

// The types.
const (
	Any Type = iota
	Integer
	Boolean
	Plain // some value with no function in it
)

// TypeOf is what is known of an operand.
func TypeOf(operand Operand) Type {
	switch operand := operand.(type) {
	case *Variable:
		return operand.Type
	case Literal:
		switch operand.Value.Kind() {
		case value.IntKind:
			return Integer
		case value.BoolKind:
			return Boolean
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
	Branch                // tests Operands[0], and runs one of two Blocks
	Guard                 // a Branch in which one block never returns; the other is nil, and is all that follows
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
	Target   *Variable
	Callee   *Function
	Previous *Statement

	needed bool
}

// Block is the statements after Before up to Last, and the values it ends with: none, if it never returns.
type Block struct {
	Before, Last *Statement
	Results      []Operand
}

func (b *Block) statements() []*Statement {
	var statements []*Statement
	for s := b.Last; s != b.Before; s = s.Previous {
		statements = append(statements, s)
	}
	slices.Reverse(statements)
	return statements
}
