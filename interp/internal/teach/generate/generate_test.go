package generate

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/resolve"
)

// formsIn names the core forms and the operators that some programs use between them.
func formsIn(features Features) []string {
	used := map[string]bool{}
	for seed := range uint64(400) {
		core.Walk(core.Read(Program(seed, features), core.Options{KeepLetRec: true}), func(e core.Expr) bool {
			if binary, ok := e.(*core.Binary); ok {
				used[binary.Op.String()] = true
			} else {
				used[strings.TrimPrefix(fmt.Sprintf("%T", e), "*core.")] = true
			}
			return true
		})
	}
	return slices.Sorted(maps.Keys(used))
}

func TestProgramsUseEveryFormOfTheirFeaturesAndNoOther(t *testing.T) {
	const (
		arith   = "Const + - * / % "
		tests   = "If < <= > >= == != "
		mem     = arith + "Var Let Assign Seq Print "
		control = mem + tests + "While "
		lexmem  = control + "Lam App LetRec Tuple Proj ++ Error "
	)
	for features, forms := range map[Features]string{
		Of("arith"):    arith,
		Of("env"):      arith + "Var Let",
		Of("mem"):      mem,
		Of("control"):  control,
		Of("cont"):     control + "Abort",
		Of("lex"):      arith + tests + "Var Let Lam App Seq Print",
		Of("lexmem"):   lexmem,
		Of("full"):     lexmem + "Abort Shift Reset Callcc",
		Of("meta"):     lexmem + "Abort Shift Reset Callcc Construct Case",
		All &^ Effects: arith + tests + "Var Let Lam App Seq LetRec Tuple Proj ++ Error",
	} {
		if got, want := formsIn(features), slices.Sorted(strings.FieldsSeq(forms)); !slices.Equal(got, want) {
			t.Errorf("features %b:\n got %v\nwant %v", features, got, want)
		}
	}
}

func TestProgramsUseEverySugar(t *testing.T) {
	var all strings.Builder
	for seed := range uint64(400) {
		all.WriteString(Program(seed, All))
	}
	for _, sugar := range []string{
		"λx y.", " x y = ", "let (x, y)", "λ(x, y)", "(-(", " && ", " || ", "not(", "(for ", " end)",
		"letrec ", " and ", "case ", "| _ ->", "Cons(", "(Cons ", "Red",
	} {
		if !strings.Contains(all.String(), sugar) {
			t.Errorf("no program has %q", sugar)
		}
	}
}

func TestFunctionAndItsArgumentsAreClosed(t *testing.T) {
	for seed := range uint64(200) {
		program, arguments := Function(seed, All&^Mistakes, All&^Mistakes)
		for _, text := range []string{program, "nil " + arguments} {
			if free := resolve.FreeUses(core.Read(text, core.Options{})); len(free) > 0 {
				t.Fatalf("%s is free in %s", free[0].Use.Name, text)
			}
		}
	}
}

func TestShrink(t *testing.T) {
	got := Shrink("let x = 1 in if x < 2 then print(x * (3 + x)) else 4", func(program string) bool { return strings.Contains(program, "*") })
	if got != "x * 3" {
		t.Errorf("got %s", got)
	}
}

func TestShrinkKeepsTheRungAndTheTypes(t *testing.T) {
	got := Shrink("#lang meta\ndata T = A Int\nlet x = 1 in [A (x + 2), A 3]", func(program string) bool { return strings.Contains(program, "+") })
	if strings.Join(strings.Fields(got), " ") != "#lang meta data T = A Int x + 2" {
		t.Errorf("got %s", got)
	}
}

func TestProgramsOfMetaWithoutTheLibraryAreClosed(t *testing.T) {
	const features = All&^Mistakes | Meta
	for seed := range uint64(300) {
		function, arguments := Function(seed, features, features)
		onData, data := DataFunction(seed, features)
		for _, text := range []string{Program(seed, features), Large(seed, features), function + " " + arguments, onData + " " + strings.Join(data[:], " ")} {
			if free := resolve.FreeUses(core.Read(text, core.Options{})); len(free) > 0 {
				t.Fatalf("%s is free in %s", free[0].Use.Name, text)
			}
		}
	}
}
