// Package partial holds the specialiser's values, which may be known only in part, and what
// can be done with them alone: comparing two, and finding what several have in common.
package partial

import (
	"hash/fnv"

	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/value"
	"github.com/rung/rung/interp/internal/pass/specialize/layout"
	"github.com/rung/rung/interp/internal/pass/specialize/residual"
)

// Value is what is known of a value: a *Constant, an *Unknown, a *Compound, or one of
// the machine's continuations. A Compound may also hold a cell of the machine, and a Pattern a *Hole.
type Value interface{ About() *Summary }

// Summary answers most questions about a value without a walk over it.
type Summary struct {
	// Hash is of the known parts: it is the same for values that differ only in their unknowns.
	Hash uint64
	// Born is the time at which it was made, and 0 for the program's literals.
	Born int
	// Innermost is the latest of the variables of its unknowns, or nil.
	Innermost *residual.Variable
	// Size counts it as a tree, up to hugeSize.
	Size  int32
	holds contents
	// tested is set once it has been taken apart, or has helped to decide a known test.
	tested bool
	// Structure is how much known data it has outside its closures.
	Structure Structure
}

const hugeSize = 1 << 29

// Largest is the most parts, or words of a number or a string, that one operation works through.
const Largest = 4096

// About implements Value.
func (s *Summary) About() *Summary { return s }

// Structure grades the known data in a value, which decides whether leaving it in the residual is worth a note.
type Structure uint8

// The grades.
const (
	NoStructure Structure = iota
	Record                // fields that are all known, or a string among them
	Tree                  // a Record in a constructor, such as a syntax tree
)

// contents is the set of things that are somewhere in a value, besides constants, tuples and constructors.
type contents uint8

const (
	closures contents = 1 << iota
	tables            // the library's environments and memories
	unknowns
	cells
	continuations
	holes
)

// Closed values mean the same everywhere.
func (s *Summary) Closed() bool { return s.holds&^(closures|tables) == 0 }

// Local values belong to one place in the residual.
func (s *Summary) Local() bool { return s.holds&(unknowns|cells|continuations) != 0 }

// Stateful values hold a cell, or a continuation, whose frames may hold any.
func (s *Summary) Stateful() bool { return s.holds&(cells|continuations) != 0 }

// IsLiteral reports whether the value can be written with constants, tuples and constructors alone.
func (s *Summary) IsLiteral() bool { return s.holds == 0 }

// Constant is a known integer, boolean, string or nil, or a constructor that has no fields.
type Constant struct {
	Summary
	At    core.At
	Value value.Value
	// operands are the constants that it was computed from.
	operands [2]*Constant
}

// Unknown is the value of a variable of the residual.
type Unknown struct {
	Summary
	Variable *residual.Variable
	// CopyOf is the residual cell that it was read from, if it was.
	CopyOf          *residual.Variable
	ifTrue, ifFalse []Claim
	// keyed is set once it is named after a key.
	keyed bool
}

// Consequences is what follows about other unknowns, should a test find that u has some truth value.
func (u *Unknown) Consequences(truth bool) *[]Claim {
	if truth {
		return &u.ifTrue
	}
	return &u.ifFalse
}

// Claim says that an unknown is equal to some known data, or that it is not.
type Claim struct {
	Subject *Unknown
	Data    Value
	Equal   bool
}

// Compound is a tuple, a constructor with its fields, a closure with the values of its free
// variables, or what the library's ref gives, whose one part is a cell.
type Compound struct {
	Summary
	Shell
	Parts []Value
	// keys is a hash of the names of an environment, or of the addresses of a memory.
	keys uint64
	// twin is the last other compound that was found equal to it.
	twin *Compound
}

// Shell is a Compound without its parts. That of a tuple which the specialiser makes for itself is zero.
type Shell struct {
	Form   core.Expr // the Tuple or the Construct that made it
	Lambda *layout.Lambda
	// Defined is when the source made the function of a closure, before it was given any of its arguments.
	Defined int
	Ctor    *value.Constructor
	IsRef   bool
	// IsIndex marks a link of an environment that only repeats what the rest of it holds. See table.go.
	IsIndex bool
}

// NewConstant is a literal of the program.
func NewConstant(form core.Expr, v value.Value) *Constant {
	return &Constant{Summary: Summary{Hash: hashOf(v), Size: int32(1 + value.Bytes(v)/8)}, At: core.From(form), Value: v}
}

func hashOf(v value.Value) uint64 {
	hash := fnv.New64a()
	switch v := v.(type) {
	case value.Int:
		return Mix(1, uint64(v))
	case value.Str:
		hash.Write([]byte(v))
	case value.Big:
		hash.Write(value.ToBig(v).Bytes())
	case value.Data:
		return HashOfConstructor(v.Maker())
	case value.Bool:
		if v {
			return 2
		}
	}
	return Mix(hash.Sum64(), uint64(v.Kind()))
}

// HashOfConstructor is the same in every run, so that residuals are too.
func HashOfConstructor(c *value.Constructor) (hash uint64) {
	for i := range min(len(c.Name), Largest) {
		hash = Mix(hash, uint64(c.Name[i]))
	}
	return hash
}

// Mix combines two hashes.
func Mix(a, b uint64) uint64 {
	const odd = 0x9E3779B97F4A7C15
	h := (a*odd + b + 1) * odd
	return h ^ h>>29
}

// Inner is the one of two variables in scope that is bound inside the other. Either may be nil.
func Inner(a, b *residual.Variable) *residual.Variable {
	if a == nil || b != nil && b.Serial > a.Serial {
		return b
	}
	return a
}

// IsUnknown reports whether nothing at all is known of v.
func IsUnknown(v Value) bool {
	_, ok := v.(*Unknown)
	return ok
}

// IsConstant reports whether v is a *Constant.
func IsConstant(v Value) bool {
	_, ok := v.(*Constant)
	return ok
}

// IsOfKind reports whether v is a constant of some kind.
func IsOfKind(v Value, kind value.Kind) bool {
	c, ok := v.(*Constant)
	return ok && c.Value.Kind() == kind
}

func isCompound(v Value) bool {
	_, ok := v.(*Compound)
	return ok
}

func isCell(v Value) bool { return v.About().holds == cells && !isCompound(v) }

// isStructured tells a compound or a continuation.
func isStructured(v Value) bool { return isCompound(v) || v.About().holds == continuations }

// ConstructorOf is the constructor of meta that made v, if it is known.
func ConstructorOf(v Value) *value.Constructor {
	switch v := v.(type) {
	case *Constant:
		return value.MakerOf(v.Value)
	case *Compound:
		return v.Ctor
	default:
		return nil
	}
}

// IsData tells a tuple or a constructor from a closure or a ref.
func (c *Compound) IsData() bool { return c.Lambda == nil && !c.IsRef }

// IsTuple reports whether π can take c.
func (c *Compound) IsTuple() bool { return c.IsData() && c.Ctor == nil }

// isTagged tells a tuple that stands for a constructor, below meta.
func (c *Compound) isTagged() bool { return c.Ctor == nil && c.Constructor() != "" }

// fields are the parts of data, without the tag that a constructor has below meta.
func (c *Compound) fields() []Value {
	if c.isTagged() {
		return c.Parts[1:]
	}
	return c.Parts
}

// MarkTested notes that the course of specialisation depends on v, and so on all that v was computed from.
func MarkTested(v Value) {
	v.About().tested = true
	c, ok := v.(*Constant)
	if !ok {
		return
	}
	for pending := []*Constant{c}; len(pending) > 0; {
		c, pending = pending[len(pending)-1], pending[:len(pending)-1]
		for _, operand := range c.operands {
			if operand != nil {
				operand.tested = true
				pending = append(pending, operand)
			}
		}
		c.operands = [2]*Constant{}
	}
}
