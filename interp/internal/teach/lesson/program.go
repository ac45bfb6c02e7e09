package lesson

import (
	"slices"
	"strings"

	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/resolve"
	"github.com/rung/rung/interp/internal/lang/syntax"
)

// parse gives nil for a text that is no program.
func parse(text, rung string) (program *syntax.Program) {
	_ = fault.Catch(func() { program = syntax.ParseAs(source.Decode(text), rung) })
	return program
}

// parse reads a text for the rung on which the task's programs run, since meta reads it differently.
func (t *task) parse(text string) *syntax.Program { return parse(text, t.host) }

// langOf is the name on a program's #lang line, or "".
func langOf(text string) string { return syntax.LangOf(source.Decode(text)) }

// plain is text without its layout, and with full-width characters as ASCII.
func plain(text string) string { return strings.Join(strings.Fields(syntax.Plain(text)), " ") }

// sameTerm reports whether two values or programs differ at most in spelling, layout and bound names.
func (t *task) sameTerm(a, b string) bool {
	same := strings.TrimSpace(a) == strings.TrimSpace(b)
	if !same {
		read := func(text string) core.Expr {
			return core.Expand(syntax.ParseAs(source.Decode(text), t.host), core.Options{KeepLetRec: true})
		}
		_ = fault.Catch(func() { same = resolve.AlphaEqual(read(a), read(b)) })
	}
	return same
}

// uses reports whether a program has any of the forms.
func (t *task) uses(text string, forms ...syntax.Form) (found bool) {
	if program := t.parse(text); program != nil {
		syntax.Walk(program.Body, func(n *syntax.Node) bool {
			found = found || slices.Contains(forms, n.Form)
			return !found
		})
	}
	return found
}

// hasSugar leaves out letrec, which sameTerm does not expand.
func (t *task) hasSugar(text string) bool {
	return t.uses(text, syntax.For, syntax.Case, syntax.Construct, syntax.And, syntax.Or, syntax.Not)
}

// definitions are a program's text around its last expression, where a test goes.
type definitions struct {
	*syntax.Program
	before, after string
}

func (t *task) definitionsOf(text string) (d definitions, isProgram bool) {
	program := t.parse(text)
	if program == nil {
		return d, false
	}
	last := program.Body
	for last.Form == syntax.Let || last.Form == syntax.LetRec || last.Form == syntax.Sequence {
		last = last.Last()
	}
	return definitions{program, program.File.Text[:last.Span.Start], program.File.Text[last.Span.End:]}, true
}

// around ends the expression's line, in case it has a comment.
func (d definitions) around(expression string) string {
	return d.before + "(" + expression + "\n)" + d.after
}
