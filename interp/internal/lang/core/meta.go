package core

import (
	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/lang/value"
)

// The forms of the rung meta. On the other rungs, constructors and case are sugar.
type (
	// Construct is a constructor with all its fields. A list is made of value.EmptyList and value.Cons.
	Construct struct {
		At
		Ctor   *value.Constructor
		Fields []Expr
	}
	// Case is `case Subject of Arms`.
	Case struct {
		At
		Subject Expr
		Arms    []Arm
		Written Written
		// Function is the name of the function whose clauses the arms are.
		Function string
	}
	// Primitive is what the library cannot write in Rung. It evaluates its arguments under every strategy.
	Primitive struct {
		At
		Op   PrimitiveOp
		Args []Expr
	}
)

// Written says what the student wrote for a Case.
type Written uint8

// The things that mean a Case.
const (
	AsCase      Written = iota
	AsLet               // `let p = e in b`
	AsParameter         // `λp. b`, whose subject is the Var of a new parameter
	AsClauses           // whose subject is a Tuple of the Vars of new parameters, even if there is just one
)

// Arm is `Pattern -> Body`.
type Arm struct {
	At
	Pattern *Pattern
	Body    Expr
}

// PatternKind says which of a Pattern's fields count.
type PatternKind uint8

// The kinds of pattern.
const (
	AnyPattern     PatternKind = iota // `_` and `()`
	NamePattern                       // Name
	LiteralPattern                    // Value
	TuplePattern                      // Parts
	DataPattern                       // Ctor, and Parts for its fields
)

// Pattern is what an arm takes.
type Pattern struct {
	At
	Kind  PatternKind
	Name  string
	Value value.Value
	Ctor  *value.Constructor
	Parts []*Pattern
}

// Looks reports whether the pattern evaluates the part that it is matched against.
func (p *Pattern) Looks() bool { return p.Kind != AnyPattern && p.Kind != NamePattern }

// Names lists the names that the pattern binds, in the order of the text.
func (p *Pattern) Names() []string { return p.appendNames(nil) }

func (p *Pattern) appendNames(names []string) []string {
	stack.Guard()
	if p.Kind == NamePattern {
		return append(names, p.Name)
	}
	for _, part := range p.Parts {
		names = part.appendNames(names)
	}
	return names
}

// respell is a copy of the pattern that takes its names from the front of a list.
func (p *Pattern) respell(names *[]string) *Pattern {
	stack.Guard()
	copied := *p
	if p.Kind == NamePattern {
		copied.Name, *names = (*names)[0], (*names)[1:]
	}
	copied.Parts = make([]*Pattern, len(p.Parts))
	for i, part := range p.Parts {
		copied.Parts[i] = part.respell(names)
	}
	return &copied
}

// PrimitiveOp is the library's name for a primitive.
type PrimitiveOp string

// The primitives.
const (
	Chars    PrimitiveOp = "chars"
	Ord      PrimitiveOp = "ord"
	Chr      PrimitiveOp = "chr"
	IsDigit  PrimitiveOp = "isDigit"
	IsLetter PrimitiveOp = "isLetter"
	IsSpace  PrimitiveOp = "isSpace"
	ToInt    PrimitiveOp = "toInt"
	Show     PrimitiveOp = "show"
	Ref      PrimitiveOp = "ref"
	Get      PrimitiveOp = "get"
	Set      PrimitiveOp = "set"
	// Misuse raises the error that the function it stands in cannot take a value.
	Misuse PrimitiveOp = "misuse"
)
