package generate

import (
	"slices"
	"strconv"
	"strings"
)

// shapes are programs that repeat the pieces between « and ». In a piece, $1 is the number of the repeat
// and $2 the one before; outside, $1 is the last. Each $3 is a small expression of its own, and an integer.
var shapes = []production{
	{0, "«$3 + »$3"},
	{0, "«$3 - (»$3«)»"},
	{Variables, "let v0 = $3 in «let v$1 = v$2 + $3 in »v$1 - v0"},
	{Tests, "«if $3 > 50 then $1 else »$3"},
	{Sequences | Printing, "«print($3); »$3"},
	{Assignment | Sequences, "let v = 0 in «v := v + $3; »v"},
	{Functions, "(λv0. «λv$1. »v0 - v$1) $3« $3»"},
	{Functions, "let next = λv. v + 1 in «next (»$3«)»"},
	{Functions, "«let v$1 = $3 in »(λv0. v0« + v$1») $3"},
	{Functions | Recursion, "letrec f0 v = v «and f$1 v = f$2 (v + $3) »in f$1 $3"},
	{Tuples, "⟨«$3, »$3⟩"},
	{Tuples, "«⟨$3, »nil«⟩»"},
	{Tuples, "«π1 ⟨»$3«, $3⟩»"},
	{Tuples | Printing, "print(⟨«$3, »$3⟩)"},
	{Tuples | Tests, "let wide = ⟨«$3, »$3⟩ in ⟨π$1 wide, wide == wide⟩"},
	{Tuples | Sugar, "let ⟨v0«, v$1»⟩ = ⟨$3«, $3»⟩ in v0 - v$1"},
	{Data, "«Cons $3 (»Nil«)»"},
	{Data, "data Wide = Wide« a»\ncase Wide« $3» of Wide« v$1» -> ⟨v1, v$1⟩"},
	{Data, "data Wide = K0 a« | K$1 a»\ncase K$1 $3 of K0 v -> v« | K$1 v -> v + $3»"},
	{Strings, `"a"« ++ $3»`},
	{Shift, "«reset($3 + »shift(λk. k (k $3))«)»"},
	{Shift, "reset(«shift(λk. $3 + k 1) + »$3)"},
	{Meta, "[«$3, »$3]"},
	{Meta, "case [«$3, »$3] of «v$1 :: »rest -> v1 :: v$1 :: rest"},
	{Meta, "case «Neg (»Num $3«)» of «Neg (»Num v«)» -> v"},
	{Meta, "case $3 of «$1 -> $3 | »other -> other"},
	{Meta, "letrec «f $1 v = v + $3 and »f _ v = v in f $1 $3"},
	{Meta, "letrec f« 0» = 0 and f« v$1» = v1 - v$1 in f« $3»"},
}

// Large is a closed program that is very wide or very deep, as Program's never are:
// a tuple of hundreds of components, or as many nested calls, variables, arms or constructors.
func Large(seed uint64, features Features) string {
	g := newGenerator(seed, features&^(Mistakes|Control))
	allowed := slices.DeleteFunc(slices.Clone(shapes), func(p production) bool { return features&p.needs != p.needs })
	// Tables and operands overflow near powers of two.
	count := 1<<(4+g.random.IntN(5)) + pick(g, -1, 0, 1, g.random.IntN(64))
	var text strings.Builder
	write := func(piece string, number int) {
		for i, between := range strings.Split(piece, "$3") {
			if i > 0 {
				text.WriteString(g.expr(integer, nil, pick(g, 1, 1, 1, 3)))
			}
			text.WriteString(fill(between, strconv.Itoa(number), strconv.Itoa(number-1)))
		}
	}
	for rest := allowed[seed%uint64(len(allowed))].template; rest != ""; {
		var once, repeated string
		once, rest, _ = strings.Cut(rest, "«")
		repeated, rest, _ = strings.Cut(rest, "»")
		write(once, count)
		for number := 1; number <= count; number++ {
			write(repeated, number)
		}
	}
	return g.declarations() + text.String()
}
