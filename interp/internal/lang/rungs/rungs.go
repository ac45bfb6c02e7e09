package rungs

import "github.com/rung/rung/interp/internal/lang/syntax"

// Rung is one of the sources' interpreters: a set of forms and one semantics.
type Rung struct {
	Name string
	// Semantics is the rung's own. On full and meta it is only the default.
	Semantics Semantics

	features feature
}

// feature is a set of forms that rungs have or lack together.
type feature uint16

const (
	variables feature = 1 << iota // and booleans and let
	statements
	assignment
	tests
	loops
	aborting
	functions
	recursiveFunctions
	structures // nil, tuples, data, strings, error, and letrec of any expression
	staging
	delimitedControl
	machineOnly
	metaOnly
)

const (
	envFeatures      = variables
	memFeatures      = envFeatures | statements | assignment
	controlFeatures  = memFeatures | tests | loops
	lexFeatures      = envFeatures | tests | functions | statements
	twoLevelFeatures = lexFeatures | recursiveFunctions | staging
)

var (
	// Full is the rung that has every form of the sources and all eight semantics. It is the default.
	Full = Rung{"full", Default, ^metaOnly}
	// Meta is the rung in which interpreters are written. It has lexical scope and all four strategies.
	Meta = Rung{syntax.MetaRung, Default, ^feature(0)}
)

// All lists the rungs, from the lowest.
var All = []Rung{
	{"arith", Default, 0},
	{"env", Default, envFeatures},
	{"mem", Default, memFeatures},
	{"control", Default, controlFeatures},
	{"cont", Default, controlFeatures | aborting},
	{"dyn", Semantics{Dynamic, ByValue}, lexFeatures},
	{"lex", Default, lexFeatures},
	{"name", Semantics{Lexical, ByName}, lexFeatures},
	{"need", Semantics{Lexical, ByNeed}, lexFeatures},
	{"lexmem", Default, lexFeatures | controlFeatures | recursiveFunctions | structures},
	{"staged", Default, lexFeatures},
	{"twolevel", Default, twoLevelFeatures},
	{"letins", Default, twoLevelFeatures | delimitedControl},
	Full,
	Meta,
}

// Find is the rung of that name.
func Find(name string) (Rung, bool) {
	for _, rung := range All {
		if rung.Name == name {
			return rung, true
		}
	}
	return Rung{}, false
}

// Names lists the names of All.
func Names() []string {
	names := make([]string, len(All))
	for i, rung := range All {
		names[i] = rung.Name
	}
	return names
}

// OnMachine reports whether the machine runs the rung, which has no evaluator of its own: full and meta.
func (r Rung) OnMachine() bool { return r.has(machineOnly) }

// TwoLevel reports whether the rung's programs have a static and a dynamic part: twolevel and letins.
func (r Rung) TwoLevel() bool { return !r.OnMachine() && r.has(staging) }

// KeepsLetRec reports whether letrec is a form of its own on the rung under these semantics, and not sugar.
func (r Rung) KeepsLetRec(semantics Semantics) bool {
	return semantics.Strategy.Delays() || r.TwoLevel()
}

func (r Rung) has(needed feature) bool { return r.features&needed == needed }
