package tags_test

import (
	"strings"
	"testing"

	"github.com/rung/rung/interp"
	"github.com/rung/rung/interp/internal/eval/stage/stagetest"
	"github.com/rung/rung/interp/internal/teach/cases"
	"github.com/rung/rung/interp/internal/teach/generate"
)

const paper = "(fun x → x + 1) (2 + 3)"

// request asks for a plain program, as it is, with tags.
func request(program, tags, as string) interp.Request {
	return interp.Request{Command: "stage", Lang: "twolevel", Source: ".<" + program + ">.", Tags: tags, As: as, Detail: true}
}

// withoutHelpers is the code that follows the declaration and the helpers.
func withoutHelpers(program string) string {
	for {
		line, rest, _ := strings.Cut(program, "\n")
		if !strings.HasPrefix(line, "data ") && !strings.Contains(line, "π2(v)") {
			return program
		}
		program = rest
	}
}

func TestWhereTagsGo(t *testing.T) {
	for _, c := range []struct {
		tags, program, want string
		count               int
	}{
		{"all", paper, "take_fun (VFun (λx. VInt (f_int x + f_int (VInt 1)))) (VInt (f_int (VInt 2) + f_int (VInt 3)))", 11},
		{"all", "λx. x + print 1", "VFun (λx. VInt (let v = VInt (print (untag (VInt 1))) in f_int x + f_int v))", 7},
		{"needed", paper, paper, 0},
		{"needed", "λf. λx. if f x == x then print f else 0", "λf. λx. if f x == x then print f else 0", 0},
		{"needed", "1 == true", "1 == true", 0},
		{"needed", "λx. x x", "λx. take_fun x x", 1},
		{"needed", "λc. if c then 1 else false", "λc. if c then VInt 1 else VBool false", 2},
		{"needed", "if 1 < 2 then 3 else 4 + true", "if 1 < 2 then 3 else 4 + f_int (VBool true)", 2},
		{"needed", "λc. let n = 1 + 2 in print (if c then n else c); n * n", "λc. let n = 1 + 2 in print (untag (if c then VInt n else VBool c)); n * n", 3},
		{
			"needed", "let id x = x in let twice n = n * 2 in if id true then twice (id 1) else 0",
			"let id x = x in let twice n = f_int n * 2 in if f_bool (id (VBool true)) then twice (id (VInt 1)) else 0", 4,
		},
	} {
		response := interp.Do(t.Context(), request(c.program, c.tags, "rung"))
		if got := withoutHelpers(*response.Program); !stagetest.SameCode(got, c.want) || response.Staging.Tags != c.count {
			t.Errorf("%s with %s tags:\ngot  %s (%d)\nwant %s (%d)", c.program, c.tags, got, response.Staging.Tags, c.want, c.count)
		}
	}
}

func TestFormsThatAreNotCovered(t *testing.T) {
	for _, code := range []string{"reset 1", "[1]", `"a"`, "nil", "1 ++ 2", "let x = 1 in x := 2", "letrec x = 1 in x"} {
		for _, as := range []string{"rung", "ocaml"} {
			asked := request(code, "needed", as)
			asked.Lang = "full"
			if failure := interp.Do(t.Context(), asked).Error; failure == nil || failure.Kind != "rung" {
				t.Errorf("%s as %s: got %v, want a rung error", code, as, failure)
			}
		}
	}
}

func TestSimplyTypedCodeHasNoTag(t *testing.T) {
	for seed := range stagetest.Programs(300) {
		program, _ := generate.HigherOrder(seed, generate.Of("twolevel")&^generate.Mistakes, 0)
		if got := stagetest.Program(t, request(program, "needed", "rung")); !stagetest.SameCode(got, program) {
			t.Fatalf("%s\nbecame %s", program, got)
		}
	}
}

// awkward has what generated programs seldom do.
var awkward = []string{
	"true + print 1", "(print 1; 2) (print 3)", "(print 1) + (print 2; true)", "true + 1 / 0", "1 / 0 + true",
	"(print 1; λx. λy. print 4) (print 2) (print 3)", "(λx. print 1; λy. y) 0 (print 2)", "(print 1) == (print 2; false)",
	"print (λx. x); print true; print (-3); λx. x", "1 != true", "(λx. x) == 1", "let id x = x in id 1 == id true", "let id x = x in id id != 1",
	"-7 / 2 * 10 + -7 % 2", "1 - (2 - 3) - -4", "(1 < 2) == (2 < 1)", "if true then 1 else false", "if false then 1 else λx. x", "0 - 5",
	"(λf. (λx. f (λv. x x v)) (λx. f (λv. x x v))) (λfact. λn. if n == 0 then 1 else n * fact (n - 1)) 5",
	"letrec f n = if n == 0 then true else g (n - 1) and g n = if n == 0 then 7 else f (n - 1) in print (f 4); f 5",
	"letrec hungry x = hungry in hungry 1 true; 3",
	"let VInt = 1 in let VFun = 2 in let f_int = 3 in let take_fun = λuntag. untag in print (take_fun true); take_fun (VInt + VFun * f_int)",
	"let Y = 1 in let y = 2 in let match = 3 in let match_ = 4 in let año = 5 in let 数 = 6 in let _ = 7 in Y + y * match - match_ * año + 数 * _",
	"let ignore = 1 in let equal = 2 in let print_integer = 3 in let result = 4 in let mod = 5 in let v = 6 in" +
		" print ignore; print (1 != true); (print equal) + (print v) + print_integer + result % mod",
	"let a'b' = 1 in let u6570_ = 2 in let 数 = 3 in let Type = 4 in a'b' + u6570_ * 数 - Type",
}

// samples are closed programs: the awkward ones, and generated ones of which many have no simple type.
// Their integers stay within OCaml's.
func samples(count uint64) []string {
	programs := append([]string{paper}, awkward...)
	for seed := range count {
		function, _ := generate.HigherOrder(seed, generate.Of("twolevel"), 0)
		programs = append(programs, "("+function+") 2 (λx. print x; x + 1) 5")
	}
	return programs
}

// withTag is a value as a tuple that VInt, VBool or VFun made.
func withTag(answer cases.Answer) cases.Answer {
	switch answer.Value {
	case "":
	case "true", "false":
		answer.Value = "[2, " + answer.Value + "]"
	case "<function>":
		answer.Value = "[3, <function>]"
	default:
		answer.Value = "[1, " + answer.Value + "]"
	}
	return answer
}

func TestTagsKeepTheMeaning(t *testing.T) {
	var tally stagetest.Tally
	needTags := 0
	for _, program := range samples(stagetest.Programs(600)) {
		plain := stagetest.Run(t, "full", program)
		if plain.Kind == "limit" {
			continue
		}
		tally.Add(plain)
		for tags, want := range map[string]cases.Answer{"needed": plain, "all": withTag(plain)} {
			tagged := stagetest.Program(t, request(program, tags, "rung"))
			if got := stagetest.Run(t, "full", tagged); got != want {
				t.Fatalf("%s\nwith %s tags: %s\ngot %v, want %v", program, tags, tagged, got, want)
			}
			if tags == "needed" && plain.Kind == "" && strings.HasPrefix(tagged, "data") {
				needTags++
			}
		}
	}
	if tally.Check(t); needTags < 50 {
		t.Errorf("only %d programs ended in a value and needed tags", needTags)
	}
}

func TestDeepCode(t *testing.T) {
	sum := func(terms int) string { return strings.Repeat("1 + ", terms) + "0" }
	if got := stagetest.Run(t, "full", stagetest.Program(t, request(sum(10_000), "all", "rung"))); got.Value != "[1, 10000]" {
		t.Errorf("got %v", got)
	}
	if got := stagetest.Program(t, request(sum(10_000), "needed", "ocaml")); !strings.Contains(got, sum(10_000)) {
		t.Error("the OCaml program lacks the sum")
	}
	// Tags nest three times as deep as the code, and so pass the limit first.
	if failure := interp.Do(t.Context(), request(sum(34_000), "all", "rung")).Error; failure == nil || failure.Kind != "limit" {
		t.Errorf("got %v, want a limit error", failure)
	}
}
