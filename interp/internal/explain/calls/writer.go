package calls

import (
	"strings"
	"unicode/utf8"

	"github.com/rung/rung/interp/internal/eval/derive"
	"github.com/rung/rung/interp/internal/eval/machine/inspect"
	"github.com/rung/rung/interp/internal/lang/term"
	"github.com/rung/rung/interp/internal/lang/value"
)

// How many characters each thing may take.
const (
	subjectWidth = 56
	quoteWidth   = 36 // of one inside a value
	valueWidth   = 60
	definedWidth = 160 // in the legend
	nameWidth    = 24
	// A longer argument of ⟦e⟧ gets a name.
	argumentWidth = 24
)

// writer writes values as the lecture does: a syntax tree as its quote, and an environment as E[x := v].
type writer struct {
	*derive.Notation
	vocabulary *term.Vocabulary
	// interprets says that the function takes syntax trees. Only then is the program's own data read as environments.
	interprets bool
	// subjects are the types of those trees.
	subjects     map[*value.Type]bool
	environments map[value.Value]*environment
	// bindingsLeft bounds the legend, since a program can build an environment of millions between two calls.
	bindingsLeft int
}

func newWriter(vocabulary *term.Vocabulary) *writer {
	return &writer{
		Notation: derive.NewNotation(), vocabulary: vocabulary, bindingsLeft: 500,
		subjects: map[*value.Type]bool{}, environments: map[value.Value]*environment{},
	}
}

func (w *writer) allowMoreBindings() { w.bindingsLeft += 10 }

// quote is the text of a syntax tree, without its brackets.
func (w *writer) quote(v value.Value, width int) (text string, ok bool) {
	if value.MakerOf(v) == nil {
		return "", false
	}
	text, ok = w.vocabulary.Quote(v.(value.Compound), width)
	return value.Clip(strings.TrimSuffix(strings.TrimPrefix(text, "[| "), " |]"), width), ok
}

func (w *writer) isTree(v value.Value) bool {
	_, ok := w.quote(v, subjectWidth)
	return ok
}

// subject is what stands between ⟦ and ⟧.
func (w *writer) subject(v value.Value) string {
	if text, ok := w.quote(v, subjectWidth); ok {
		return derive.OneLine(text)
	}
	return derive.OneLine(value.Brief(v, subjectWidth))
}

func (w *writer) argument(v value.Value, isEnvironment bool) string {
	if (isEnvironment || w.interprets && v.Kind() == value.FunctionKind) && isEmpty(v) {
		return "∅"
	}
	shown := w.shown(v)
	text := derive.OneLine(value.BriefArgument(shown, valueWidth))
	_, isStructure := shown.(structure)
	_, isClosure := shown.(inspect.Closure)
	if w.interprets && (isStructure || isClosure) && utf8.RuneCountInString(text) > argumentWidth {
		return w.NameValue(v, w.brief(v, definedWidth))
	}
	return text
}

func (w *writer) brief(v value.Value, width int) string {
	return derive.OneLine(value.Brief(w.shown(v), width))
}

// written is a value as a part of a phrase.
type written struct {
	w *writer
	v value.Value
}

func (p written) Phrase() derive.Phrase { return derive.Phrase{p.w.brief(p.v, valueWidth)} }

// shown is a value with its quotes, environments and memories already put into words.
func (w *writer) shown(v value.Value) value.Value {
	if text, ok := w.quote(v, quoteWidth); ok {
		return verbatim("[| " + text + " |]")
	}
	if _, binds := w.bindingOf(v); binds {
		return verbatim(w.Write(w.environment(v)))
	}
	s, hasParts := v.(inspect.Structure)
	if !hasParts {
		return v
	}
	if notationOf(s) == value.AsMemory {
		return verbatim(w.NameMemory(derive.OneLine(value.Brief(structure{s, w}, definedWidth))))
	}
	return structure{s, w}
}

type structure struct {
	inspect.Structure
	w *writer
}

func (s structure) At(i int) value.Value { return s.w.shown(s.Structure.At(i)) }

var verbatimType = value.NewType("")

// verbatim is a value that is written as some text.
func verbatim(text string) value.Value {
	return &value.Made{Ctor: &value.Constructor{Name: text, Type: verbatimType}}
}

// typeOf is nil for what no constructor made.
func typeOf(v value.Value) *value.Type {
	if ctor := value.MakerOf(v); ctor != nil {
		return ctor.Type
	}
	return nil
}

func notationOf(v value.Value) value.Notation {
	if declared := typeOf(v); declared != nil {
		return declared.Notation
	}
	return value.ByConstructor
}
