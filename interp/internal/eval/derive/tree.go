package derive

import (
	"fmt"
	"strings"

	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/lang/core"
)

// What stands for the result of a call that has none.
const (
	failed     = "✗" // it was in progress when the run ended in an error
	unfinished = "?" // or when it was cut short
	dropped    = "…" // its continuation was never called
)

// Interrupt marks a call that was in progress when the run raised an error. A limit is not the call's failure.
func Interrupt(node *wire.Judgement, raised *fault.Error) {
	if raised.Kind == fault.Limit {
		node.Unfinished, node.Result = true, unfinished
	} else {
		node.Failed, node.Result = true, failed
	}
}

// Tree writes the calls that an evaluator made. If the run raised an error, it is the tree so far.
func (r *Recorder) Tree(evaluator Evaluator, raised *fault.Error, place func(source.Span) wire.Place) *wire.Tree {
	n := NewNotation()
	clauses := clauseFinder{lines: strings.Split(evaluator.Source, "\n")}
	nodes := make([]wire.Judgement, len(r.calls))
	for i, call := range r.calls {
		rule := ruleOf(call.expr)
		nodes[i] = wire.Judgement{
			Parent: -1, Rule: rule, Expression: n.brief(call.expr, judgedWidth),
			Given: n.join(call, call.given, " "),
			Place: place(call.expr.Span()), Case: clauses.find(call.function, rule),
		}
		if call.parent != nil {
			nodes[i].Parent = call.parent.index
		}
	}
	// Results come second, so that the legend numbers things as the run came to them.
	for i, call := range r.calls {
		nodes[i].Result = n.results(call, call.results)
	}
	for call := r.current; raised != nil && call != nil; call = call.parent {
		Interrupt(&nodes[call.index], raised)
	}
	return &wire.Tree{Evaluator: evaluator.Name, File: evaluator.File, Nodes: nodes, Legend: n.Legend()}
}

func ruleOf(e core.Expr) string { return strings.TrimPrefix(fmt.Sprintf("%T", e), "*core.") }
