package written

import (
	"slices"
	"strings"

	"github.com/rung/rung/internal/abridge"
	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/interp/internal/eval/machine"
	"github.com/rung/rung/interp/internal/eval/machine/code"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/rungs"
	"github.com/rung/rung/interp/internal/lang/value"
)

// Data is written in place, by package value. What has a box of its own, or leads to one, writes
// itself between two characters of a private plane, which say where it starts and which object it is.
const (
	startMark rune = 0xF0000
	firstMark      = startMark + 1
)

// plain takes such characters out of a string of the user's.
func plain(v value.Value) value.Value {
	if text, ok := v.(value.Str); ok {
		return value.Str(unmarked(string(text)))
	}
	return v
}

func unmarked(text string) string {
	return strings.Map(func(r rune) rune {
		if r >= startMark {
			return '\uFFFD'
		}
		return r
	}, text)
}

// valueWriter writes one value.
type valueWriter struct {
	*Run
	width int
	// marked lists the objects that were written with marks, if marks are wanted.
	marked *[]code.Word
	// owner is the name that the value is written beside, so that a function is not just called by it again.
	owner string
}

// show writes a value on one line. enum is the type of the place that it is in, or nil.
func (r *Run) show(w code.Word, enum *value.Type, width int) string {
	return abridge.Code(value.Brief(valueWriter{Run: r, width: width}.view(w, enum), 2*width), width)
}

// showArgument is show, with parentheses if an argument needs them.
func (r *Run) showArgument(w code.Word, enum *value.Type, width int) string {
	v := valueWriter{Run: r, width: width}.view(w, enum)
	text := value.BriefArgument(v, 2*width)
	if named, ok := v.(opaque); ok && !strings.Contains(named.text, " ") {
		text = named.text
	}
	return abridge.Code(text, width)
}

// pieces writes a value for a row. link gives the box that an object leads to, or 0.
func (r *Run) pieces(w code.Word, enum *value.Type, owner string, link func(code.Word) int64) []wire.Piece {
	var marked []code.Word
	text := abridge.Code(value.Brief(valueWriter{r, rowWidth, &marked, owner}.view(w, enum), rowWidth+rowWidth/8), rowWidth)
	pieces, start := []wire.Piece{}, 0
	add := func(piece wire.Piece) {
		if piece.Text != "" {
			pieces = append(pieces, piece)
		}
	}
	opener := ""
	for i, c := range text {
		switch {
		case c == startMark:
			before, delayed := strings.CutSuffix(text[start:i], "<")
			if add(wire.Piece{Text: before}); delayed {
				opener = "<"
			}
		case c >= firstMark:
			object := marked[c-firstMark]
			add(wire.Piece{Text: opener + text[start:i], Box: link(object), Delayed: r.KindOf(object) == code.KindThunk})
			opener = ""
		default:
			continue
		}
		start = i + len(string(c))
	}
	add(wire.Piece{Text: opener + text[start:]})
	return pieces
}

// settled looks through what only stands for another value: a forced thunk, a shared cell, a delayed
// variable that cannot change, and a delayed part of a tuple that has been made.
func (r *Run) settled(w code.Word) code.Word {
	for range longestWalk {
		next := code.Void
		switch kind := r.KindOf(w); {
		case kind == code.KindForced:
			next = r.Field(w, 1)
		case kind == code.KindEnvironment:
			next = r.Field(w, code.EnvContent)
		case kind == code.KindThunk:
			next = r.standsFor(w)
		}
		if next == code.Void {
			break
		}
		w = next
	}
	return w
}

func (r *Run) standsFor(thunk code.Word) code.Word {
	form := r.Maker(thunk).Form
	if name, ok := form.(*core.Var); ok && r.isEvident(form) {
		return r.contentOf(r.Field(thunk, 1), name.Name)
	}
	if whole := r.wholeFor(thunk); r.KindOf(whole).IsTuple() && form.(*core.Proj).Index <= len(r.Fields(whole)) {
		return r.Field(whole, form.(*core.Proj).Index)
	}
	return code.Void
}

// wholeFor is what a thunk takes a part of for a pattern, or Void. It looks through only so many such thunks.
func (r *Run) wholeFor(thunk code.Word) code.Word {
	const deepest = 8
	name := r.wholeOf(r.Maker(thunk).Form)
	if name == "" || r.wholes == deepest {
		return code.Void
	}
	r.wholes++
	defer func() { r.wholes-- }()
	return r.settled(r.contentOf(r.Field(thunk, 1), name))
}

// isEvident reports whether a delayed form is as good as its value, so that forcing it is no move.
func (r *Run) isEvident(e core.Expr) bool {
	if name, ok := e.(*core.Var); ok {
		return r.madeUp(name.Name) || e.Span().InLibrary() || r.Semantics.Scope == rungs.Lexical && !r.assigned[name.Name]
	}
	return r.origin(e).constant || core.Is[*core.Lam](e)
}

// cellOf is the environment that binds a name, or Void if none near does.
func (r *Run) cellOf(env code.Word, name string) code.Word {
	for passed := 0; env != code.Void && passed < longestWalk; passed++ {
		if r.Maker(env).Variable.Name == name {
			return env
		}
		env = r.Field(env, code.EnvParent)
	}
	return code.Void
}

func (r *Run) contentOf(env code.Word, name string) code.Word {
	return r.Field(machine.Owner(r.Heap, r.cellOf(env, name)), code.EnvContent)
}

func (w valueWriter) view(word code.Word, enum *value.Type) value.Value {
	word = w.settled(word)
	switch kind := w.KindOf(word); {
	case kind.IsTuple():
		return tuple{w, word}
	case kind.IsCompound():
		return data{tuple{w, word}, value.MakerOf(w.Glimpse(word))}
	case kind == code.KindClosure:
		return w.function(word)
	case kind == code.KindThunk:
		return w.thunk(word)
	case kind == code.KindContinuation:
		return opaque{w, word, "<continuation>"}
	case kind == code.KindRef:
		return opaque{w, word, "<cell>"}
	case kind == code.KindCode || kind == code.KindName:
		return generated(unmarked(w.Glimpse(word).(value.Sourced).Source()))
	}
	return w.enums.name(plain(w.Glimpse(word)), enum)
}

func (w valueWriter) function(object code.Word) value.Value {
	form := w.Maker(object).Form
	switch f := w.origin(form).function; {
	case form.Span().InLibrary() && w.KindOf(object) == code.KindClosure:
		return opaque{w, object, value.Brief(w.Glimpse(object), w.width)}
	case f != nil && f.constructor:
		return opaque{w, object, w.origin(form).node.Ctor.Name + strings.Repeat(" …", slices.Index(f.lambdas, form.(*core.Lam)))}
	case f != nil && f.name != "" && f.name != w.owner && f.lambdas[0] == form:
		return opaque{w, object, f.name}
	}
	return opaque{w, object, w.text(form, min(w.width, formWidth))}
}

func (w valueWriter) thunk(object code.Word) value.Value {
	form := w.Maker(object).Form
	switch o := w.origin(form); {
	case o.constant:
		return w.literal(form)
	case core.Is[*core.Lam](form):
		return w.function(object)
	case o.part != "":
		whole, part := "…", o.part
		if w.madeUp(part) {
			part = "…"
		}
		if of := w.wholeFor(object); w.KindOf(of) == code.KindThunk && !w.origin(w.Maker(of).Form).expansion {
			object, whole = of, w.text(w.Maker(of).Form, sentenceWidth)
		}
		return opaque{w, object, "<" + whole + " ▸ " + part + ">"}
	case w.usesMadeUpName(form):
		return opaque{w, object, "<…>"}
	}
	return opaque{w, object, "<" + w.text(form, min(w.width, formWidth)) + ">"}
}

func (p *Program) usesMadeUpName(e core.Expr) bool {
	name, uses := core.UsedName(e)
	return uses && p.madeUp(name)
}

// opaque is a value that is written as a text, and whose insides may have a box.
type opaque struct {
	writer valueWriter
	object code.Word
	text   string
}

func (opaque) Kind() value.Kind { return value.FunctionKind }

// Source implements value.Sourced. A leading "<" stays in front, since it spares the text its parentheses.
func (o opaque) Source() string {
	marked := o.writer.marked
	if marked == nil {
		return o.text
	}
	*marked = append(*marked, o.object)
	rest, _ := strings.CutPrefix(o.text, "<")
	return o.text[:len(o.text)-len(rest)] + string(startMark) + unmarked(rest) + string(firstMark+rune(len(*marked)-1))
}

// generated is code, as its text.
type generated string

func (generated) Kind() value.Kind { return value.CodeKind }
func (g generated) Source() string { return string(g) }

type (
	tuple struct {
		valueWriter
		object code.Word
	}
	data struct {
		tuple
		maker *value.Constructor
	}
)

func (tuple) Kind() value.Kind           { return value.TupleKind }
func (t tuple) Len() int                 { return len(t.Fields(t.object)) }
func (t tuple) IsRound() bool            { return t.tree.Meta }
func (t tuple) Constructor() string      { return t.Glimpse(t.object).(value.Compound).Constructor() }
func (data) Kind() value.Kind            { return value.DataKind }
func (d data) Maker() *value.Constructor { return d.maker }

func (t tuple) At(i int) value.Value {
	var enum *value.Type
	if t.enums.forms != nil {
		if made, ok := t.Maker(t.object).Form.(*core.Tuple); ok {
			enum = t.enums.forms[made.Items[i]]
		}
	}
	t.owner = ""
	return t.view(t.Field(t.object, 1+i), enum)
}

// literal is a constant form as a value.
func (p *Program) literal(e core.Expr) value.Value {
	if constant, ok := e.(*core.Const); ok {
		return p.enums.name(plain(constant.Value), p.enums.forms[e])
	}
	if made, ok := e.(*core.Construct); ok {
		return literalData{literalTuple{p, made.Fields, made.Ctor.Name}, made.Ctor}
	}
	return literalTuple{p, e.(*core.Tuple).Items, e.(*core.Tuple).Ctor}
}

type (
	literalTuple struct {
		program     *Program
		items       []core.Expr
		constructor string
	}
	literalData struct {
		literalTuple
		maker *value.Constructor
	}
)

func (literalTuple) Kind() value.Kind           { return value.TupleKind }
func (t literalTuple) Len() int                 { return len(t.items) }
func (t literalTuple) At(i int) value.Value     { return t.program.literal(t.items[i]) }
func (t literalTuple) IsRound() bool            { return t.program.tree.Meta }
func (t literalTuple) Constructor() string      { return t.constructor }
func (literalData) Kind() value.Kind            { return value.DataKind }
func (d literalData) Maker() *value.Constructor { return d.maker }
