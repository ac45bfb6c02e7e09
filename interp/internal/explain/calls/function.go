// Package calls makes a derivation of the calls of one function of a program on the
// machine, so that a student's eval can be read like those of the lecture.
package calls

import (
	"slices"
	"strings"

	"github.com/rung/rung/interp/internal/lang/core"
)

// Functions are those to which a program gives a name.
type Functions struct {
	// Names is in the order of the text.
	Names []string
	// byLastLambda knows each function by its innermost λ. A call is complete when that one is entered.
	byLastLambda map[core.Expr]*function
}

type function struct {
	name    string
	lambdas []core.Expr // one for each parameter
	// choice is the case, or the clauses, with which the body starts, or nil.
	choice *core.Case
}

// FunctionsOf finds the λs that a let, a letrec or an assignment names, but for those in brackets, which are only code.
func FunctionsOf(program core.Expr) Functions {
	all := Functions{byLastLambda: map[core.Expr]*function{}}
	seen := map[string]bool{}
	add := func(name string, bound core.Expr) {
		f := functionOf(name, bound)
		if len(f.lambdas) == 0 || strings.HasPrefix(name, "_") {
			return
		}
		all.byLastLambda[f.lambdas[len(f.lambdas)-1]] = f
		if !seen[name] {
			all.Names, seen[name] = append(all.Names, name), true
		}
	}
	core.Walk(program, func(e core.Expr) bool {
		if let, ok := e.(*core.Let); ok {
			add(let.Name, let.Bound)
		} else if assign, ok := e.(*core.Assign); ok {
			add(assign.Name, assign.Value)
		} else if letrec, ok := e.(*core.LetRec); ok {
			for _, binding := range letrec.Bindings {
				add(binding.Name, binding.Bound)
			}
		}
		return !core.Is[*core.Bracket](e)
	})
	return all
}

func functionOf(name string, e core.Expr) *function {
	f := &function{name: name}
	for lambda, ok := e.(*core.Lam); ok; lambda, ok = e.(*core.Lam) {
		f.lambdas, e = append(f.lambdas, lambda), afterParameter(lambda)
	}
	for let, ok := e.(*core.Let); ok; let, ok = e.(*core.Let) {
		e = let.Body
	}
	if choice, ok := e.(*core.Case); ok && choice.Written != core.AsLet {
		f.choice = choice
	}
	return f
}

// afterParameter is a λ's body without what takes its parameter apart: a case on meta, and lets on full.
func afterParameter(lambda *core.Lam) core.Expr {
	body := lambda.Body
	if pattern, ok := body.(*core.Case); ok && pattern.Written == core.AsParameter {
		return pattern.Arms[0].Body
	}
	if lambda.Typed != nil {
		parameter := lambda.Typed.Parts[0].Span
		for let, ok := body.(*core.Let); ok && parameter.Start <= let.Start && let.End <= parameter.End; let, ok = body.(*core.Let) {
			body = let.Body
		}
	}
	return body
}

// Likeliest is the function that is most likely an interpreter: by its name, or else by the
// number of its arms. It is "" if there is none.
func (all Functions) Likeliest() string {
	if slices.Contains(all.Names, "eval") {
		return "eval"
	}
	if i := slices.IndexFunc(all.Names, namesInterpreter); i >= 0 {
		return all.Names[i]
	}
	if len(all.Names) == 0 {
		return ""
	}
	arms := map[string]int{}
	for _, f := range all.byLastLambda {
		if f.choice != nil {
			arms[f.name] = max(arms[f.name], len(f.choice.Arms))
		}
	}
	return slices.MaxFunc(all.Names, func(a, b string) int { return arms[a] - arms[b] })
}

func namesInterpreter(name string) bool {
	return strings.HasPrefix(name, "eval") || strings.HasPrefix(name, "interp")
}
