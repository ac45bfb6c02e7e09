// Package rungs says which forms and which semantics each rung has.
package rungs

// Scope is the environment in which a function's body runs.
type Scope string

// The scopes.
const (
	Lexical Scope = "lexical"
	Dynamic Scope = "dynamic"
)

// Strategy is when an argument, a let's right-hand side and a tuple's component are evaluated.
type Strategy string

// The strategies.
const (
	ByValue     Strategy = "value"
	ByReference Strategy = "reference"
	ByName      Strategy = "name"
	ByNeed      Strategy = "need"
)

// Delays reports whether the strategy makes thunks.
func (s Strategy) Delays() bool { return s == ByName || s == ByNeed }

// Semantics is a scope and a strategy.
type Semantics struct {
	Scope    Scope
	Strategy Strategy
}

// Default is the semantics of a program that asks for none.
var Default = Semantics{Lexical, ByValue}

// AllSemantics lists the eight.
var AllSemantics = []Semantics{
	{Lexical, ByValue}, {Lexical, ByReference}, {Lexical, ByName}, {Lexical, ByNeed},
	{Dynamic, ByValue}, {Dynamic, ByReference}, {Dynamic, ByName}, {Dynamic, ByNeed},
}

func (s Semantics) String() string { return string(s.Scope) + "/" + string(s.Strategy) }
