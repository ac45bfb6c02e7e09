package rungs

import (
	"strings"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/lang/syntax"
	"github.com/rung/rung/interp/internal/lang/value"
)

// Check raises an error if the program has a form that the rung or the semantics lacks, or a staging form at the wrong stage.
func (r Rung) Check(program *syntax.Program, semantics Semantics) {
	var needed feature
	var lacking, staged *fault.Error
	eachUse(program, func(at source.Span, n *syntax.Node, needs feature) {
		needed |= needs
		if lacking == nil && !r.has(needs) {
			lacking = fault.New(fault.Rung, at, "rung.lacks", r.Name, r.describe(n))
		}
		if staged == nil && needs&staging != 0 && semantics != Default {
			staged = fault.New(fault.Rung, at, "rung.staging", r.describe(n), semantics).WithHint("rung.staging.hint")
		}
	})
	switch {
	case lacking != nil:
		able := able(needed)
		lacking.Message.Args = append(lacking.Message.Args, List(able))
		panic(lacking.WithHint("rung.lacks.hint", able[0]))
	case staged != nil:
		panic(staged)
	case needed&staging != 0:
		checkStages(program.Body, false)
	}
}

// Accepts reports whether the rung has every form of the program.
func (r Rung) Accepts(program *syntax.Program) bool {
	var needed feature
	eachUse(program, func(_ source.Span, _ *syntax.Node, needs feature) { needed |= needs })
	return r.has(needed)
}

// List writes names for a sentence.
func List(names []string) string { return strings.Join(names, ", ") }

func able(needed feature) []string {
	var names []string
	for _, rung := range All {
		if rung.has(needed) {
			names = append(names, rung.Name)
		}
	}
	return names
}

// eachUse visits the forms in the order of the text, with what each needs. A data declaration has no node.
func eachUse(program *syntax.Program, visit func(at source.Span, n *syntax.Node, needs feature)) {
	for _, declared := range program.Types {
		visit(declared.Span, nil, structures)
	}
	unitBinders := map[*syntax.Node]bool{}
	syntax.Walk(program.Body, func(n *syntax.Node) bool {
		if n.Form == syntax.Lambda || n.Form == syntax.Binding {
			for _, binder := range n.Leading() {
				if binder.Form == syntax.Nil {
					unitBinders[binder] = true // the binder `()` is `_`, and no nil
				}
			}
		}
		if !unitBinders[n] {
			visit(n.Span, n, needs(n))
		}
		return true
	})
}

var formNeeds = map[syntax.Form]feature{
	syntax.Boolean: variables, syntax.Name: variables, syntax.Let: variables,
	syntax.Sequence: statements, syntax.Print: statements, syntax.Assign: assignment,
	syntax.If: tests, syntax.And: tests, syntax.Or: tests, syntax.Not: tests,
	syntax.While: loops, syntax.For: loops, syntax.Abort: aborting,
	syntax.Lambda: functions, syntax.Apply: functions,
	syntax.String: structures, syntax.Nil: structures, syntax.Tuple: structures, syntax.Project: structures,
	syntax.Construct: structures, syntax.Case: structures, syntax.Error: structures,
	syntax.Bracket: staging, syntax.Escape: staging, syntax.Lift: staging, syntax.Run: staging | fullOnly,
	syntax.Shift: delimitedControl, syntax.Reset: delimitedControl, syntax.Callcc: fullOnly,
}

func needs(n *syntax.Node) feature {
	switch n.Form {
	case syntax.Binary:
		if n.Op == value.Join {
			return structures
		}
		if n.Op >= value.Less {
			return tests
		}
	case syntax.Binding:
		if len(n.Parts) > 2 {
			return functions
		}
	case syntax.LetRec:
		for _, binding := range n.Leading() {
			if len(binding.Parts) == 2 && binding.Last().Form != syntax.Lambda {
				return recursiveFunctions | structures
			}
		}
		return recursiveFunctions
	}
	return formNeeds[n.Form]
}

var formNames = map[syntax.Form]string{
	syntax.Boolean: "rung.form.boolean", syntax.Name: "rung.form.variable", syntax.String: "rung.form.string",
	syntax.Tuple: "rung.form.tuple", syntax.Construct: "rung.form.constructor", syntax.Apply: "rung.form.application",
	syntax.Lambda: "rung.form.function", syntax.Binding: "rung.form.function",
}

var formSpellings = map[syntax.Form]string{
	syntax.Nil: "nil", syntax.Let: "let", syntax.LetRec: "letrec", syntax.Assign: ":=", syntax.Sequence: ";",
	syntax.If: "if", syntax.Case: "case", syntax.While: "while", syntax.For: "for", syntax.And: "&&", syntax.Or: "||",
	syntax.Project: "π", syntax.Bracket: ".< >.", syntax.Escape: ".~", syntax.Run: ".!",
}

// describe names a form that the rung lacks.
func (r Rung) describe(n *syntax.Node) message.Message {
	switch {
	case n == nil:
		return message.New("syntax.code", "data")
	case n.Form == syntax.LetRec && r.has(recursiveFunctions):
		return message.New("rung.form.letrec-value")
	case n.Form == syntax.Binary:
		return message.New("syntax.code", n.Op)
	case formNames[n.Form] != "":
		return message.New(formNames[n.Form])
	}
	return message.New("syntax.code", formSpellings[n.Form]+n.Form.Keyword())
}

// checkStages keeps a program to two stages: brackets and escapes must alternate.
func checkStages(n *syntax.Node, inBracket bool) {
	stack.Guard()
	switch n.Form {
	case syntax.Escape:
		if !inBracket {
			panic(fault.New(fault.Stage, n.Span, "rung.escape-outside").WithHint("rung.escape-outside.hint"))
		}
		inBracket = false
	case syntax.Bracket, syntax.Lift, syntax.Run:
		if inBracket {
			panic(fault.New(fault.Stage, n.Span, "rung.inside-bracket", Full.describe(n)).WithHint("rung.inside-bracket.hint"))
		}
		inBracket = n.Form == syntax.Bracket
	}
	for _, part := range n.Parts {
		checkStages(part, inBracket)
	}
}
