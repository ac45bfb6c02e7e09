package interp_test

import (
	"testing"

	"github.com/rung/rung/interp"
)

// telling prints once by need and twice by name, and gives 2 under lexical scope and 20 under dynamic.
const telling = "let x = 1 in let f = λy. x * y * y / 2 in let x = 10 in f (print 0; 2)"

func TestTheLangLineHoldsAScopeAndAStrategy(t *testing.T) {
	for _, c := range []struct {
		line          string
		request       interp.Request
		value, output string
	}{
		{"#lang dynamic/name", interp.Request{}, "20", "0\n0\n"},
		{"-- saved\r\n#lang dynamic / need -- why", interp.Request{}, "20", "0\n"},
		{"#lang dynamic/name", interp.Request{Strategy: "value"}, "20", "0\n"},
		{"#lang dynamic/name", interp.Request{Scope: "lexical"}, "2", "0\n0\n"},
		{"#lang dynamic/name", interp.Request{Lang: "full"}, "2", "0\n"},
		{"#lang dynamic/name", interp.Request{Lang: "lex"}, "2", "0\n"},
		{"#lang lex", interp.Request{Lang: "dynamic/name"}, "20", "0\n0\n"},
	} {
		request := c.request
		request.Source = c.line + "\n" + telling
		for _, rewrite := range []string{"", "fmt", "desugar"} {
			rewritten := request
			if rewritten.Command = rewrite; rewrite != "" {
				rewritten.Source = printed(t, rewritten)
			}
			for _, rewritten.Command = range []string{"run", "trace", "repl"} {
				if got := answerOf(interp.Do(t.Context(), rewritten)); got.Value != c.value || got.Output != c.output {
					t.Errorf("%+v: got %v", rewritten, got)
				}
			}
		}
	}
}

func TestDesugarWritesTheSemanticsThatItExpandedFor(t *testing.T) {
	got := printed(t, interp.Request{Command: "desugar", Source: "#lang dynamic/value\nletrec a = 1 in a", Strategy: "need"})
	if want := "#lang dynamic/need\nletrec a = 1 in a"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestALangLineAtThePromptHoldsForLaterEntries(t *testing.T) {
	var session interp.Session
	enter := func(source string) interp.Response {
		return session.Do(t.Context(), interp.Request{Command: "repl", Source: source})
	}
	enter("#lang dynamic/name")
	mistake{"#lang dinamic/name", "rung 2:7", "no rung", "`dynamic/name`"}.check(t, enter("#lang dinamic/name").Error)
	if got := answerOf(enter(telling)); got.Value != "20" || got.Output != "0\n0\n" {
		t.Errorf("got %v", got)
	}
}

func TestALangLineThatNamesNothing(t *testing.T) {
	checkMistakes(t, interp.Request{Command: "diagnose"}, []mistake{
		{"#lang dynamic/nmae\n1", "rung 1:7", "no rung", "`dynamic/name`"},
		{"#lang dynamic\n1", "rung 1:7", "no rung", "`dynamic/value`"},
		{"#lang lex/need\n1", "rung 1:7", "no rung", "`lexical/need`"},
		{"#lang dynamic/\n1", "syntax 1:1", "name of a rung", "`#lang dynamic/name`"},
		{"#lang lexical/need\n.<1>.", "rung 2:1", "staging", ""},
	})
}
