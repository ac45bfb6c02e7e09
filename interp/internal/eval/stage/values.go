package stage

import (
	"github.com/rung/rung/interp/internal/eval/derive"
	"github.com/rung/rung/interp/internal/eval/environ"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/resolve"
	"github.com/rung/rung/interp/internal/lang/value"
)

type (
	// Value is an integer, a boolean, or one of the three below.
	Value = value.Value
	// Env gives each variable its value. That of a dynamic variable is its code.
	Env = environ.Env[Value]

	// Code is the paper's Dyn. Its binders have unique names.
	Code struct{ Expr core.Expr }
	// Closure is a static function.
	Closure struct {
		*core.Lam
		Env *Env
	}
	// Continuation is what a static shift captured.
	Continuation struct{ Resume Cont }
)

func (Code) Kind() value.Kind          { return value.CodeKind }
func (*Closure) Kind() value.Kind      { return value.FunctionKind }
func (*Continuation) Kind() value.Kind { return value.FunctionKind }

func (c Code) Source() string {
	CheckSize(c.Expr, value.BytesPerForm, 0)
	return core.Text(resolve.Rename(c.Expr))
}

func (c *Closure) Source() string { return c.Lam.Source() }

func (c Code) Phrase() derive.Phrase     { return derive.Phrase{".<", c.Expr, ">."} }
func (c *Closure) Phrase() derive.Phrase { return derive.Phrase{"⟨", c.Lam, ", ", c.Env, "⟩"} }
