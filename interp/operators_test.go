package interp_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/rung/rung/interp"
	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/lang/syntax"
	"github.com/rung/rung/interp/internal/lang/value"
)

// Each column of the table of operators is checked against what the parser and both kinds of evaluator do.
func TestTheTableOfOperators(t *testing.T) {
	// The results of 7 op 2, 7 op 0 and "a" op "a".
	want := map[string]string{
		"+": "9 7 type", "-": "5 7 type", "*": "14 0 type", "/": "3 division type", "%": "1 division type",
		"<": "false false type", "<=": "false false type", ">": "true true type", ">=": "true true type",
		"==": "false false true", "!=": "true true false", "++": `"72" "70" "aa"`,
	}
	level := map[string]int{"+": 1, "-": 1, "++": 1, "*": 2, "/": 2, "%": 2} // as the grammar in the manual has them
	if len(value.Operators()) != len(want) {
		t.Errorf("the operators are %v", value.Operators())
	}
	for _, op := range value.Operators() {
		for _, lang := range []string{"full", "lexmem"} {
			var got []string
			for _, operands := range []string{"7 %s 2", "7 %s 0", `"a" %s "a"`} {
				answer := answerOf(interp.Do(t.Context(), interp.Request{Command: "run", Lang: lang, Source: fmt.Sprintf(operands, op)}))
				got = append(got, answer.Value+answer.Kind)
			}
			givesBoolean, takesIntegers := got[0] == "true" || got[0] == "false", got[2] == "type"
			if strings.Join(got, " ") != want[op.String()] || op.Divides() != (got[1] == "division") || op.Compares() != givesBoolean ||
				takesIntegers != (op.Class() == value.Arithmetic || op.Class() == value.Ordering) {
				t.Errorf("%s on %s gives %v, and its class is %d", op, lang, got, op.Class())
			}
		}
		for _, other := range value.Operators() {
			if op.Compares() && other.Compares() {
				continue // they cannot be chained
			}
			outermost := other
			if level[other.String()] > level[op.String()] {
				outermost = op
			}
			if text := fmt.Sprintf("a %s b %s c", op, other); syntax.Parse(source.Decode(text)).Body.Op != outermost {
				t.Errorf("in %s, %s must be the outermost", text, outermost)
			}
		}
	}
}
