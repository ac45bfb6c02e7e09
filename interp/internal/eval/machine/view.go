package machine

import (
	"math/big"

	"github.com/rung/rung/interp/internal/eval/machine/code"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/library"
	"github.com/rung/rung/interp/internal/lang/resolve"
	"github.com/rung/rung/interp/internal/lang/value"
)

// A glimpse of a value shows only so much of a string, a function or code.
const (
	glimpseBytes = 512
	glimpseWidth = 80
)

// view is a word as a value, good until the next collection. A tuple's components are viewed as they are asked for.
func (m *Machine) view(w code.Word) value.Value { return object{m: m, word: w}.value() }

// Glimpse is a view whose cost does not depend on the size of what it shows.
func (m *Machine) Glimpse(w code.Word) value.Value { return object{m: m, word: w, brief: true}.value() }

type object struct {
	m     *Machine
	word  code.Word
	brief bool
}

type (
	tupleView    struct{ object }
	dataView     struct{ tupleView }
	cellView     struct{}
	functionView struct{ object }
	codeView     struct{ object }
)

func (o object) value() value.Value {
	m := o.m
	o.word = m.kept(o.word)
	if !o.word.IsPointer() {
		return m.Constant(o.word)
	}
	switch m.KindOf(o.word) {
	case code.KindTuple, code.KindLazyTuple:
		return tupleView{o}
	case code.KindData, code.KindLazyData:
		return dataView{tupleView{o}}
	case code.KindRef:
		return cellView{}
	case code.KindString, code.KindRope:
		if o.brief {
			return value.Str(m.textStart(o.word, glimpseBytes))
		}
		return value.Str(m.text(o.word))
	case code.KindBig:
		return value.FromBig(new(big.Int).Set(m.number(o.word, nil))) // The machine will use its room again.
	case code.KindCode, code.KindName:
		return codeView{o}
	case code.KindClosure, code.KindContinuation, code.KindThunk:
	case code.KindFrame, code.KindCell, code.KindTable, code.KindImmediate, code.KindEnvironment, code.KindForced, code.KindVoid: // These are never values.
	}
	return functionView{o}
}

func (tupleView) Kind() value.Kind    { return value.TupleKind }
func (dataView) Kind() value.Kind     { return value.DataKind }
func (cellView) Kind() value.Kind     { return value.CellKind }
func (functionView) Kind() value.Kind { return value.FunctionKind }
func (codeView) Kind() value.Kind     { return value.CodeKind }

func (t tupleView) Len() int            { return len(t.m.Fields(t.word)) }
func (t tupleView) Constructor() string { return t.m.Maker(t.word).Form.(*core.Tuple).Ctor }

func (d dataView) Constructor() string { return d.Maker().Name }
func (d dataView) Maker() *value.Constructor {
	return d.m.Labels[d.m.Heap[d.word.Address()].Label()].Ctor
}

func (t tupleView) IsRound() bool { return t.m.Meta }

func (t tupleView) At(i int) value.Value {
	t.word = t.m.Field(t.word, 1+i)
	return t.value()
}

// Source implements value.Sourced. Only a glimpse meets a component that is still delayed.
func (f functionView) Source() string {
	if f.m.KindOf(f.word) == code.KindContinuation {
		return "<continuation>"
	}
	if f.m.KindOf(f.word) == code.KindThunk {
		return "<" + core.Brief(f.m.Maker(f.word).Form, glimpseWidth/4) + ">"
	}
	if usage, isLibrary := libraryUsage(f.m.Maker(f.word).Form); isLibrary {
		return usage
	}
	if f.brief {
		return core.Brief(f.m.Maker(f.word).Form, glimpseWidth)
	}
	return f.m.Maker(f.word).Form.(*core.Lam).Source()
}

// Source implements value.Sourced.
func (c codeView) Source() string { return core.Text(c.form()) }

func (c codeView) form() core.Expr {
	x := newExporter(c.m)
	if c.brief {
		x.budget = glimpseWidth
	}
	return resolve.Rename(x.tree(c.word))
}

// GlimpseCode is the start of some code, as a form.
func (m *Machine) GlimpseCode(w code.Word) core.Expr {
	return codeView{object{m: m, word: w, brief: true}}.form()
}

// libraryUsage names a function of the library, with an ellipsis for each argument that it has been given.
func libraryUsage(lambda core.Expr) (usage string, isLibrary bool) {
	if !lambda.Span().InLibrary() {
		return "", false
	}
	definition := library.At(lambda.Span())
	usage = definition.Owner()
	for e := definition.Value; e != lambda; e = e.(*core.Lam).Body {
		usage += " …"
	}
	return usage, true
}
