// Package reduce runs a program by rewriting it, one redex at a time. It works on the syntax
// tree, so that each term keeps the student's sugar, and each term is a program with the same outcome.
package reduce

import (
	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/lang/syntax"
	"github.com/rung/rung/interp/internal/lang/value"
)

// Order says which redex is next.
type Order string

// The orders.
const (
	ByValue Order = "value"
	ByName  Order = "name"
	// Normal is ByName that goes on under λ and around free names. There nothing is printed, and nothing fails.
	Normal Order = "normal"
)

// RuleName says what a step does.
type RuleName string

// The rules.
const (
	ruleBeta      RuleName = "beta"
	ruleAlpha     RuleName = "alpha"
	ruleCall      RuleName = "call"
	ruleLet       RuleName = "let"
	ruleOperator  RuleName = "operator"
	ruleIf        RuleName = "if"
	ruleSequence  RuleName = "sequence"
	ruleWhile     RuleName = "while"
	ruleProject   RuleName = "project"
	ruleConstruct RuleName = "construct"
	ruleCase      RuleName = "case"
	ruleSplit     RuleName = "split"
	ruleExpand    RuleName = "expand"
	ruleLibrary   RuleName = "library"
	rulePrint     RuleName = "print"
	ruleLookup    RuleName = "lookup"
	ruleLetRec    RuleName = "letrec"
	ruleUnused    RuleName = "unused"
	ruleAbort     RuleName = "abort"
	ruleReset     RuleName = "reset"
	ruleShift     RuleName = "shift"
	ruleCallcc    RuleName = "callcc"
	ruleResume    RuleName = "resume"
)

// MaxForms bounds the size of a term, which can double at every step.
const MaxForms = 20_000

// Step is one rewriting.
type Step struct {
	Rule RuleName
	// Before marks the redex, and After what it became.
	Before, After Text
	Printed       string
	// Renamed lists the binders that were renamed, so that they capture nothing.
	Renamed []Renaming
}

// Renaming is a name and its replacement.
type Renaming struct{ From, To string }

// Rewriter holds a term while it is rewritten.
type Rewriter struct {
	program *syntax.Program
	order   Order
	limits  fault.Limits
	// hasEffects says that it can matter how often a part is evaluated.
	hasEffects bool
	term       *syntax.Node

	search
}

// New starts on a program. It raises a rung error if that has assignment or staging.
func New(program *syntax.Program, order Order, limits fault.Limits) *Rewriter {
	r := &Rewriter{program: program, order: order, limits: limits}
	syntax.Walk(program.Body, r.admit)
	r.term = plain(program.Body)
	checkSize(r.term)
	r.refuseLibraryState()
	return r
}

func (r *Rewriter) admit(n *syntax.Node) bool {
	switch n.Form {
	case syntax.Assign:
		panic(refusal(n, "reduce.assignment", ":="))
	case syntax.For:
		panic(refusal(n, "reduce.for"))
	case syntax.Lift, syntax.Bracket, syntax.Escape, syntax.Run, syntax.Rest:
		panic(refusal(n, "reduce.staging"))
	case syntax.Print, syntax.Shift, syntax.Callcc:
		r.hasEffects = true
	case syntax.Integer, syntax.Boolean, syntax.String, syntax.Nil, syntax.Unit, syntax.Name, syntax.Tuple, syntax.List,
		syntax.Construct, syntax.Lambda, syntax.Apply, syntax.Let, syntax.LetRec, syntax.Binding, syntax.Sequence, syntax.If,
		syntax.Case, syntax.Arm, syntax.While, syntax.Binary, syntax.And, syntax.Or, syntax.Cons, syntax.Append, syntax.Negate,
		syntax.Project, syntax.Not, syntax.Error, syntax.Abort, syntax.Reset, syntax.Quote:
	}
	return n.Form != syntax.Quote
}

func refusal(at *syntax.Node, id string, args ...any) *fault.Error {
	return fault.New(fault.Rung, at.Span, id, args...).WithHint("reduce.step-instead")
}

// Text is the term as it stands.
func (r *Rewriter) Text() Text { return write(r.term, nil) }

// Step rewrites the next redex, if there is one. It raises the program's error.
func (r *Rewriter) Step() (step Step, found bool) {
	r.search = search{settled: map[visit]status{}}
	if r.root(r.term) != stepped {
		return Step{}, false
	}
	before, redex := r.plug(0, r.redex)
	after, result := r.plug(0, r.result)
	checkSize(after)
	r.term = after
	return Step{r.rule, write(before, redex), write(after, result), r.printed, r.renamed}, true
}

// Value is the result, once no redex is left. A term that waits for a free name has none.
func (r *Rewriter) Value() (result value.Value, isValue bool) {
	if r.waits {
		return nil, false
	}
	r.search = search{}
	return r.run(r.term).Run(), true
}
