package inspect

import (
	"iter"
	"slices"
	"unicode/utf8"

	"github.com/rung/rung/internal/abridge"
	"github.com/rung/rung/interp/internal/eval/machine"
	"github.com/rung/rung/interp/internal/eval/machine/code"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/rungs"
	"github.com/rung/rung/interp/internal/lang/value"
)

// waiter is one form of the continuation: a hole, or else a delimiter or a routine, with the words of its frame.
type waiter struct {
	hole  *code.Hole
	label int
	frame []code.Word
}

// continuation lists what waits after the observed step, innermost first.
func (m *Inspector) continuation() iter.Seq[waiter] {
	return func(yield func(waiter) bool) {
		if m.observed.inFrame && !holesOf(m.observed.site.Hole, m.Stack[m.Base:], yield) {
			return
		}
		m.waitersIn(m.Waiting(), yield)
	}
}

// captured lists what waits in a continuation that is a value.
func (m *Inspector) captured(continuation code.Word) iter.Seq[waiter] {
	return func(yield func(waiter) bool) { m.waitersIn(m.FramesFrom(m.Field(continuation, 1)), yield) }
}

func (m *Inspector) waitersIn(frames iter.Seq[[]code.Word], yield func(waiter) bool) {
	for frame := range frames {
		if !m.frameWaiters(frame, yield) {
			return
		}
	}
}

func (m *Inspector) frameWaiters(frame []code.Word, yield func(waiter) bool) bool {
	label := frame[len(frame)-1].Label()
	if at := m.Labels[label].Site; at != nil {
		return holesOf(at.Hole, frame, yield)
	}
	return yield(waiter{label: label, frame: frame})
}

func holesOf(h *code.Hole, frame []code.Word, yield func(waiter) bool) bool {
	for ; h != nil; h = h.Outer {
		if !yield(waiter{hole: h, frame: frame}) {
			return false
		}
	}
	return true
}

func (m *Inspector) formOf(w waiter) core.Expr {
	if w.hole != nil {
		return w.hole.Form
	}
	return m.Labels[w.frame[machine.RoutineLabel].Number()].Site.Form
}

func (m *Inspector) isDelimiter(w waiter) bool {
	return w.hole == nil && w.label == m.Routines.DelimiterEnd.Label()
}

// environmentOf is the environment that w needs to go on, or void.
func (m *Inspector) environmentOf(w waiter) code.Word {
	h := w.hole
	if h == nil || h.Child == code.HoleOfThunk {
		return code.Void
	}
	needed := false
	switch form := h.Form.(type) {
	case *core.Let, *core.If, *core.Seq, *core.While, *core.Assign, *core.LetRec, *core.Case:
		needed = true
	case *core.App, *core.Shift, *core.Callcc:
		_, isCall := form.(*core.App)
		needed = isCall && h.Child == 0 || m.Semantics.Scope == rungs.Dynamic
	case *core.Binary:
		needed = h.Child == 0
	case *core.Tuple:
		needed = h.Child < len(form.Items)-1
	case *core.Construct:
		needed = h.Child < len(form.Fields)-1
	case *core.Primitive:
		needed = h.Child < len(form.Args)-1
	case *core.Const, *core.Var, *core.Lam, *core.Proj, *core.Print, *core.Error, *core.Abort, *core.Reset, core.Staging:
	}
	if !needed {
		return code.Void
	}
	return w.frame[h.Env]
}

// heldBy lists the values that w has already.
func (m *Inspector) heldBy(w waiter) []code.Word {
	switch {
	case m.isDelimiter(w):
		return nil
	case w.hole == nil:
		return w.frame[machine.RoutineLabel+1 : len(w.frame)-1]
	case w.hole.Child == code.HoleOfThunk:
		return w.frame[1:2]
	}
	return valuesIn(w.frame, w.hole.Values[:min(len(w.hole.Values), reachBudget)])
}

func valuesIn(frame []code.Word, operands []code.Operand) []code.Word {
	values := make([]code.Word, len(operands))
	for i, o := range operands {
		values[i] = o.Read(frame, 0)
	}
	return values
}

const (
	frameWidth = 60
	valueWidth = 24
	// nearHole is how many values are written on either side of a hole in a tuple.
	nearHole = 4
)

// HoleText writes a form that waits in a frame, as the machine has it.
func (m *Inspector) HoleText(hole *code.Hole, frame []code.Word) string {
	return m.textOf(waiter{hole: hole, frame: frame})
}

// textOf writes w as an expression with a hole.
func (m *Inspector) textOf(w waiter) string {
	var form core.Expr
	hole := verbatim(abridge.Hole)
	switch r := &m.Routines; {
	case w.hole != nil:
		form = m.withHole(w, hole)
	case m.isDelimiter(w):
		form = &core.Reset{Arg: hole}
	case w.label == r.ArgumentLabel:
		form = &core.App{Fun: m.valueForm(w.frame[machine.ResumeContinuation]), Arg: hole}
	case w.label == r.ComponentLabel:
		form = m.tupleWithHole(w.frame[machine.ForceDone:len(w.frame)-1], hole, w.frame[machine.ForceTuple].IsPointer())
	case w.label == r.RightLabel:
		form = &core.Binary{Op: value.Equal, Left: m.valueForm(w.frame[machine.EqualLeftItem]), Right: hole}
	case w.label == r.LeftLabel:
		form = &core.Binary{Op: value.Equal, Left: hole, Right: m.valueForm(w.frame[machine.EqualRightItem])}
	default:
		form = &core.If{Cond: hole, Then: verbatim("…"), Else: &core.Const{Value: value.Bool(false)}}
	}
	if text := core.Brief(form, frameWidth); abridge.HasHole(text) {
		return text
	}
	return abridge.AroundHole(core.Brief(shortened(form, hole), 8*frameWidth), frameWidth)
}

// shortened cuts the parts of a form that come before its hole, so that its text gets that far.
func shortened(form, hole core.Expr) core.Expr {
	children := core.Children(form)
	at := slices.Index(children, hole)
	for i, child := range children {
		if at < 0 {
			children[i] = shortened(child, hole)
		} else if text := core.Brief(child, 2*valueWidth); i < at && utf8.RuneCountInString(text) > valueWidth {
			if children[i] = verbatim(abridge.Code(text, valueWidth)); !core.Is[*core.Var](child) {
				children[i] = verbatim(abridge.Code("("+text+")", valueWidth))
			}
		}
	}
	return core.Rebuild(form, children)
}

// verbatim is a form that prints as text.
func verbatim(text string) core.Expr { return &core.Var{Name: text} }

func (m *Inspector) withHole(w waiter, hole core.Expr) core.Expr {
	h := w.hole
	if h.Child == code.HoleOfThunk {
		return &core.Assign{Name: "<" + core.Brief(h.Form, valueWidth) + ">", Value: hole}
	}
	var form core.Expr
	if tuple, ok := h.Form.(*core.Tuple); ok {
		shown := m.tupleWithHole(valuesIn(w.frame, h.Values[max(0, len(h.Values)-nearHole-1):]), hole, false)
		shown.Items = append(shown.Items, tuple.Items[h.Child+1:min(len(tuple.Items), h.Child+1+frameWidth)]...)
		form = shown
	} else {
		children := core.Children(h.Form)
		for i, held := range m.heldBy(w) {
			if children[i] = m.valueForm(held); h.Quoted {
				children[i] = m.GlimpseCode(held)
			}
		}
		children[h.Child] = hole
		if loop, ok := h.Form.(*core.While); ok && h.Child == 1 {
			return &core.Seq{First: hole, Second: loop}
		}
		form = core.Rebuild(h.Form, children)
	}
	if _, escapes := h.Form.(*core.Escape); h.Quoted && !escapes {
		return &core.Bracket{Arg: form}
	}
	return form
}

func (m *Inspector) tupleWithHole(before []code.Word, hole core.Expr, more bool) *core.Tuple {
	var items []core.Expr
	if len(before) > nearHole {
		items, before = append(items, verbatim("…")), before[len(before)-nearHole:]
	}
	for _, held := range before {
		items = append(items, m.valueForm(held))
	}
	if items = append(items, hole); more {
		items = append(items, verbatim("…"))
	}
	return &core.Tuple{Items: items, Round: m.Meta}
}

// valueForm is a value as a part of a waiting form.
func (m *Inspector) valueForm(w code.Word) core.Expr {
	v := m.Glimpse(w)
	if _, ok := code.Immediate(v); ok {
		return &core.Const{Value: v}
	}
	if m.Meta {
		return verbatim(value.BriefArgument(v, valueWidth))
	}
	text := value.Brief(v, valueWidth)
	if tuple, ok := v.(value.Compound); m.KindOf(w) == code.KindClosure || ok && tuple.Constructor() != "" && tuple.Len() > 1 {
		text = "(" + text + ")"
	}
	return verbatim(text)
}
