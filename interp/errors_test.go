package interp_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/rung/rung/interp"
)

// mistake is a program, the kind and place of its error, and words that its message and its hint must hold.
type mistake struct{ source, where, message, hint string }

func (m mistake) check(t *testing.T, got *interp.Error) {
	t.Helper()
	if got == nil {
		t.Errorf("%q: no error", m.source)
		return
	}
	where := fmt.Sprintf("%s %d:%d", got.Kind, got.Line, got.Column)
	if where != m.where || !strings.Contains(got.Message, m.message) || !strings.Contains(got.Hint, m.hint) {
		t.Errorf("%q\n got %s: %s / %s\nwant %s: %s / %s", m.source, where, got.Message, got.Hint, m.where, m.message, m.hint)
	}
}

func checkMistakes(t *testing.T, request interp.Request, mistakes []mistake) {
	t.Helper()
	for _, m := range mistakes {
		request.Source = m.source
		m.check(t, interp.Do(t.Context(), request).Error)
	}
}

const listType = "data L = Nil | Cons a b\n"

func TestLexicalErrors(t *testing.T) {
	checkMistakes(t, interp.Request{Command: "diagnose"}, []mistake{
		{"1 + 1.5", "syntax 1:5", "only integers", ""},
		{"2x", "syntax 1:1", "cannot start with a digit", "`2 * x`"},
		{"0x1F", "syntax 1:1", "", "decimal"},
		{"5--3", "syntax 1:2", "comment", "`5 - -3`"},
		{"1 +\n(* a (* b *)", "syntax 2:1", "never closed", ""},
		{"\"ab\ncd\"", "syntax 1:1", "not closed", ""},
		{`"a\qb"`, "syntax 1:3", "`\\q`", `\n`},
		{"π0 [1]", "syntax 1:1", "from 1", ""},
		{"let a\xf1o = 1 in 2", "syntax 1:6", "encoding", "UTF-8"},
		{"\"a\xf1o\"", "syntax 1:3", "encoding", "UTF-8"},
		{"1\x00 \x00+\x00", "syntax 1:2", "UTF-16", ""},
		{"3 – 1", "syntax 1:3", "`–`", "minus"},
		{"1 \x1b", "syntax 1:3", "U+001B", ""},
		{"while true { 1 }", "syntax 1:12", "", "`(a; b)`"},
		{"1 // 2", "syntax 1:4", "", "comment"},
		{"1 ) @", "syntax 1:3", "`)`", "No bracket"},
		{"(1 ?", "syntax 1:4", "`?`", ""},
		{".<1 + ~x>.", "syntax 1:7", "", "`.~e`"},
		{"!(x)", "syntax 1:1", "", "`.!e`"},
		{".(fun f → f).", "syntax 1:1", "", "`.<e>.`"},
		{"⟨1⟩.", "syntax 1:4", "", "`.<e>.`"},
	})
}

func TestSyntaxErrors(t *testing.T) {
	checkMistakes(t, interp.Request{Command: "diagnose"}, []mistake{
		{"", "syntax 1:1", "empty", ""},
		{listType, "syntax 1:24", "no expression", ""},
		{"1 +\n\n-- more\n", "syntax 1:4", "ends here", ""},
		{"\nlet x = 1\nlet y = 2 in y", "syntax 3:1", "`in`", "line 2"},
		{"1;\nwhile true do\n  1", "syntax 3:4", "`end`", "line 2"},
		{"while true do 1;\n  2\nend", "syntax 3:1", "`end`", "new line"},
		{"while true\n && false\n 1 end", "syntax 2:2", "", "header"},
		{"[1,\n (2, 3]", "syntax 2:7", "`)`", "line 2"},
		{"if 1 = 1 then 2", "syntax 1:6", "`=`", "`==`"},
		{"let x = 1 in x = 2", "syntax 1:16", "`=`", "`:=`"},
		{"f x = x", "syntax 1:5", "", "`let"},
		{"letrec f = 1 g = 2 in f", "syntax 1:16", "", "`and`"},
		{"x += 1", "syntax 1:4", "", "`x := x + 1`"},
		{"x := 1\ny := 2", "syntax 2:3", "", "`;` may be missing at the end of line 1"},
		{"print x\nprint y", "syntax 1:1", "", "`;` may be missing"},
		{"f 1\nwhile a do b", "syntax 2:1", "", "`;` may be missing"},
		{"if a then b; c else d", "syntax 1:16", "`else`", "parentheses"},
		{"if a then b; else d", "syntax 1:14", "`else`", "Remove"},
		{"if a than b else c", "syntax 1:13", "`then`", "`than`"},
		{"1 < x < 3", "syntax 1:7", "chained", "`1 < x && x < 3`"},
		{"print x + 1", "syntax 1:1", "", "`print (x + 1)` or `(print x) + 1`"},
		{"1 + reset f 3", "syntax 1:5", "", "`reset (f 3)` or `(reset f) 3`"},
		{"f := λx. x; f 3", "syntax 1:6", "", "`(λx. x); f 3` or `(λx. x; f 3)`"},
		{"f := λx. let y = x in y; f 3", "syntax 1:6", "", ""},
		{"print -1", "syntax 1:7", "", "parentheses"},
		{"let not = 1 in 2", "syntax 1:5", "reserved", ""},
		{"λx to. 1", "syntax 1:4", "reserved", ""},
		{"let f x end = 1 in 2", "syntax 1:9", "reserved", ""},
		{"for print = 1 to 2 do 3", "syntax 1:5", "reserved", ""},
		{"lift := 1", "syntax 1:1", "reserved", ""},
		{"letrec f = 1\n  error x = 2 in 3", "syntax 2:3", "reserved", ""},
		{listType + "case Nil of Cons a end -> 1", "syntax 2:20", "reserved", ""},
		{"let (a, [b, a]) = 1 in 2", "syntax 1:13", "twice", ""},
		{"letrec f = 1 and f = 2 in 3", "syntax 1:18", "twice", ""},
		{"1\n#lang lex", "syntax 2:1", "", "first line"},
		{"#lang\n1", "syntax 1:1", "name of a rung", ""},
	})
}

func TestErrorsOfDataAndCase(t *testing.T) {
	checkMistakes(t, interp.Request{Command: "diagnose"}, []mistake{
		{listType + "data M = Nil\n1", "syntax 2:10", "already declared on line 1", ""},
		{"data L = a\n1", "syntax 1:10", "", "capital"},
		{"data L = A 1", "syntax 1:12", "", "new line"},
		{"data L = A (B\n1", "syntax 2:2", "`)`", ""},
		{listType + "let Nil = 1 in 2", "syntax 2:5", "constructor", ""},
		{listType + "Nil := 1", "syntax 2:1", "constructor", ""},
		{listType + "case 1 of Nil -> 1", "syntax 2:1", "`Cons`", "`_ ->"},
		{listType + "case 1 of Nil -> 1 | Nil -> 2", "syntax 2:22", "already", ""},
		{listType + "case 1 of _ -> 1 | Nil -> 2", "syntax 2:20", "never", ""},
		{listType + "case 1 of Cons a -> 1 | _ -> 2", "syntax 2:11", "is 2", "`Cons a b`"},
		{listType + "case 1 of Cons[a, b] -> 1 | _ -> 2", "syntax 2:11", "is 2", ""},
		{listType + "case 1 of Cons a a -> 1 | _ -> 2", "syntax 2:18", "twice", ""},
		{listType + "case 1 of Cosn a b -> 1", "syntax 2:11", "No `data`", "`Cons`"},
		{listType + "case 1 of Nil -> 1 Cons a b -> 2", "syntax 2:29", "", "`|`"},
		{listType + "data M = A\ncase 1 of Nil -> 1 | A -> 2", "syntax 3:22", "belongs to `M`", ""},
		{listType + "case 1 of\nNil -> case 2 of _ -> 3\n_ -> 4", "syntax 4:1", "", "inner"},
	})
}

func TestErrorsOfRungsAndStages(t *testing.T) {
	checkMistakes(t, interp.Request{Command: "diagnose"}, []mistake{
		{"#lang lexx\n1", "rung 1:7", "no rung `lexx`", "`lex`"},
		{"#lang arith\n1 + (2 < 3)", "rung 2:6", "`control, cont, dyn, lex, name, need, lexmem, staged, twolevel, letins, full`", ""},
		{"#lang env\nlet f x = x in abort 1", "rung 2:5", "functions; the whole program runs on `full`", ""},
		{"#lang lex\nλ(a, b). a", "rung 2:2", "tuples", "`#lang lexmem`"},
		{"#lang lex\n(λ(). 1) ()", "rung 2:10", "`nil`", ""},
		{"#lang lex\n" + listType + "1", "rung 2:1", "`data`", ""},
		{"#lang control\nlet x = 0 in x := 1\nprint x", "rung 2:19", "calls", "`;`"},
		{"#lang twolevel\nletrec a = 1 in a", "rung 2:1", "anything but functions", ""},
		{"#lang letins\n.! .<1>.", "rung 2:1", "`.!`", ""},
		{"1 + .~x", "stage 1:5", "inside a bracket", ""},
		{"⟨1 + .~x⟩", "stage 1:6", "", "`.<e>.`"},
		{".<.~(.~x)>.", "stage 1:6", "inside a bracket", ""},
		{".<1 + .<2>.>.", "stage 1:7", "two stages", ""},
		{".<lift 2>.", "stage 1:3", "`lift`", ""},
		{".<.!x>.", "stage 1:3", "`.!`", ""},
	})
	checkMistakes(t, interp.Request{Command: "diagnose", Strategy: "need"}, []mistake{
		{"1 + lift 2", "rung 1:5", "lexical/need", ""},
		{"-- a\n#lang lex\n1", "rung 2:7", "only the semantics `lexical/value`", "`full`"},
	})
}

func TestAWrongOptionIsAUsageError(t *testing.T) {
	for _, request := range []interp.Request{{Lang: "lexx"}, {Scope: "static"}, {Strategy: "lazy"}, {From: "lisp"}, {As: "lisp"}} {
		request.Command, request.Source = "fmt", "1 +"
		mistake{fmt.Sprint(request), "usage 0:0", "the choices are", ""}.check(t, interp.Do(t.Context(), request).Error)
	}
}

func TestHintsForErrorsOfARun(t *testing.T) {
	checkMistakes(t, interp.Request{Command: "run", Lang: "lexmem"}, []mistake{
		{"let count = 1 in\n  cuont + 1", "unbound 2:3", "`cuont`", "Did you mean `count`?"},
		{"(λ(total, b). totl) (1, 2)", "unbound 1:15", "", "`total`"},
		{"let x = 1 in y", "unbound 1:14", "", "Define it"},
		{"pirnt 1", "unbound 1:1", "", "`print`"},
		{"let f n = f n in f 1", "unbound 1:11", "", "`letrec`"},
		{"let f = λn. f n in f 1", "unbound 1:13", "", "`letrec`"},
		{"let f x = g x in\nlet g x = x in f 1", "unbound 1:11", "", "later, on line 2"},
		{"(for i = 1 to 2 do 0);\ni", "unbound 2:1", "", "line 1"},
		{"x := 1", "unbound 1:1", "", "`let x = 0"},
		{"Cons 1 2", "unbound 1:1", "", "`data T = Cons"},
		{listType + "Cosn 1 2", "unbound 2:1", "", "`Cons`"},
		{"fst (1, 2)", "unbound 1:1", "", "`π1 t`"},
		{"ExprConstNum 1", "unbound 1:1", "", "`--from haskell`"},
		{"let x = 0 in\nx := x + 1\nprint x", "type 2:10", "", "`;` may be missing at the end of line 2"},
		{"let f x = x in\nf 1\nf 2", "type 2:1", "", "line 2"},
		{"print(1)\nprint(2)", "type 1:1", "", "line 1"},
		{"let add a b = a + b in add(1, 2) + 1", "type 1:24", "", "`add a b`"},
		{"2(3 + 4)", "type 1:1", "", "`*`"},
		{"let f x = x in f 1 2", "type 1:16", "", "too many"},
		{"let (a, b) = 5 in a", "type 1:5", "", "tuple of 2"},
		{listType + "case 3 of Nil -> 0 | _ -> 1", "type 2:1", "", "`case`"},
		{"1 + (for i = true to 2 do 0)", "type 1:6", "", "bounds"},
		{"not 1 == 2", "type 1:1", "", "`not (a == b)`"},
	})
	checkMistakes(t, interp.Request{Command: "run", Lang: "dyn"}, []mistake{
		{"(λx. λy. x) 1 2", "unbound 1:10", "", "dynamic scope"},
	})
	endless := interp.Do(t.Context(), interp.Request{
		Command: "run", Lang: "lexmem", Source: "letrec f n = if n == 0 then 1 else n * f n - 1 in f 3", MaxSteps: new(int64(1000)),
	})
	if !strings.Contains(endless.Error.Hint, "`(n - 1)`") {
		t.Errorf("got the hint %q", endless.Error.Hint)
	}
}

func TestWarnings(t *testing.T) {
	for _, m := range []mistake{
		{"if a then\n  b;\n  c", "syntax 3:3", "`if` on line 1", "parentheses"},
		{"if a then b\nelse c;\n     d", "syntax 3:6", "`if` on line 1", ""},
		{"x := if a then\n  b; c", "syntax 2:6", "`if` on line 1", ""},
		{"for i = 1 to 2 do a;\n\tb", "syntax 2:2", "`for` on line 1", "`end`"},
		{"let count = 1 in if false then cuont", "unbound 1:32", "`cuont`", "`count`"},
		{"λ_. y := 1", "unbound 1:5", "`y`", ""},
	} {
		warnings := interp.Do(t.Context(), interp.Request{Command: "diagnose", Source: m.source}).Warnings
		m.check(t, &append(warnings, interp.Error{})[0])
	}
	for _, request := range []interp.Request{
		{Command: "desugar", Source: "if a then\n  b;\nc"},
		{Command: "desugar", Source: "let x = 0 in if a then b;\n             c"},
		{Command: "desugar", Source: "(if a then b);\n  c"},
		{Command: "desugar", Source: "while a\n  if b then c;\n  d\nend;\n  e"},
		{Command: "diagnose", Source: "λ_. y", Scope: "dynamic"},
	} {
		if response := interp.Do(t.Context(), request); response.Error != nil || len(response.Warnings) > 0 {
			t.Errorf("%q: got %v and %v", request.Source, response.Error, response.Warnings)
		}
	}
}

func TestArguments(t *testing.T) {
	run := func(source, arguments string) interp.Response {
		return interp.Do(t.Context(), interp.Request{Command: "run", Lang: "lexmem", Source: source, Arguments: arguments})
	}
	for _, c := range [][3]string{
		{"λa b. a - b -- no line break follows", "5 2 * 10", "30"},
		{"λx. x; x", "-- nothing\n3", "3"},
		{listType + "λl. case l of Nil -> 0 | Cons a _ -> a", "(Cons 7 Nil)", "7"},
		{"let y = 1 in λ(a, b). a + b", "(let _v = 1 in (_v, 2))", "3"},
	} {
		if got := answerOf(run(c[0], c[1])); got.Value != c[2] {
			t.Errorf("(%s) %s: got %v, want %s", c[0], c[1], got, c[2])
		}
	}
	mistake{"(1", "syntax 0:0", "In the arguments", ""}.check(t, run("λx. x", "(1").Error)
	mistake{"1) (2", "syntax 0:0", "In the arguments", ""}.check(t, run("λx. x", "1) (2").Error)
	mistake{"y", "unbound 0:0", "In the arguments", ""}.check(t, run("let y = 1 in λx. x", "y").Error)
	if got := run("5", "3").Error; got.Kind != "type" || got.Line != 0 || got.Hint != "" {
		t.Errorf("(5) 3: got %+v", got)
	}
	mistake{"0", "division 1:5", "The right side", ""}.check(t, run("λx. 1 / x", "0").Error)
}

func TestErrorsOfMeta(t *testing.T) {
	checkMistakes(t, interp.Request{Command: "run", Lang: "meta"}, []mistake{
		{"letrec f (Just x) (Just x) = 1 in f", "syntax 1:25", "`x` is bound twice", ""},
		{"letrec f x x = 1 and f _ _ = 2 in f", "syntax 1:12", "`x` is bound twice", ""},
		{"data V = VN n\ncase ExprVar \"x\" of VN n -> n", "match 2:1", "which is an `Expr`; the arms take a `V`", ""},
		{"letrec f 0 [] = 1 in f 3 [1]", "match 1:10", "does not fit", ""},
		{"letrec f 0 [] = 1 and f 1 _ = 2 in f 3 [1]", "match 1:8", "`f 3 [1]`", ""},
		{"[1] ++ [2]", "type 1:1", "a string on at least one side", "`@`"},
		{"data Maybe a = Nothing | Just a\nlet Just v = lookup 1 [(1, 2)] in v", "match 2:1", "another `data Maybe`", "The library has"},
		{"data Expr = Num n\ncase [| 1 |] of Num n -> n", "match 2:1", "another `data Expr`", "The library has"},
		{"1 + head []", "user 1:5", "`head` cannot take `[]`", ""},
		{"map [1] id", "user 1:1", "`map` cannot take", "`map f xs`"},
		{"map 3 [1]", "type 1:1", "Inside `map`: Only a function", "`map f xs`"},
		{"nth 0 [1]", "type 1:1", "Inside `nth`", "`nth xs i`"},
		{"let f = sum in f [1, \"a\"]", "type 1:16", "Inside `sum`: `+`", ""},
	})
}
