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
	case staged != nil:
		panic(staged)
	case lacking != nil:
		lowest, _ := lowestWith(needed, semantics)
		lacking.Message.Args = append(lacking.Message.Args, List(able(needed, semantics)))
		panic(lacking.WithHint("rung.lacks.hint", lowest))
	case needed&staging != 0:
		checkStages(program.Body, false)
	}
}

// Accepts reports whether the rung has every form of the program.
func (r Rung) Accepts(program *syntax.Program) bool {
	return r.has(needsOf(program)) && program.Meta == (r == Meta)
}

// WithLetRec is the lowest choice that has the program's forms and letrec too, under the same semantics.
// The rung meta is its own, since it reads a program differently.
func (c Choice) WithLetRec(program *syntax.Program, ofValues bool) (Choice, bool) {
	needed := needsOf(program) | recursiveFunctions
	if ofValues {
		needed |= structures
	}
	if c.Rung.has(needed) {
		return c, true
	}
	return lowestWith(needed, c.Semantics)
}

// OnMeta is the rung meta under the choice's semantics, if it has them.
func (c Choice) OnMeta() (Choice, bool) {
	moved := Choice{Meta, c.Semantics}
	return moved, moved.Exists()
}

// List writes names for a sentence.
func List(names []string) string { return strings.Join(names, ", ") }

// able names the rungs that have the features. Under any semantics but the default, only those count that have it.
func able(needed feature, semantics Semantics) []string {
	var names []string
	for _, rung := range All {
		if rung != Meta && rung.has(needed) && (semantics == Default || Choice{rung, semantics}.Exists()) {
			names = append(names, rung.Name)
		}
	}
	return names
}

func lowestWith(needed feature, semantics Semantics) (Choice, bool) {
	for _, rung := range All {
		if choice := (Choice{rung, semantics}); rung.has(needed) && choice.Exists() {
			return choice, true
		}
	}
	return Choice{}, false
}

func needsOf(program *syntax.Program) (needed feature) {
	eachUse(program, func(_ source.Span, _ *syntax.Node, needs feature) { needed |= needs })
	return needed
}

// eachUse visits the forms in the order of the text, with what each needs. A data declaration has no node.
func eachUse(program *syntax.Program, visit func(at source.Span, n *syntax.Node, needs feature)) {
	for _, declared := range program.Types {
		visit(declared.Span, nil, structures)
	}
	syntax.Walk(program.Body, func(n *syntax.Node) bool {
		visit(n.Span, n, needs(n))
		return true
	})
}

func needs(n *syntax.Node) feature {
	switch n.Form {
	case syntax.Integer, syntax.Negate, syntax.Unit, syntax.Arm, syntax.Rest:
	case syntax.Boolean, syntax.Name, syntax.Let:
		return variables
	case syntax.Sequence, syntax.Print:
		return statements
	case syntax.Assign:
		return assignment
	case syntax.If, syntax.And, syntax.Or, syntax.Not:
		return tests
	case syntax.While, syntax.For:
		return loops
	case syntax.Abort:
		return aborting
	case syntax.Lambda, syntax.Apply:
		return functions
	case syntax.String, syntax.Nil, syntax.Tuple, syntax.Project, syntax.Construct, syntax.Case, syntax.Error:
		return structures
	case syntax.Bracket, syntax.Escape, syntax.Lift:
		return staging
	case syntax.Run:
		return staging | machineOnly
	case syntax.Shift, syntax.Reset:
		return delimitedControl
	case syntax.Callcc:
		return machineOnly
	case syntax.List, syntax.Cons, syntax.Append, syntax.Quote:
		return metaOnly
	case syntax.Binary:
		return operatorNeeds(n.Op)
	case syntax.Binding:
		if len(n.Binders()) > 0 {
			return functions
		}
	case syntax.LetRec:
		for _, binding := range n.Leading() {
			if len(binding.Binders()) == 0 && binding.Last().Form != syntax.Lambda {
				return recursiveFunctions | structures
			}
		}
		return recursiveFunctions
	}
	return 0
}

func operatorNeeds(op value.Op) feature {
	switch op.Class() {
	case value.Arithmetic:
	case value.Ordering, value.Equality:
		return tests
	case value.Joining:
		return structures
	}
	return 0
}

// formNames has the forms that a message names in words. The others it names by their signs.
var formNames = map[syntax.Form]string{
	syntax.Boolean: "rung.form.boolean", syntax.Name: "rung.form.variable", syntax.String: "rung.form.string",
	syntax.Tuple: "rung.form.tuple", syntax.Construct: "rung.form.constructor", syntax.Apply: "rung.form.application",
	syntax.Lambda: "rung.form.function", syntax.Binding: "rung.form.function",
}

// describe names a form that the rung lacks.
func (r Rung) describe(n *syntax.Node) message.Message {
	switch {
	case n == nil:
		return message.New("syntax.code", "data")
	case n.Form == syntax.LetRec && r.has(recursiveFunctions):
		return message.New("rung.form.letrec-value")
	case formNames[n.Form] != "":
		return message.New(formNames[n.Form])
	}
	return message.New("syntax.code", n.Sign())
}

// checkStages keeps a program to two stages: brackets and escapes must alternate.
func checkStages(n *syntax.Node, inBracket bool) {
	stack.Guard()
	switch {
	case n.Form == syntax.Escape:
		if !inBracket {
			panic(fault.New(fault.Stage, n.Span, "rung.escape-outside").WithHint("rung.escape-outside.hint"))
		}
		inBracket = false
	case n.IsStaging():
		if inBracket {
			panic(fault.New(fault.Stage, n.Span, "rung.inside-bracket", Full.describe(n)).WithHint("rung.inside-bracket.hint"))
		}
		inBracket = n.Form == syntax.Bracket
	}
	for _, part := range n.Parts {
		checkStages(part, inBracket)
	}
}
