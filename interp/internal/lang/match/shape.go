package match

import (
	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/value"
)

// shape is what a pattern asks of a value before it looks at the parts. The zero shape asks nothing.
type shape struct {
	kind    core.PatternKind
	ctor    *value.Constructor
	literal string // as it is written
	parts   int
}

func shapeOf(p *core.Pattern) shape {
	switch p.Kind {
	case core.AnyPattern, core.NamePattern:
		return shape{}
	case core.LiteralPattern:
		return shape{kind: p.Kind, literal: value.Show(source.Span{}, p.Value)}
	case core.TuplePattern, core.DataPattern:
	}
	return shape{kind: p.Kind, ctor: p.Ctor, parts: len(p.Parts)}
}

var anything = &core.Pattern{}

func literal(v value.Value) *core.Pattern { return &core.Pattern{Kind: core.LiteralPattern, Value: v} }

func wildcards(count int) []*core.Pattern {
	parts := make([]*core.Pattern, count)
	for i := range parts {
		parts[i] = anything
	}
	return parts
}
