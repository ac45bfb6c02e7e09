package hint

import (
	"slices"
	"strings"
	"sync"

	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/lang/syntax"
	"github.com/rung/rung/interp/internal/lang/value"
)

// Warnings finds Haskell and OCaml that is a program here too, but means something else.
func Warnings(program *syntax.Program) []*fault.Error {
	warnings := slices.Concat(whereClauses(program.Body), semicolonItems(program.Body), resetThunks(program.Body), wordArguments(program.Body), leftArrows(program))
	return warnings[:min(len(warnings), syntax.MaxWarnings)]
}

// whereClauses finds the lines `where x = e` in letrecs, which define a function that nothing calls.
func whereClauses(body *syntax.Node) (warnings []*fault.Error) {
	mentions := 0
	syntax.Walk(body, func(n *syntax.Node) bool {
		if n.Form == syntax.Name && n.Text == "where" {
			mentions++
		} else if n.Form == syntax.LetRec {
			for _, binding := range n.Leading()[1:] {
				if name := binding.Parts[0]; name.Text == "where" && len(binding.Binders()) > 0 {
					warnings = append(warnings, fault.New(fault.Syntax, name.Span, "hint.where").WithHint("syntax.foreign.where"))
				}
			}
		}
		return true
	})
	if mentions > len(warnings) {
		return nil
	}
	return warnings
}

// semicolonItems finds `[1; 2]`.
func semicolonItems(body *syntax.Node) (warnings []*fault.Error) {
	syntax.Walk(body, func(n *syntax.Node) bool {
		square := n.Form == syntax.List || n.Form == syntax.Tuple && n.Text == "["
		if square && len(n.Parts) == 1 && n.Last().Form == syntax.Sequence && slices.Contains(inert, n.Last().Parts[0].Form) {
			warnings = append(warnings, fault.New(fault.Syntax, n.Span, "hint.semicolon-items").WithHint("hint.semicolon-items.comma"))
		}
		return true
	})
	return warnings
}

// wordArguments finds `map print xs`, which gives map what `print xs` gives.
func wordArguments(body *syntax.Node) (warnings []*fault.Error) {
	syntax.Walk(body, func(n *syntax.Node) bool {
		if n.Form == syntax.Apply && n.Parts[0].Form == syntax.Name && slices.Contains([]string{"map", "filter", "any", "all"}, n.Parts[0].Text) {
			if word := n.Last(); word.Form == syntax.Print || word.Form == syntax.Not {
				warnings = append(warnings, fault.New(fault.Syntax, word.Span, "hint.word-argument", word.Sign()).WithHint("hint.word-argument.lambda", word.Sign()))
			}
		}
		return true
	})
	return warnings
}

// leftArrows finds `x <- e`.
func leftArrows(program *syntax.Program) (warnings []*fault.Error) {
	syntax.Walk(program.Body, func(n *syntax.Node) bool {
		if n.Form == syntax.Binary && n.Op == value.Less && n.Parts[0].Form == syntax.Name && n.Parts[0].Span.End < n.Span.End {
			if rest := program.File.Text[n.Parts[0].Span.End:n.Span.End]; strings.HasPrefix(strings.TrimLeft(rest, " "), "<- ") {
				warnings = append(warnings, fault.New(fault.Syntax, n.Span, "hint.left-arrow").WithHint("hint.left-arrow.instead"))
			}
		}
		return true
	})
	return warnings
}

// resetThunks finds `reset (fun () -> e)`, unless the program goes on to call its value.
func resetThunks(body *syntax.Node) (warnings []*fault.Error) {
	thunks := sync.OnceValue(func() map[string]bool { return thunkNames(body) })
	var called *syntax.Node // a call's function is visited right after the call
	syntax.Walk(body, func(n *syntax.Node) bool {
		if n.Form == syntax.Apply {
			called = n.Parts[0]
		} else if n.Form == syntax.Reset && n != called {
			warning := fault.New(fault.Syntax, n.Span, "hint.reset-function")
			if operand := n.Last(); isThunk(operand) {
				warnings = append(warnings, warning.WithHint("hint.reset-function.body"))
			} else if operand.Form == syntax.Name && thunks()[operand.Text] {
				warnings = append(warnings, warning.WithHint("hint.reset-function.call", operand.Text))
			}
		}
		return true
	})
	return warnings
}

// inert are the forms that nobody writes for their effect inside brackets.
var inert = []syntax.Form{
	syntax.Integer, syntax.Boolean, syntax.String, syntax.Nil, syntax.Name, syntax.Tuple, syntax.List,
	syntax.Construct, syntax.Binary, syntax.Negate, syntax.Cons, syntax.Append, syntax.Quote, syntax.Apply,
}

// isThunk reports whether n is a λ that ignores its argument, or that only delays a shift.
func isThunk(n *syntax.Node) bool {
	return n.Form == syntax.Lambda && (isIgnored(n.Parts[0]) || shifts(n.Last()))
}

func isIgnored(binder *syntax.Node) bool {
	return binder.Form == syntax.Unit || binder.Form == syntax.Name && binder.Text == "_"
}

// shifts reports whether n has a shift that is under no reset or λ of its own.
func shifts(n *syntax.Node) (found bool) {
	syntax.Walk(n, func(n *syntax.Node) bool {
		found = found || n.Form == syntax.Shift
		return !found && n.Form != syntax.Reset && n.Form != syntax.Lambda
	})
	return found
}

// thunkNames is true of each name that the program binds only as `f () = …`, and never assigns.
func thunkNames(body *syntax.Node) map[string]bool {
	thunks, others := map[string]int{}, map[string]int{}
	syntax.Walk(body, func(n *syntax.Node) bool {
		for _, name := range syntax.Variables(n.Binders()...) {
			others[name.Text]++
		}
		if n.Form == syntax.Assign {
			others[n.Text]++
		} else if n.Form == syntax.Binding && n.Parts[0].Form == syntax.Name {
			if binders := parameters(n); len(binders) == 1 && isIgnored(binders[0]) {
				thunks[n.Parts[0].Text]++
			}
		}
		return true
	})
	only := map[string]bool{}
	for name, count := range thunks {
		only[name] = count == others[name]
	}
	return only
}
