// Package tags infers which values of generated code need the paper's tags, and puts
// them in: on every value, or only on those that have no simple type.
package tags

import (
	"slices"
	"strings"

	"github.com/rung/rung/interp/internal/lang/core"
)

// Program is tagged code with all that it needs to run.
type Program struct {
	Text string
	// Forms says where in Text each form of the code is, outer ones first.
	Forms []core.Mapping
	// Tags counts the places where the code puts a tag on or takes one off.
	Tags int
}

// Options choose how code is written.
type Options struct {
	All    bool
	Target Target
}

// BytesPerForm is what a form of the code takes while it is tagged and written, about.
func (o Options) BytesPerForm() int64 {
	if o.All {
		return 1024
	}
	return 512
}

// Target is a language in which tagged code is written.
type Target interface {
	// LeftToRight reports whether it evaluates operands in Rung's order.
	LeftToRight() bool
	// SafeName is a name like the given one that a binder may have. Clashes between two binders are settled later.
	SafeName(name string) string
	// Compare and Print take values of any kind, so each language has its own way with them.
	Compare(g *Tagger, e *core.Binary, left, right Piece) core.Expr
	Print(g *Tagger, at core.At, arg Piece) core.Expr
	// Program writes the helpers, the code, and what shows its result.
	Program(g *Tagger, code Piece) (string, []core.Mapping)
}

// Write tags closed code in the forms of twolevel. It raises an error at any other form.
func Write(code core.Expr, options Options) Program {
	g := &Tagger{target: options.Target, All: options.All, helpers: map[string]bool{}}
	if options.All {
		for _, name := range takeOff {
			g.helpers[name] = true
		}
	}
	text, forms := g.target.Program(g, g.form(infer(code), nil))
	return Program{text, forms, g.Count}
}

// Definition is a helper's text, which goes in front of the code that mentions it.
type Definition struct{ Name, Text string }

// Defines reports whether a helper has the name.
func Defines(definitions []Definition, name string) bool {
	return slices.ContainsFunc(definitions, func(d Definition) bool { return d.Name == name })
}

// Prelude is the declaration of the tags, if the code has any, and the helpers that it mentions.
func (g *Tagger) Prelude(declaration string, definitions []Definition) string {
	var text strings.Builder
	if g.Count > 0 {
		text.WriteString(declaration + "\n")
	}
	for _, d := range definitions {
		if g.helpers[d.Name] {
			text.WriteString(d.Text + "\n")
		}
	}
	return text.String()
}
