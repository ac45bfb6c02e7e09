package program

import (
	"testing"

	"github.com/rung/rung/interp"
)

func TestLangLine(t *testing.T) {
	for text, want := range map[string]string{
		"":                                   "",
		"#lang dyn\n1":                       "dyn",
		"\ufeff\n  #lang\u00a0lex -- why\n1": "lex",
		"-- a\n(* b (* ñ *) *)\n#lang need":  "need",
		"-- #lang dyn\n1":                    "",
		"(* #lang dyn":                       "",
		"1\n#lang dyn":                       "",
		"#lang\nlex":                         "",
		"#lang racket\n1":                    "racket",
	} {
		if got := (Program{Text: text}).LangLine(); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestThePickerAndTheTextAgree(t *testing.T) {
	lazy := Program{Text: "1", Lang: Full, Scope: "dynamic", Strategy: "need"}
	for name, test := range map[string]struct{ got, want Program }{
		"a rung":               {lazy.Under("lex"), Program{Text: "1", Lang: "lex"}},
		"a pair":               {Program{Text: "1", Lang: "lex"}.Under("dynamic/need"), lazy},
		"the line is changed":  {Program{Text: "-- a\n#lang dyn\n1"}.Under("lex"), Program{Text: "-- a\n#lang lex\n1", Lang: "lex"}},
		"a line is typed":      {lazy.WithText("#lang dyn\n1"), Program{Text: "#lang dyn\n1", Lang: "dyn"}},
		"a line is half typed": {lazy.WithText("#lang dy"), Program{Text: "#lang dy", Lang: Full, Scope: "dynamic", Strategy: "need"}},
		"a line is removed":    {Program{Text: "#lang dyn\n1"}.WithText("1"), Program{Text: "1", Lang: "dyn"}},
	} {
		if test.got != test.want {
			t.Errorf("%s: got %+v, want %+v", name, test.got, test.want)
		}
	}
}

func TestTheEngineKnowsEveryChoice(t *testing.T) {
	for _, semantics := range append(Pairs(), Rungs...) {
		for _, text := range []string{"1 + 2", "#lang env\n1 + 2"} {
			response := interp.Do(t.Context(), Program{Text: text}.Under(semantics).Request("run"))
			if response.Error != nil || *response.Value != "3" {
				t.Errorf("%q under %s: %v", text, semantics, response.Error)
			}
		}
	}
}

func TestAWrongLangLineIsNotHiddenByThePicker(t *testing.T) {
	if response := interp.Do(t.Context(), (Program{Text: "#lang racket\n1", Lang: "lex"}).Request("run")); response.Error == nil {
		t.Error("the program ran")
	}
}

func TestGuessTerm(t *testing.T) {
	for text, want := range map[string]string{
		`ExprAdd (ExprVar "x") (ExprConstNum 1)`: "haskell",
		"-- task 1\n(EConstNum 1)":               "haskell",
		`App(Fun("x", Var "x"), Int 1)`:          "ocaml",
		"AddS(IntS 2, IntS 3)":                   "ocaml",
		"data T = Add a b\nAdd(1, 2)":            "",
		"True":                                   "",
		"":                                       "",
	} {
		if got := GuessTerm(text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
