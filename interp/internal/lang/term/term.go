// Package term reads and writes programs as constructor terms, as course work
// in Haskell and OCaml has them: `ExprAdd (ExprVar "x") (ExprConstNum 1)`, `Add(Var "x", Int 1)`.
package term

import (
	"strings"

	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/lang/syntax"
	"github.com/rung/rung/interp/internal/lang/value"
)

// Language is the language in which a term is written.
type Language string

// The languages.
const (
	Haskell Language = "haskell"
	OCaml   Language = "ocaml"
)

// term is a piece of Haskell or OCaml data, before it means anything.
type term struct {
	sort  sort
	span  source.Span
	text  string // a constructor's name, or a literal's content
	items []*term
}

// sort is what a term is. The letters spell a constructor's fields.
type sort byte

const (
	constructed sort = 'e'
	integer     sort = 'i'
	boolean     sort = 'b'
	text        sort = 's'
	list        sort = 'l'
	tuple       sort = 't'
	// These two are only ever asked for.
	name     sort = 'x' // a string that can be a variable
	bindings sort = 'r' // a list of pairs of a name and an expression
)

// constructor is a form of Rung, as terms spell it.
type constructor struct {
	form   syntax.Form
	op     value.Op
	fields string
	// The names in each language, without Haskell's prefix. Both also read each other's, and the synonyms.
	haskell, ocaml, synonyms string
}

var constructors = []constructor{
	{syntax.Integer, 0, "i", "ConstNum", "Int", "Num ConstInt"},
	{syntax.Boolean, 0, "b", "ConstBool", "Bool", ""},
	{syntax.String, 0, "s", "ConstString", "String", "Str ConstStr"},
	{syntax.Nil, 0, "", "Nil", "Nil", "ConstNil Unit"},
	{syntax.Name, 0, "x", "Var", "Var", ""},
	{syntax.Lambda, 0, "xe", "Lam", "Fun", "Lambda"},
	{syntax.Apply, 0, "ee", "App", "App", ""},
	{syntax.Let, 0, "xee", "Let", "Let", ""},
	{syntax.LetRec, 0, "re", "LetRec", "LetRec", "Letrec"},
	{syntax.Assign, 0, "xe", "Assign", "Assign", ""},
	{syntax.Sequence, 0, "ee", "Seq", "Seq", ""},
	{syntax.If, 0, "eee", "If", "If", ""},
	{syntax.While, 0, "ee", "While", "While", ""},
	{syntax.For, 0, "xeee", "For", "For", ""},
	{syntax.Tuple, 0, "l", "Tuple", "Tuple", ""},
	{syntax.Project, 0, "ie", "Proj", "Proj", ""},
	{syntax.Binary, value.Add, "ee", "Add", "Add", ""},
	{syntax.Binary, value.Sub, "ee", "Sub", "Sub", ""},
	{syntax.Binary, value.Mul, "ee", "Mul", "Mul", ""},
	{syntax.Binary, value.Div, "ee", "Div", "Div", ""},
	{syntax.Binary, value.Mod, "ee", "Mod", "Mod", ""},
	{syntax.Binary, value.Less, "ee", "LtNum", "Lt", "Less"},
	{syntax.Binary, value.LessEq, "ee", "LeNum", "Le", "Leq LeqNum"},
	{syntax.Binary, value.Greater, "ee", "GtNum", "Gt", "Greater"},
	{syntax.Binary, value.GreaterEq, "ee", "GeNum", "Ge", "Geq GeqNum"},
	{syntax.Binary, value.Equal, "ee", "Eq", "Eq", "EqNum Equal"},
	{syntax.Binary, value.NotEqual, "ee", "Ne", "Ne", "NeNum Neq NeqNum"},
	{syntax.Binary, value.Join, "ee", "Concat", "Concat", ""},
	{syntax.And, 0, "ee", "And", "And", ""},
	{syntax.Or, 0, "ee", "Or", "Or", ""},
	{syntax.Not, 0, "e", "Not", "Not", ""},
	{syntax.Negate, 0, "e", "Neg", "Neg", ""},
	{syntax.Print, 0, "e", "Print", "Print", ""},
	{syntax.Error, 0, "e", "Error", "Error", ""},
	{syntax.Abort, 0, "e", "Abort", "Abort", ""},
	{syntax.Reset, 0, "e", "Reset", "Reset", ""},
	{syntax.Shift, 0, "e", "Shift", "Shift", ""},
	{syntax.Callcc, 0, "e", "Callcc", "Callcc", "CallCC"},
	{syntax.Lift, 0, "e", "Lift", "Lift", ""},
	{syntax.Run, 0, "e", "Run", "Run", ""},
	{syntax.Bracket, 0, "e", "Bracket", "Bracket", ""},
	{syntax.Escape, 0, "e", "Escape", "Escape", ""},
}

// regroup gives n the parts that its form has, from one for each name and expression among its constructor's fields.
// Most forms have just those.
func regroup(n *syntax.Node) *syntax.Node {
	if n.Form == syntax.Name || n.Form == syntax.Assign {
		n.Text, n.Parts = n.Parts[0].Text, n.Parts[1:]
	} else if n.Form == syntax.Let {
		n.Parts = []*syntax.Node{binding(n.Parts[0], n.Parts[1]), n.Parts[2]}
	}
	return n
}

// ungrouped is the parts from which regroup makes those of n.
func ungrouped(n *syntax.Node) []*syntax.Node {
	if n.Form == syntax.Name || n.Form == syntax.Assign {
		return append([]*syntax.Node{{Form: syntax.Name, Text: n.Text}}, n.Parts...)
	} else if n.Form == syntax.Let {
		return []*syntax.Node{n.Parts[0].Parts[0], n.Parts[0].Last(), n.Last()}
	}
	return n.Parts
}

var byName = func() map[string]*constructor {
	all := map[string]*constructor{}
	for i, c := range constructors {
		for _, name := range append(strings.Fields(c.synonyms), c.haskell, c.ocaml) {
			all[name] = &constructors[i]
		}
	}
	return all
}()

func (c *constructor) name(language Language) string {
	if language == Haskell {
		return "Expr" + c.haskell
	}
	return c.ocaml
}

// find is the constructor that a language spells so, or nil. An OCaml one that ends in S is static.
func find(spelt string, language Language) (c *constructor, static bool) {
	if language == Haskell {
		for _, prefix := range []string{"Expr", "E"} {
			if rest, ok := strings.CutPrefix(spelt, prefix); ok && byName[rest] != nil {
				return byName[rest], false
			}
		}
		return nil, false
	}
	plain, marked := strings.CutSuffix(spelt, "S")
	c = byName[plain]
	return c, c != nil && (marked || c.form == syntax.Lift || c.form == syntax.Run)
}

// Guess is the language of which a name is a constructor, or "".
func Guess(spelt string) Language {
	for _, language := range []Language{OCaml, Haskell} {
		if c, _ := find(spelt, language); c != nil {
			return language
		}
	}
	return ""
}
