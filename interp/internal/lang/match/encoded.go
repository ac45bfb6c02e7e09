package match

import (
	"slices"

	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/lang/syntax"
	"github.com/rung/rung/interp/internal/lang/value"
)

// Below meta, a constructor of a type without fields is just its number, so a run cannot tell
// `Red` from `North` or from 1. Such values are followed through the text instead.

// OtherTypes warns of each case over such a type that may be given a constructor of another, or a number.
// Variables are followed only under lexical scope.
func OtherTypes(program *syntax.Program, lexical bool) (warnings []*fault.Error) {
	var cases []*syntax.Node
	syntax.Walk(program.Body, func(n *syntax.Node) bool {
		if n.Form == syntax.Case && !program.Meta && numbered(n.Parts[1].Parts[0]) != nil {
			cases = append(cases, n)
		}
		return true
	})
	if len(cases) == 0 {
		return nil
	}
	reaching := follow(program.Body, lexical)
	for _, n := range cases {
		own, found := numbered(n.Parts[1].Parts[0]), reaching[n.Parts[0]]
		i := slices.IndexFunc(found, func(o origin) bool { return isNumber(o.Node) && numbered(o.Node) != own })
		if i < 0 || len(warnings) == syntax.MaxWarnings {
			continue
		}
		const longest = 40
		other := found[i]
		at, text, line := n.Span.To(n.Parts[0].Span), program.File.Clip(other.Span, longest), program.File.Line(other.Span.Start)
		warning := fault.New(fault.Syntax, at, "match.number", own.Head[0], text, line)
		if other.Ctor != nil {
			warning = fault.New(fault.Syntax, at, "match.other-type", own.Head[0], text, line, other.Ctor.Type.Head[0])
		}
		warnings = append(warnings, warning.WithHint("arm.encoded"))
	}
	return warnings
}

// numbered is the type of a constructor that is a number, or nil.
func numbered(n *syntax.Node) *syntax.Type {
	if n.Form == syntax.Construct && !n.Ctor.Type.HasFields {
		return n.Ctor.Type
	}
	return nil
}

func isNumber(n *syntax.Node) bool {
	return n.Form == syntax.Integer || numbered(n) != nil || n.Form == syntax.Binary && n.Op.Class() == value.Arithmetic
}
