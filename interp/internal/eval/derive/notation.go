package derive

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/rung/rung/internal/draw/tree"
	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/value"
)

// How many characters each thing may take.
const (
	judgedWidth = 56 // the expression between ⟦ and ⟧
	partWidth   = 36 // an expression or a value anywhere else
	nameWidth   = 24
	inlineWidth = 16 // a longer environment or memory gets a name
	wholeWidth  = 72 // a longer memory is defined by its last change
)

// Notation writes phrases, and keeps the legend that they need.
type Notation struct {
	// written holds the text, or the name, of each thing that has been written.
	written                                       map[any]string
	environments, memories, continuations, values family
	cells                                         map[*Memory][]string
	awaiting                                      map[*Call]string
}

// NewNotation starts with an empty legend.
func NewNotation() *Notation {
	return &Notation{
		written: map[any]string{}, cells: map[*Memory][]string{}, awaiting: map[*Call]string{},
		environments: family{letter: "E"}, memories: family{letter: "M"}, continuations: family{letter: "k"}, values: family{letter: "v"},
	}
}

func (n *Notation) join(call *Call, parts []any, separator string) string {
	texts := make([]string, len(parts))
	for i, part := range parts {
		texts[i] = n.write(call, part)
	}
	return strings.Join(texts, separator)
}

// Write writes a part of a Phrase, other than Continuation.
func (n *Notation) Write(part any) string { return n.write(nil, part) }

// Results writes how a call ended: never, once, or often.
func (n *Notation) Results(results []any) string { return n.results(nil, results) }

// ResultsShown is how many of a call's results are written.
const ResultsShown = 3

func (n *Notation) results(call *Call, results []any) string {
	switch {
	case len(results) == 0:
		return dropped
	case len(results) > ResultsShown:
		return n.join(call, results[:ResultsShown], " | ") + " | …"
	}
	return n.join(call, results, " | ")
}

func (n *Notation) write(call *Call, part any) string {
	stack.Guard()
	switch part := part.(type) {
	case string:
		return part
	case Phrase:
		return n.join(call, part, "")
	case Term:
		text := n.join(call, part.Phrase(), "")
		if strings.HasPrefix(text, ".<") {
			return withSubscripts(text)
		}
		return text
	case Address:
		return tree.Numbered("a", int(part))
	case Environment:
		return n.environment(part)
	case *Memory:
		return n.memory(part)
	case Continuation:
		return n.continuation(call)
	case core.Expr:
		return n.brief(part, partWidth)
	case value.Value:
		return OneLine(value.Brief(part, partWidth))
	}
	panic(fmt.Errorf("a derivation has no notation for %T", part))
}

func (n *Notation) brief(e core.Expr, width int) string {
	type cut struct {
		core.Expr
		width int
	}
	text, ok := n.written[cut{e, width}]
	if !ok {
		text = OneLine(core.Brief(e, width))
		n.written[cut{e, width}] = text
	}
	return text
}

// OneLine replaces the control characters that a string may hold, which no drawing can show.
func OneLine(text string) string {
	return strings.Map(func(char rune) rune {
		if unicode.IsControl(char) {
			return unicode.ReplacementChar
		}
		return char
	}, text)
}

// withSubscripts writes the renamed variables of generated code as a paper would: x₁ for x#1.
func withSubscripts(code string) string {
	renamed := false
	return strings.Map(func(char rune) rune {
		switch renamed = char == '#' || renamed && '0' <= char && char <= '9'; {
		case char == '#':
			return -1
		case renamed:
			return char - '0' + '₀'
		}
		return char
	}, code)
}
