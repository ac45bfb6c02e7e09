package judge

import (
	"slices"

	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/rungs"
	"github.com/rung/rung/interp/internal/lang/syntax"
	quotes "github.com/rung/rung/interp/internal/lang/term"
	"github.com/rung/rung/interp/internal/lang/value"
)

// declarations are the constructors that a program's quotes would use: its own, or else the library's.
type declarations struct {
	language
	constructors
	// own is the program's type of syntax trees, if it has one, and at is its place.
	own *syntax.Type
	at  source.Span
}

func declarationsOf(tree *syntax.Program) (d declarations) {
	vocabulary := quotes.VocabularyOf(tree)
	d.bareAbort, d.at = vocabulary.AbortsWithInteger(), tree.Body.Span
	for f := range formCount {
		ctor := tree.Constructors[prefixes[0]+forms[f].name]
		if ctor == nil {
			ctor = tree.Constructors[prefixes[1]+forms[f].name]
		}
		if ctor != nil {
			d.own, d.at = ctor.Type, ctor.Type.Span
		} else if vocabulary.IsLibrarys() {
			ctor = syntax.LibraryConstructor(f.String())
		}
		if ctor != nil && len(ctor.Fields) == len(forms[f].fields) {
			d.constructors[f], d.formSet = ctor.Value, d.formSet|setOf(f)
		}
	}
	return d
}

// FormsOf names the forms that a program's `data Expr` has, as Options.Forms takes them.
func FormsOf(tree *syntax.Program) []string { return declarationsOf(tree).names(form.String) }

// Likeliest is the rung that an interpreter is probably for, by its forms alone. For those of dyn and name that is lex.
func Likeliest(tree *syntax.Program) string {
	declared := declarationsOf(tree).formSet
	for _, name := range []string{"arith", "env", "mem", "control", "cont", "lex", "lexmem"} {
		if formsOn(referenceNamed(name).Rung).hasAll(declared) {
			return name
		}
	}
	return rungs.Full.Variants()[0].Variant()
}

// checkNames raises an error for a `data Expr` with none of the lecture's names, which would be given the library's trees.
func (d declarations) checkNames(tree *syntax.Program) {
	for _, declared := range tree.Types {
		if d.own == nil && declared.Head[0] == prefixes[0] {
			panic(fault.New(fault.Type, declared.Span, "judge.other-names").WithHint("judge.other-names.hint"))
		}
	}
}

func (d declarations) spell(f form) string { return d.constructors[f].Name }

// besides names the constructors of the program's own type that are not among these.
func (d declarations) besides(names []string) (others []string) {
	if d.own != nil {
		for _, ctor := range d.own.Constructors {
			if !slices.Contains(names, ctor.Name) {
				others = append(others, ctor.Name)
			}
		}
	}
	return others
}

// unwritten has the forms that no pattern takes, or only in an arm that is `error "TODO"`.
// It is empty unless the interpreter failed on a program with one of them.
func (d declarations) unwritten(program core.Expr, l language, found *difference) formSet {
	missing := l.formSet
	var take func(p *core.Pattern)
	take = func(p *core.Pattern) {
		if i := slices.Index(d.constructors[:], p.Ctor); p.Ctor != nil && i >= 0 {
			missing &^= setOf(form(i))
		} else if p.Kind == core.TuplePattern {
			for _, part := range p.Parts {
				take(part)
			}
		}
	}
	core.Walk(program, func(e core.Expr) bool {
		if match, ok := e.(*core.Case); ok {
			for _, arm := range match.Arms {
				if !isBlank(arm.Body) {
					take(arm.Pattern)
				}
			}
		}
		return true
	})
	if found.got.Error == nil || missing&found.program.uses == 0 {
		return 0
	}
	return missing
}

func isBlank(e core.Expr) bool {
	if failure, ok := e.(*core.Error); ok {
		reason, isConstant := failure.Arg.(*core.Const)
		return isConstant && reason.Value == value.Str("TODO")
	}
	return false
}
