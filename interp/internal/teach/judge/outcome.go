package judge

import (
	"slices"
	"strings"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/lang/value"
)

// Outcome is how an interpreter's run on one program ended.
type Outcome struct {
	// Error is what it failed with. Its place, if it has one, is in the student's text.
	Error *fault.Error
	// cut says how far it had run, if it was stopped.
	cut message.Message
	// result is the value as a rung writes it, and shown as the interpreter itself does.
	result, shown string
	output        string
}

// opaque is the result that stands for a function, and for whatever else cannot be compared.
const opaque = "<function>"

func (o Outcome) wasCut() bool   { return o.cut.ID != "" }
func (o Outcome) hasValue() bool { return o.Error == nil && !o.wasCut() }

// agrees reports whether got is as good as the outcome that was expected.
// Output before an error is left out, since it shows how early an operand is checked.
func (l language) agrees(expected, got Outcome) bool {
	if !expected.hasValue() || !got.hasValue() {
		return expected.Error != nil && got.Error != nil
	}
	// A language that has no tuples leaves them free to serve as closures.
	isClosure := expected.result == opaque && !l.has(tuple) && strings.HasPrefix(got.result, "[")
	return (got.result == expected.result || isClosure) && sameOutput(expected.output, got.output)
}

// sameOutput lets an interpreter print its own values: `VN 3` for 3.
func sameOutput(expected, got string) bool {
	return expected == got || slices.EqualFunc(strings.Split(expected, "\n"), strings.Split(got, "\n"), func(line, own string) bool {
		result := readResult(own)
		return line == own || result != opaque && (result == line || result == value.Quote(line))
	})
}

// No program that is tried has a result with more components, or with more characters in it or in its output.
const (
	mostComponents = 200
	longestText    = 400
)

// resultOf writes a value as a rung would, without the constructors of one field around its parts.
func resultOf(v value.Value) string {
	room := mostComponents
	var write func(v value.Value) string
	write = func(v value.Value) string {
		if room--; room < 0 {
			return "…"
		}
		switch ctor := value.MakerOf(v); {
		case v.Kind() == value.IntKind, v.Kind() == value.BoolKind, v.Kind() == value.StrKind:
			return value.Brief(v, longestText)
		case v.Kind() == value.TupleKind, ctor != nil && ctor.Type == value.List:
			var items []string
			for _, component := range components(v.(value.Compound), room) {
				items = append(items, write(component))
			}
			return "[" + strings.Join(items, ", ") + "]"
		case ctor != nil && ctor.Fields == 1:
			return write(v.(value.Compound).At(0))
		}
		return opaque
	}
	return write(v)
}

// components lists the items of a list, or else the fields, up to one more than the most that are wanted.
func components(v value.Compound, most int) (items []value.Value) {
	if ctor := value.MakerOf(v); ctor == nil || ctor.Type != value.List {
		for i := range min(v.Len(), most+1) {
			items = append(items, v.At(i))
		}
		return items
	}
	for rest := value.Value(v); value.MakerOf(rest) == value.Cons && len(items) <= most; rest = rest.(value.Compound).At(1) {
		items = append(items, rest.(value.Compound).At(0))
	}
	return items
}

// Text is the outcome for a table or for JSON: `3`, `0 after "1\n"`, `error: …`.
func (o Outcome) Text(language message.Language) string {
	switch {
	case o.wasCut():
		return o.cut.In(language)
	case o.Error != nil:
		return "error: " + o.Error.Message.In(language)
	case o.output != "":
		return o.result + " after " + o.quotedOutput()
	}
	return o.result
}

func (o Outcome) quotedOutput() string { return value.Quote(value.Clip(o.output, longestText)) }

// phrase is the outcome as the end of a sentence: "gives `VN 3`".
func (o Outcome) phrase() message.Message {
	ending := message.New("judge.gives", o.shown)
	switch {
	case o.wasCut():
		return o.cut
	case o.Error != nil:
		return message.New("judge.fails", o.Error.Message)
	case o.shown == opaque:
		ending = message.New("judge.gives-function")
	}
	if o.output != "" {
		return message.New("judge.prints", o.quotedOutput(), ending)
	}
	return ending
}
