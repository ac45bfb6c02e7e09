// Package generate writes random programs for property tests. One seed always gives one program.
//
// Programs are built by type and their loops count down, so that most end in a
// value. A name always has the same type, so that they often do under dynamic scope too.
package generate

import (
	"math/rand/v2"
	"strings"
)

// Features is a set of the things that a program may do.
type Features uint32

// The features. With none, a program is arithmetic.
const (
	Variables  Features = 1 << iota // let and booleans
	Tests                           // comparisons, if, &&, || and not
	Functions                       // λ and application
	Sequences                       // a; b
	Printing                        // print
	Assignment                      // :=
	Loops                           // while and for, where there is Assignment
	Recursion                       // letrec of λs
	Tuples                          // tuples, π and nil
	Data                            // data and case
	Strings                         // strings and ++
	Mistakes                        // now and then an unbound name, a wrong type or a division by zero
	UserErrors                      // error, where there are Mistakes
	Abort                           // abort
	Shift                           // shift and reset
	Callcc                          // callcc
	Sugar                           // -e, several parameters, tuple binders and the like
	staging                         // for TwoLevel alone
	Meta                            // the rung meta: lists, nested patterns and clauses, where there are Data, Tuples, Functions and Recursion
	Library                         // calls to its library, where there is Meta

	// All is what the rung full has, but for staging.
	All = Sugar<<1 - 1
	// Control is the operators that capture or drop a continuation.
	Control = Abort | Shift | Callcc
	// Effects is all that lets a program see when and how often an expression is evaluated.
	Effects = Printing | Assignment | Loops | Control
)

// Of is all the features of a rung, to be narrowed as in `Of("lex") &^ Printing`. None is a staging form.
func Of(rung string) Features {
	const (
		arith   = Mistakes | Sugar
		env     = arith | Variables
		mem     = env | Assignment | Sequences | Printing
		control = mem | Tests | Loops
		lex     = env | Tests | Functions | Sequences | Printing
	)
	switch rung {
	case "arith":
		return arith
	case "env":
		return env
	case "mem":
		return mem
	case "control":
		return control
	case "cont":
		return control | Abort
	case "dyn", "lex", "name", "need", "staged":
		return lex
	case "twolevel":
		return lex | Recursion
	case "letins":
		return lex | Recursion | Shift
	case "lexmem":
		return All &^ Control
	case "full":
		return All
	case "meta":
		return All | Meta | Library
	}
	panic("generate: no rung " + rung)
}

// Program is a closed program, but for its Mistakes.
func Program(seed uint64, features Features) string {
	g := newGenerator(seed, features)
	body := g.expr(g.resultType(), nil, g.programSize())
	return g.declarations() + body
}

// DataFunction is a program of meta, `λe. λn. λns. …`, of a Term, an integer and a list of integers, and the
// three arguments. It recurses over one of them as an interpreter does, and its arguments are constants.
func DataFunction(seed uint64, features Features) (program string, arguments [3]string) {
	g := newGenerator(seed, features|Meta)
	inputs := scope{{name: "e", typ: term}, {name: "n", typ: integer}, {name: "ns", typ: ints}}
	program = g.declarations() + "λe. λn. λns. " + g.foldOver(pick(g, inputs[0], inputs[0], inputs[2]), g.resultType(), inputs, g.programSize())
	for i, input := range inputs {
		arguments[i] = g.constant(input.typ, 3)
	}
	return program, arguments
}

// Function is a program `λn. λf. λm. …` of two integers and a function on them, and
// arguments for it, so that `(program) arguments` runs. Each side has features of its own.
func Function(seed uint64, features, argumentFeatures Features) (program, arguments string) {
	g := newGenerator(seed, features)
	inputs := scope{{name: "n", typ: integer}, {name: "f", typ: intToInt}, {name: "m", typ: integer}}
	body := g.expr(g.resultType(), inputs, g.programSize())
	program = g.declarations() + "λn. λf. λm. " + body
	g.features = argumentFeatures &^ (Data | Meta | Library)
	return program, g.literal() + " (" + g.lambda(intToInt, nil, 8) + ") " + g.literal()
}

type generator struct {
	random   *rand.Rand
	features Features
	// onMeta says that the text is read as meta's, though it may be without the feature Meta.
	onMeta   bool
	counters int
}

func newGenerator(seed uint64, features Features) *generator {
	return &generator{random: rand.New(rand.NewPCG(seed, uint64(features))), features: features, onMeta: features&Meta != 0}
}

func (g *generator) has(features Features) bool { return g.features&features == features }

func (g *generator) oneIn(n int) bool { return g.random.IntN(n) == 0 }

func pick[T any](g *generator, choices ...T) T { return choices[g.random.IntN(len(choices))] }

func (g *generator) programSize() int { return 6 + g.random.IntN(50) }

// resultType is an integer where a continuation can be captured: that is what every delimiter returns.
func (g *generator) resultType() *typ {
	if g.features&(Shift|Callcc) != 0 || g.oneIn(2) {
		return integer
	}
	return g.plainType()
}

func (g *generator) declarations() string {
	const common = "data Color = Red | Green | Blue\ndata List = Nil | Cons head tail\n"
	switch {
	case g.has(Meta):
		return "#lang meta\n" + common + metaDeclarations
	case g.has(Data):
		return common
	}
	return ""
}

// tuples respells the tuples of a template for meta, where square brackets make a list.
func (g *generator) tuples(template string) string {
	if !g.onMeta {
		return template
	}
	return strings.NewReplacer("[", "⟨", "]", "⟩").Replace(template)
}

// fill puts the parts in place of the template's $1 … $9.
func fill(template string, parts ...string) string {
	var places []string
	for i, part := range parts {
		places = append(places, "$"+string(rune('1'+i)), part)
	}
	return strings.NewReplacer(places...).Replace(template)
}
