package generate

import "strconv"

func (g *generator) sequence(t *typ, s scope, size int) string {
	return g.statement(s, size/2) + "; " + g.expr(t, s, size-size/2)
}

// statement is an expression that is there for its effect, if the features allow one.
func (g *generator) statement(s scope, size int) string {
	// A function is never assigned, as that could tie a recursion that does not end.
	target, assignable := g.variableWhere(s, func(v variable) bool { return !v.counter && v.typ.needs&Functions == 0 })
	switch {
	case size > 2 && g.has(Loops|Assignment|Tests) && g.oneIn(3):
		return g.loop(s, size)
	case size > 2 && g.has(Tests|Sugar) && g.oneIn(8):
		return fill("(if $1 then $2)", g.expr(boolean, s, size/2), g.statement(s, size/2))
	case assignable && g.has(Assignment) && !g.oneIn(3):
		return fill("($1 := $2)", target.name, g.expr(target.typ, s, size))
	case g.has(Printing) && !g.oneIn(6):
		return "print(" + g.expr(g.plainType(), s, size) + ")"
	}
	return g.expr(g.anyType(), s, size)
}

func (g *generator) loop(s scope, size int) string {
	counter := g.newCounter()
	template := "(let $1 = 0 in while $1 < $2 do ($3; $1 := $1 + 1))"
	if g.has(Sugar) && g.oneIn(2) {
		template = pick(g, "(for $1 = 1 to $2 do $3)", "(for $1 = $4 % 3 to $2 do $3; $1 end)")
	}
	return fill(template, counter.name, strconv.Itoa(g.random.IntN(4)), g.statement(s.with(counter), size-1), g.leaf(integer, s))
}

func (g *generator) mistake(_ *typ, s scope, size int) string {
	if size > 8 || g.oneIn(2) {
		return "" // Kept small and rare, so that most of a program runs.
	}
	templates := []string{"$1 / 0", "$1 % ($1 * 0)"}
	for _, kind := range []struct {
		needs     Features
		templates []string
	}{
		{Variables, []string{"nowhere", "$1 + true"}},
		{Tests, []string{"if $1 then 1 else 2"}},
		{Functions, []string{"$1 $2", "(λx. x) - $1"}},
		{Functions | Tests, []string{"$2 == (λx. x)"}},
		{Assignment, []string{"nowhere := $2"}},
		{Loops, []string{"while $1 do 0"}},
		{Tuples, []string{"π3 [$1, $2]", "π1 $1"}},
		{UserErrors, []string{"error($1)", "error($2)"}},
	} {
		if g.has(kind.needs) {
			templates = append(templates, kind.templates...)
		}
	}
	return fill(pick(g, templates...), g.expr(integer, s, size/2), g.expr(g.plainType(), s, size/2))
}

func (g *generator) abort(_ *typ, s scope, size int) string {
	if size > 8 {
		return ""
	}
	return "abort(" + g.expr(g.plainType(), s, size) + ")"
}

func (g *generator) reset(t *typ, s scope, size int) string {
	if t != integer {
		return ""
	}
	return "reset(" + g.expr(integer, s, size) + ")"
}

// continuation is a variable for what waits for a value of type t.
func continuation(t *typ) variable {
	return variable{name: "k" + t.names[0], typ: &typ{needs: Functions, from: t, to: integer}}
}

func (g *generator) shift(t *typ, s scope, size int) string {
	k := continuation(t)
	inner := s.with(k)
	template := pick(g, "shift(λ$1. $2)", "shift(λ$1. $2 + $1 $3)", "shift(λ$1. $1 $3 - $1 $4)")
	return fill(template, k.name, g.expr(integer, inner, size/2), g.expr(t, inner, size/2), g.leaf(t, s))
}

func (g *generator) callcc(t *typ, s scope, size int) string {
	k := continuation(t)
	return fill(pick(g, "callcc(λ$1. $2)", "callcc(λ$1. 1 + $1 $2)"), k.name, g.expr(t, s.with(k), size))
}

// reenter calls a continuation after its callcc has returned.
func (g *generator) reenter(t *typ, s scope, size int) string {
	return fill("let $1 = 0 in let again$1 = 0 in callcc(λk. again$1 := k); $1 := $1 + 1; $2; if $1 < 3 then again$1 0 else $3",
		g.newCounter().name, g.statement(s, size/2), g.expr(t, s, size/2))
}
