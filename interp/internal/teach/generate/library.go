package generate

import "slices"

// use is an expression that calls the library of meta.
type use struct {
	needs    Features
	result   *typ
	template string
	operands []*typ
}

func uses() []use {
	of := func(result *typ, template string, operands ...*typ) use { return use{0, result, template, operands} }
	needing := func(needs Features, u use) use {
		u.needs = needs
		return u
	}
	return []use{
		of(integer, "length $1", ints), of(integer, "length $1", trees), of(integer, "sum $1", ints),
		of(integer, "head ($1 @ [$2])", ints, integer), of(integer, "nth ($1 :: $2 :: $3) 1", integer, integer, ints),
		of(integer, "foldl $1 $2 $3", curried, integer, ints), of(integer, "foldr $1 $2 $3", curried, integer, ints),
		of(integer, "fst $1", pair), of(integer, "snd $1", pair), of(integer, "id $1", integer), of(integer, "abs $1", integer),
		of(integer, "min $1 $2", integer, integer), of(integer, "max $1 $2", integer, integer), of(integer, "dynamic $1", integer),
		of(integer, "toInt (show $1)", integer), of(integer, "length (chars $1)", text),
		of(integer, `lookupEnv (extendEnv (extendEnv emptyEnv "a" $1) "b" $2) "a"`, integer, integer),
		of(integer, "(λv. let blank = store emptyMemory 0 1 in dereference (store blank (allocate blank) v) (allocate blank)) $1", integer),
		needing(Assignment, of(integer, "(λa b. let cell = ref a in set cell (b + 1); get cell) $1 $2", integer, integer)),
		needing(Mistakes, of(integer, "head $1", ints)), needing(Mistakes, of(integer, "nth $1 $2", ints, integer)),
		of(boolean, "null $1", ints), of(boolean, "elem $1 $2", integer, ints), of(boolean, "elem $1 $2", tree, trees),
		of(boolean, "any $1 $2", test, ints), of(boolean, "all $1 $2", test, ints),
		of(boolean, "any isDigit (chars $1)", text), of(boolean, "all isLetter (chars $1)", text), of(boolean, "any isSpace (chars $1)", text),
		of(text, "show $1", term), of(text, "join $1 (map show $2)", text, ints), of(text, "chr (98 + $1 % 2)", integer),
		of(ints, "$1 @ $2", ints, ints), of(ints, "append $1 $2", ints, ints), of(ints, "concat [$1, $2]", ints, ints),
		of(ints, "reverse $1", ints), of(ints, "tail ($1 @ [$2])", ints, integer), of(ints, "range ($1 % 3) 3", integer),
		of(ints, "map $1 $2", intToInt, ints), of(ints, "map $1 $2", onPair, pairs), of(ints, "filter $1 $2", test, ints),
		of(ints, "take ($1 % 4) $2", integer, ints), of(ints, "drop ($1 % 3) $2", integer, ints), of(ints, "map ord (chars $1)", text),
		of(pairs, "zip $1 $2", ints, ints), of(maybe, "lookup $1 $2", integer, pairs),
		of(trees, "map (Node $1 $2) $3", tree, integer, trees), of(term, "foldr Sum $1 (map Num $2)", term, ints),
	}
}

func (g *generator) useLibrary(t *typ, s scope, size int) string {
	allowed := slices.DeleteFunc(uses(), func(u use) bool {
		return u.result != t || !g.has(u.needs) || slices.ContainsFunc(u.operands, func(operand *typ) bool { return !g.has(operand.needs) })
	})
	if len(allowed) == 0 {
		return ""
	}
	chosen := pick(g, allowed...)
	return constructor{chosen.template, chosen.operands}.written(func(operand *typ) string {
		return g.expr(operand, s, max(2, size/len(chosen.operands)))
	})
}
