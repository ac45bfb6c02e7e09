package stage_test

import (
	"strings"
	"testing"

	"github.com/rung/rung/interp"
	"github.com/rung/rung/interp/internal/eval/stage/stagetest"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/resolve"
	"github.com/rung/rung/interp/internal/teach/generate"
)

func TestStagedAgreesWithLex(t *testing.T) {
	var tally stagetest.Tally
	for seed := range stagetest.Programs(600) {
		program := generate.Program(seed, generate.Of("staged"))
		got, want := stagetest.Run(t, "staged", program), stagetest.Run(t, "lex", program)
		if len(resolve.FreeUses(core.Read(program, core.Options{}))) > 0 {
			want.Value, want.Output, want.Kind = "", "", "unbound"
		}
		if tally.Add(want); got != want {
			t.Fatalf("%s\ngot %v, want %v", program, got, want)
		}
	}
	tally.Check(t)
}

func TestTwolevelAgreesWithFull(t *testing.T) {
	var tally stagetest.Tally
	features := generate.Of("twolevel")
	for seed := range stagetest.Programs(600) {
		staged, _ := generate.TwoLevel(seed, features, features, 0)
		for _, program := range []string{staged, generate.Program(seed, features)} {
			got := stagetest.Run(t, "twolevel", program)
			// On full, a function may cross into code.
			if tally.Add(got); got.Kind == "stage" {
				continue
			}
			if want := stagetest.Run(t, "full", program); !want.Allows(got) {
				t.Fatalf("%s\ntwolevel: %v\nfull:     %v", program, got, want)
			}
		}
	}
	tally.Check(t)
}

var erase = strings.NewReplacer(".<", "(", ">.", ")", ".~", "", "lift ", "")

func TestLetinsKeepsTheMeaningOfTheErasedProgram(t *testing.T) {
	var tally stagetest.Tally
	for seed := range stagetest.Programs(600) {
		dynamic := generate.Of("letins")
		if seed%2 == 0 {
			dynamic &^= generate.Mistakes
		}
		program, arguments := generate.TwoLevel(seed, generate.Recursion, dynamic, stagetest.Hostile)
		code := stagetest.Program(t, interp.Request{Command: "stage", Lang: "letins", Source: program})
		checkNormalForm(t, code)
		got, want := stagetest.Apply(t, code, arguments), stagetest.Apply(t, erase.Replace(program), arguments)
		if tally.Add(want); got != want && want.Kind != "limit" {
			t.Fatalf("%s\ngenerates %s\napplied to %s\ngot %v, want %v", program, code, arguments, got, want)
		}
	}
	tally.Check(t)
}

// checkNormalForm fails unless each operand is a variable, a literal or a λ.
func checkNormalForm(t *testing.T, code string) {
	t.Helper()
	core.Walk(core.Read(code, core.Options{KeepLetRec: true}), func(e core.Expr) bool {
		var operands []core.Expr
		switch e := e.(type) {
		case *core.App, *core.Binary, *core.Print, *core.Shift, *core.Seq:
			operands = core.Children(e)
		case *core.If:
			operands = []core.Expr{e.Cond}
		}
		for _, operand := range operands {
			switch operand.(type) {
			case *core.Var, *core.Const, *core.Lam:
			default:
				t.Fatalf("%s is not in K-normal form, in %s", core.Text(e), code)
			}
		}
		return true
	})
}
