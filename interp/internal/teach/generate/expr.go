package generate

import (
	"slices"
	"strconv"
	"strings"
)

// rule writes an expression of type t with about size forms, or "" if it has none of that type.
type rule struct {
	needs  Features
	weight int
	write  func(g *generator, t *typ, s scope, size int) string
}

func rules() []rule {
	return []rule{
		{0, 16, (*generator).introduce},
		{Variables, 14, (*generator).let},
		{Tests, 6, (*generator).conditional},
		{Functions, 8, (*generator).call},
		{Functions, 12, (*generator).callVariable},
		{Functions | Sugar, 2, (*generator).letFunction},
		{Sequences, 10, (*generator).sequence},
		{Tuples, 3, (*generator).projection},
		{Tuples | Sugar, 2, (*generator).letTuple},
		{Data, 4, (*generator).match},
		{Recursion | Functions | Tests, 3, (*generator).letrec},
		{Mistakes, 1, (*generator).mistake},
		{Abort, 1, (*generator).abort},
		{Shift, 5, (*generator).reset},
		{Shift, 5, (*generator).shift},
		{Callcc, 3, (*generator).callcc},
		{Callcc | Assignment | Sequences | Tests, 1, (*generator).reenter},
		{Meta, 12, (*generator).nestedCase},
		{Meta, 3, (*generator).letPattern},
		{Meta, 6, (*generator).fold},
		{Meta | Library, 14, (*generator).useLibrary},
	}
}

// expr is an atom: anything larger is in parentheses.
func (g *generator) expr(t *typ, s scope, size int) string {
	if size <= 1 {
		return g.leaf(t, s)
	}
	allowed := slices.DeleteFunc(rules(), func(r rule) bool { return !g.has(r.needs) })
	const heaviest = 16
	for {
		if r := pick(g, allowed...); g.random.IntN(heaviest) < r.weight {
			if written := r.write(g, t, s, size-1); written != "" {
				return "(" + written + ")"
			}
		}
	}
}

func (g *generator) leaf(t *typ, s scope) string {
	if v, ok := g.variableWhere(s, func(v variable) bool { return v.typ == t }); ok && !g.oneIn(4) {
		return v.name
	}
	switch t {
	case integer:
		return g.literal()
	case boolean:
		return pick(g, "true", "false")
	case text:
		return pick(g, `"a"`, `""`, `"b\n"`, `"<&%_\\\">"`)
	case unit:
		return pick(g, "nil", "()")
	case color:
		return pick(g, "Red", "Green", "Blue")
	case list:
		return "Nil"
	}
	return "(" + g.introduce(t, s, 0) + ")"
}

func (g *generator) literal() string {
	if g.oneIn(25) {
		return pick(g, "(-1)", "(-7)", "4294967296", "9223372036854775807", "(-9223372036854775808)")
	}
	return strconv.Itoa(g.random.IntN(10))
}

// introduce uses a form that makes values of type t.
func (g *generator) introduce(t *typ, s scope, size int) string {
	switch {
	case t == integer:
		return g.arithmetic(s, size)
	case t == boolean && g.has(Tests):
		return g.comparison(s, size)
	case t.needs == Meta:
		return g.construct(t, s, size)
	case t == text && g.onMeta:
		return fill(pick(g, "$1 ++ $2", "$2 ++ $1"), g.expr(text, s, size/2), g.expr(g.plainType(), s, size/2))
	case t == text:
		return g.expr(g.plainType(), s, size/2) + " ++ " + g.expr(g.plainType(), s, size/2)
	case t == list && g.has(Sugar):
		return fill(pick(g, "Cons $1 $2", "Cons($1, $2)", "(Cons $1) $2"), g.expr(integer, s, size/2), g.expr(list, s, size/2))
	case t == list:
		return "Cons " + g.expr(integer, s, size/2) + " " + g.expr(list, s, size/2)
	case t.from != nil:
		return g.lambda(t, s, size)
	case t.items != nil:
		items := make([]string, len(t.items))
		for i, item := range t.items {
			items[i] = g.expr(item, s, size/len(items))
		}
		return fill(g.tuples(pick(g, "[$1]", "⟨$1⟩", "($1)")), strings.Join(items, ", "))
	}
	return g.leaf(t, s)
}

func (g *generator) arithmetic(s scope, size int) string {
	switch {
	case g.has(Sugar) && g.oneIn(12):
		return "-" + g.expr(integer, s, size)
	case g.oneIn(6):
		return g.expr(integer, s, size) + pick(g, " / ", " % ") + pick(g, "2", "3", "7", "(-2)")
	}
	return g.expr(integer, s, size/2) + pick(g, " + ", " + ", " - ", " * ") + g.expr(integer, s, size-size/2)
}

func (g *generator) comparison(s scope, size int) string {
	operand, template := integer, pick(g, "$1 < $2", "$1 <= $2", "$1 > $2", "$1 >= $2")
	switch {
	case g.oneIn(3):
		operand, template = g.plainType(), pick(g, "$1 == $2", "$1 != $2")
	case g.has(Sugar) && g.oneIn(3):
		operand, template = boolean, pick(g, "$1 && $2", "$1 || $2", "not($1)")
	}
	return fill(template, g.expr(operand, s, size/2), g.expr(operand, s, size/2))
}

func (g *generator) lambda(t *typ, s scope, size int) string {
	if g.has(Sugar) && g.oneIn(2) {
		switch t {
		case curried:
			return "λx y. " + g.expr(integer, s.with(intX, intY), size)
		case onPair:
			return "λ(x, y). " + g.expr(integer, s.with(intX, intY), size)
		}
	}
	param := g.newVariable(t.from)
	return fill(pick(g, "λ$1. $2", "fun $1 -> $2"), param.name, g.expr(t.to, s.with(param), size))
}

var intX, intY = variable{name: "x", typ: integer}, variable{name: "y", typ: integer}

func (g *generator) let(t *typ, s scope, size int) string {
	v := g.newVariable(g.anyType())
	return fill("let $1 = $2 in $3", v.name, g.expr(v.typ, s, size/3), g.expr(t, s.with(v), size-size/3))
}

func (g *generator) letFunction(t *typ, s scope, size int) string {
	f := g.newVariable(curried)
	return fill("let $1 x y = $2 in $3", f.name, g.expr(integer, s.with(intX, intY), size/3), g.expr(t, s.with(f), size-size/3))
}

func (g *generator) letTuple(t *typ, s scope, size int) string {
	binder, bound := "(x, y)", pair
	if g.oneIn(3) {
		binder, bound = g.tuples("[_, ⟨x, y⟩, _]"), nested
	}
	return fill("let $1 = $2 in $3", binder, g.expr(bound, s, size/3), g.expr(t, s.with(intX, intY), size-size/3))
}

func (g *generator) conditional(t *typ, s scope, size int) string {
	return fill("if $1 then $2 else $3", g.expr(boolean, s, max(2, size/3)), g.expr(t, s, size/3), g.expr(t, s, size/3))
}

func (g *generator) call(t *typ, s scope, size int) string {
	f := g.typeWhere(allTypes, func(f *typ) bool { return f.to == t })
	if f == nil {
		return ""
	}
	return g.expr(f, s, size-size/3) + " " + g.expr(f.from, s, size/3)
}

func (g *generator) callVariable(t *typ, s scope, size int) string {
	f, ok := g.variableWhere(s, func(v variable) bool { return v.typ.to == t })
	if !ok {
		return ""
	}
	// An argument that is just a variable is the one that strategies treat apart.
	return f.name + " " + g.expr(f.typ.from, s, pick(g, 1, size, size))
}

func (g *generator) projection(t *typ, s scope, size int) string {
	tuple := g.typeWhere(allTypes, func(tuple *typ) bool { return slices.Contains(tuple.items, t) })
	if tuple == nil {
		return ""
	}
	for {
		if i := g.random.IntN(len(tuple.items)); tuple.items[i] == t {
			return pick(g, "π", "#") + strconv.Itoa(i+1) + " " + g.expr(tuple, s, size)
		}
	}
}

func (g *generator) match(t *typ, s scope, size int) string {
	part := func(t *typ, s scope) string { return g.expr(t, s, size/3) }
	if g.oneIn(3) {
		return fill(pick(g, "case $1 of Red -> $2 | Green -> $3 | Blue -> $4", "case $1 of Blue -> $2 | _ -> $3"),
			part(color, s), part(t, s), part(t, s), g.leaf(t, s))
	}
	head, tail := g.newVariable(integer), g.newVariable(list)
	return fill(pick(g, "case $1 of Nil -> $2 | Cons $3 $4 -> $5", "case $1 of Cons $3 $4 -> $5 | _ -> $2"),
		part(list, s), part(t, s), head.name, tail.name, part(t, s.with(head, tail)))
}

// letrec defines recursions that count down, and that nothing else in them can call.
func (g *generator) letrec(t *typ, s scope, size int) string {
	counter := g.newCounter()
	inner := s.with(counter)
	definition := pick(g,
		"go$1 $1 = if $1 <= 0 then $2 else $3 + go$1 ($1 - 1)",
		"go$1 = λ$1. if $1 <= 0 then $2 else (let x = go$1 ($1 - 1) in x - $3)",
		"go$1 $1 = if $1 <= 0 then $2 else back$1 ($1 - 1) and back$1 $1 = $3 + go$1 $1",
	)
	f := g.newVariable(intToInt)
	return fill("letrec "+definition+" in let $4 = λn. go$1 (n % 4) in let z = $4 $5 in $6",
		counter.name, g.expr(integer, inner, size/5), g.expr(integer, inner, size/4), f.name,
		g.leaf(integer, s), g.expr(t, s.with(f, variable{name: "z", typ: integer}), size/2))
}
