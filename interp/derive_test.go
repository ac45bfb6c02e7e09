package interp_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/interp"
	"github.com/rung/rung/interp/internal/teach/generate"
)

func deriveOn(t *testing.T, rung, program string) interp.Response {
	t.Helper()
	return interp.Do(t.Context(), interp.Request{Command: "derive", Lang: rung, Source: program, Format: "text", Detail: true})
}

func TestDerivationsAreInTheSlidesNotation(t *testing.T) {
	tests := []struct{ rung, program, want string }{
		{"arith", "1 + 2", `
⟦1 + 2⟧ = 3
├ ⟦1⟧ = 1
└ ⟦2⟧ = 2
`},
		{"mem", "let x = 1 in x := 2", `
⟦let x = 1 in x := 2⟧∅ ∅ = (0, ∅[a₁ := 2])
├ ⟦1⟧∅ ∅ = (1, ∅)
└ ⟦x := 2⟧∅[x := a₁] ∅[a₁ := 1] = (0, ∅[a₁ := 2])
  └ ⟦2⟧∅[x := a₁] ∅[a₁ := 1] = (2, ∅[a₁ := 1])
`},
		{"cont", "1 + abort 2", `
⟦1 + abort 2⟧∅ ∅ k₁ = 2
├ ⟦1⟧∅ ∅ k₂ = k₂(1, ∅)
└ ⟦abort 2⟧∅ ∅ k₃ = 2
  └ ⟦2⟧∅ ∅ k₁ = k₁(2, ∅)

k₁ = λ(v, M). v
k₂ = k₁ ∘ (□ + abort 2)
k₃ = k₁ ∘ (1 + □)
`},
		{"lex", "let f = λx. x in f y", `
⟦let f = λx. x in f y⟧∅ = ✗
├ ⟦λx. x⟧∅ = ⟨λx. x, ∅⟩
└ ⟦f y⟧E₁ = ✗
  ├ ⟦f⟧E₁ = ⟨λx. x, ∅⟩
  └ ⟦y⟧E₁ = ✗

E₁ = ∅[f := ⟨λx. x, ∅⟩]
`},
		{"staged", "λx. 1", `
⟦λx. 1⟧∅ = .<λx₁. 1>.
└ ⟦1⟧∅[x := .<x₁>.] = .<1>.
`},
		{"name", "let x = 1 in x + x", `
⟦let x = 1 in x + x⟧∅ = 2
└ ⟦x + x⟧E₁ = 2
  ├ ⟦x⟧E₁ = 1
  │ └ ⟦1⟧∅ = 1
  └ ⟦x⟧E₁ = 1
    └ ⟦1⟧∅ = 1

E₁ = ∅[x := thunk(1, ∅)]
`},
		{"need", "let x = 1 in x + x", `
⟦let x = 1 in x + x⟧∅ ∅ = (2, ∅[a₁ := 1])
└ ⟦x + x⟧∅[x := a₁] M₁ = (2, ∅[a₁ := 1])
  ├ ⟦x⟧∅[x := a₁] M₁ = (1, ∅[a₁ := 1])
  │ └ ⟦1⟧∅ M₁ = (1, M₁)
  └ ⟦x⟧∅[x := a₁] ∅[a₁ := 1] = (1, ∅[a₁ := 1])

M₁ = ∅[a₁ := thunk(1, ∅)]
`},
	}
	for _, test := range tests {
		if got := "\n" + deriveOn(t, test.rung, test.program).Drawing; got != test.want {
			t.Errorf("%s: got%swant%s", test.rung, got, test.want)
		}
	}
}

func TestDerivingIsRunningAndEachCallNamesItsCase(t *testing.T) {
	for rung := range strings.FieldsSeq("arith env mem control cont dyn lex name need lexmem") {
		for seed := range uint64(60) {
			program := generate.Program(seed, generate.Of(rung))
			derived := deriveOn(t, rung, program)
			ran := interp.Do(t.Context(), interp.Request{Command: "run", Lang: rung, Source: program, MaxSteps: new(int64(10_000))})
			if answerOf(derived) != answerOf(ran) || derived.Steps != ran.Steps {
				t.Fatalf("%s: derive gives %v and run %v for %s", rung, answerOf(derived), answerOf(ran), program)
			}
			if problem := faultIn(derived.Tree, derived.Error != nil && derived.Error.Kind != "limit"); problem != "" {
				t.Fatalf("%s: %s in %s", rung, problem, program)
			}
		}
	}
}

func faultIn(tree *wire.Tree, endedInError bool) string {
	if tree.Nodes[0].Failed != endedInError {
		return "the root is marked wrongly"
	}
	lines := strings.Split(tree.Source, "\n")
	for i, node := range tree.Nodes {
		if node.Parent >= i || (node.Parent < 0) != (i == 0) {
			return fmt.Sprintf("call %d has the parent %d", i, node.Parent)
		}
		first, after := lines[node.Case[0]-1], lines[node.Case[1]]
		if !strings.HasPrefix(first, "\tcase *core."+node.Rule+":") || after != "" && after != "\t}" {
			return fmt.Sprintf("%s is said to come from the lines %v", node, node.Case)
		}
	}
	return ""
}

func TestAContinuationHoldsValuesAndWhatIsStillToDo(t *testing.T) {
	for program, want := range map[string]string{
		"let x = 1 in x + (x := 5; x)":            "∘ (1 + □)",
		"(0 - 2 * 3) * (1 + 1)":                   "∘ (-6 * □)",
		"let x = 0 in while x < 1 do x := 1":      "∘ (□; while x < 1 do x := 1)",
		"let x = 0 in while x < 1 do (x := 1; 2)": "∘ (if □ then ((x := 1; 2); while …) else 0)",
		"let x = 0 in (x := 7; x) == (x := 8; x)": "∘ (7 == □)",
	} {
		if got := deriveOn(t, "cont", program).Drawing; !strings.Contains(got, want) {
			t.Errorf("%s: the legend lacks %s:\n%s", program, want, got)
		}
	}
}

func TestARunThatWasCutShortDidNotFail(t *testing.T) {
	for format, want := range map[string]string{"text": "打ち切られました", "svg": "打ち切られました", "latex": `was\ cut\ short`} {
		request := interp.Request{Command: "derive", Source: "1 + (2 + 3)", MaxSteps: new(int64(3)), Format: format, UI: "ja"}
		response := interp.Do(t.Context(), request)
		if root := response.Tree.Nodes[0]; root.Failed || !root.Unfinished || root.Result != "?" || !strings.Contains(response.Drawing, want) {
			t.Errorf("the root is %+v in\n%s", root, response.Drawing)
		}
	}
}

func TestDerivingOnFullBorrowsARung(t *testing.T) {
	tests := []struct{ program, scope, strategy, want string }{
		{"1 + 2", "", "", "arith"},
		{"abort 1", "", "", "cont"},
		{"(λx. x) 1", "", "", "lex"},
		{"(λx. x) 1", "dynamic", "", "dyn"},
		{"(λx. x) 1", "", "need", "need"},
		{"[1]", "", "", "lexmem"},
		{"[1]", "", "need", ""},
		{"1", "", "reference", ""},
		{"callcc(λk. 1)", "", "", ""},
	}
	for _, test := range tests {
		response := interp.Do(t.Context(), interp.Request{Command: "derive", Source: test.program, Scope: test.scope, Strategy: test.strategy})
		if test.want == "" {
			if response.Tree != nil || answerOf(response).Kind != "rung" {
				t.Errorf("%+v: got %v, want a rung error", test, answerOf(response))
			}
		} else if tree := response.Tree; tree == nil || tree.Rung != test.want || !strings.Contains(tree.Note, "`"+test.want+"`") {
			t.Errorf("%+v: got %+v", test, tree)
		}
	}
}

func TestAnEndlessRunHasABoundedPartialTree(t *testing.T) {
	for rung, program := range map[string]string{
		"dyn":    "let f = λn. f (n + 1) in f 0",
		"need":   "(λw. w w) (λw. w w)",
		"cont":   "while true do (let x = 1 in x := 2)",
		"lexmem": "letrec f n = f [n, n] in f 0",
	} {
		response := deriveOn(t, rung, program)
		if answerOf(response).Kind != "limit" || len(response.Tree.Nodes) != 10_000 || len(response.Drawing) > 300*10_000 {
			t.Errorf("%s: %v, with %d calls in %d bytes", rung, response.Error, len(response.Tree.Nodes), len(response.Drawing))
		}
	}
	response := interp.Do(t.Context(), interp.Request{Command: "derive", Source: "while true do 0", MaxSteps: new(int64(0)), MaxMemory: 4})
	if response.Error == nil || !strings.Contains(response.Error.Message, "4 MiB") {
		t.Errorf("with no step limit: got %v", response.Error)
	}
}
