package lesson_test

import (
	"strings"
	"testing"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/internal/wire"
)

// Every answer here computes the factorial, so only its form decides.
func TestTailCalls(t *testing.T) {
	const model = "fact n k = if n == 0 then k 1 else fact (n - 1) (λv. k (n * v))"
	exercise := func(definition string) string {
		return fenced("implement meta tail-calls", "letrec "+definition+" in 0\n? fact 5 (λv. v + 1) => 121")
	}
	for definitions, objection := range map[string]string{
		model: "",
		"fact 0 k = k 1\nfact n k = case n - 1 of m -> (print m; fact m (λv. let w = n * v in k w))":   "",
		"fact = λn. λk. if n == 0 then k 1 else fact (n - 1) (next n k)\nnext n k v = k (n * v)":       "",
		"fact n k = if n == 0 then k 1 else fact (dec n) (λv. k (abs (n * v)))\ndec n = max 0 (n - 1)": "",
		"fact n k = let map = λx. x in [| f (g 1) |]; k (map 120)":                                     "",

		"fact n k = if n == 0 then k 1 else k (n * fact (n - 1) (λv. v))":                              "line 1 of the program, `fact (n - 1) (λv. v)`",
		"fact n k = k (f n)\nf n = if n == 0 then 1 else let v = f (n - 1) in n * v":                   "`f n`",
		"fact n k = k (g n)\ng n = fact' n 1\nfact' n a = if n == 0 then a else fact' (n - 1) (n * a)": "`g n`",
		"fact n k = if n == 0 then k 1 else (fact 0 id; fact (n - 1) (λv. k (n * v)))":                 "`fact 0 id`",
		"fact n k = if n == 0 then k 1 else fact (n - 1) (λv. 0 + k (n * v))":                          "`k (n * v)`",
		"fact n k = if n == 0 then k 1 else\ncase fact (n - 1) id of v -> k (n * v)":                   "line 2",
		"fact n k = if n == 0 then k 1 else k (n * reset(fact (n - 1) id))":                            "`fact (n - 1) id`",
		"fact n k = if n == 0 then k 1 else k (n * callcc(λc. fact (n - 1) c))":                        "`callcc",
		"fact n k = if n == 0 then k 1 else let abs = fact (n - 1) in k (n * abs id)":                  "`abs id`",
		"fact n k = let f x = x in f := fact (n - 1); if n == 0 then k 1 else k (n * f id)":            "`f id`",
		"fact n = if n == 0 then λk. k 1 else fact (n - 1) (λv. λk. k (n * v))":                        "`fact (n - 1)`",
		"fact n k = k (foldr (λa b. a * b) 1 (range 1 n))":                                             "`foldr` calls its function",
	} {
		verdict := judge(t, exercise(model), wire.Attempt{Program: "letrec " + definitions + " in 0"})
		if says := message.Join(verdict.Reason); verdict.Right != (objection == "") || !strings.Contains(says, objection) || verdict.Runs[0].Expected != "" {
			t.Errorf("%s: %s %v", definitions, says, verdict.Runs)
		}
		if problems := check(t, exercise(definitions)).Problems; (problems == nil) != (objection == "") {
			t.Errorf("%s as the model: %v", definitions, problems)
		}
	}
}
