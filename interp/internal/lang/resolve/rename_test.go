package resolve

import (
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/rung/rung/interp/internal/lang/core"
)

// generated reads a form whose names may have numbers: `x'1` stands for `x#1`.
func generated(text string) core.Expr {
	return Resolve(core.Read(text, core.Options{KeepLetRec: true}), Options{}).Respell(func(v *Variable) string { return strings.Replace(v.Name, "'", "#", 1) })
}

func TestRenameNumbersOnlyWhatWouldClash(t *testing.T) {
	for text, want := range map[string]string{
		"λx'1. λx'2. x'2":                             "λx. λx. x",
		"λx'1. λx'2. x'2 + x'1":                       "λx. λx1. x1 + x",
		"(λx'1. λx'2. x'1) λx'3. λx'4. x'3 := 1":      "(λx. λx1. x) λx. λx1. x := 1",
		"let a'1 = 1 in let a'2 = a'1 in a'2":         "let a = 1 in let a = a in a",
		"λx'1. x + x1 + x'1":                          "λx2. x + x1 + x2",
		"λt1'1. λt1'2. t1'1":                          "λt1. λt1_1. t1",
		"λx'1. λx'2. λx1. x'1 x'2":                    "λx. λx1. λx1_1. x x1",
		"letrec f'1 = 1 and f'2 = 2 in 3":             "letrec f = 1 and f1 = 2 in 3",
		"λg'1. letrec f'2 = g'1 and g'3 = f'2 in g'3": "λg. letrec f = g and g1 = f in g1",
		"x'1 + x": "x1 + x",
	} {
		if got := core.Text(Rename(generated(text))); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func randomScopes(random *rand.Rand, namer *core.Namer, scope []string, depth int) core.Expr {
	name := namer.Fresh([]string{"x", "x1", "y"}[random.IntN(3)])
	part := func(bound ...string) core.Expr {
		return randomScopes(random, namer, append(bound, scope...), depth-1)
	}
	if depth == 0 {
		return &core.Var{Name: scope[random.IntN(len(scope))]}
	}
	switch random.IntN(4) {
	case 0:
		return &core.Lam{Param: name, Body: part(name)}
	case 1:
		return &core.Let{Name: name, Bound: part(), Body: part(name)}
	case 2:
		other := namer.Fresh("x")
		return &core.LetRec{Bindings: []core.Binding{{Name: name, Bound: part(name, other)}, {Name: other, Bound: part(name, other)}}, Body: part(name, other)}
	default:
		return &core.App{Fun: part(), Arg: part()}
	}
}

func TestRenameCapturesNothing(t *testing.T) {
	for seed := range uint64(500) {
		e := randomScopes(rand.New(rand.NewPCG(seed, 0)), new(core.Namer), []string{"x", "y1"}, 6)
		if text := core.Text(Rename(e)); !AlphaEqual(e, core.Read(text, core.Options{KeepLetRec: true})) {
			t.Fatalf("%s\nbecame\n%s", core.Text(e), text)
		}
	}
}

func TestRenameManyNamesThatAreLiveAtOnce(t *testing.T) {
	const count = 20_000
	uses := &core.Tuple{}
	var e core.Expr = uses
	for i := range count {
		name := "a#" + strconv.Itoa(i)
		uses.Items, e = append(uses.Items, &core.Var{Name: name}), &core.Lam{Param: name, Body: e}
	}
	if renamed := Rename(e); !AlphaEqual(e, renamed) || !strings.Contains(core.Text(renamed), "λa19999. [a19999, a19998") {
		t.Errorf("got %s", core.Brief(renamed, 200))
	}
}

func TestAlphaEqual(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"λx. λy. x", "λy. λx. y"}:                 true,
		{"λx. λy. x", "λx. λx. x"}:                 false,
		{"λx. y", "λx. z"}:                         false,
		{"let x = x in x", "let y = x in y"}:       true,
		{"letrec x = x in x", "letrec y = x in y"}: false,
		{"λx. x := 1", "λy. y := 1"}:               true,
		{"1 + 2", "1 - 2"}:                         false,
	} {
		if got := AlphaEqual(generated(pair[0]), generated(pair[1])); got != want {
			t.Errorf("%v: got %v", pair, got)
		}
	}
}

func TestFreeUses(t *testing.T) {
	var got []string
	for _, use := range FreeUses(generated("let a = a in letrec f = f b in (λc. c) c; d := a")) {
		got = append(got, use.Use.Name)
	}
	if strings.Join(got, " ") != "a b c d" {
		t.Errorf("got %v", got)
	}
}
