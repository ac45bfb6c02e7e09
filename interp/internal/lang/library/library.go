// Package library holds the names that are in scope around a program on meta.
//
// Each file beside this one is a letrec, and they see each other's names. A name
// that ends in a prime is a private helper of the one without. Two words are the
// machine's: a body that is just `primitive`, and `misuse v`, which raises an error.
// What each name does is in the catalogue, as library.txt, for the editor and the manual alike.
package library

import (
	"embed"
	"strings"
	"sync"

	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/syntax"
	"github.com/rung/rung/interp/internal/lang/value"
)

//go:embed *.rung
var files embed.FS

var areas = []string{"lists", "basics", "strings", "cells", "lecture"}

// Definition is one name of the library.
type Definition struct {
	Name   string
	Params []string
	// Value is a closed λ but for the library's names, or a constructor that has no fields.
	Value core.Expr
	// Area names its file, in which it starts at line.
	Area string
	line int
	span source.Span
}

// Owner is the name that users know: the definition's own, or that of the function that it helps.
func (d *Definition) Owner() string { return strings.TrimRight(d.Name, "'") }

func (d *Definition) isPublic() bool { return d.Owner() == d.Name }

type contents struct {
	all   []*Definition
	named map[string]*Definition
}

var read = sync.OnceValue(func() contents {
	c, offset := contents{named: map[string]*Definition{}}, int32(source.LibraryOffset)
	for _, area := range areas {
		file := source.Decode(textOf(area))
		c.all = append(c.all, definitionsIn(file, area, offset)...)
		offset += file.Whole().End
	}
	for _, d := range c.all {
		c.named[d.Name] = d
	}
	c.named["@"] = c.named["append"]
	c.named["emptyEnv"].Value.(*core.Construct).Ctor.Type.Notation = value.AsEnvironment
	c.named["emptyMemory"].Value.(*core.Construct).Ctor.Type.Notation = value.AsMemory
	return c
})

func textOf(area string) string {
	text, _ := files.ReadFile(area + ".rung") // it is embedded
	return string(text)
}

func definitionsIn(file *source.File, area string, offset int32) (definitions []*Definition) {
	program := syntax.Parse(file)
	syntax.Walk(program.Body, func(n *syntax.Node) bool {
		n.Span = source.Span{Start: n.Span.Start + offset, End: n.Span.End + offset}
		return true
	})
	for _, binding := range core.Expand(program, core.Options{KeepLetRec: true}).(*core.LetRec).Bindings {
		d := &Definition{Name: binding.Name, Area: area, line: file.Line(binding.Start - offset), span: binding.Span()}
		for lam, ok := binding.Bound.(*core.Lam); ok; lam, ok = lam.Body.(*core.Lam) {
			d.Params = append(d.Params, lam.Param)
		}
		d.Value = d.withPrimitives(binding.Bound)
		definitions = append(definitions, d)
	}
	return definitions
}

func (d *Definition) withPrimitives(e core.Expr) core.Expr {
	at, children := core.From(e), core.Children(e)
	switch {
	case isWord(e, "primitive"):
		for _, param := range d.Params {
			children = append(children, &core.Var{At: at, Name: param})
		}
		return &core.Primitive{At: at, Op: core.PrimitiveOp(d.Name), Args: children}
	case core.Is[*core.App](e) && isWord(children[0], string(core.Misuse)):
		return &core.Primitive{At: at, Op: core.Misuse, Args: children[1:]}
	}
	for i, child := range children {
		children[i] = d.withPrimitives(child)
	}
	return core.Rebuild(e, children)
}

func isWord(e core.Expr, word string) bool {
	name, ok := e.(*core.Var)
	return ok && name.Name == word
}

// Has reports whether a program on meta can use the name without binding it.
func Has(name string) bool {
	d := Find(name)
	return d != nil && d.isPublic()
}

// Find is the definition of a name, public or not, or nil.
func Find(name string) *Definition { return read().named[name] }

// At is the definition in which a span of the library lies.
func At(span source.Span) *Definition {
	for _, d := range read().all {
		if d.span.Start <= span.Start && span.End <= d.span.End {
			return d
		}
	}
	return nil
}

// Public lists the definitions that a program can use, in the order of the files.
func Public() (definitions []*Definition) {
	for _, d := range read().all {
		if d.isPublic() {
			definitions = append(definitions, d)
		}
	}
	return definitions
}

// Names lists the names of Public.
func Names() (names []string) {
	for _, d := range Public() {
		names = append(names, d.Name)
	}
	return names
}
