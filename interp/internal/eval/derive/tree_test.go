package derive

import (
	"fmt"
	"testing"

	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/value"
)

type link struct{ Binding }

func (l *link) Innermost() (Binding, bool) { return l.Binding, l.Outer != nil }

func nowhere(source.Span) wire.Place { return wire.Place{} }

func TestAnEnvironmentThatHoldsItselfGetsAName(t *testing.T) {
	env := &link{Binding{Name: "f", Outer: &link{}}}
	env.Content = Phrase{"⟨f, ", env, "⟩"}
	r := NewRecorder(0)
	r.Leave(r.Enter("eval", &core.Var{Name: "f"}, env), env.Content)
	tree := r.Tree(Evaluator{}, nil, nowhere)
	if got, want := fmt.Sprint(tree.Nodes, tree.Legend), "[⟦f⟧E₁ = ⟨f, E₁⟩] [E₁ = ∅[f := ⟨f, E₁⟩]]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestACallMayEndTwiceOrNever(t *testing.T) {
	r := NewRecorder(0)
	outer := r.Enter("eval", &core.Var{Name: "outer"})
	twice := r.Enter("eval", &core.Var{Name: "twice"})
	r.Leave(twice, value.Int(1))
	r.Leave(twice, value.Int(2))
	r.Enter("eval", &core.Var{Name: "never"})
	r.Leave(outer, value.Int(3))
	if got, want := fmt.Sprint(r.Tree(Evaluator{}, nil, nowhere).Nodes), "[⟦outer⟧ = 3 ⟦twice⟧ = 1 | 2 ⟦never⟧ = …]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
