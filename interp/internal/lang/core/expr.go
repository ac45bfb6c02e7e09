// Package core is the small language that evaluators see, and the expansion of sugar into it.
package core

import (
	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/lang/syntax"
	"github.com/rung/rung/interp/internal/lang/value"
)

// Expr is a form of the core language. Trees are never changed once built.
// It is sealed, and the lint checks that every switch over it has all the forms.
//
//sumtype:decl
type Expr interface {
	form() syntax.Form
	// Span is the text that the form came from. For an expansion or generated
	// code, it is the form that the user typed.
	Span() source.Span
}

// At gives a form its span.
type At source.Span

// Span implements Expr.
func (at At) Span() source.Span { return source.Span(at) }

// From is the span of e, for a form that is made from it.
func From(e Expr) At { return At(e.Span()) }

type (
	// Const is an integer, a boolean, nil or a string.
	Const struct {
		At
		Value value.Value
	}
	// Var is `x`.
	Var struct {
		At
		Name string
	}
	// Lam is `λParam. Body`.
	Lam struct {
		At
		Param string
		Body  Expr
		// Typed is the function with its sugar, if the user wrote it.
		Typed *syntax.Node
	}
	// App is `Fun Arg`.
	App struct {
		At
		Fun, Arg Expr
	}
	// Let is `let Name = Bound in Body`.
	Let struct {
		At
		Name        string
		Bound, Body Expr
		// Matches is the type of the arms, if this binds the subject of a case that was expanded.
		Matches *value.Type
	}
	// LetRec is `letrec`, where it is not sugar: under name and need, inside
	// brackets, and on twolevel and letins.
	LetRec struct {
		At
		Bindings []Binding
		Body     Expr
	}
	// Assign is `Name := Value`.
	Assign struct {
		At
		Name  string
		Value Expr
		// Ties is true for one that the expansion of a letrec made.
		Ties bool
	}
	// Seq is `First; Second`.
	Seq struct {
		At
		First, Second Expr
	}
	// If is `if Cond then Then else Else`.
	If struct {
		At
		Cond, Then, Else Expr
	}
	// While is `while Cond do Body`.
	While struct {
		At
		Cond, Body Expr
	}
	// Binary is `Left Op Right`.
	Binary struct {
		At
		Op          value.Op
		Left, Right Expr
	}
	// Tuple is `[a, b]`. Ctor and Type name the constructor that expanded to it, if one did.
	Tuple struct {
		At
		Items []Expr
		Ctor  string
		Type  *value.Type
		// Round is true for a tuple of meta, which is written `(a, b)`.
		Round bool
	}
	// Proj is `πIndex Of`, counted from 1.
	Proj struct {
		At
		Index int
		Of    Expr
	}
	// Print is `print Arg`.
	Print struct {
		At
		Arg Expr
	}
	// Error is `error Arg`.
	Error struct {
		At
		Arg Expr
	}
	// Abort is `abort Arg`.
	Abort struct {
		At
		Arg Expr
	}
	// Reset is `reset Arg`.
	Reset struct {
		At
		Arg Expr
	}
	// Shift is `shift Arg`.
	Shift struct {
		At
		Arg Expr
	}
	// Callcc is `callcc Arg`.
	Callcc struct {
		At
		Arg Expr
	}
	// Bracket is `.<Arg>.`.
	Bracket struct {
		At
		Arg Expr
	}
	// Escape is `.~Arg`.
	Escape struct {
		At
		Arg Expr
	}
	// Lift is `lift Arg`.
	Lift struct {
		At
		Arg Expr
	}
	// Run is `.!Arg`.
	Run struct {
		At
		Arg Expr
	}
)

// Binding is one `Name = Bound` of a LetRec.
type Binding struct {
	At
	Name  string
	Bound Expr
}
