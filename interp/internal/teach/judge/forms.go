package judge

import (
	"iter"
	"slices"
	"strings"

	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/rungs"
	"github.com/rung/rung/interp/internal/lang/syntax"
	"github.com/rung/rung/interp/internal/lang/value"
)

// form is a constructor of the library's Expr.
type form uint8

const (
	number form = iota
	boolean
	text
	null
	variable
	sequence
	add
	subtract
	multiply
	divide
	remainder
	less
	lessOrEqual
	greater
	greaterOrEqual
	equal
	unequal
	concatenate
	let
	lambda
	apply
	letRec
	assign
	conditional
	loop
	tuple
	project
	printing
	failing
	abort
	reset
	shift
	callcc
	formCount
)

var forms = [formCount]struct {
	name string // without its prefix
	// fields has a letter for each: an expression, a name, an integer, a boolean, a string, a list, or the bindings of a letrec.
	fields string
	op     value.Op
}{
	number: {name: "ConstNum", fields: "i"}, boolean: {name: "ConstBool", fields: "b"}, text: {name: "ConstString", fields: "s"},
	null: {name: "Nil"}, variable: {name: "Var", fields: "x"}, sequence: {name: "Seq", fields: "ee"},
	add: {"Add", "ee", value.Add}, subtract: {"Sub", "ee", value.Sub}, multiply: {"Mul", "ee", value.Mul},
	divide: {"Div", "ee", value.Div}, remainder: {"Mod", "ee", value.Mod},
	less: {"LtNum", "ee", value.Less}, lessOrEqual: {"LeNum", "ee", value.LessEq},
	greater: {"GtNum", "ee", value.Greater}, greaterOrEqual: {"GeNum", "ee", value.GreaterEq},
	equal: {"Eq", "ee", value.Equal}, unequal: {"Ne", "ee", value.NotEqual}, concatenate: {"Concat", "ee", value.Join},
	let: {name: "Let", fields: "xee"}, lambda: {name: "Lam", fields: "xe"}, apply: {name: "App", fields: "ee"},
	letRec: {name: "LetRec", fields: "re"}, assign: {name: "Assign", fields: "xe"},
	conditional: {name: "If", fields: "eee"}, loop: {name: "While", fields: "ee"},
	tuple: {name: "Tuple", fields: "l"}, project: {name: "Proj", fields: "ie"},
	printing: {name: "Print", fields: "e"}, failing: {name: "Error", fields: "e"}, abort: {name: "Abort", fields: "e"},
	reset: {name: "Reset", fields: "e"}, shift: {name: "Shift", fields: "e"}, callcc: {name: "Callcc", fields: "e"},
}

// prefixes are those that a constructor of Expr may have, the library's first.
var prefixes = []string{"Expr", "E"}

func (f form) String() string { return prefixes[0] + forms[f].name }

func (f form) takesIntegers() bool { return add <= f && f <= greaterOrEqual }

// formNamed reads a constructor's name, with either prefix or none.
func formNamed(name string) (form, bool) {
	for f := range formCount {
		if prefix, ok := strings.CutSuffix(name, forms[f].name); ok && (prefix == "" || slices.Contains(prefixes, prefix)) {
			return f, true
		}
	}
	return 0, false
}

type formSet uint64

const allForms formSet = 1<<formCount - 1

func setOf(members ...form) (s formSet) {
	for _, f := range members {
		s |= 1 << f
	}
	return s
}

func (s formSet) has(f form) bool           { return s&(1<<f) != 0 }
func (s formSet) hasAll(other formSet) bool { return s&other == other }

func (s formSet) all() iter.Seq[form] {
	return func(yield func(form) bool) {
		for f := range formCount {
			if s.has(f) && !yield(f) {
				return
			}
		}
	}
}

func (s formSet) names(spell func(form) string) (names []string) {
	for f := range s.all() {
		names = append(names, spell(f))
	}
	return names
}

// formsOn lists the forms that a rung has.
func formsOn(rung rungs.Rung) (s formSet) {
	for f := range formCount {
		zero := literal(0)
		sample := term{form: f, name: "x", number: 1, names: []string{"x"}, parts: []*term{zero, zero, zero}}
		if rung.Accepts(&syntax.Program{Body: core.Tree(sample.core(true))}) {
			s |= setOf(f)
		}
	}
	return s
}

var (
	envSlide = setOf(number, boolean, add, variable, let)
	memSlide = envSlide | setOf(sequence, assign)
	lexSlide = envSlide | setOf(lambda, apply, conditional)
)

// slides has the forms of each rung's `data Expr` in the lecture.
var slides = map[string]formSet{
	"arith": setOf(number, add), "env": envSlide, "mem": memSlide,
	"control": memSlide | setOf(less, conditional, loop), "cont": memSlide | setOf(conditional, loop, abort),
	"dyn": lexSlide, "lex": lexSlide, "name": lexSlide, "need": setOf(variable, lambda, apply),
	"lexmem": lexSlide | setOf(assign), rungs.Full.Name: lexSlide | setOf(assign),
}

// language is the programs that may be tried.
type language struct {
	formSet
	// bareAbort says that abort holds an integer, as on the slide, and no expression.
	bareAbort bool
}

// allows refuses, too, a program that uses the value of a while, which the slides leave open.
func (l language) allows(program *term) bool {
	var fits func(t *term, discarded bool) bool
	fits = func(t *term, discarded bool) bool {
		switch {
		case t.form == loop && !discarded, t.form == abort && l.bareAbort && t.parts[0].form != number:
			return false
		case t.form == letRec && (len(t.names) == 2 && t.names[0] == t.names[1] || !allFunctions(t.parts[:len(t.names)])):
			return false
		}
		for i, part := range t.parts {
			if part.uses&setOf(loop, abort, letRec) != 0 && !fits(part, t.discards(i, discarded, program)) {
				return false
			}
		}
		return true
	}
	return l.hasAll(program.uses) && fits(program, false)
}

func allFunctions(terms []*term) bool {
	return !slices.ContainsFunc(terms, func(t *term) bool { return t.form != lambda })
}

// discards reports whether nothing sees the value of a part, given whether anything sees t's own.
func (t *term) discards(part int, discarded bool, program *term) bool {
	switch {
	case t.form == sequence && part == 0, t.form == loop && part == 1:
		return true
	case t.form == let && part == 0:
		return !program.reads(t.name)
	}
	return discarded && part > 0 && setOf(sequence, let, conditional).has(t.form)
}
