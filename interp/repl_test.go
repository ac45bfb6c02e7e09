package interp_test

import (
	"strings"
	"testing"

	"github.com/rung/rung/interp"
)

func TestReplKeepsDefinitions(t *testing.T) {
	for _, c := range []struct {
		name    string
		request interp.Request
		dialog  []string // entries, each followed by its output and value or kind of error
	}{
		{"effects happen once and last", interp.Request{}, []string{
			"let n = print 1", "1\n", "let next _ = n := n + 1; n", "", "next nil", "1", "next nil; 1 / 0", "division", "n", "2",
		}},
		{"a failed definition defines nothing", interp.Request{}, []string{"let x = 1", "", "let x = 1 / 0", "division", "x", "1"}},
		{"data and letrec", interp.Request{Readable: true}, []string{
			"data L = Nil | Cons x r", "", "letrec upto n = if n == 0 then Nil else Cons n (upto (n - 1))", "", "upto 2", "Cons 2 (Cons 1 Nil)",
		}},
		{"an entry goes on", interp.Request{}, []string{"1 +", "unfinished", "1 +\n2", "3"}},
		{"dynamic scope sees later definitions", interp.Request{Lang: "dyn"}, []string{"let f y = x", "", "let x = 7", "", "f 0", "7", "[1]", "rung"}},
		{"a thunk is forced once", interp.Request{Strategy: "need"}, []string{"let x = print 1", "", "x", "1\n0", "x", "0"}},
		{"a continuation outlives its entry", interp.Request{}, []string{"let k = reset(2 * shift(λk. k))", "", "k (k 3)", "12"}},
		{"patterns, clauses and quotes", interp.Request{Lang: "meta", Readable: true}, []string{
			"letrec size [] = 0 and size (_ :: t) = 1 + size t", "", "let (a, h :: _) = (1, [2])", "", "size [a, h]", "2",
			"let Just a = Nothing", "match", "a", "1", "Just [| x + 1 |]", "Just [| x + 1 |]",
		}},
		{"a definition hides the library's from later entries only", interp.Request{Lang: "meta/need"}, []string{
			"let twice xs = append xs xs", "", "let append = 3", "", "(append, twice [1], [1] @ [2])", "(3, [1, 1], [1, 2])",
		}},
		{"a cell lasts", interp.Request{}, []string{"#lang meta", "", "let r = ref 1", "", "set r 2; head []", "user", "get r", "2"}},
		{"the paper's rungs", interp.Request{Lang: "letins"}, []string{"let two = 1 + 1", "", ".<λf. f two + 1>.", ".<λf. let a = f 2 in a + 1>."}},
	} {
		var session interp.Session
		for i := 0; i < len(c.dialog); i += 2 {
			c.request.Command, c.request.Source = "repl", c.dialog[i]
			response := session.Do(t.Context(), c.request)
			got := response.Output
			switch {
			case response.Unfinished:
				got += "unfinished"
			case response.Error != nil:
				got += response.Error.Kind
			case response.Value != nil:
				got += *response.Value
			}
			if got != c.dialog[i+1] {
				t.Errorf("%s: %s gives %q (%v), want %q", c.name, c.dialog[i], got, response.Error, c.dialog[i+1])
			}
		}
	}
}

func TestReplWarnsOfARedeclaredType(t *testing.T) {
	for _, lang := range []string{"full", "meta"} {
		var session interp.Session
		enter := func(entry string) interp.Response {
			return session.Do(t.Context(), interp.Request{Command: "repl", Lang: lang, Source: entry})
		}
		for _, entry := range []string{"data T = A | B", "let v = A", "data U = C"} {
			if response := enter(entry); response.Error != nil || len(response.Warnings) > 0 {
				t.Errorf("%s, %s: %v %v", lang, entry, response.Error, response.Warnings)
			}
		}
		for _, entry := range []string{"data T = B | A", "data V = C | D"} {
			if warnings := enter(entry).Warnings; len(warnings) != 1 || !strings.Contains(warnings[0].Message, "old declaration") {
				t.Errorf("%s, %s: %v", lang, entry, warnings)
			}
		}
		if failure := enter("case v of A -> 1 | B -> 2").Error; lang == "meta" {
			mistake{"an old value", "match 6:1", "a value of another `data T`", ""}.check(t, failure)
		}
	}
}
