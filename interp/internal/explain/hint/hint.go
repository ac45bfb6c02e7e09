// Package hint guesses the cause of an error from its place in the program,
// after the fact, so that no evaluator has to.
package hint

import (
	"slices"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/lang/rungs"
	"github.com/rung/rung/interp/internal/lang/syntax"
)

// quoted is how many characters of the program a hint quotes at most.
const quoted = 40

// For is the best hint for an error in a program: a guess, or else the error's own, which may be none.
func For(raised *fault.Error, program *syntax.Program, current rungs.Choice) message.Message {
	if raised.Hint.ID == "arm.encoded" {
		return encoded(raised, current)
	}
	g := guesser{Program: program, raised: raised, current: current}
	var guesses []func() message.Message
	switch raised.Kind {
	case fault.Unbound:
		guesses = append(guesses, g.ownLet, g.dynamicScope, g.outOfScope, g.wholeTerm, g.ownNearName, g.libraryName, g.foreignWord, g.nearName, g.undeclared)
	case fault.Type:
		if guesses = append(guesses, g.missingSemicolon, g.tupleOfArguments, g.garbled); g.inLibrary() != nil {
			guesses = append(guesses, g.orderOfArguments)
		} else {
			guesses = append(guesses, g.wrongCall, g.wrongShape)
		}
	case fault.Stage, fault.Rung:
		guesses = append(guesses, g.garbled, g.missingSemicolon)
	case fault.User, fault.Match:
		guesses = append(guesses, g.stringAsList, g.assignedCell, g.hiddenType, g.orderOfArguments)
	case fault.Limit:
		guesses = append(guesses, g.sameArgument)
	}
	if len(guesses) == 0 || program.Body == nil || !g.locate(program.Body, raised.At) {
		return raised.Hint
	}
	g.visible = g.namesInScope()
	for _, guess := range guesses {
		if hint := guess(); hint.ID != "" {
			return hint
		}
	}
	return raised.Hint
}

type guesser struct {
	*syntax.Program
	raised  *fault.Error
	current rungs.Choice
	path    []*syntax.Node // from the form at fault outwards
	visible []string       // the names in lexical scope there
}

// locate fills in the path to the innermost form that has the span.
func (g *guesser) locate(n *syntax.Node, at source.Span) bool {
	stack.Guard()
	found := slices.ContainsFunc(n.Parts, func(part *syntax.Node) bool { return g.locate(part, at) }) || n.Span == at
	if found {
		g.path = append(g.path, n)
	}
	return found
}

// first is the first form of the program that passes a test, or nil.
func (g *guesser) first(test func(*syntax.Node) bool) (found *syntax.Node) {
	syntax.Walk(g.Body, func(n *syntax.Node) bool {
		if found == nil && test(n) {
			found = n
		}
		return found == nil
	})
	return found
}

func (g *guesser) line(n *syntax.Node) int     { return g.File.Line(n.Span.Start) }
func (g *guesser) quote(n *syntax.Node) string { return g.File.Clip(n.Span, quoted) }

// parameters is the binders that a Binding's function takes, however it is written.
func parameters(binding *syntax.Node) []*syntax.Node {
	binders, _ := binding.Function()
	return binders
}
