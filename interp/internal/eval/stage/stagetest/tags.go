package stagetest

import (
	"github.com/rung/rung/interp"
	"github.com/rung/rung/interp/internal/teach/generate"
)

// Paper is the paper's example of tags.
const Paper = "(fun x → x + 1) (2 + 3)"

// WithTags asks for a plain program, as it is, with tags.
func WithTags(program, tags, as string) interp.Request {
	return interp.Request{Command: "stage", Lang: "twolevel", Source: ".<" + program + ">.", Tags: tags, As: as, Detail: true}
}

// awkward has what generated programs seldom do.
var awkward = []string{
	"true + print 1", "(print 1; 2) (print 3)", "(print 1) + (print 2; true)", "true + 1 / 0", "1 / 0 + true",
	"(print 1; λx. λy. print 4) (print 2) (print 3)", "(λx. print 1; λy. y) 0 (print 2)", "(print 1) == (print 2; false)",
	"print (λx. x); print true; print (-3); λx. x", "1 != true", "(λx. x) == 1", "let id x = x in id 1 == id true", "let id x = x in id id != 1",
	"-7 / 2 * 10 + -7 % 2", "1 - (2 - 3) - -4", "(1 < 2) == (2 < 1)", "if true then 1 else false", "if false then 1 else λx. x", "0 - 5",
	"(λf. (λx. f (λv. x x v)) (λx. f (λv. x x v))) (λfact. λn. if n == 0 then 1 else n * fact (n - 1)) 5",
	"letrec f n = if n == 0 then true else g (n - 1) and g n = if n == 0 then 7 else f (n - 1) in print (f 4); f 5",
	"letrec hungry x = hungry in hungry 1 true; 3",
	"let VInt = 1 in let VFun = 2 in let f_int = 3 in let take_fun = λuntag. untag in print (take_fun true); take_fun (VInt + VFun * f_int)",
	"let Y = 1 in let y = 2 in let match = 3 in let match_ = 4 in let año = 5 in let 数 = 6 in let _ = 7 in Y + y * match - match_ * año + 数 * _",
	"let ignore = 1 in let equal = 2 in let print_integer = 3 in let result = 4 in let mod = 5 in let v = 6 in" +
		" print ignore; print (1 != true); (print equal) + (print v) + print_integer + result % mod",
	"let a'b' = 1 in let u6570_ = 2 in let 数 = 3 in let Type = 4 in a'b' + u6570_ * 数 - Type",
}

// TagSamples are closed programs: the awkward ones, and generated ones of which many have no simple type.
// Their integers stay within OCaml's.
func TagSamples(count uint64) []string {
	programs := append([]string{Paper}, awkward...)
	for seed := range count {
		function, _ := generate.HigherOrder(seed, generate.Of("twolevel"), 0)
		programs = append(programs, "("+function+") 2 (λx. print x; x + 1) 5")
	}
	return programs
}
