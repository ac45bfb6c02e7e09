package generate

import (
	"slices"
	"strconv"
	"strings"
)

// This file writes what only the rung meta has: lists, data with nested patterns, and clauses.

const metaDeclarations = `data Tree = Leaf | Node Tree Int Tree
data Term = Num Int | Neg Term | Sum Term Term | When Bool Term | Many [Int]
`

// constructor is one way to build a value of a type, and so a pattern for it.
type constructor struct {
	template string
	fields   []*typ
}

// constructors lists all those of a type. The first has no field of the type itself.
func constructors(t *typ) []constructor {
	switch t {
	case boolean:
		return []constructor{{"true", nil}, {"false", nil}}
	case color:
		return []constructor{{"Red", nil}, {"Green", nil}, {"Blue", nil}}
	case list:
		return []constructor{{"Nil", nil}, {"Cons $1 $2", []*typ{integer, list}}}
	case ints, pairs, trees:
		return []constructor{{"[]", nil}, {"$1 :: $2", []*typ{t.item, t}}}
	case tree:
		return []constructor{{"Leaf", nil}, {"Node $1 $2 $3", []*typ{tree, integer, tree}}}
	case maybe:
		return []constructor{{"Nothing", nil}, {"Just $1", []*typ{integer}}}
	case term:
		return []constructor{
			{"Num $1", []*typ{integer}}, {"Neg $1", []*typ{term}}, {"Sum $1 $2", []*typ{term, term}},
			{"When $1 $2", []*typ{boolean, term}}, {"Many $1", []*typ{ints}},
		}
	case pair, twoLists:
		return []constructor{{"($1, $2)", t.items}}
	case nested:
		return []constructor{{"⟨$1, $2, $3⟩", t.items}}
	}
	return nil
}

// written is the constructor with each field as write gives it.
func (c constructor) written(write func(*typ) string) string {
	fields := make([]string, len(c.fields))
	for i, field := range c.fields {
		fields[i] = write(field)
	}
	return fill(c.template, fields...)
}

// anyConstructor prefers one with fields. For a list it may be a literal `[a, b]`.
func (g *generator) anyConstructor(t *typ) constructor {
	all := constructors(t)
	if t.item != nil && g.oneIn(2) {
		count := 1 + g.random.IntN(3)
		return constructor{"[" + strings.Join([]string{"$1", "$2", "$3"}[:count], ", ") + "]", slices.Repeat([]*typ{t.item}, count)}
	}
	if chosen := pick(g, all...); chosen.fields != nil {
		return chosen
	}
	return pick(g, all...)
}

// construct writes a value of a type of meta.
func (g *generator) construct(t *typ, s scope, size int) string {
	if size <= 0 {
		return g.constant(t, 2)
	}
	chosen := g.anyConstructor(t)
	return chosen.written(func(field *typ) string { return g.expr(field, s, size/len(chosen.fields)) })
}

// constant is an atom made of constructors and literals alone.
func (g *generator) constant(t *typ, depth int) string {
	if t == integer {
		return g.literal()
	}
	chosen := constructors(t)[0]
	if depth > 0 {
		chosen = g.anyConstructor(t)
	}
	return "(" + chosen.written(func(field *typ) string { return g.constant(field, depth-1) }) + ")"
}

// binder is a name that is not yet bound, and that it adds, or else `_`.
func (g *generator) binder(t *typ, bound *scope) string {
	v := g.newVariable(t)
	if slices.Contains(*bound, v) || g.oneIn(6) {
		return "_"
	}
	*bound = append(*bound, v)
	return v.name
}

// pattern is an atomic one that looks so many levels deep at most.
func (g *generator) pattern(t *typ, depth int, bound *scope) string {
	switch {
	case depth <= 0:
	case t == integer && g.oneIn(3):
		return pick(g, "0", "1", "2", "(-1)")
	case t == text:
		return pick(g, `"a"`, `""`)
	case t == unit:
		return pick(g, "nil", "()")
	case constructors(t) != nil:
		return "(" + g.anyConstructor(t).written(func(field *typ) string { return g.pattern(field, depth-1-g.random.IntN(2), bound) }) + ")"
	}
	return g.binder(t, bound)
}

// nestedCase has arms that may fail, and then arms that take the rest.
func (g *generator) nestedCase(t *typ, s scope, size int) string {
	subject := g.plainType()
	var arms []string
	arm := func(write func(bound *scope) string) {
		var bound scope
		pattern := write(&bound)
		arms = append(arms, pattern+" -> "+g.expr(t, s.with(bound...), size/4))
	}
	for range 1 + g.random.IntN(3) {
		of := subject
		if g.has(Mistakes) && g.oneIn(8) {
			of = g.plainType()
		}
		arm(func(bound *scope) string { return g.pattern(of, 1+g.random.IntN(3), bound) })
	}
	switch all := constructors(subject); {
	case g.has(Mistakes) && g.oneIn(10):
	case all == nil || g.oneIn(2):
		arm(func(bound *scope) string { return g.binder(subject, bound) })
	default:
		for _, c := range all {
			arm(func(bound *scope) string { return c.written(func(field *typ) string { return g.binder(field, bound) }) })
		}
	}
	return "case " + g.expr(subject, s, max(2, size/3)) + " of " + strings.Join(arms, " | ")
}

// letPattern takes apart, in a let or a parameter, a value that was built to fit.
func (g *generator) letPattern(t *typ, s scope, size int) string {
	chosen := g.anyConstructor(g.typeWhere(metaTypes, func(t *typ) bool { return constructors(t) != nil }))
	var bound scope
	pattern := chosen.written(func(field *typ) string { return g.binder(field, &bound) })
	built := chosen.written(func(field *typ) string { return g.expr(field, s, size/5) })
	return fill(pick(g, "let $1 = $2 in $3", "(λ($1). $3) ($2)"), pattern, built, g.expr(t, s.with(bound...), size/2))
}

func (g *generator) fold(t *typ, s scope, size int) string {
	over := pick(g, ints, ints, tree, term, term, list, pairs)
	return g.foldOver(variable{name: g.expr(over, s, size/4), typ: over}, t, s, size-size/4)
}

// foldOver defines a function by a clause or an arm for each constructor, and calls it on a subject, whose name may be any atom.
// It calls itself only on fields, so it ends. Some have a second parameter, and some a first clause that may fail.
func (g *generator) foldOver(subject variable, t *typ, s scope, size int) string {
	over, name := subject.typ, "fold"+g.newCounter().name
	all, byClauses := constructors(over), !g.oneIn(3)
	var extra scope
	if g.oneIn(2) {
		extra = scope{{name: "carried", typ: integer}}
	}
	// more is what follows the first parameter or argument.
	more := func(text string) string { return strings.Repeat(" "+text, len(extra)) }
	var clauses []string
	clause := func(pattern, body string) {
		if byClauses {
			clauses = append(clauses, name+" ("+pattern+")"+more("carried")+" = "+body)
		} else {
			clauses = append(clauses, pattern+" -> "+body)
		}
	}
	each := max(2, size/(len(all)+2))
	if g.oneIn(2) {
		var bound scope
		pattern := g.pattern(over, 2, &bound)
		clause(pattern, g.expr(t, s.with(extra...).with(bound...), each))
	}
	for _, c := range all {
		var bound, results scope
		var calls string
		pattern := c.written(func(field *typ) string {
			if field != over {
				return g.binder(field, &bound)
			}
			number := strconv.Itoa(len(results) + 1)
			results = append(results, variable{name: t.names[0] + number, typ: t})
			calls += fill("let $1$2 = $3 part$2$4 in ", t.names[0], number, name, more(pick(g, "carried", "(carried + 1)")))
			return "part" + number
		})
		body := g.expr(t, s.with(extra...).with(bound...).with(results...), each)
		if t == integer {
			for _, result := range results {
				body += pick(g, " + ", " - ") + result.name
			}
		}
		clause(pattern, "("+calls+body+")")
	}
	definition := strings.Join(clauses, " and ")
	if !byClauses {
		definition = name + " whole" + more("carried") + " = case whole of " + strings.Join(clauses, " | ")
	}
	return "letrec " + definition + " in " + name + " " + subject.name + more(g.leaf(integer, s))
}
