package run

import (
	"slices"
	"strings"
)

// form is a line of the language at a glance.
type form struct {
	// purpose ends the id of the message that says what the form is for.
	purpose, example string
	// rungs are those on which it is worth a line, with spaces between.
	rungs string
}

const (
	withMemory    = "mem control cont lexmem full"
	withFunctions = "dyn lex name need lexmem staged twolevel letins full"
	withData      = "lexmem full"
)

var forms = []form{
	{"arithmetic", "(1 + 2) * 3 - 7 / 2 % 4", "arith env mem control cont"},
	{"let", "let x = 1 in x + 1", "env mem control cont " + withFunctions},
	{"function", "(λx. x * 2) 21", withFunctions + " meta"},
	{"if", "if x < 3 then 1 else 2", "control cont " + withFunctions},
	{"recursion", "letrec f n = … in f 5", "twolevel letins " + withData},
	{"assign", "x := x + 1; print x", withMemory},
	{"print", "print x; x + 1", "dyn lex name need staged twolevel letins"},
	{"loop", "for i = 1 to 3 do print i", "control cont " + withData},
	{"abort", "1 + abort 2", "cont"},
	{"tuple", "π2 [10, 20, 30]", withData},
	{"data", "data T = Leaf | Bin l r", withData + " meta"},
	{"case", "case t of Leaf -> 0 | _ -> 1", withData},
	{"list", "0 :: [1, 2] @ [3]", "meta"},
	{"tuple", "let (a, b) = (1, 2) in a", "meta"},
	{"case", "case x of (0, h :: _) -> h", "meta"},
	{"clauses", "letrec f 0 = 1 and f n = … in f", "meta"},
	{"quote", "[| (λx. x + 1) 2 |]", "meta"},
	{"library", "map (λn. n * n) (range 1 9)", "meta"},
	{"string", `chars "ab"; "n" ++ show 1`, "meta"},
	{"environment", `extendEnv emptyEnv "x" 1`, "meta"},
	{"control", "reset(1 + shift(λk. k 2))", "letins full meta"},
	{"stage", ".<λx. x + .~(lift 2)>.", "twolevel letins full"},
}

var comments = form{purpose: "comment", example: "-- …   (* … *)"}

func formsOf(rung string) []form {
	lacks := func(f form) bool { return !slices.Contains(strings.Fields(f.rungs), rung) }
	return append(slices.DeleteFunc(slices.Clone(forms), lacks), comments)
}
