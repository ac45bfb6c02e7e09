package hint

import (
	"slices"
	"strings"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/lang/library"
	"github.com/rung/rung/interp/internal/lang/syntax"
	"github.com/rung/rung/interp/internal/lang/value"
)

// missingSemicolon looks for a call that was never meant: one whose argument starts a line of its own.
func (g *guesser) missingSemicolon() message.Message {
	call := g.path[0]
	if g.raised.Kind == fault.Type && call.Form == syntax.Binary {
		call = call.Last() // `x + f⏎g` adds what f gives for g
	}
	for ; call.Form == syntax.Apply; call = call.Parts[0] {
		if before := g.File.Line(call.Parts[0].Span.End); g.line(call.Last()) > before {
			return message.New("hint.semicolon", before)
		}
	}
	return message.Message{}
}

// tupleOfArguments looks for `f(a, b)` where f takes its arguments one by one.
func (g *guesser) tupleOfArguments() message.Message {
	arity := map[string]int{}
	syntax.Walk(g.Body, func(n *syntax.Node) bool {
		if n.Form == syntax.Binding {
			if binders := parameters(n); len(binders) > 1 && binders[0].Form == syntax.Name {
				arity[n.Parts[0].Text] = len(binders)
			}
		}
		return true
	})
	givenMore := map[*syntax.Node]bool{}
	call := g.first(func(n *syntax.Node) bool {
		if n.Form != syntax.Apply {
			return false
		}
		function, argument := n.Parts[0], n.Last()
		givenMore[function] = true
		return !givenMore[n] && function.Form == syntax.Name &&
			argument.Form == syntax.Tuple && argument.Text == "(" && arity[function.Text] == len(argument.Parts)
	})
	if call == nil {
		return message.Message{}
	}
	return message.New("hint.curried", call.Parts[0].Text, g.line(call))
}

// garbled looks for the paper's code brackets, copied as `⟨e⟩`, around the fault or directly in it.
func (g *guesser) garbled() message.Message {
	isGarbled := func(n *syntax.Node) bool { return n.Form == syntax.Tuple && n.Text == "⟨" && len(n.Parts) == 1 }
	if g.raised.Kind != fault.Type && slices.ContainsFunc(g.path, isGarbled) ||
		g.raised.Kind == fault.Stage && slices.ContainsFunc(g.path[0].Parts, isGarbled) {
		return message.New("hint.garbled")
	}
	return message.Message{}
}

func (g *guesser) wrongCall() message.Message {
	call := g.path[0]
	if call.Form != syntax.Apply {
		return message.Message{}
	}
	switch function := call.Parts[0]; {
	case call.Last().Form == syntax.Tuple && call.Last().Text == "[" && len(call.Last().Parts) == 1:
		return message.New("hint.index")
	case function.Form == syntax.Integer || function.Form == syntax.Binary:
		return message.New("hint.operator")
	case function.Form == syntax.String:
		return message.New("run.not-integer.join")
	case function.Form == syntax.Apply || function.Form == syntax.Construct:
		return message.New("hint.extra-argument", g.quote(call.Last()))
	case function.Form.Keyword() != "":
		return message.New("hint.one-operand", function.Form.Keyword())
	}
	return message.Message{}
}

// wrongShape explains an error from inside an expansion in terms of the sugar that was typed.
func (g *guesser) wrongShape() message.Message {
	n := g.path[0]
	if n.Form == syntax.Tuple {
		return message.New("hint.tuple-binder", g.quote(n), len(n.Parts))
	}
	return message.New(expansionHints[n.Form])
}

// expansionHints has the forms whose expansion can fail in words that the form itself does not have.
var expansionHints = map[syntax.Form]string{
	syntax.Case: "hint.case-subject", syntax.Arm: "hint.case-subject", syntax.For: "hint.for-bounds",
	syntax.And: "hint.logic", syntax.Or: "hint.logic", syntax.Not: "hint.logic",
}

// stringAsList looks for a string that was given to arms or a library function for lists, as Haskell allows.
func (g *guesser) stringAsList() message.Message {
	mentions := func(id string) bool { return g.phrase(id).ID != "" }
	function, given := g.misused()
	if mentions("arm.a-string") && mentions("arm.a-list") || function != nil && function.Area == "lists" && strings.HasPrefix(given, `"`) {
		return message.New("hint.chars")
	}
	return message.Message{}
}

// hiddenType looks for a value of the library's type, in a program that declares a type of the same name.
func (g *guesser) hiddenType() message.Message {
	if other := g.phrase("arm.namesake"); other.ID != "" && syntax.IsLibraryType(other.Args[0].(string)) {
		return message.New("library.hidden-type", other.Args[0])
	}
	return message.Message{}
}

// phrase is the part of the error's sentence that has an id, if there is one.
func (g *guesser) phrase(id string) message.Message {
	for _, arg := range g.raised.Message.Args {
		if part, ok := arg.(message.Message); ok && part.ID == id {
			return part
		}
	}
	return message.Message{}
}

// assignedCell looks for OCaml's `r := v`, after which r is no cell.
func (g *guesser) assignedCell() message.Message {
	if function, _ := g.misused(); function == nil || function.Area != "cells" {
		return message.Message{}
	}
	call := g.path[0]
	for call.Form == syntax.Apply && call.Parts[0].Form == syntax.Apply {
		call = call.Parts[0]
	}
	if call.Form != syntax.Apply || g.first(func(n *syntax.Node) bool { return n.Form == syntax.Assign && n.Text == call.Last().Text }) == nil {
		return message.Message{}
	}
	return message.New("hint.cell")
}

// orderOfArguments is for a function of the library that was given a value of the wrong kind.
func (g *guesser) orderOfArguments() message.Message {
	if function := g.inLibrary(); function != nil && len(function.Params) > 1 {
		return message.New("library.usage", function.Usage())
	}
	return message.Message{}
}

// inLibrary is the library function that met a value of the wrong kind, or nil.
func (g *guesser) inLibrary() *library.Definition {
	if sentence := g.raised.Message; sentence.ID == "library.misuse" || sentence.ID == "library.inside" {
		return library.Find(sentence.Args[0].(string))
	}
	return nil
}

// misused is the library function that could not take a value, and how that value is written; or nil.
func (g *guesser) misused() (function *library.Definition, given string) {
	if sentence := g.raised.Message; sentence.ID == "library.misuse" {
		return g.inLibrary(), sentence.Args[1].(string)
	}
	return nil, ""
}

// sameArgument looks for `f n - 1` inside f, which calls f on n for ever.
func (g *guesser) sameArgument() message.Message {
	i := slices.IndexFunc(g.path, func(n *syntax.Node) bool { return n.Form == syntax.Binding && len(parameters(n)) > 0 })
	if i < 0 {
		return message.Message{}
	}
	definition := g.path[i]
	own, binders := definition.Parts[0].Text, parameters(definition)
	hint := message.Message{}
	syntax.Walk(definition, func(n *syntax.Node) bool {
		if n.Form != syntax.Binary || n.Op != value.Sub && n.Op != value.Add || n.Last().Form != syntax.Integer {
			return true
		}
		call := n.Parts[0]
		if call.Form == syntax.Binary && call.Op == value.Mul {
			call = call.Last() // `n * f n - 1`
		}
		if callsWith(call, own, binders) {
			hint = message.New("hint.same-argument", g.quote(call), g.quote(call.Last())+" "+n.Op.String()+" "+g.quote(n.Last()))
		}
		return true
	})
	return hint
}

// callsWith reports whether n is the function applied to exactly these parameters.
func callsWith(n *syntax.Node, function string, parameters []*syntax.Node) bool {
	for _, parameter := range slices.Backward(parameters) {
		if n.Form != syntax.Apply || n.Last().Form != syntax.Name || n.Last().Text != parameter.Text {
			return false
		}
		n = n.Parts[0]
	}
	return n.Form == syntax.Name && n.Text == function
}
