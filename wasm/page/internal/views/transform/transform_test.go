package transform

import (
	"maps"
	"strings"
	"testing"

	"github.com/rung/rung/interp"
	"github.com/rung/rung/wasm/page/internal/link"
)

func TestOptionsGoThroughALink(t *testing.T) {
	for _, params := range []link.Params{{}, {"to": "defun,cps,cps", "only": "eval, apply", "arguments": "2 3"}} {
		if got := readOptions(params).params(); !maps.Equal(got, params) {
			t.Errorf("got %v, want %v", got, params)
		}
	}
}

func TestAPassJoinsTheRowInItsPlace(t *testing.T) {
	for _, c := range [][3]string{{"", "cps", "cps"}, {"defun", "anf", "anf,defun"}, {"cps,defun", "cps", "defun"}, {"defun,ssa,cps", "anf", "anf,cps,defun"}} {
		if got := strings.Join(readOptions(link.Params{"to": c[0]}).toggled(c[1]).to, ","); got != c[2] {
			t.Errorf("%s with %s: got %s, want %s", c[0], c[1], got, c[2])
		}
	}
}

func TestADifferenceIsPutDownToDefunOnlyWhereItPromisesNothing(t *testing.T) {
	run := func(source string) interp.Response {
		return interp.Do(t.Context(), interp.Request{Command: "run", Source: source})
	}
	for _, c := range [][4]string{
		{"defun", "[λx. x]", "[1]", "data"}, {"cps,defun", "1 + λx. x", "2", "data"}, {"defun", "1 + true", "1 + nil", "same"},
		{"defun", "1", "2", "differ"}, {"cps", "[λx. x]", "[1]", "differ"},
	} {
		if got := readOptions(link.Params{"to": c[0]}).verdict(run(c[1]), run(c[2])); !strings.HasSuffix(got.ID, c[3]) {
			t.Errorf("%v: got %s", c, got.ID)
		}
	}
}
