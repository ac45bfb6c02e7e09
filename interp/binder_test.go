package interp_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/interp"
)

// In each program, ^ is before the binder of the last x that is read or assigned.
func TestTheBinderIsTheNameAlone(t *testing.T) {
	for _, marked := range []string{
		"let ^x = 1 in x",
		"let x = 1 in let ^x = 2 in x := 3",
		"let ^x = (let x = 1 in 2) in x",
		"let y = 1 in (λ^x. x) y",
		"let f a ^x = x in f 1 2",
		"let (a, (b, ^x)) = (1, (2, 3)) in x",
		"letrec f n = x and ^x = 1 in f 0",
		"data T = A a b in case A 1 2 of A y ^x -> x",
		"for ^x = 1 to 1 do x",
	} {
		column := len([]rune(marked[:strings.Index(marked, "^")])) + 1
		want := wire.Place{Line: 1, Column: column, EndLine: 1, EndColumn: column + 1}
		for _, strategy := range []string{"value", "reference", "name", "need"} {
			request := interp.Request{Command: "trace", Source: strings.Replace(marked, "^", "", 1), Strategy: strategy}
			states := slices.DeleteFunc(interp.Do(t.Context(), request).States, func(state wire.State) bool {
				return state.Rule == "end" || state.Binder == nil || state.Expression != "x" && !strings.HasPrefix(state.Expression, "x :=")
			})
			if len(states) == 0 {
				t.Errorf("%s by %s: no step marks a binder of x", marked, strategy)
			} else if got := *states[len(states)-1].Binder; got != want {
				t.Errorf("%s by %s: the binder is at %v", marked, strategy, got)
			}
		}
	}
}
