package examples

import (
	"strings"
	"testing"

	"github.com/rung/rung/interp"
)

// askOf runs an example of meta with another last expression, and gives its output and its value or error.
func askOf(t *testing.T, file, question string) string {
	t.Helper()
	text, err := files.ReadFile("meta/" + file)
	if err != nil {
		t.Fatal(err)
	}
	return answerOnMeta(t, string(text)[:strings.LastIndex(string(text), "\nin\n")]+"\nin\n"+question)
}

func answerOnMeta(t *testing.T, source string) string {
	t.Helper()
	response := interp.Do(t.Context(), interp.Request{Command: "run", Lang: "meta", Source: source})
	if response.Error != nil {
		return response.Output + response.Error.Kind + ": " + response.Error.Message
	}
	return response.Output + *response.Value
}

func TestTheParserOfTheExample(t *testing.T) {
	for text, want := range map[string]string{
		"1 - 2 - 3":                       "-4",
		"let año = 20 in 2 + año / 4 * 3": "17",
		"(let x = 1 in x + x) * 12":       "24",
		"(1 + 2":                          `user: expected Symbol ")" but the text ends`,
		"1 + )":                           `user: expected a number, a name or ( but found Symbol ")"`,
		"1 2":                             "user: expected the end but found Number 2",
	} {
		if got := askOf(t, "01-parser.rung", `eval (parse "`+text+`") emptyEnv`); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func TestTheTypesOfTheExample(t *testing.T) {
	for program, want := range map[string]string{
		"λx y z. x z (y z)":                             `"(a -> b -> c) -> (a -> b) -> a -> c"`,
		"let twice f x = f (f x) in twice twice":        `"(a -> a) -> a -> a"`,
		"λx. let y = x in y + 1":                        `"Int -> Int"`,
		"letrec loop x = loop x in loop":                `"a -> b"`,
		"λx. x x":                                       "user: a type would have to contain itself",
		"λid. if id true then id 1 else 2":              "user: Bool is not Int",
		"λf. let g = f in if g true then g 1 else true": "user: Bool is not Int",
	} {
		if got := askOf(t, "02-types.rung", "typeOf [| "+program+" |]"); got != want {
			t.Errorf("%s: got %s, want %s", program, got, want)
		}
	}
}

func TestTheSelfInterpreterAgreesWithTheMachine(t *testing.T) {
	for _, program := range []string{
		"let x = 1 in let f = λ_. x in let x = 2 in f 0",
		"letrec even n = n == 0 || odd (n - 1) and odd n = n != 0 && even (n - 1) in (even 10, odd 10)",
		`let (a, (b, c, d)) = (7, (-2, "s", nil)) in print (a / b); (a % b, c ++ d, a <= b || a > b && a >= b)`,
		"letrec fact n k = if n < 1 then k 1 else fact (n - 1) (λv. k (n * v)) in fact 20 (λv. v)",
		"1 + reset (2 * shift (λk. k (k 5))) + callcc (λk. 1 + k 4)",
		"print 1; 2 + abort (3)",
		`error ("no " ++ 1)`,
	} {
		if got, want := askOf(t, "03-self.rung", "run [| "+program+" |]"), answerOnMeta(t, program); got != want {
			t.Errorf("%s: got %s, want %s", program, got, want)
		}
	}
}
