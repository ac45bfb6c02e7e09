package interp_test

import (
	"strings"
	"testing"

	"github.com/rung/rung/interp"
	"github.com/rung/rung/interp/internal/teach/generate"
)

func TestTermsAsFilesAndTranscriptsHaveThem(t *testing.T) {
	const haskell, ocaml = "EAdd (EConstNum 1) (EConstNum (-2))", "Add (Int 1, Int (-2))"
	for language, texts := range map[string][]string{
		"haskell": {
			"sample :: Expr\nsample = TERM", "sample =\n  TERM\n", "TERM :: Expr", "(TERM :: Expr)", "TERM\nit :: Expr",
			"ghci> TERM\nTERM\nghci> ", "GHCi, version 9.4\n*Main> sample\nTERM\n*Main> :q", "λ> let e = TERM", "Exercise 3\n\nTERM",
			"  sample :: Expr\n  sample = Syntax.TERM\n  main = print sample",
			"{-# LANGUAGE GADTs #-}\nmodule Main where\nimport Data.Map\n\ndata Expr = EConstNum Int\n  | EAdd Expr Expr\n  deriving Show\n\n" +
				"eval (EConstNum n) = foldr (*) 1 [n]\nenv0 = Empty\n-- old = EVar \"x\"\n{-\nolder = EVar \"y\"\n-}\nsample :: Expr\nsample = TERM\n\nmain :: IO ()\nmain = print (eval sample)\n",
		},
		"ocaml": {
			"- : expr = TERM", "- : Syntax.t =\nSyntax.Add (Syntax.Int 1,\n Syntax.Int (-2))", "val e : expr = TERM", "let e : expr = TERM;;", "(TERM : expr)",
			"# let e = TERM;;\nval e : expr = TERM\n# ", "utop # parse \"1 + -2\";;\n- : expr = TERM", "# eval (TERM) env0;;\n- : value = Int (-1)",
			"type expr =\n| Int of int\n| Add of expr * expr\n\nlet e =\n  TERM\n\nlet () = print_int (eval e)",
		},
	} {
		for _, text := range texts {
			text = strings.ReplaceAll(text, "TERM", map[string]string{"haskell": haskell, "ocaml": ocaml}[language])
			for _, saved := range []string{text, "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n")} {
				if got := printed(t, interp.Request{Command: "fmt", From: language, Source: saved}); got != "1 + -2" {
					t.Errorf("%s\nis read as %s", text, got)
				}
			}
		}
	}
}

func TestStringsOfTermsHaveTheirLanguagesEscapes(t *testing.T) {
	for _, c := range [][3]string{
		{"haskell", `EStr "a\241o \26085\26412 \955\&1 \xF1\o361"`, "año 日本 λ1 ññ"},
		{"haskell", `EStr "\SOH\SO\&H\^A\ESC\DEL\a\'\"\\\n\t a\` + "\n  " + `\b"`, "\x01\x0eH\x01\x1b\x7f\a'\"\\\n\t ab"},
		{"haskell", `ELet "a\241o" (EStr “x”) (EVar "año")`, "x"},
		{"ocaml", `String "a\195\177o \xc3\xb1 \u{65e5} \0651 \o101\ \'\027 a\` + "\n  " + `b"`, "año ñ 日 A1 A '\x1b ab"},
	} {
		request := interp.Request{Command: "fmt", From: c[0], Source: c[1]}
		for _, request.As = range []string{"", "haskell", "ocaml"} {
			written := printed(t, request)
			got := interp.Do(t.Context(), interp.Request{Command: "run", From: request.As, Source: map[string]string{
				"": "print (", "haskell": "EPrint (", "ocaml": "Print (",
			}[request.As] + written + ")"})
			if got.Output != c[2]+"\n" || request.As != "" && strings.ContainsAny(written, "\x01\x1b") {
				t.Errorf("%s as %q is %q, which prints %q (%v)", c[1], request.As, written, got.Output, got.Error)
			}
		}
	}
}

func TestErrorsAroundTerms(t *testing.T) {
	checkMistakes(t, interp.Request{Command: "run", From: "haskell"}, []mistake{
		{"a = ENil\nb = EVar \"x\"", "syntax 2:5", "the first is on line 1", "one term"},
		{"sample :: Expr\nsample = EAd ENil ENil", "syntax 2:10", "`EAd`", ""},
		{"sample = EAdd ENil\nmain = 1", "syntax 1:10", "is 2", ""},
		{"ENil\nstray", "syntax 2:1", "the end", ""},
		{`EStr "\q"`, "syntax 1:7", "`\\q`", ""},
		{`EStr "\55296"`, "syntax 1:7", "escape", ""},
		{`EStr "\r"`, "syntax 1:7", "carriage return", ""},
		{`EStr "a`, "syntax 1:6", "string", ""},
	})
	checkMistakes(t, interp.Request{Command: "run", From: "ocaml"}, []mistake{
		{`String "a\241o"`, "syntax 1:8", "UTF-8", "Haskell"},
		{`String "\300"`, "syntax 1:9", "escape", ""},
		{"#lang lex\nTuple []", "rung 2:1", "tuples", ""},
	})
	checkMistakes(t, interp.Request{Command: "run"}, []mistake{{"- : expr = Add (Int 1, Int 2)", "syntax 1:3", "", "`--from ocaml`"}})
}

func TestATermKeepsItsStages(t *testing.T) {
	programs := []string{".<1 + 2>.", ".<λx. x>.", "#lang letins\n.<1 + 2>.", ".<λx. .~.<x + 1>.>.", ".!.<1>.", "[.<1>.]"}
	for seed := range uint64(200) {
		program, _ := generate.TwoLevel(seed, generate.Of("twolevel")&^generate.Mistakes, generate.Of("twolevel")&^generate.Mistakes, 0)
		programs = append(programs, program)
	}
	for _, program := range programs {
		for _, language := range []string{"haskell", "ocaml"} {
			written := printed(t, interp.Request{Command: "fmt", As: language, Source: program})
			want := answerOf(interp.Do(t.Context(), interp.Request{Command: "run", Lang: "full", Source: program}))
			if got := answerOf(interp.Do(t.Context(), interp.Request{Command: "run", From: language, Source: written})); got != want {
				t.Fatalf("%s\nis %s\nwhich gives %v, want %v", program, written, got, want)
			}
		}
	}
}

func TestAPlainTermStaysPlain(t *testing.T) {
	const plain = `App(Fun("x", Add(Var "x", Int 1)), Add(Int 2, Int 3))`
	if got := printed(t, interp.Request{Command: "annotate", From: "ocaml", Source: plain}); got != "lift ((λx. x + 1) (2 + 3))" {
		t.Errorf("annotated as %s", got)
	}
	// Only letins can derive shift.
	if got := answerOf(interp.Do(t.Context(), interp.Request{Command: "derive", From: "ocaml", Source: `Reset(Shift("k", Int 7))`})); got.Value != "7" {
		t.Errorf("derived %v", got)
	}
	if got := answerOf(interp.Do(t.Context(), interp.Request{Command: "run", From: "ocaml", Source: "#lang twolevel\nAdd(Int 1, Int 2)"})); got.Value != ".<1 + 2>." {
		t.Errorf("on twolevel, got %v", got)
	}
}
