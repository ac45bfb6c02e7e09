package lesson

import (
	"slices"
	"strings"

	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/resolve"
	"github.com/rung/rung/interp/internal/lang/rungs"
	"github.com/rung/rung/interp/internal/lang/syntax"
)

// parse gives nil for a text that is no program.
func parse(text string) (program *syntax.Program) {
	_ = fault.Catch(func() { program = syntax.Parse(source.Decode(text)) })
	return program
}

// rungOf is the rung that a program's #lang line picks, or the default.
func rungOf(text string) string {
	if program := parse(text); program != nil && program.Lang != nil {
		return program.Lang.Text
	}
	return rungs.Full.Name
}

// plain is text without its layout, and with full-width characters as ASCII.
func plain(text string) string { return strings.Join(strings.Fields(syntax.Plain(text)), " ") }

// sameTerm reports whether two values or programs differ at most in spelling, layout and bound names.
func sameTerm(a, b string) bool {
	same := strings.TrimSpace(a) == strings.TrimSpace(b)
	if !same {
		options := core.Options{KeepLetRec: true}
		_ = fault.Catch(func() { same = resolve.AlphaEqual(core.Read(a, options), core.Read(b, options)) })
	}
	return same
}

// uses reports whether a program has any of the forms.
func uses(text string, forms ...syntax.Form) (found bool) {
	if program := parse(text); program != nil {
		syntax.Walk(program.Body, func(n *syntax.Node) bool {
			found = found || slices.Contains(forms, n.Form)
			return !found
		})
	}
	return found
}

// hasSugar leaves out letrec, which sameTerm does not expand.
func hasSugar(text string) bool {
	return uses(text, syntax.For, syntax.Case, syntax.Construct, syntax.And, syntax.Or, syntax.Not)
}

func prints(text string) bool { return uses(text, syntax.Print) }

// definitions are a program's text around its last expression, where a test goes.
type definitions struct{ before, after string }

func definitionsOf(text string) (d definitions, isProgram bool) {
	program := parse(text)
	if program == nil {
		return d, false
	}
	last := program.Body
	for last.Form == syntax.Let || last.Form == syntax.LetRec || last.Form == syntax.Sequence {
		last = last.Last()
	}
	return definitions{program.File.Text[:last.Span.Start], program.File.Text[last.Span.End:]}, true
}

// around ends the expression's line, in case it has a comment.
func (d definitions) around(expression string) string {
	return d.before + "(" + expression + "\n)" + d.after
}
