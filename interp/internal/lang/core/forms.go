package core

import (
	"fmt"
	"slices"

	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/lang/syntax"
	"github.com/rung/rung/interp/internal/lang/value"
)

// FormOf is the form in which e is written.
func FormOf(e Expr) syntax.Form { return e.form() }

func (*Var) form() syntax.Form       { return syntax.Name }
func (*Lam) form() syntax.Form       { return syntax.Lambda }
func (*App) form() syntax.Form       { return syntax.Apply }
func (*Let) form() syntax.Form       { return syntax.Let }
func (*LetRec) form() syntax.Form    { return syntax.LetRec }
func (*Assign) form() syntax.Form    { return syntax.Assign }
func (*Seq) form() syntax.Form       { return syntax.Sequence }
func (*If) form() syntax.Form        { return syntax.If }
func (*While) form() syntax.Form     { return syntax.While }
func (*Binary) form() syntax.Form    { return syntax.Binary }
func (*Tuple) form() syntax.Form     { return syntax.Tuple }
func (*Proj) form() syntax.Form      { return syntax.Project }
func (*Print) form() syntax.Form     { return syntax.Print }
func (*Error) form() syntax.Form     { return syntax.Error }
func (*Abort) form() syntax.Form     { return syntax.Abort }
func (*Reset) form() syntax.Form     { return syntax.Reset }
func (*Shift) form() syntax.Form     { return syntax.Shift }
func (*Callcc) form() syntax.Form    { return syntax.Callcc }
func (*Bracket) form() syntax.Form   { return syntax.Bracket }
func (*Escape) form() syntax.Form    { return syntax.Escape }
func (*Lift) form() syntax.Form      { return syntax.Lift }
func (*Run) form() syntax.Form       { return syntax.Run }
func (*Construct) form() syntax.Form { return syntax.Construct }
func (*Case) form() syntax.Form      { return syntax.Case }

// A primitive is written as the call of the library that it stands for.
func (*Primitive) form() syntax.Form { return syntax.Apply }

func (e *Const) form() syntax.Form {
	switch e.Value.(type) {
	case value.Str:
		return syntax.String
	case value.Bool:
		return syntax.Boolean
	case value.Nil:
		return syntax.Nil
	default:
		return syntax.Integer
	}
}

// The families of forms. A switch that treats all of one alike names the family.
type (
	// Control is abort, reset, shift or callcc.
	Control interface {
		Expr
		control()
	}
	// Staging is a bracket, an escape, lift or run.
	Staging interface {
		Expr
		staging()
	}
	// Meta is a form that only the rung meta has.
	Meta interface {
		Expr
		meta()
	}
)

func (*Abort) control()   {}
func (*Reset) control()   {}
func (*Shift) control()   {}
func (*Callcc) control()  {}
func (*Bracket) staging() {}
func (*Escape) staging()  {}
func (*Lift) staging()    {}
func (*Run) staging()     {}
func (*Construct) meta()  {}
func (*Case) meta()       {}
func (*Primitive) meta()  {}

// Is reports whether e is the form, or of the family, F.
func Is[F Expr](e Expr) bool {
	_, is := e.(F)
	return is
}

// Subset is the part of the language that a pass takes. A new form is in none until it is listed.
type Subset struct {
	Forms []syntax.Form
	// Without lists the operators that it lacks.
	Without []value.Op
	// Refusal is the catalogue's id of the sentence for any other form, whose text is its {1}. Hint may be empty.
	Refusal, Hint string
}

// Has reports whether the subset has e itself, whatever is inside.
func (s Subset) Has(e Expr) bool {
	binary, isBinary := e.(*Binary)
	return slices.Contains(s.Forms, e.form()) && (!isBinary || !slices.Contains(s.Without, binary.Op))
}

// Require raises a rung error at the first form of the program that the subset lacks.
func (s Subset) Require(program Expr) {
	Walk(program, func(e Expr) bool {
		if !s.Has(e) {
			panic(s.Refuse(e))
		}
		return true
	})
}

// Refuse is the error for a form that the pass does not take.
func (s Subset) Refuse(e Expr) *fault.Error {
	const width = 40
	return fault.New(fault.Rung, e.Span(), s.Refusal, Brief(e, width)).WithHint(s.Hint)
}

// Unexpected is a fault of Rung's own: a form reached code from which a check should have kept it.
func Unexpected(e Expr) error { return fmt.Errorf("there is no case for %T here", e) }
