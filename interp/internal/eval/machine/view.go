package machine

import (
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/resolve"
	"github.com/rung/rung/interp/internal/lang/value"
)

// A glimpse of a value shows only so much of a string, a function or code.
const (
	glimpseBytes = 512
	glimpseWidth = 80
)

// view is a word as a value, good until the next collection. A tuple's components are viewed as they are asked for.
func (m *Machine) view(w word) value.Value { return object{m: m, word: w}.value() }

// glimpse is a view whose cost does not depend on the size of what it shows.
func (m *Machine) glimpse(w word) value.Value { return object{m: m, word: w, brief: true}.value() }

type object struct {
	m     *Machine
	word  word
	brief bool
}

type (
	tupleView    struct{ object }
	functionView struct{ object }
	codeView     struct{ object }
)

func (o object) value() value.Value {
	m := o.m
	o.word = m.kept(o.word)
	switch w := o.word; {
	case w.isSmall():
		return value.Int(w >> 1)
	case w == nilWord:
		return value.Nil{}
	case w == trueWord || w == falseWord:
		return value.Bool(w == trueWord)
	case !w.isPointer():
		return m.literals[w.literalIndex()]
	}
	switch m.kindOf(o.word) {
	case kindTuple, kindLazyTuple:
		return tupleView{o}
	case kindString, kindRope:
		if o.brief {
			return value.Str(m.textStart(o.word, glimpseBytes))
		}
		return value.Str(m.text(o.word))
	case kindBig:
		return m.bigValue(o.word)
	case kindCode, kindName:
		return codeView{o}
	default:
		return functionView{o}
	}
}

func (tupleView) Kind() value.Kind    { return value.TupleKind }
func (functionView) Kind() value.Kind { return value.FunctionKind }
func (codeView) Kind() value.Kind     { return value.CodeKind }

func (t tupleView) Len() int            { return len(t.m.fields(t.word)) }
func (t tupleView) Constructor() string { return t.m.maker(t.word).form.(*core.Tuple).Ctor }

func (t tupleView) At(i int) value.Value {
	t.word = t.m.field(t.word, 1+i)
	return t.value()
}

// Source implements value.Sourced. Only a glimpse meets a component that is still delayed.
func (f functionView) Source() string {
	switch f.m.kindOf(f.word) {
	case kindContinuation:
		return "<continuation>"
	case kindThunk:
		return "<" + core.Brief(f.m.maker(f.word).form, glimpseWidth/4) + ">"
	}
	if f.brief {
		return core.Brief(f.m.maker(f.word).form, glimpseWidth)
	}
	return f.m.maker(f.word).form.(*core.Lam).Source()
}

// Source implements value.Sourced.
func (c codeView) Source() string { return core.Text(c.form()) }

func (c codeView) form() core.Expr {
	x := newExporter(c.m)
	if c.brief {
		x.budget = glimpseWidth
	}
	return resolve.Rename(x.code(c.word))
}
