package generate

import (
	"slices"
	"strings"
)

// TwoLevel is a program for twolevel, or with Shift for letins, that generates a
// function `λn. λf. λm. …`, and arguments as for Function. The static part has
// static features, and the code dynamic ones.
func TwoLevel(seed uint64, static, dynamic, argumentFeatures Features) (program, arguments string) {
	_, arguments = Function(seed, 0, argumentFeatures)
	g := &grammar{generator: newGenerator(seed, dynamic), static: static, staged: true}
	return g.fill(pick(g.generator, ".<λn. λf. λm. {!i}>.", "let [G] = {G} in .<λn. λf. λm. {!i}>."), nil, g.programSize()), arguments
}

// HigherOrder is like Function, in the forms of letins, but it tries hard on an
// analysis of types and flows: functions are passed, returned and shared, tests end
// recursions, and with Mistakes a value of one type often stands for another.
func HigherOrder(seed uint64, features, argumentFeatures Features) (program, arguments string) {
	_, arguments = Function(seed, 0, argumentFeatures)
	g := &grammar{generator: newGenerator(seed, features)}
	return g.fill(pick(g.generator,
		"λn. λf. λm. {!i}", "let [f] = {f} in λn. λf. λm. {!i}", "let [h] = {h} in let [i] = {i} in λn. λf. λm. {!i}",
		"(λ[i]. λn. λf. λm. {!i}) {i}", "let whole n f = λm. {!i} in whole", "λn. {i}; λf. λm. {!i}",
		"λn. λg. λm. let f = {f} in g {!i}", "λn. λg. λm. let f = {f} in g {!i} + {!i}",
		"letrec whole c n f m = if c < 1 then {!i} else whole (c - 1) {!i} {!f} m in whole 2",
	), nil, g.programSize()), arguments
}

// A sort is a letter. The plain or dynamic ones are i (integer), b (boolean),
// f (i → i), h (f → i) and c (i → f). The static ones are I (integer), B (boolean),
// C (code of an i), D (code of an f) and G (C → C).
//
// In a template, [s] is a new variable of sort s, and {s} an expression. {+s} may
// also use the template's variables so far, and {!s} those and the inputs n, f and m.
type production struct {
	needs    Features
	template string
}

var (
	leaves = map[byte][]string{
		'i': {"0", "1", "2", "3", "-4"}, 'b': {"true", "false"}, 'f': {"λx. x + 1", "λx. 2"}, 'h': {"λg. g 1"}, 'c': {"λx. λy. x - y"},
		'I': {"0", "1", "2"}, 'B': {"true", "false"}, 'C': {".<1>.", "lift 2"}, 'D': {".<λx. x>."}, 'G': {"λx. x", "λx. .<x * x>.", "λx. .<7>."},
	}
	// A variable needs no mark to cross between the stages.
	standsFor = map[byte]string{'i': "iIC", 'b': "bB", 'f': "fD", 'C': "Ci", 'D': "Df"}

	// In these, ? is the sort that is wanted, and * any of the same stage.
	commonRules = []production{{0, "let [*] = {*} in {+?}"}, {0, "(λ[*]. {+?}) {*}"}, {0, "{*}; {?}"}}
	sortRules   = map[byte][]production{
		'i': {
			{0, "{i} + {i}"}, {0, "{i} - {i}"}, {0, "{i} * {i} % 97"}, {Mistakes, "{i} / {i}"}, {0, "{f} {i}"}, {0, "{f} {i}"},
			{0, "{h} {f}"}, {0, "if {b} then {i} else {i}"}, {Printing, "print {i}"}, {Printing, "print {*}; {i}"},
			{Recursion, "letrec go c = if c < 1 then {i} else let [i] = go (c - 1) in {+i} in go ({i} % 3)"},
			{Recursion, "letrec go c k = if c < 1 then k {i} else go (c - 1) (λ[i]. k {+i}) in go ({i} % 3) {f}"},
			{Recursion, "letrec even c = if c < 1 then {i} else odd (c - 1) and aside = λ[i]. {+i} and odd c = aside (even (c - 1)) in even ({i} % 4)"},
			{Shift, "reset {i}"}, {Shift, "reset({i} + shift(λ[f]. {+i}))"}, {Shift, "shift(λ[f]. {+i})"}, {Shift, "shift {h}"},
			{Shift, "reset({f} shift(λk. k {i} + k {i}))"}, {Shift, "reset(let [i] = shift(λk. λx. k x x) in λ[i]. {+i}) {i}"},
			{Shift, "reset({i} + (if {b} then shift(λ[f]. {+i}) else {i}))"}, {Shift, "let [f] = λx. shift(λk. k x + {i}) in reset {+i}"},
			{Mistakes, "(λw. w w {i}) (λw. {f})"}, {Mistakes, "if true then {i} else {*}"},
			{staging, ".~{C}"}, {staging, ".~{C}"}, {staging, ".~{C}"}, {staging, ".~({G} {C})"}, {staging, ".~({G} {C})"},
		},
		'b': {{0, "{i} < {i}"}, {0, "{i} == {i}"}, {0, "{b} != {b}"}, {0, "{b} && {b}"}, {Mistakes, "{*} == {i}"}, {staging, ".~(lift {B})"}},
		'f': {
			{0, "λ[i]. {+i}"}, {0, "λ[i]. {+i}"}, {0, "λ[i]. {+i}"}, {0, "{c} {i}"}, {0, "if {b} then {f} else {f}"},
			{Shift, "shift(λk. k {f})"}, {staging, ".~{D}"},
			{Recursion, "letrec go c x = if c < 1 then x else {f} (go (c - 1) x) in go ({i} % 3)"},
		},
		'h': {{0, "λ[f]. {+i}"}, {0, "λ[f]. {+i}"}, {0, "if {b} then {h} else {h}"}},
		'c': {{0, "λ[i]. {+f}"}, {0, "λ[i]. {+f}"}},
		'I': {{0, "{I} + {I}"}, {0, "{I} - {I}"}, {Mistakes, "{I} / {I}"}, {Printing, "print {*}"}},
		'B': {{0, "{I} < {I}"}},
		'C': {
			{0, ".<{i}>."}, {0, ".<{i}>."}, {0, ".<{i}>."}, {0, "lift {I}"}, {0, "{G} {C}"}, {0, "if {B} then {C} else {C}"},
			{Recursion, "letrec go c = if c < 1 then {C} else {G} (go (c - 1)) in go ({I} % 4)"}, {Printing, "print {*}; {C}"},
		},
		'D': {{0, ".<{f}>."}},
		'G': {{0, "λ[C]. {+C}"}, {0, "λ[C]. {+C}"}},
	}
)

type grammar struct {
	*generator
	static Features
	staged bool
}

type sorted struct {
	name string
	sort byte
}

func isStatic(sort byte) bool { return sort <= 'Z' }

func (g *grammar) featuresAt(sort byte) Features {
	switch {
	case isStatic(sort):
		return g.static
	case g.staged:
		return g.features | staging
	default:
		return g.features
	}
}

func (g *grammar) anySortLike(sort byte) byte {
	if isStatic(sort) {
		return pick(g.generator, []byte("IBCCCDG")...)
	}
	return pick(g.generator, []byte("iiibffhc")...)
}

func (g *grammar) sorted(sort byte, scope []sorted, size int) string {
	features := g.featuresAt(sort)
	if features&Mistakes != 0 && g.oneIn(60) {
		sort = g.anySortLike(sort)
	}
	if size <= 1 {
		return g.sortedLeaf(sort, scope)
	}
	rules := slices.DeleteFunc(slices.Concat(commonRules, sortRules[sort]), func(r production) bool { return features&r.needs != r.needs })
	template := strings.NewReplacer("?", string(sort), "*]", "@]", "*}", "@}").Replace(pick(g.generator, rules...).template)
	return "(" + g.fill(strings.ReplaceAll(template, "@", string(g.anySortLike(sort))), scope, size-1) + ")"
}

func (g *grammar) sortedLeaf(sort byte, scope []sorted) string {
	var names []string
	for _, v := range scope {
		if v.sort == sort || strings.IndexByte(standsFor[sort], v.sort) >= 0 {
			names = append(names, v.name)
		}
	}
	if names == nil || g.oneIn(4) {
		return "(" + pick(g.generator, leaves[sort]...) + ")"
	}
	return pick(g.generator, names...)
}

func bind(scope []sorted, variables ...sorted) []sorted {
	for _, v := range variables {
		scope = append(slices.DeleteFunc(slices.Clone(scope), func(old sorted) bool { return old.name == v.name }), v)
	}
	return scope
}

func (g *grammar) fill(template string, scope []sorted, size int) string {
	size = max(1, size/max(1, strings.Count(template, "{"))+g.random.IntN(2))
	var text strings.Builder
	inner := scope
	for {
		open := strings.IndexAny(template, "[{")
		if open < 0 {
			return text.String() + template
		}
		end := strings.IndexAny(template, "]}")
		text.WriteString(template[:open])
		switch sort := template[end-1]; {
		case template[open] == '[':
			v := sorted{pick(g.generator, "a", "b", "y", "z", "a1"), sort}
			inner = bind(inner, v)
			text.WriteString(v.name)
		case template[open+1] == '!':
			text.WriteString(g.sorted(sort, bind(inner, sorted{"n", 'i'}, sorted{"f", 'f'}, sorted{"m", 'i'}), size))
		case template[open+1] == '+':
			text.WriteString(g.sorted(sort, inner, size))
		default:
			text.WriteString(g.sorted(sort, scope, size))
		}
		template = template[end+1:]
	}
}
