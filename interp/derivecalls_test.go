package interp_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/rung/rung/interp"
	"github.com/rung/rung/interp/internal/teach/generate"
)

func callsOf(t *testing.T, function, lang, program string) interp.Response {
	t.Helper()
	return interp.Do(t.Context(), interp.Request{Command: "derive", Calls: function, Lang: lang, Source: program, Format: "text", Detail: true})
}

// studentsEval leaves open how environments are written.
const studentsEval = `letrec
  %s
  eval (ExprConstNum n) env = n
  eval (ExprVar x) env = find env x
  eval (ExprAdd a b) env = eval a env + eval b env
  eval (ExprLet x a body) env = eval body (bind env x (eval a env))
in eval [| %s |] none`

func TestAStudentsEvalLooksLikeTheLectures(t *testing.T) {
	const program = "let x = 1 in let long = x + 2 in (let x = 5 in x) + long"
	want := deriveOn(t, "env", program).Drawing
	for style, source := range map[string]string{
		"the library's": "let none = emptyEnv in " + fmt.Sprintf(studentsEval, "find e x = lookupEnv e x and bind e x v = extendEnv e x v", program),
		"a list":        "let none = [] in " + fmt.Sprintf(studentsEval, "find e x = (let Just v = lookup x e in v) and bind e x v = (x, v) :: e", program),
		"a function":    `let none y = error y in ` + fmt.Sprintf(studentsEval, "find e x = e x and bind e x v = λy. if x == y then v else e y", program),
		"a type": "data Env = Empty | Bind Id Int Env\nlet none = Empty in " +
			fmt.Sprintf(studentsEval, "find (Bind y v e) x = (if x == y then v else find e x) and bind e x v = Bind x v e", program),
	} {
		if got := callsOf(t, "", "meta", source); got.Drawing != want {
			t.Errorf("with %s: got %v\n%swant\n%s", style, got.Error, got.Drawing, want)
		}
	}
}

func TestTheCallsOfAFunction(t *testing.T) {
	tests := []struct{ lang, program, want string }{
		{"full", "letrec f n = if n < 2 then n else f (n - 1) + f (n - 2) in f 2 + f 1", "f 2 = 1\n├ f 1 = 1\n└ f 0 = 0\nf 1 = 1\n"},
		{"full", "letrec f n sum = if n == 0 then sum else f (n - 1) (sum + n) in let g = f 1 in g 5", "f 1 5 = 6\n└ f 0 6 = 6\n"},
		{"full", "letrec f x = if x == 0 then 1 / x else 1 + f (x - 1) in f 1", "f 1 = ✗\n└ f 0 = ✗\n"},
		{"full", "let f x = shift (λk. k 1 + k 2) + x in reset (f 1 * 2)", "f 1 = 2 | 3\n"},
		{"full", "let f k = k 1 in callcc (λk. 1 + f k)", "f <continuation> = …\n"},
		{"full", "data T = Leaf | Bin l r\nlet f t = case t of Leaf -> t | Bin l r -> r in f (Bin Leaf Leaf)", "f (Bin Leaf Leaf) = Leaf\n"},
		{"meta", "let f x = [x] in map f [1, -2]", "f 1 = [1]\nf (-2) = [-2]\n"},
		{"meta/need", "let f x y = x in f (1 + 2) (1 / 0)", "f 3 <1 / 0> = 3\n"},
	}
	for _, test := range tests {
		if got := callsOf(t, "f", test.lang, test.program); got.Drawing != test.want {
			t.Errorf("%s: got %v\n%swant\n%s", test.program, got.Error, got.Drawing, test.want)
		}
	}
}

func TestTheDefaultIsTheLikeliestInterpreter(t *testing.T) {
	const size = "letrec size [] = 0 and size (_ :: t) = 1 + size t in "
	for program, want := range map[string]string{
		"let a x = x in let b x = x in 0":             "a",
		"let a x = x in " + size + "0":                "size",
		size + "let interpret x = x in 0":             "interpret",
		"let evalAll x = x in let eval x = x in eval": "eval",
	} {
		if got := callsOf(t, "", "meta", program).Tree.Evaluator; got != want {
			t.Errorf("%s: got %s", program, got)
		}
	}
}

func TestTwoClosuresWithOneTextHaveTwoNames(t *testing.T) {
	const program = `let only n = λname. if name == "x" then n else error "no such name" in
letrec eval (ExprVar x) env = env x in eval [| x |] (only 1) + eval [| x |] (only 2)`
	if got := callsOf(t, "eval", "meta", program).Drawing; !strings.HasPrefix(got, "⟦x⟧v₁ = 1\n⟦x⟧v₂ = 2\n") {
		t.Errorf("got\n%s", got)
	}
}

func TestACallKnowsItsPlaceAndItsArm(t *testing.T) {
	nodes := callsOf(t, "f", "meta", "letrec\n  f 0 = 0\n  f n = f (n - 1)\nin f 1").Tree.Nodes
	if got := []int{nodes[0].Place.Line, nodes[0].Arm.Line, nodes[1].Place.Line, nodes[1].Arm.Line}; !slices.Equal(got, []int{4, 3, 3, 2}) {
		t.Errorf("the lines are %v", got)
	}
}

func TestCallsThatCannotBeDerivedSayWhy(t *testing.T) {
	for _, test := range []struct{ function, lang, program, want string }{
		{"evl", "meta", "let eval e = e in eval 1", "no function `evl`"},
		{"f", "lex", "let f = λx. x in f 1", "this program is on `lex`"},
		{"", "meta", "1 + 2", "names no function"},
		{"f", "full", "letrec f n = 1 + f n in f 1", "first 10,000 calls"},
	} {
		if got := callsOf(t, test.function, test.lang, test.program).Error; got == nil || !strings.Contains(got.Message, test.want) {
			t.Errorf("%s: got %v", test.program, got)
		}
	}
	if got := callsOf(t, "f", "full", "let f x y = x in f 1").Tree.Note; !strings.Contains(got, "no call of `f`") {
		t.Errorf("the note is %q", got)
	}
}

func TestDerivingCallsIsRunning(t *testing.T) {
	calls := 0
	for _, lang := range []string{"full", "lexical/need", "dynamic/name", "dynamic/value", "lexical/reference", "meta", "meta/need"} {
		for seed := range uint64(25) {
			program := generate.Program(seed, generate.Of(map[bool]string{true: "meta", false: "full"}[strings.HasPrefix(lang, "meta")]))
			request := interp.Request{Command: "run", Lang: lang, Source: program, MaxSteps: new(int64(5_000))}
			ran := interp.Do(t.Context(), request)
			request.Command, request.Detail, request.Calls = "derive", true, "?"
			offered := interp.Do(t.Context(), request).Tree
			for i := 0; offered != nil && i < len(offered.Functions); i++ {
				request.Calls = offered.Functions[i]
				derived := interp.Do(t.Context(), request)
				if answerOf(derived) != answerOf(ran) || derived.Steps != ran.Steps {
					t.Fatalf("%s, %s: derive gives %v and run %v for %s", lang, request.Calls, answerOf(derived), answerOf(ran), program)
				}
				calls += len(derived.Tree.Nodes)
			}
		}
	}
	if calls < 100 {
		t.Errorf("the programs made only %d calls", calls)
	}
}
