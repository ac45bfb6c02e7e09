package machine

import (
	"strings"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/eval/machine/code"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/value"
)

// subjectWidth is how much of a value an error about a case shows.
const subjectWidth = 60

// noMatch is the error of a case that has no arm for its subject.
func (m *Machine) noMatch(subject code.Word) *fault.Error {
	form := m.site().Form.(*core.Case)
	if m.site().InLibrary() {
		return m.misuse("library.misuse", subject)
	}
	patterns := make([]*core.Pattern, len(form.Arms))
	for i, arm := range form.Arms {
		patterns[i] = arm.Pattern
	}
	if form.Written == core.AsClauses {
		return m.noClause(form, patterns, m.Fields(subject))
	}
	text := value.Brief(m.Glimpse(subject), subjectWidth)
	switch is, wanted, differ := otherType(m.Glimpse(subject), patterns); {
	case form.Written == core.AsCase && differ:
		return fault.New(fault.Match, form.Span(), "arm.none.type", text, is, wanted)
	case form.Written == core.AsCase:
		return fault.New(fault.Match, form.Span(), "arm.none", text)
	case differ:
		return fault.New(fault.Match, form.Span(), "arm.no-fit.type", text, is, wanted)
	default:
		return fault.New(fault.Match, form.Span(), "arm.no-fit", text)
	}
}

func (m *Machine) noClause(form *core.Case, clauses []*core.Pattern, arguments []code.Word) *fault.Error {
	texts := []string{form.Function}
	for _, argument := range arguments[:min(len(arguments), argumentsShown)] {
		texts = append(texts, value.BriefArgument(m.Glimpse(m.passedOn(argument)), subjectWidth))
	}
	if len(arguments) > argumentsShown {
		texts = append(texts, "…")
	}
	call := strings.Join(texts, " ")
	for i, argument := range arguments {
		column := make([]*core.Pattern, len(clauses))
		for j, clause := range clauses {
			column[j] = clause.Parts[i]
		}
		if v := m.Glimpse(m.passedOn(argument)); m.KindOf(m.passedOn(argument)) != code.KindThunk {
			if is, wanted, differ := otherType(v, column); differ {
				return fault.New(fault.Match, form.Span(), "arm.no-clause.type", form.Function, call, value.Brief(v, subjectWidth), is, wanted)
			}
		}
	}
	return fault.New(fault.Match, form.Span(), "arm.no-clause", form.Function, call)
}

// valueType is as much of a type as a pattern can tell.
type valueType struct {
	kind     value.Kind
	declared *value.Type
	length   int // of a tuple
}

func typeOf(v value.Value) valueType {
	t := valueType{kind: v.Kind()}
	if ctor := value.MakerOf(v); ctor != nil {
		t.declared = ctor.Type
	} else if tuple, ok := v.(value.Compound); ok {
		t.length = tuple.Len()
	}
	return t
}

func typeTakenBy(p *core.Pattern) (t valueType, one bool) {
	switch p.Kind {
	case core.LiteralPattern:
		return typeOf(p.Value), true
	case core.TuplePattern:
		return valueType{kind: value.TupleKind, length: len(p.Parts)}, true
	case core.DataPattern:
		return valueType{kind: value.DataKind, declared: p.Ctor.Type}, true
	case core.AnyPattern, core.NamePattern:
	}
	return t, false
}

// otherType names the type of v and that of the patterns, if they all take one type and v is of another.
func otherType(v value.Value, patterns []*core.Pattern) (is, wanted message.Message, differ bool) {
	first, _ := typeTakenBy(patterns[0])
	for _, p := range patterns {
		if t, one := typeTakenBy(p); !one || t != first || t == typeOf(v) {
			return is, wanted, false
		}
	}
	if own := typeOf(v).declared; own != nil && first.declared != nil && own.Name == first.declared.Name {
		return message.New("arm.namesake", own.Name), first.describe(), true
	}
	return typeOf(v).describe(), first.describe(), true
}

func (t valueType) describe() message.Message {
	switch t.kind {
	case value.IntKind:
		return message.New("arm.an-integer")
	case value.BoolKind:
		return message.New("arm.a-boolean")
	case value.StrKind:
		return message.New("arm.a-string")
	case value.NilKind:
		return message.New("run.a-nil")
	case value.TupleKind:
		return message.New("arm.a-tuple", t.length)
	case value.FunctionKind:
		return message.New("run.a-function")
	case value.CodeKind:
		return message.New("run.a-code")
	case value.CellKind:
		return message.New("run.a-cell")
	case value.DataKind:
	}
	switch name := t.declared.Name; {
	case t.declared == value.List:
		return message.New("arm.a-list")
	case strings.IndexAny(name, "AEIO") == 0:
		return message.New("arm.an-type", name)
	default:
		return message.New("arm.a-type", name)
	}
}

// warnOfType is for a case on full whose subject is not of the type of its arms. Each case warns once.
func (m *Machine) warnOfType(subject code.Word) {
	form := m.site().Form.(*core.Let)
	m.In.Op, m.In = code.OpSkip, m.In.Next
	if m.warned[form.Span()] {
		return
	}
	m.warned[form.Span()] = true
	text := value.Brief(m.Glimpse(subject), subjectWidth)
	warning := fault.New(fault.Type, form.Span(), "arm.no-type", form.Matches.Name, text)
	if m.KindOf(subject).IsTuple() {
		if maker := m.Maker(subject).Form.(*core.Tuple).Type; maker != nil {
			warning = fault.New(fault.Type, form.Span(), "arm.other-type", form.Matches.Name, text, maker.Name)
		}
	}
	m.Warnings = append(m.Warnings, warning.WithHint("arm.encoded"))
}
