package interp_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/rung/rung/interp"
)

// callsInError writes the calls of a request's error, each with its place, `×` its repeats and `+` the further ones.
func callsInError(t *testing.T, request interp.Request) string {
	t.Helper()
	failure := interp.Do(t.Context(), request).Error
	if failure == nil {
		t.Fatalf("%s: no error", request.Source)
	}
	var texts []string
	for _, call := range failure.Calls {
		text := fmt.Sprintf("%s @%d:%d", call.Text(), call.Line, call.Column)
		if call.Repeats > 0 {
			text += fmt.Sprint(" ×", call.Repeats)
		}
		if call.Further > 0 {
			text += fmt.Sprint(" +", call.Further)
		}
		texts = append(texts, text)
	}
	return strings.Join(texts, "; ")
}

// Running keeps variables in slots, and the REPL and stepping keep them in environments. All must tell the same.
func TestAnErrorListsTheCallsInProgress(t *testing.T) {
	chain := "let f0 x = 1 / x in\n"
	for i := 1; i <= 8; i++ {
		chain += fmt.Sprintf("let f%d x = 1 + f%d x in\n", i, i-1)
	}
	for _, c := range []struct{ name, lang, source, want string }{
		{"none", "full", "1 / 0", ""},
		{"innermost first", "full", "let f x y = x / y in\nlet g z = 1 + f z 0 in g 5", "f 5 0 @1:13; g 5 @2:15"},
		{"a tail call replaces its caller", "full", "let f x = 1 / x in let g z = f z in g 0", "f 0 @1:11"},
		{"repeats fold", "full", "letrec f n = if n == 0 then 1 / n else 1 + f (n - 1) in f 1000", "f 0 @1:29; f 1 @1:44 ×999"},
		{"so does a mutual recursion", "full", "letrec f n = if n == 0 then 1 / n else 1 + g (n - 1)\ng n = 1 + f (n - 1) in f 10", "f 0 @1:29; g 1 @2:11 ×4; f 2 @1:44 ×4"},
		{"only a few", "full", chain + "f8 0", "f0 0 @1:12; f1 0 @2:16; f2 0 @3:16; f3 0 @4:16; f4 0 @5:16; f5 0 @6:16 +3"},
		{"arguments are cut short", "full", `let f s = s + 1 in f "` + strings.Repeat("a", 99) + `"`, `f "` + strings.Repeat("a", 30) + "… @1:11"},
		{"through a continuation", "full", "let f x = 1 / (shift (λk. 1 + k x)) in 1 + f 0", "f 0 @1:11; (λk. 1 + k x) <continuation> @1:31"},
		{"a λ of two parameters", "meta", "foldl (λa b. a / b) 7 [1, 0]", "(λa b. a / b) 7 0 @1:14"},
		{"not the library's", "meta", "let f xs = head xs in\nlet g xss = map f xss in g [[1], []]", "f [] @1:12; g [[1], []] @2:13"},
		{"clauses", "meta", "letrec f [] = error 1\nf (h :: t) = h + f t in f [1, -2]", "f [] @1:15; f [-2] @2:18 ×1"},
		{"constructors", "meta", "let f v w = v + 1 in f (Just (-1)) Nothing", "f (Just (-1)) Nothing @1:13"},
		{"what is still delayed", "lexical/need", "let f x y = 1 / x in f (1 - 1) (2 + 2)", "f 0 <2 + 2> @1:13"},
		{"dynamic scope", "dynamic/value", "let f x = 1 / x in let g z = 1 + f z in g 0", "f 0 @1:11; g 0 @1:34"},
	} {
		for _, command := range []string{"run", "repl", "trace"} {
			if got := callsInError(t, interp.Request{Command: command, Lang: c.lang, Source: c.source}); got != c.want {
				t.Errorf("%s, %s:\n got %s\nwant %s", c.name, command, got, c.want)
			}
		}
	}
}

func TestCallsAreListedAtEveryStepLimit(t *testing.T) {
	const source = "let twist = λa. λb. λc. letrec go p q r s = go q r s (a + b + c + p) in go 1 2 3 4 in id twist 1 2 3"
	for limit := range int64(80) {
		calls := callsInError(t, interp.Request{Command: "run", Lang: "meta", Source: source, MaxSteps: new(limit + 1)})
		if limit > 40 && !strings.HasPrefix(calls, "go ") || strings.Contains(calls, "…") {
			t.Errorf("at step %d: %q", limit+1, calls)
		}
	}
}
