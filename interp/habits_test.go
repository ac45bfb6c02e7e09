package interp_test

import (
	"strings"
	"testing"

	"github.com/rung/rung/interp"
)

func TestFormsOfMetaOfferTheRung(t *testing.T) {
	const offer = "`#lang meta`"
	checkMistakes(t, interp.Request{Command: "diagnose"}, []mistake{
		{"1 :: nil", "rung 1:3", "`meta` has `::`", offer},
		{"a @ b", "rung 1:3", "`@`", offer},
		{"[| 1 |]", "rung 1:1", "quotes", offer},
		{"letrec f 0 = 1\n  f n = 2 in f", "rung 1:10", "literals", offer},
		{"case 1 of 0 -> 1 | _ -> 2", "rung 1:11", "arms", offer},
		{listType + "case 1 of Cons a Nil -> 1 | _ -> 2", "rung 2:18", "constructors inside", offer},
		{listType + "case 1 of Nil -> 1", "syntax 2:1", "`Cons`", offer},
		{listType + "data M = A\ncase 1 of Nil -> 1 | A -> 2", "syntax 3:22", "", offer},
		{"case 1 of Just x -> 1 | Nothing -> 2", "syntax 1:11", "`Just`", offer},
		{"#lang need\n1 :: 2", "rung 2:3", "", "`#lang meta/need`"},
		{"#lang dyn\n1 :: 2", "rung 2:3", "", "only lexical scope"},
	})
}

func TestHabitsFromHaskellAndOCaml(t *testing.T) {
	for _, lang := range []string{"full", "meta"} {
		checkMistakes(t, interp.Request{Command: "diagnose", Lang: lang}, []mistake{
			{"h : t", "syntax 1:3", "", "`h :: t`"},
			{"letrec f (x:xs) = 1 in f", "syntax 1:12", "", "`h :: t`"},
			{"match x with\n| [] -> 0\n| h :: t -> 1", "syntax 1:1", "`match … with`", "`case e of`"},
			{"let f x = match x with 0 -> 1 | _ -> 2 in f", "syntax 1:11", "`match … with`", "`case e of`"},
			{"let f = function\n  | 0 -> 1\n  | _ -> 2 in f", "syntax 1:9", "`function`", "`λx. case x of"},
			{"try f 1 with Not_found -> 0", "syntax 1:1", "`try … with`", "cannot be caught"},
			{"letrec f x = y + 1 where y = x in f", "syntax 1:20", "`where`", "before its use"},
			{"letrec f n\n  | n > 0 = 1\n  | otherwise = 0 in f", "syntax 2:3", "no guards", "`if"},
			{listType + "case l of Cons a b when a > 0 -> 1 | _ -> 2", "syntax 2:20", "no guards", "`if"},
			{listType + "case l of\n  Cons a b | a > 0 -> 1\n  _ -> 2", "syntax 3:12", "no guards", "`if"},
			{"letrec\n  f :: Int -> Int\n  f n = n in f", "syntax 2:3", "no type signatures", "comment"},
			{"letrec\n  g n = n\n  f :: [a] -> Int\n  f n = n in f", "syntax 3:3", "no type signatures", "comment"},
			{"f :: Int -> Int\nf n = n", "syntax 1:1", "no type signatures", "comment"},
			{"let f (n : int) : int = n in f", "syntax 1:10", "", "Types are never written"},
		})
	}
}

func TestSmallHabitsGetTrueHints(t *testing.T) {
	for source, want := range map[string]string{
		"let x = 1;;\nx": "no `;;`", "type t = A | B\n1": "`data Expr =", "data E = Num of int\n1": "`data Expr =",
		"data P = P { x :: Int }\n1": "no records", "import Data.List\n1": "one file", "open List; 1": "one file",
		"instance Show E where\n show x = 1": "ordinary functions", "List.map f l": "no modules", "[1..10]": "`range a b`",
		"[x | x <- l]": "comprehensions", "map (+1) l": "`λa b. a + b`", "map (1 <) l": "`λa b. a < b`", "map (*2) l": "`λa b. a * b`",
		"(f . g) 1": "`λx. f (g x)`", "7 `div` 2": "`a / b`", "l |> f": "`f (g x)`", "l !! 0": "`nth xs i`", `"a" ^ "b"`: "`++`",
		"{- c -} 1": "comment", "do\n  print 1": "Only a loop", "let r = ref 0 in !r": "`get r`", "let r = ref 0 in r := 5; get r": "`set r v`",
		"case x of l@(h :: t) -> 1": "whole value", "case x of h :: t as l -> 1": "whole value", "case x of [a; b] -> 1": "commas",
		"let a, b = 1, 2 in a": "`(a, b)`", "case 1, 2 of _ -> 1": "`(a, b)`", "case 1 of { 1 -> 2 }": "no braces", "case 1 of 1 -> 2; _ -> 3": "no `;`",
		"case 1 of 1 => 2": "`->`", "case 1 with 1 -> 2": "`case e of`", "match 1 of 1 -> 2": "`case`", `\case 1 -> 2`: "`λx. case x of",
		"let x = 1\n    y = 2\nin x": "one binding", "f 0 = 1\nf n = 2": "between `letrec` and `in`", "begin 1; 2 end": "`(a; b)`",
		"while false do\n 1\ndone": "Write `end`", "for i = 3 downto 1 do i": "counts up", "letrec f h :: t = 1 in f": "`f (h :: t)`",
		"letrec f Just x = 1 in f": "`(Just a)`", "letrec\n  f, g :: Eq a => a -> Int\n  f x = 1 in f": "comment",
		"Some 1": "`Just`", "case x of None -> 0": "`Nothing`", "Left 1": "`data T = Left", "fold_left": "`foldl`", "lenght [1]": "`length`",
		`length "abc"`: "`chars s`", `case "ab" of c :: cs -> 1 | [] -> 0`: "`chars s`",
	} {
		if got := interp.Do(t.Context(), interp.Request{Command: "run", Lang: "meta", Source: source}).Error; got == nil || !strings.Contains(got.Hint, want) {
			t.Errorf("%q: got %+v, want the hint %s", source, got, want)
		}
	}
}

func TestTheLibraryOffersTheRung(t *testing.T) {
	checkMistakes(t, interp.Request{Command: "run"}, []mistake{
		{"map f 1", "unbound 1:1", "`map`", "`#lang meta`"},
		{"Just 1", "unbound 1:1", "`Just`", "`#lang meta`"},
		{"let e = ExprVar 1 in e", "unbound 1:9", "", "`#lang meta`"},
		{"fst (1, 2)", "unbound 1:1", "", "`π1 t`. On `#lang meta`"},
		{"#lang need\nlength 1", "unbound 2:1", "", "`#lang meta/need`"},
		{"#lang dyn\nlength 1", "unbound 2:1", "", "Define it first"},
		{"let lengths = 1 in length", "unbound 1:20", "", "`lengths`"},
		{"rev 1", "unbound 1:1", "", "`reverse`. That needs `#lang meta`"},
		{"[1..3]", "syntax 1:3", "", "`range a b`. That needs `#lang meta`"},
	})
}

func TestACaseThatTakesAnotherTypeWarnsOnce(t *testing.T) {
	const types = "data V = VN n | VB b\ndata E = Num n | Var x\ndata C = Red | Green\n"
	for _, m := range []mistake{
		{`case Var "x" of VN n -> 1 | VB b -> 2`, "type 4:1", "constructor of `E`", "`#lang meta/need`"},
		{"case 7 of Red -> 1 | Green -> 2", "type 4:1", "took `7`", "`#lang meta/need`"},
		{"case π1 [2] of Red -> 1 | Green -> 2", "syntax 4:1", "no constructor made", "`#lang meta/need`"},
	} {
		warnings := interp.Do(t.Context(), interp.Request{Command: "run", Strategy: "need", Source: types + m.source}).Warnings
		if m.check(t, &append(warnings, interp.Error{})[0]); len(warnings) != 1 {
			t.Errorf("%q: got %v", m.source, warnings)
		}
	}
}

func TestALetThatLacksItsKeyword(t *testing.T) {
	checkMistakes(t, interp.Request{Command: "diagnose"}, []mistake{
		{"let f x =\n  let y = x + 1\n  y * 2\nin f 3", "syntax 3:3", "`in`", "`let` on line 2"},
		{"while true do\n  1\nend\nprint 2", "syntax 4:1", "", "`;` may be missing after `end`"},
		{"for i = 1 to 2 do\n  1\nend\nx := 2", "syntax 4:1", "", "`;` may be missing after `end`"},
		{"let x = 1 inn x", "syntax 1:16", "", "`inn`"},
		{"let x = inc 1", "syntax 1:14", "", "needs its `in`"},
		{"whlie i < 3 do i := i + 1", "syntax 1:13", "", "`while`"},
		{"lett x = 1 in x", "syntax 1:8", "", "`let`"},
	})
}

func TestABracketLeftOpenBeforeTheNextBindingOrArm(t *testing.T) {
	checkMistakes(t, interp.Request{Command: "diagnose", Lang: "meta"}, []mistake{
		{"letrec\n  f (Just x) e = (id x\n  f Nothing e = 2\nin f", "syntax 3:3", "Expected `)`", "`(` on line 2"},
		{"case 1 of\n  1 -> [id 1\n  n -> 2", "syntax 3:3", "Expected `]`", "`[` on line 2"},
		{"if (true &&\nx = 1) then 1 else 2", "syntax 2:3", "`=` belongs to a definition", "`==`"},
	})
}

func TestTheHintForLetRecKeepsTheSemantics(t *testing.T) {
	for lang, want := range map[string]string{"need": "`lexical/need`", "name": "`lexical/name`", "lex": "`lexmem`", "full": "write `letrec`."} {
		checkMistakes(t, interp.Request{Command: "run", Lang: lang}, []mistake{{"let f n = f n in f 1", "unbound 1:11", "", want}})
	}
}

func TestWarningsOfWhatMeansSomethingElse(t *testing.T) {
	diagnose := func(source string) []interp.Error {
		response := interp.Do(t.Context(), interp.Request{Command: "diagnose", Source: source})
		if response.Error != nil {
			t.Errorf("%q: %v", source, response.Error)
		}
		return response.Warnings
	}
	for _, m := range []mistake{
		{"let s = 0 in\nif s == 0 then s := 1 else s := 2\nprint s", "syntax 3:1", "read as an argument", "`;`"},
		{"reset (fun () -> 3 + shift (fun _ -> 10))", "syntax 1:1", "does not call it", "OchaCaml"},
		{"let f () = shift (fun k -> 1) in reset f", "syntax 1:34", "does not call it", "`reset (f ())`"},
		{"letrec f x = x + 1\n  where y = 2 in f", "syntax 2:3", "function named `where`", "before its use"},
		{"letrec f x = g x\n  where\n    g y = y\nin f", "unbound 2:3", "`where`", "`let x = e in"},
		{"#lang meta\nmap print [1]", "syntax 2:5", "no function", "`(λx. print x)`"},
		{"let x = 1 in x <- 2", "syntax 1:14", "no `<-`", "`x := e`"},
		{"[1; 2]", "syntax 1:1", "one item", "`[1, 2]`"},
		{"#lang meta\n[\"a\"; \"b\"; \"c\"]", "syntax 2:1", "one item", "`[1, 2]`"},
		{"#lang meta\nlet f x = x in [f 1; f 2]", "syntax 2:16", "one item", "`[1, 2]`"},
		{"#lang meta\ncase Nothing of Just _ -> 1", "syntax 2:1", "`Nothing`", "still runs"},
		{"data C = Red | Green\ndata W = North\ncase North of Red -> 1 | Green -> 2", "syntax 3:1", "constructor of `W`", "`#lang meta`"},
	} {
		warnings := diagnose(m.source)
		if m.check(t, &append(warnings, interp.Error{})[0]); len(warnings) != 1 {
			t.Errorf("%q: got %v", m.source, warnings)
		}
	}
	for _, source := range []string{"[print 1; 2]", "let x = 1 in x <-2", "reset (λx. x)", "(reset (shift (λk. λs. k s s); λs. s)) 1", "(reset (λ_. 1)) 2"} {
		if warnings := diagnose(source); len(warnings) > 0 {
			t.Errorf("%q: got %v", source, warnings)
		}
	}
}

func TestCompareWarnsOnce(t *testing.T) {
	warnings := interp.Do(t.Context(), interp.Request{Command: "compare", Source: "[1; 2]"}).Warnings
	if len(warnings) != 1 || !strings.Contains(warnings[0].Message, "one item") {
		t.Errorf("got %v", warnings)
	}
}
