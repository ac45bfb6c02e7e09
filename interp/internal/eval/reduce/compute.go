package reduce

import (
	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/eval/machine"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/library"
	"github.com/rung/rung/interp/internal/lang/rungs"
	"github.com/rung/rung/interp/internal/lang/syntax"
	"github.com/rung/rung/interp/internal/lang/value"
)

// What an operator gives, what print writes and how an error reads are not rewriting's to say.
// So the machine runs each such redex, once its operands are values.

// run makes a machine for a part of the term, among the definitions that the program has made.
func (r *Rewriter) run(n *syntax.Node) *machine.Machine {
	semantics := rungs.Semantics{Scope: rungs.Lexical, Strategy: rungs.ByName}
	if r.order == ByValue {
		semantics.Strategy = rungs.ByValue
	}
	n = r.amongDefinitions(n)
	program := &syntax.Program{Meta: r.program.Meta, Types: r.program.Types, Constructors: r.program.Constructors, Names: map[string]bool{}}
	program.Body = readable(n, new(*syntax.Node))
	syntax.Walk(n, func(n *syntax.Node) bool {
		program.Names[n.Text] = true
		return true
	})
	expansion := core.Expand(program, core.Options{KeepLetRec: semantics.Strategy.Delays()})
	limits := fault.Limits{Steps: fault.DefaultCompareSteps, Memory: r.limits.Memory, Done: r.limits.Done}
	return machine.New(expansion, machine.Options{Semantics: semantics, Meta: program.Meta, Limits: limits})
}

// compute is the step from a redex to its value, which has no function in it.
func (r *Rewriter) compute(rule RuleName, n *syntax.Node) status {
	var result core.Expr
	m := r.run(n)
	if raised := fault.Catch(func() { result, _ = core.Quote(core.At(n.Span), m.Run()) }); raised != nil {
		return r.raise(raised)
	}
	r.printed = m.Output()
	return r.step(rule, plain(core.Tree(result)))
}

// equal is a == b for two values, and false where that fails.
func (r *Rewriter) equal(a, b *syntax.Node) (equal bool) {
	if a.Form == b.Form && (a.Form == syntax.String || a.Form == syntax.Boolean) {
		return a.Text == b.Text
	}
	_ = fault.Catch(func() { equal = r.run(binary(a, value.Equal, a, b)).Run() == value.Bool(true) })
	return equal
}

// fail raises the error of a form to which no rule applies.
func (r *Rewriter) fail(n *syntax.Node) status {
	if r.scope.dormant {
		return isStuck
	}
	return r.raise(fault.Catch(func() { r.run(n).Run() }))
}

func (r *Rewriter) raise(raised *fault.Error) status {
	if r.scope.dormant && raised.Kind != fault.Limit {
		return isStuck
	}
	if raised.At.InLibrary() {
		if raised.Kind == fault.Match || raised.Kind == fault.User {
			raised = fault.New(fault.User, raised.At, "reduce.misuse", library.At(raised.At).Owner())
		}
		raised.At = r.userSpan()
	}
	raised.Calls = nil
	panic(raised)
}
