package tags_test

import (
	"strings"
	"testing"

	"github.com/rung/rung/interp"
	"github.com/rung/rung/interp/internal/eval/stage/stagetest"
	"github.com/rung/rung/interp/internal/teach/cases"
	"github.com/rung/rung/interp/internal/teach/generate"
)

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
		{"all", stagetest.Paper, "take_fun (VFun (λx. VInt (f_int x + f_int (VInt 1)))) (VInt (f_int (VInt 2) + f_int (VInt 3)))", 11},
		{"all", "λx. x + print 1", "VFun (λx. VInt (let v = VInt (print (untag (VInt 1))) in f_int x + f_int v))", 7},
		{"needed", stagetest.Paper, stagetest.Paper, 0},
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
		response := interp.Do(t.Context(), stagetest.WithTags(c.program, c.tags, "rung"))
		if got := withoutHelpers(*response.Program); !stagetest.SameCode(got, c.want) || response.Staging.Tags != c.count {
			t.Errorf("%s with %s tags:\ngot  %s (%d)\nwant %s (%d)", c.program, c.tags, got, response.Staging.Tags, c.want, c.count)
		}
	}
}

func TestFormsThatAreNotCovered(t *testing.T) {
	for _, code := range []string{"reset 1", "[1]", `"a"`, "nil", "1 ++ 2", "let x = 1 in x := 2", "letrec x = 1 in x"} {
		for _, as := range []string{"rung", "ocaml"} {
			asked := stagetest.WithTags(code, "needed", as)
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
		if got := stagetest.Program(t, stagetest.WithTags(program, "needed", "rung")); !stagetest.SameCode(got, program) {
			t.Fatalf("%s\nbecame %s", program, got)
		}
	}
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
	for _, program := range stagetest.TagSamples(stagetest.Programs(600)) {
		plain := stagetest.Run(t, "full", program)
		if plain.Kind == "limit" {
			continue
		}
		tally.Add(plain)
		for tags, want := range map[string]cases.Answer{"needed": plain, "all": withTag(plain)} {
			tagged := stagetest.Program(t, stagetest.WithTags(program, tags, "rung"))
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
	if got := stagetest.Run(t, "full", stagetest.Program(t, stagetest.WithTags(sum(10_000), "all", "rung"))); got.Value != "[1, 10000]" {
		t.Errorf("got %v", got)
	}
	if got := stagetest.Program(t, stagetest.WithTags(sum(10_000), "needed", "ocaml")); !strings.Contains(got, sum(10_000)) {
		t.Error("the OCaml program lacks the sum")
	}
	// Tags nest three times as deep as the code, and so pass the limit first.
	if failure := interp.Do(t.Context(), stagetest.WithTags(sum(34_000), "all", "rung")).Error; failure == nil || failure.Kind != "limit" {
		t.Errorf("got %v, want a limit error", failure)
	}
}
