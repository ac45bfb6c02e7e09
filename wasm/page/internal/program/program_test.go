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
		"#lang dynamic/name\n1":              "dynamic/name",
		"#lang dynamic / name -- why":        "dynamic/name",
		"#lang dynamic\n/ 2":                 "dynamic",
	} {
		if got := (Program{Text: text}).LangLine(); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestThePickerAndTheTextAgree(t *testing.T) {
	lazily := func(text string) Program { return Program{Text: text, Lang: Full, Scope: "dynamic", Strategy: "need"} }
	lazy := lazily("1")
	for name, test := range map[string]struct{ got, want Program }{
		"a rung":                        {lazy.Under("lex"), Program{Text: "1", Lang: "lex"}},
		"a pair":                        {Program{Text: "1", Lang: "lex"}.Under("dynamic/need"), lazy},
		"the line is changed":           {Program{Text: "-- a\n#lang dyn\n1"}.Under("lex"), Program{Text: "-- a\n#lang lex\n1", Lang: "lex"}},
		"the line takes a pair":         {Program{Text: "#lang full\n1"}.Under("dynamic/need"), lazily("#lang dynamic/need\n1")},
		"a pair is typed":               {Program{Text: "1", Lang: "lex"}.WithText("#lang dynamic/need\n1"), lazily("#lang dynamic/need\n1")},
		"a pair is replaced":            {lazily("#lang dynamic/need").WithText("#lang full"), Program{Text: "#lang full", Lang: Full}},
		"a link fills in a rung's line": {Program{Text: "#lang full"}.Overridden("", "dynamic", "need"), lazily("#lang full")},
		"a link overrides half a pair":  {Program{Text: "#lang dynamic/name"}.Overridden("", "", "need"), lazily("#lang dynamic/need")},
		"a link overrides a pair":       {Program{Text: "#lang dynamic/name"}.Overridden(Full, "", ""), Program{Text: "#lang full", Lang: Full}},
		"a line is typed":               {lazy.WithText("#lang dyn\n1"), Program{Text: "#lang dyn\n1", Lang: "dyn"}},
		"a line is half typed":          {lazy.WithText("#lang dy"), Program{Text: "#lang dy", Lang: Full, Scope: "dynamic", Strategy: "need"}},
		"a line is removed":             {Program{Text: "#lang dyn\n1"}.WithText("1"), Program{Text: "1", Lang: "dyn"}},
	} {
		if test.got != test.want {
			t.Errorf("%s: got %+v, want %+v", name, test.got, test.want)
		}
	}
}

func TestTheEngineKnowsEveryChoice(t *testing.T) {
	for _, semantics := range Names() {
		for _, text := range []string{"1 + 2", "#lang env\n1 + 2"} {
			response := interp.Do(t.Context(), Program{Text: text}.Under(semantics).Request("run"))
			if response.Error != nil || *response.Value != "3" {
				t.Errorf("%q under %s: %v", text, semantics, response.Error)
			}
		}
	}
}

func TestAFileKeepsItsSemantics(t *testing.T) {
	const telling = "let x = 1 in let f y = (y := y + y; print x) in let x = 2 in f x; f (print 3; x); x"
	for _, name := range Names() {
		rung, scope, strategy := split(name)
		for _, text := range []string{telling, "-- a\n#lang " + rung + "\n" + telling} {
			saved := Program{Text: text, Lang: rung, Scope: scope, Strategy: strategy}
			if opened := (Program{Text: saved.FileText()}); opened.Semantics() != saved.Semantics() {
				t.Errorf("%s opens as %s", name, opened.Semantics())
			}
			inPage := interp.Do(t.Context(), saved.Request("run"))
			fromFile := interp.Do(t.Context(), interp.Request{Command: "run", Source: saved.FileText()})
			if inPage.Output != fromFile.Output || inPage.Steps != fromFile.Steps {
				t.Errorf("%s prints %q in the page, and %q from its file", name, inPage.Output, fromFile.Output)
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
		`ExprAdd (ExprVar "x") (ExprConstNum 1)`:                        "haskell",
		"-- task 1\n(EConstNum 1)":                                      "haskell",
		`App(Fun("x", Var "x"), Int 1)`:                                 "ocaml",
		"AddS(IntS 2, IntS 3)":                                          "ocaml",
		"data T = Add a b\nAdd(1, 2)":                                   "",
		"sample :: Expr\nsample = EAdd a b":                             "haskell",
		"data Expr = EAdd Expr Expr\nsample :: Expr\nsample = EAdd a b": "haskell",
		"ghci> sample\nEAdd a b":                                        "haskell",
		"- : expr = Add (Int 1, Int (-2))":                              "ocaml",
		"let e = Ast.Add (Int 1, Int 2);;":                              "ocaml",
		"#lang letins\nBracket(Int 1)":                                  "ocaml",
		"let e = Add in let Add = 1 in e":                               "",
		"data T =\nAdd a b\nletrec f = 1\ng = Add 1 2\nin g":            "",
		"True": "",
		"":     "",
	} {
		if got := GuessTerm(text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
