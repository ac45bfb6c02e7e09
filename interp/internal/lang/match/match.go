// Package match checks the arms of a case and the clauses of a function: which
// values none of them takes, and which of them no value can reach.
//
// The language has no types, so the two questions range over different values.
// An arm is unreachable only if no value at all reaches it: `_` after `true` and
// `false` still takes a number. A value is missed only if it is of a type that
// the arms themselves look for at that place.
package match

import (
	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/syntax"
	"github.com/rung/rung/interp/internal/lang/value"
)

// Arms are those of a case, or the clauses of a function.
type Arms struct {
	// patterns has one for each arm. That of a clause is the tuple of its parameters.
	patterns []*core.Pattern
	function string
	at       source.Span
	size     int // of the patterns' text
}

// OfCase is the arms of a Case.
func OfCase(n *syntax.Node) Arms {
	arms := Arms{at: n.Span.To(n.Parts[0].Span)}
	for _, arm := range n.Parts[1:] {
		arms.add(arm.Parts[0])
	}
	return arms
}

// OfClauses is one group of a letrec's Functions.
func OfClauses(clauses []*syntax.Node) Arms {
	name := clauses[0].Parts[0]
	arms := Arms{function: name.Text, at: name.Span}
	for _, clause := range clauses {
		head := clause.Leading()
		arms.add(&syntax.Node{Form: syntax.Tuple, Span: clause.Span.To(head[len(head)-1].Span), Parts: clause.Binders()})
	}
	return arms
}

func (a *Arms) add(pattern *syntax.Node) {
	a.patterns, a.size = append(a.patterns, core.PatternOf(pattern)), a.size+int(pattern.Span.End-pattern.Span.Start)
}

// Missing writes at most so many heads which, put after the others in this order, take what they miss:
// `Add _ _` for a case, `eval (Add _ _) _` for a function. It gives fewer if the arms are too intricate.
func (a Arms) Missing(most int) (heads []string) {
	work := budget(sharedWork + workPerByte*a.size)
	for _, example := range missed(a.patterns, most, false, &work) {
		heads = append(heads, a.head(example))
	}
	return heads
}

func (a Arms) head(pattern *core.Pattern) string {
	tree := core.PatternTree(pattern)
	if a.function == "" {
		if text := syntax.Line(tree); text[0] != '-' {
			return text
		}
		return "(" + syntax.Line(tree) + ")" // or its line would go on from the one before
	}
	call := &syntax.Node{Form: syntax.Name, Text: a.function}
	for _, parameter := range tree.Parts {
		call = &syntax.Node{Form: syntax.Apply, Parts: []*syntax.Node{call, parameter}}
	}
	return syntax.Line(call)
}

// Deciding whether arms miss a value is NP-hard, so the work is limited: each
// case has some for each byte of its patterns, and a program has some more to share.
const (
	workPerByte = 20
	sharedWork  = 1_000_000
)

// budget is how much work is left.
type budget int

func (b *budget) spend(work int) bool {
	*b -= budget(work)
	return *b >= 0
}

// Warnings checks every case and every function of a letrec. Below meta, the parser has done so.
func Warnings(program *syntax.Program) (warnings []*fault.Error) {
	work := budget(sharedWork)
	check := func(arms Arms) {
		work = max(0, work) + budget(workPerByte*arms.size)
		warnings = append(warnings, arms.warnings(program.File, &work)...)
	}
	syntax.Walk(program.Body, func(n *syntax.Node) bool {
		if !program.Meta || n.Form == syntax.Quote || len(warnings) >= syntax.MaxWarnings {
			return false
		}
		if n.Form == syntax.Case {
			check(OfCase(n))
		} else if n.Form == syntax.LetRec {
			for _, clauses := range n.Functions() {
				check(OfClauses(clauses))
			}
		}
		return true
	})
	return warnings[:min(len(warnings), syntax.MaxWarnings)]
}

func (a Arms) warnings(file *source.File, work *budget) (warnings []*fault.Error) {
	const longest = 120
	missing, unreachable, hint := "match.missing-arm", "match.unreachable-arm", "match.missing-arm.hint"
	if a.function != "" {
		missing, unreachable, hint = "match.missing-clause", "match.unreachable-clause", "match.missing-clause.hint"
	}
	earlier := newTrie()
	for _, pattern := range a.patterns {
		if cover := earlier.add(pattern, work); cover != nil {
			warning := fault.New(fault.Syntax, pattern.Span(), unreachable, file.Line(cover.Start))
			warnings = append(warnings, warning.WithHint("match.unreachable.hint"))
		}
	}
	switch examples := missed(a.patterns, 1, true, work); {
	case len(examples) > 0:
		warnings = append(warnings, fault.New(fault.Syntax, a.at, missing, value.Clip(a.head(examples[0]), longest)).WithHint(hint))
	case *work < 0:
		warnings = append(warnings, fault.New(fault.Limit, a.at, "match.too-intricate").WithHint("match.too-intricate.hint"))
	}
	return warnings
}
