package core_test

import (
	"strings"
	"testing"

	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/value"
	"github.com/rung/rung/interp/internal/teach/generate"
)

func TestEachMappingShowsItsForm(t *testing.T) {
	for seed := range uint64(100) {
		options := core.Options{KeepLetRec: seed%2 == 0}
		e := core.Read(generate.Program(seed, generate.All), options)
		text, mappings := core.LayoutMapped(e)
		core.Walk(e, func(form core.Expr) bool {
			m := mappings[0]
			if mappings = mappings[1:]; m.Expr != form || core.Text(core.Read(text[m.Start:m.End], options)) != core.Text(form) {
				t.Fatalf("%s is mapped to %s", core.Text(form), text[m.Start:m.End])
			}
			return true
		})
	}
}

func TestBrief(t *testing.T) {
	var doubled core.Expr = &core.Var{Name: "x"}
	for range 200 {
		doubled = &core.Tuple{Items: []core.Expr{&core.Var{Name: "□"}, doubled, doubled}}
	}
	for want, e := range map[string]core.Expr{
		"λx. x + 1":    core.Read("λx. (x + 1)", core.Options{}),
		"λx. x + 123…": core.Read("λx. x + 123456", core.Options{}),
		"[□, [□, [□,…": doubled,
		`"aaaaaaaaaa…`: &core.Const{Value: value.Str(strings.Repeat("a", 1000))},
	} {
		if got := core.Brief(e, 12); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestALongIntegerIsReadExactly(t *testing.T) {
	digits := "-" + strings.Repeat("9081726354000", 1001)
	if got := core.Text(core.Read(digits, core.Options{})); got != digits {
		t.Errorf("got %.100s", got)
	}
}
