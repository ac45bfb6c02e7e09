package ladder

import (
	"github.com/rung/rung/interp/internal/eval/derive"
	"github.com/rung/rung/interp/internal/eval/environ"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/value"
)

// The slides' types, under names as short as theirs.
type (
	// Value is Val.
	Value = value.Value
	// Tuple is VT.
	Tuple = value.Tuple
	// Env is Env a.
	Env[T any] = environ.Env[T]

	// Function is VFunction: a function as its source alone.
	Function struct{ *core.Lam }
	// Closure is VClosure: a function and the environment in which it was made.
	Closure[T any] struct {
		*core.Lam
		Env *Env[T]
	}
	// Thunk is TT: an expression that call by name has delayed.
	Thunk struct {
		Expr core.Expr
		Env  *Env[*Thunk]
	}
	// StoredThunk is VThunk: an expression that call by need has delayed.
	// It is a Value so that a cell can hold it, but no expression yields one.
	StoredThunk struct {
		Expr core.Expr
		Env  *Env[Addr]
	}
)

// zero is the value of the forms that are there for their effect.
var zero Value = value.Int(0)

func (Function) Kind() value.Kind     { return value.FunctionKind }
func (*Closure[T]) Kind() value.Kind  { return value.FunctionKind }
func (*StoredThunk) Kind() value.Kind { return value.CodeKind }

func (f Function) Source() string    { return f.Lam.Source() }
func (c *Closure[T]) Source() string { return c.Lam.Source() }

func (f Function) Phrase() derive.Phrase     { return derive.Phrase{f.Lam} }
func (c *Closure[T]) Phrase() derive.Phrase  { return derive.Phrase{"⟨", c.Lam, ", ", c.Env, "⟩"} }
func (t *Thunk) Phrase() derive.Phrase       { return thunkPhrase(t.Expr, t.Env) }
func (t *StoredThunk) Phrase() derive.Phrase { return thunkPhrase(t.Expr, t.Env) }

func thunkPhrase(e core.Expr, env derive.Environment) derive.Phrase {
	return derive.Phrase{"thunk(", e, ", ", env, ")"}
}
