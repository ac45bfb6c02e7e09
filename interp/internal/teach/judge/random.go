package judge

import (
	"math/rand/v2"
	"slices"
)

// A random program is built to a type, so that most run to their end. It has few names, so that they
// hide each other, and many different numbers, so that a wrong one shows in the sum. Each program has its
// own odds for each rule, many of them 0: a slip that needs three forms together is met sooner that way.

// typ is a form that builds its values, with a function's parameter and result or a tuple's components.
type typ struct {
	form  form
	parts []*typ
}

var numberType, booleanType, textType = &typ{form: number}, &typ{form: boolean}, &typ{form: text}

func functionType(parameter, result *typ) *typ { return &typ{lambda, []*typ{parameter, result}} }

func (t *typ) is(other *typ) bool {
	return t.form == other.form && slices.EqualFunc(t.parts, other.parts, (*typ).is)
}

type binding struct {
	name string
	typ  *typ
}

// scope is the variables that can be seen.
type scope []binding

func (s scope) with(name string, t *typ) scope {
	return append(slices.DeleteFunc(slices.Clone(s), func(b binding) bool { return b.name == name }), binding{name, t})
}

var (
	plainNames    = []string{"x", "y", "z"}
	functionNames = []string{"f", "g"}
)

const (
	// unread is the name of a let that is there for its effect.
	unread = "u"
	// longName starts with another name, and ends with one.
	longName = "xy"
)

type generator struct {
	language
	*rand.Rand
	rules []rule

	// These change with each program.
	odds      []int // of each rule
	nameCount int
	// namesHaveTypes keeps functions from the names of other values, as a program needs under dynamic scope.
	namesHaveTypes bool
	longNames      bool
	untyped        bool
	// faults is the chance in 100, at each form, of a name that may be unbound or a value of another type.
	faults int
}

func newGenerator(l language, seed uint64) *generator {
	g := &generator{language: l, Rand: rand.New(rand.NewPCG(seed, 0))}
	g.rules = slices.DeleteFunc(rules(), func(r rule) bool { return !l.hasAll(r.needs) })
	g.odds = make([]int, len(g.rules))
	return g
}

func (g *generator) chance(percent int) bool { return g.IntN(100) < percent }

func oneOf[T any](g *generator, choices ...T) T { return choices[g.IntN(len(choices))] }

// program has about as many forms as it is asked for, and may have some that the language lacks.
func (g *generator) program(size int) *term {
	for i, r := range g.rules {
		g.odds[i] = r.odds * oneOf(g, 0, 1, 1, 1, 3)
	}
	g.nameCount, g.namesHaveTypes, g.longNames = oneOf(g, 1, 2, 2, 2, 3, 3), g.chance(70), g.chance(4)
	g.untyped = g.chance(4) || !g.has(number) && g.chance(60)
	if g.faults = 0; g.chance(25) || !g.has(number) {
		g.faults = 120 / size
	}
	result := numberType
	if g.chance(12) {
		result = g.someType(numberType)
	}
	return g.afterLets(oneOf(g, 0, 1, 1, 2), result, size, nil)
}

// afterLets starts with some variables, for the rest to read, assign and hide.
func (g *generator) afterLets(count int, t *typ, size int, s scope) *term {
	if count == 0 || !g.has(let) {
		return g.expression(t, size, s)
	}
	name := plainNames[len(s)]
	return named(let, name, g.constant(numberType, s), g.afterLets(count-1, t, size-2, s.with(name, numberType)))
}

func (g *generator) expression(t *typ, size int, s scope) *term {
	if g.chance(g.faults) && g.chance(50) && g.has(variable) {
		return named(variable, g.name(t))
	} else if g.untyped || g.chance(g.faults/2) {
		t = g.someType(t)
	}
	for range 3 {
		if size <= 1 {
			break
		}
		if r := g.choose(func(r *rule) bool { return r.gives == 0 || r.gives.has(t.form) }); r != nil {
			if made := r.make(g, t, size-1, s); made != nil {
				return made
			}
		}
	}
	return g.leaf(t, s)
}

// effect is an expression whose value is dropped.
func (g *generator) effect(size int, s scope) *term {
	if r := g.choose(func(r *rule) bool { return r.isEffect }); r != nil && g.chance(75) {
		if made := r.make(g, numberType, size-1, s); made != nil {
			return made
		}
	}
	return g.expression(numberType, size, s)
}

func (g *generator) choose(fits func(*rule) bool) (chosen *rule) {
	total := 0
	for i := range g.rules {
		if g.odds[i] > 0 && fits(&g.rules[i]) {
			if total += g.odds[i]; g.IntN(total) < g.odds[i] {
				chosen = &g.rules[i]
			}
		}
	}
	return chosen
}

func (g *generator) leaf(t *typ, s scope) *term {
	if g.has(apply) && g.chance(45) {
		if called := g.call(t, 0, s); called != nil {
			return called
		}
	}
	if b, found := g.variable(s, t); found && (g.chance(65) || !g.has(t.form)) {
		return named(variable, b.name)
	}
	return g.constant(t, s)
}

// variable picks one of a type, or any one if the type is nil.
func (g *generator) variable(s scope, t *typ) (chosen binding, found bool) {
	count := 0
	for _, b := range s {
		if t == nil || g.untyped || b.typ.is(t) {
			if count++; g.IntN(count) == 0 {
				chosen = b
			}
		}
	}
	return chosen, count > 0 && g.has(variable)
}

// constant is about the smallest term of a type that is no variable.
func (g *generator) constant(t *typ, s scope) *term {
	switch {
	case !g.has(t.form) && g.has(lambda):
		name := g.name(t)
		return named(lambda, name, named(variable, name))
	case t.form == lambda:
		return g.function(t, 1, s)
	case t.form == tuple:
		return g.tuple(t, 0, s)
	case t.form == boolean, !g.has(t.form):
		return oneOf(g, truth, falsehood)
	case t.form == text:
		return named(text, oneOf(g, "", "a", "b", "ab"))
	case t.form == null:
		return node(null)
	case g.chance(80):
		return literal(g.IntN(10))
	}
	return literal(oneOf(g, -1-g.IntN(3), -1-g.IntN(9), 10+g.IntN(90), g.IntN(2000)))
}

func (g *generator) name(t *typ) string {
	if g.namesHaveTypes && t.form == lambda {
		return oneOf(g, functionNames...)
	}
	if g.longNames && g.chance(50) {
		return longName
	}
	return oneOf(g, plainNames[:g.nameCount]...)
}

// someType is one that the language has. A function mostly gives what is wanted, so that it gets called.
func (g *generator) someType(wanted *typ) *typ {
	switch f := oneOf(g, number, number, number, number, boolean, lambda, lambda, lambda, tuple, tuple, text, null); {
	case !g.has(f), f == null && g.chance(60):
		return numberType
	case f == lambda:
		parameter := numberType
		if g.chance(25) {
			parameter = g.someType(numberType)
		}
		if g.chance(20) {
			wanted = g.someType(wanted)
		}
		return functionType(parameter, wanted)
	case f == tuple:
		return g.tupleType(wanted)
	default:
		return &typ{form: f}
	}
}

const longestTuple = 3

func (g *generator) tupleType(with *typ) *typ {
	parts := []*typ{with, numberType, numberType}[:oneOf(g, 1, 2, 2, longestTuple)]
	g.Shuffle(len(parts), func(i, j int) { parts[i], parts[j] = parts[j], parts[i] })
	return &typ{tuple, parts}
}

// split divides a size in two, often with next to nothing on one side.
func (g *generator) split(size int) (first, second int) {
	size = max(size, 2)
	first = oneOf(g, 1, size-1, 1+g.IntN(size-1), 1+g.IntN(size-1))
	return first, size - first
}
