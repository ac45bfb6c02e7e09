package cases

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/resolve"
)

// Answer is how a run ends: in a Value, or in an error of some Kind.
type Answer struct {
	Value, Kind string
	// Line and Column are 0 in an answer that does not say where the error is.
	Line, Column int
	Output       string
}

// Answer reads the claim's text: a value or `error KIND [at LINE:COLUMN]`, and then perhaps `after "OUTPUT"`.
func (c Claim) Answer() Answer {
	answer := Answer{Value: c.Text}
	if at := strings.LastIndex(c.Text, ` after "`); at >= 0 {
		if output, err := strconv.Unquote(c.Text[at+len(" after "):]); err == nil {
			answer = Answer{Value: c.Text[:at], Output: output}
		}
	}
	if rest, failed := strings.CutPrefix(answer.Value, "error "); failed {
		answer.Value = ""
		if _, err := fmt.Sscanf(rest, "%s at %d:%d", &answer.Kind, &answer.Line, &answer.Column); err != nil {
			answer.Kind = rest
		}
	}
	return answer
}

// Allows reports whether got is this answer. Code is compared up to renaming and layout.
func (a Answer) Allows(got Answer) bool {
	if a.Line == 0 {
		got.Line, got.Column = 0, 0
	}
	if sameCode(a.Value, got.Value) {
		got.Value = a.Value
	}
	return a == got
}

func sameCode(a, b string) (same bool) {
	if !strings.HasPrefix(a, ".<") || !strings.HasPrefix(b, ".<") {
		return false
	}
	raised := fault.Catch(func() { same = resolve.AlphaEqual(core.Read(a, core.Options{}), core.Read(b, core.Options{})) })
	return raised == nil && same
}

func (a Answer) String() string {
	text := a.Value
	if a.Kind != "" {
		text = "error " + a.Kind
	}
	if a.Line != 0 {
		text += fmt.Sprintf(" at %d:%d", a.Line, a.Column)
	}
	if a.Output != "" {
		text += " after " + strconv.Quote(a.Output)
	}
	return text
}
