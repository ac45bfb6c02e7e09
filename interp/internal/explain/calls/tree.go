package calls

import (
	"slices"
	"strings"

	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/eval/derive"
	"github.com/rung/rung/interp/internal/eval/machine/inspect"
	"github.com/rung/rung/interp/internal/lang/syntax"
	"github.com/rung/rung/interp/internal/lang/term"
	"github.com/rung/rung/interp/internal/lang/value"
)

// Tree writes the calls, once the run has ended or raised an error.
// A call on a syntax tree is the judgement ⟦e⟧E = v, and any other is written as it would be typed.
func (r *Recorder) Tree(program *syntax.Program, raised *fault.Error, place func(source.Span) wire.Place) *wire.Tree {
	w := newWriter(term.VocabularyOf(program))
	subject := r.subjectColumn(w)
	if w.interprets = subject >= 0; w.interprets {
		for _, c := range r.calls {
			if subject < len(c.arguments) {
				w.subjects[typeOf(r.m.Look(c.arguments[subject]))] = true
			}
		}
		delete(w.subjects, nil)
	}
	holdsEnvironment := r.environmentColumns(w)
	nodes := make([]wire.Judgement, len(r.calls))
	for i, c := range r.calls {
		w.allowMoreBindings()
		node := wire.Judgement{Parent: -1, Function: r.name, Rule: r.name, Place: place(c.at)}
		if c.parent != nil {
			node.Parent = c.parent.index
		}
		if c.arm.End > 0 {
			node.Arm = new(place(c.arm))
		}
		given := slices.Repeat([]string{"…"}, len(c.function.lambdas)-len(c.arguments))
		for column, argument := range r.looks(c.arguments) {
			if column == max(subject, 0) {
				node.Rule = ruleOf(argument, r.name)
			}
			if column == subject {
				node.Function, node.Expression = "", w.subject(argument)
			} else {
				given = append(given, w.argument(argument, holdsEnvironment[column]))
			}
		}
		node.Given = strings.Join(given, " ")
		nodes[i] = node
	}
	// Results come second, so that the legend numbers things as the run came to them.
	for i, c := range r.calls {
		var results []any
		for _, result := range r.looks(c.results) {
			results = append(results, written{w, result})
		}
		nodes[i].Result = w.Results(results)
	}
	if raised != nil {
		for _, c := range r.open {
			derive.Interrupt(&nodes[c.index], raised)
		}
	}
	return &wire.Tree{Evaluator: r.name, Nodes: nodes, Legend: w.Legend()}
}

func (r *Recorder) looks(kept []inspect.Kept) []value.Value {
	values := make([]value.Value, len(kept))
	for i, k := range kept {
		values[i] = r.m.Look(k)
	}
	return values
}

// subjectColumn is the parameter that holds what the function interprets, or -1. That is a tree which
// a quote could make or, failing that and if the function has an interpreter's name, data of a declared type.
func (r *Recorder) subjectColumn(w *writer) int {
	column := r.firstColumn(w.isTree)
	if column < 0 && namesInterpreter(r.name) {
		return r.firstColumn(func(v value.Value) bool {
			_, binds := chainedBinding(v)
			return value.MakerOf(v) != nil && notationOf(v) == value.ByConstructor && !isEmpty(v) && !binds
		})
	}
	return column
}

func (r *Recorder) firstColumn(fits func(value.Value) bool) int {
	for _, c := range r.calls {
		if column := slices.IndexFunc(r.looks(c.arguments), fits); column >= 0 {
			return column
		}
	}
	return -1
}

// environmentColumns are the parameters that ever hold a binding, so that an empty value there is ∅.
func (r *Recorder) environmentColumns(w *writer) map[int]bool {
	columns := map[int]bool{}
	for _, c := range r.calls {
		for column, argument := range r.looks(c.arguments) {
			if _, binds := w.bindingOf(argument); binds {
				columns[column] = true
			}
		}
	}
	return columns
}

// ruleOf names a rule as the lecture's derivations do: Add for ExprAdd.
func ruleOf(subject value.Value, function string) string {
	ctor := value.MakerOf(subject)
	if ctor == nil || ctor.Type.Notation != value.ByConstructor {
		return function
	}
	if rule := strings.TrimPrefix(ctor.Name, "Expr"); syntax.IsCapitalised(rule) {
		return value.Clip(rule, nameWidth)
	}
	return value.Clip(ctor.Name, nameWidth)
}
