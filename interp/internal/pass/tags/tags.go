// Package tags writes generated code with the paper's tags, as Rung or as OCaml:
// a tag on every value, or only on those that have no simple type.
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

// Options choose how code is written. The zero value is Rung with the tags that are needed.
type Options struct {
	All   bool
	OCaml bool
}

// BytesPerForm is what a form of the code takes while it is tagged and written, about.
func (o Options) BytesPerForm() int64 {
	if o.All {
		return 1024
	}
	return 512
}

// target is a language in which tagged code is written.
type target interface {
	// leftToRight reports whether it evaluates operands in Rung's order.
	leftToRight() bool
	// safeName is a name like the given one that a binder may have. Clashes between two binders are settled later.
	safeName(name string) string
	// compare and print take values of any kind, so each language has its own way with them.
	compare(g *tagger, e *core.Binary, left, right piece) core.Expr
	print(g *tagger, at core.At, arg piece) core.Expr
	// program writes the helpers, the code, and what shows its result.
	program(g *tagger, code piece) (string, []core.Mapping)
}

// Write tags closed code in the forms of twolevel. It raises an error at any other form.
func Write(code core.Expr, options Options) Program {
	g := &tagger{target: rungTarget{}, all: options.All, helpers: map[string]bool{}}
	if options.OCaml {
		g.target = ocamlTarget{}
	}
	if options.All {
		for _, name := range takeOff {
			g.helpers[name] = true
		}
	}
	text, forms := g.target.program(g, g.form(infer(code), nil))
	return Program{text, forms, g.count}
}

// definition is a helper's text, which goes in front of the code that mentions it.
type definition struct{ name, text string }

func defines(definitions []definition, name string) bool {
	return slices.ContainsFunc(definitions, func(d definition) bool { return d.name == name })
}

// prelude is the declaration of the tags, if the code has any, and the helpers that it mentions.
func (g *tagger) prelude(declaration string, definitions []definition) string {
	var text strings.Builder
	if g.count > 0 {
		text.WriteString(declaration + "\n")
	}
	for _, d := range definitions {
		if g.helpers[d.name] {
			text.WriteString(d.text + "\n")
		}
	}
	return text.String()
}
