package term

import (
	"slices"
	"strings"

	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/lang/syntax"
	"github.com/rung/rung/interp/internal/lang/value"
)

// Vocabulary is the constructors from which a program of meta builds its quotes: its own, or else the library's.
type Vocabulary struct {
	prefix     string // "Expr" or "E", whichever the program uses more
	declared   map[*constructor]*syntax.Constructor
	meanings   map[*value.Constructor]*constructor
	isLibrarys bool
}

// inLibrary is the library's constructor for a form, or nil for sugar and staging, which no quote holds.
func (c *constructor) inLibrary() *syntax.Constructor {
	return syntax.LibraryConstructor(c.name(Haskell))
}

// VocabularyOf finds the constructors of a program's quotes. A program that declares none has the library's.
func VocabularyOf(program *syntax.Program) *Vocabulary {
	v := &Vocabulary{prefix: "Expr", declared: map[*constructor]*syntax.Constructor{}, meanings: map[*value.Constructor]*constructor{}}
	library := map[*constructor]*syntax.Constructor{}
	short := 0
	for i := range constructors {
		c := &constructors[i]
		if library[c] = c.inLibrary(); library[c] == nil {
			delete(library, c)
		} else if own := program.Constructors["Expr"+c.haskell]; own != nil {
			v.declared[c] = own
		} else if own := program.Constructors["E"+c.haskell]; own != nil {
			v.declared[c] = own
			short++
		}
	}
	if 2*short > len(v.declared) {
		v.prefix = "E"
	}
	if len(v.declared) == 0 {
		v.declared, v.isLibrarys = library, true
	}
	for c, ctor := range v.declared {
		if len(ctor.Fields) == len(c.fields) {
			v.meanings[ctor.Value] = c
		}
	}
	return v
}

// IsLibrarys reports whether the program declares none of the constructors itself.
func (v *Vocabulary) IsLibrarys() bool { return v.isLibrarys }

// Has reports whether a quote can hold a form. The operator counts only for syntax.Binary.
func (v *Vocabulary) Has(form syntax.Form, op value.Op) bool {
	ctor := v.declared[constructorOf(&syntax.Node{Form: form, Op: op})]
	return ctor != nil && v.meanings[ctor.Value] != nil
}

// AbortsWithInteger reports whether the program declares `ExprAbort Int`, as the lecture does.
func (v *Vocabulary) AbortsWithInteger() bool {
	ctor := v.declared[constructorOf(&syntax.Node{Form: syntax.Abort})]
	return ctor != nil && (slices.Equal(ctor.Fields, []string{"Int"}) || slices.Equal(ctor.Fields, []string{"Integer"}))
}

// Types lists the types of the constructors, perhaps more than once.
func (v *Vocabulary) Types() (types []*value.Type) {
	for ctor := range v.meanings {
		types = append(types, ctor.Type)
	}
	return types
}

// Build is the expression of meta that constructs a tree with no sugar but letrec.
// It raises a syntax error at the first form for which there is no constructor.
func (v *Vocabulary) Build(tree *syntax.Node) *syntax.Node {
	w := writer{language: Haskell, bareAbort: v.AbortsWithInteger(), isDynamic: map[string]bool{}}
	built := v.build(w.term(tree, false), &syntax.Node{})
	syntax.CheckNesting(built)
	return built
}

func (v *Vocabulary) build(t *term, around *syntax.Node) *syntax.Node {
	stack.Guard()
	n := &syntax.Node{Span: around.Span, Text: t.text}
	switch t.sort {
	case integer:
		n.Form = syntax.Integer
	case boolean:
		n.Form = syntax.Boolean
	case text:
		n.Form = syntax.String
	case list:
		n.Form = syntax.List
	case tuple:
		n.Form, n.Text = syntax.Tuple, "("
	default:
		n.Form, n.Span, n.Ctor = syntax.Construct, t.span, v.constructorFor(t)
		n.Text = n.Ctor.Name
	}
	for _, item := range t.items {
		n.Parts = append(n.Parts, v.build(item, n))
	}
	return n
}

func (v *Vocabulary) constructorFor(t *term) *syntax.Constructor {
	c, _ := find(t.text, Haskell)
	name := v.prefix + c.haskell
	switch ctor := v.declared[c]; {
	case ctor == nil:
		panic(fault.New(fault.Syntax, t.span, "syntax.quote.undeclared", name).WithHint("syntax.quote.add", v.line(c, name)))
	case len(ctor.Fields) != len(c.fields):
		panic(fault.New(fault.Syntax, t.span, "syntax.quote.fields", ctor.Name, len(ctor.Fields), len(c.fields)).
			WithHint("syntax.quote.declare", v.line(c, ctor.Name)))
	case c.form == syntax.Abort && v.AbortsWithInteger() && t.items[0].sort != integer:
		panic(fault.New(fault.Syntax, t.span, "syntax.quote.abort", ctor.Declaration()).WithHint("syntax.quote.declare", v.line(c, ctor.Name)))
	default:
		return ctor
	}
}

// line is the alternative that declares a constructor as the library does, in the program's own type.
func (v *Vocabulary) line(c *constructor, name string) string {
	fields := strings.Join(c.inLibrary().Fields, " ")
	for i := range constructors {
		if own := v.declared[&constructors[i]]; own != nil {
			fields = strings.ReplaceAll(fields, "Expr", own.Type.Head[0])
			break
		}
	}
	return strings.TrimSpace("| " + name + " " + fields)
}
