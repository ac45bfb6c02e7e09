package ocaml

import (
	"strconv"
	"strings"

	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/value"
)

// writer writes forms in OCaml's syntax, with a line for each let.
type writer struct {
	text   strings.Builder
	forms  []core.Mapping
	indent int
}

// precedence is how tightly a form holds together in OCaml.
type precedence uint8

const (
	loosest precedence = iota // let, fun and ;, which reach as far right as they can
	choice
	comparison
	sum
	product
	application
	atom
)

// deepestIndent keeps the text linear in the size of the code.
const deepestIndent = 20

func (w *writer) newLine() {
	w.text.WriteString("\n" + strings.Repeat("  ", min(w.indent, deepestIndent)))
}

// write puts e in parentheses if it is looser than its place allows.
func (w *writer) write(e core.Expr, place precedence) {
	stack.Guard()
	if precedenceOf(e) < place {
		w.text.WriteByte('(')
		defer w.text.WriteByte(')')
	}
	index := len(w.forms)
	w.forms = append(w.forms, core.Mapping{Start: w.text.Len(), Expr: e})
	w.form(e)
	w.forms[index].End = w.text.Len()
}

// after writes some words and then e, on lines of its own if it has several.
func (w *writer) after(words string, e core.Expr, place precedence) {
	w.text.WriteString(words)
	if core.Is[*core.Let](e) || core.Is[*core.LetRec](e) || core.Is[*core.Seq](e) {
		w.indent++
		w.newLine()
		w.write(e, place)
		w.indent--
	} else {
		w.text.WriteByte(' ')
		w.write(e, place)
	}
}

// rest ends a line with some words, and writes what follows a let or a statement.
func (w *writer) rest(words string, e core.Expr) {
	w.text.WriteString(words)
	w.newLine()
	w.write(e, loosest)
}

func (w *writer) form(e core.Expr) {
	switch e := e.(type) {
	case *core.Const:
		w.text.WriteString(literal(e))
	case *core.Var:
		w.text.WriteString(e.Name)
	case *core.Lam:
		w.after("fun "+e.Param+" ->", e.Body, loosest)
	case *core.App:
		w.write(e.Fun, application)
		w.after("", e.Arg, atom)
	case *core.Let:
		w.after("let "+e.Name+" =", e.Bound, loosest)
		w.rest(" in", e.Body)
	case *core.LetRec:
		keyword := "let rec "
		for i, binding := range e.Bindings {
			if i > 0 {
				w.newLine()
				keyword = "and "
			}
			w.after(keyword+binding.Name+" =", binding.Bound, loosest)
		}
		w.rest(" in", e.Body)
	case *core.Seq:
		w.after("ignore", e.First, atom)
		w.rest(";", e.Second)
	case *core.If:
		w.after("if", e.Cond, comparison)
		w.after(" then", e.Then, comparison)
		w.after(" else", e.Else, choice)
	case *core.Binary:
		w.write(e.Left, max(precedenceOf(e), sum))
		w.after(" "+operator(e.Op), e.Right, precedenceOf(e)+1)
	case *core.Print, *core.Assign, *core.While, *core.Tuple, *core.Proj, *core.Error, core.Control, core.Staging, core.Meta: // print has become a call.
		panic(core.Unexpected(e))
	}
}

func precedenceOf(e core.Expr) precedence {
	switch e := e.(type) {
	case *core.Const:
		if n, ok := e.Value.(value.Int); ok && n < 0 {
			return choice
		}
		return atom
	case *core.Var:
		return atom
	case *core.App:
		return application
	case *core.If:
		return choice
	case *core.Binary:
		return precedences[e.Op.Precedence()]
	case *core.Lam, *core.Let, *core.LetRec, *core.Seq:
		return loosest
	case *core.Print, *core.Assign, *core.While, *core.Tuple, *core.Proj, *core.Error, core.Control, core.Staging, core.Meta:
	}
	panic(core.Unexpected(e))
}

var precedences = map[value.Precedence]precedence{value.OfComparison: comparison, value.OfSum: sum, value.OfProduct: product}

func operator(op value.Op) string {
	switch op {
	case value.Mod:
		return "mod"
	case value.Equal:
		return "="
	case value.NotEqual:
		return "<>"
	case value.Join:
		return "^"
	case value.Add, value.Sub, value.Mul, value.Div, value.Less, value.LessEq, value.Greater, value.GreaterEq:
	}
	return op.String()
}

func literal(e *core.Const) string {
	const bound = 1 << 62 // OCaml's integers have 63 bits.
	switch v := e.Value.(type) {
	case value.Bool:
		return strconv.FormatBool(bool(v))
	case value.Int:
		if -bound <= v && v < bound {
			return strconv.FormatInt(int64(v), 10)
		}
	}
	const width = 30
	panic(fault.New(fault.Limit, e.Span(), "tags.too-big", value.Brief(e.Value, width)))
}
