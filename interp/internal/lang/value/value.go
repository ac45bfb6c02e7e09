// Package value holds Rung's values, their operators and their printing. It
// knows no evaluator: each brings its own kind of function.
package value

import (
	"math/big"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/source"
)

// Kind tells values apart as the language does.
type Kind uint8

// The kinds of value.
const (
	IntKind Kind = iota
	BoolKind
	NilKind
	StrKind
	TupleKind
	DataKind
	FunctionKind
	CodeKind
	CellKind
)

// Value is what an expression evaluates to.
type Value interface{ Kind() Kind }

// Sourced is a function or a piece of code: a value that stands for program text.
type Sourced interface {
	Value
	// Source is that text on one line: `λx. x + 1`.
	Source() string
}

// Compound is a tuple or Data, wherever its components are kept.
type Compound interface {
	Value
	Len() int
	// At is a component, counted from 0.
	At(i int) Value
	// Constructor names the constructor that made it, if one did.
	Constructor() string
}

type (
	// Int is an integer that fits in 64 bits.
	Int int64
	// Big is an integer that does not. FromBig makes one.
	Big struct{ number *big.Int }
	// Bool is true or false.
	Bool bool
	// Nil is nil.
	Nil struct{}
	// Str is a string.
	Str string
	// Tuple is the Compound that lives on Go's heap.
	Tuple struct {
		Items []Value
		Ctor  string
		Round bool
	}
)

func (Int) Kind() Kind    { return IntKind }
func (Big) Kind() Kind    { return IntKind }
func (Bool) Kind() Kind   { return BoolKind }
func (Nil) Kind() Kind    { return NilKind }
func (Str) Kind() Kind    { return StrKind }
func (*Tuple) Kind() Kind { return TupleKind }

func (t *Tuple) Len() int            { return len(t.Items) }
func (t *Tuple) At(i int) Value      { return t.Items[i] }
func (t *Tuple) Constructor() string { return t.Ctor }
func (t *Tuple) IsRound() bool       { return t.Round }

// IsRound reports whether v is a tuple of meta, which is written `(a, b)`.
func IsRound(v Value) bool {
	tuple, ok := v.(interface{ IsRound() bool })
	return ok && tuple.IsRound()
}

const briefOperand = 30

// Describe names a value inside a sentence: "the integer 5", "a function".
func Describe(v Value) message.Message {
	switch v.Kind() {
	case IntKind:
		return message.New("run.an-integer", Brief(v, briefOperand))
	case BoolKind:
		return message.New("run.a-boolean", Brief(v, briefOperand))
	case NilKind:
		return message.New("run.a-nil")
	case StrKind:
		return message.New("run.a-string", Brief(v, briefOperand))
	case TupleKind:
		return message.New("run.a-tuple")
	case FunctionKind:
		return message.New("run.a-function")
	case DataKind:
		if isList(v) {
			return message.New("run.a-list", Brief(v, briefOperand))
		}
		return message.New("run.a-value", Brief(v, briefOperand))
	case CellKind:
		return message.New("run.a-cell")
	case CodeKind:
	}
	return message.New("run.a-code")
}

// Truth is the value of a condition, which must be a boolean.
func Truth(at source.Span, v Value) bool {
	truth, ok := v.(Bool)
	if !ok {
		panic(NotABoolean(at, v))
	}
	return bool(truth)
}

// NotABoolean is the error for a condition whose value is v.
func NotABoolean(at source.Span, v Value) *fault.Error {
	err := fault.New(fault.Type, at, "run.not-boolean", Describe(v))
	if v.Kind() == IntKind {
		return err.WithHint("run.not-boolean.compare")
	}
	return err
}

// NotAFunction is the error for calling v.
func NotAFunction(at source.Span, v Value) *fault.Error {
	return fault.New(fault.Type, at, "run.not-function", Describe(v))
}

// Project is component k of v, counted from 1.
func Project(at source.Span, k int, v Value) Value {
	if tuple, ok := v.(Compound); ok && v.Kind() == TupleKind && k <= tuple.Len() {
		return tuple.At(k - 1)
	}
	panic(NoComponent(at, k, v))
}

// NoComponent is the error for asking v for a component k that it lacks.
func NoComponent(at source.Span, k int, v Value) *fault.Error {
	if v.Kind() == TupleKind {
		return fault.New(fault.Type, at, "run.no-component", k, v.(Compound).Len()).WithHint("run.no-component.count")
	}
	err := fault.New(fault.Type, at, "run.not-tuple", k, Describe(v))
	if v.Kind() == DataKind {
		return err.WithHint("run.not-tuple.case")
	}
	return err
}
