package machine

import (
	"iter"

	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/rungs"
	"github.com/rung/rung/interp/internal/lang/value"
)

// waiter is one form of the continuation: a hole, or else a delimiter or a routine, with the words of its frame.
type waiter struct {
	hole  *hole
	label int
	frame []word
}

// continuation lists what waits after the observed step, innermost first.
func (m *Machine) continuation() iter.Seq[waiter] {
	return func(yield func(waiter) bool) {
		if m.observed.inFrame && !holesOf(m.observed.site.hole, m.stack[m.base:], yield) {
			return
		}
		for end := m.base; end > 0; end -= m.stack[end-1].size() {
			frame := m.stack[end-m.stack[end-1].size() : end]
			if m.stack[end-1] == m.routines.delimiterEnd && !m.heapWaiters(frame[delimiterRest], yield) || !m.frameWaiters(frame, yield) {
				return
			}
		}
	}
}

// captured lists what waits in a continuation that is a value.
func (m *Machine) captured(continuation word) iter.Seq[waiter] {
	return func(yield func(waiter) bool) { m.heapWaiters(m.field(continuation, 1), yield) }
}

func (m *Machine) heapWaiters(frames word, yield func(waiter) bool) bool {
	for ; frames != void; frames = m.field(frames, frameNext) {
		if !m.frameWaiters(m.fields(frames)[frameWords-1:], yield) {
			return false
		}
	}
	return true
}

func (m *Machine) frameWaiters(frame []word, yield func(waiter) bool) bool {
	label := frame[len(frame)-1].label()
	if at := m.labels[label].site; at != nil {
		return holesOf(at.hole, frame, yield)
	}
	return yield(waiter{label: label, frame: frame})
}

func holesOf(h *hole, frame []word, yield func(waiter) bool) bool {
	for ; h != nil; h = h.outer {
		if !yield(waiter{hole: h, frame: frame}) {
			return false
		}
	}
	return true
}

func (m *Machine) formOf(w waiter) core.Expr {
	if w.hole != nil {
		return w.hole.form
	}
	return m.labels[w.frame[routineLabel].number()].site.form
}

func (m *Machine) isDelimiter(w waiter) bool {
	return w.hole == nil && w.label == m.routines.delimiterEnd.label()
}

// environmentOf is the environment that w needs to go on, or void.
func (m *Machine) environmentOf(w waiter) word {
	h := w.hole
	if h == nil || h.child == holeOfThunk {
		return void
	}
	needed := false
	switch form := h.form.(type) {
	case *core.Let, *core.If, *core.Seq, *core.While, *core.Assign, *core.LetRec:
		needed = true
	case *core.App, *core.Shift, *core.Callcc:
		_, isCall := form.(*core.App)
		needed = isCall && h.child == 0 || m.Semantics.Scope == rungs.Dynamic
	case *core.Binary:
		needed = h.child == 0
	case *core.Tuple:
		needed = h.child < len(form.Items)-1
	}
	if !needed {
		return void
	}
	return w.frame[h.env]
}

// heldBy lists the values that w has already.
func (m *Machine) heldBy(w waiter) []word {
	switch {
	case m.isDelimiter(w):
		return nil
	case w.hole == nil:
		return w.frame[routineLabel+1 : len(w.frame)-1]
	case w.hole.child == holeOfThunk:
		return w.frame[1:2]
	}
	return valuesIn(w.frame, w.hole.values[:min(len(w.hole.values), reachBudget)])
}

func valuesIn(frame []word, operands []operand) []word {
	values := make([]word, len(operands))
	for i, o := range operands {
		values[i] = o.read(frame, 0)
	}
	return values
}

const (
	holeMark   = "□"
	frameWidth = 60
	valueWidth = 24
	// nearHole is how many values are written on either side of a hole in a tuple.
	nearHole = 4
)

// textOf writes w as an expression with a hole.
func (m *Machine) textOf(w waiter) string {
	var form core.Expr
	hole := verbatim(holeMark)
	switch r := &m.routines; {
	case w.hole != nil:
		form = m.withHole(w, hole)
	case m.isDelimiter(w):
		form = &core.Reset{Arg: hole}
	case w.label == r.argumentLabel:
		form = &core.App{Fun: m.valueForm(w.frame[resumeContinuation]), Arg: hole}
	case w.label == r.componentLabel:
		form = m.tupleWithHole(w.frame[forceDone:len(w.frame)-1], hole, w.frame[forceTuple].isPointer())
	case w.label == r.rightLabel:
		form = &core.Binary{Op: value.Equal, Left: m.valueForm(w.frame[equalLeftItem]), Right: hole}
	case w.label == r.leftLabel:
		form = &core.Binary{Op: value.Equal, Left: hole, Right: m.valueForm(w.frame[equalRightItem])}
	default:
		form = &core.If{Cond: hole, Then: verbatim("…"), Else: &core.Const{Value: value.Bool(false)}}
	}
	return core.Brief(form, frameWidth)
}

// verbatim is a form that prints as text.
func verbatim(text string) core.Expr { return &core.Var{Name: text} }

func (m *Machine) withHole(w waiter, hole core.Expr) core.Expr {
	h := w.hole
	if h.child == holeOfThunk {
		return &core.Assign{Name: "<" + core.Brief(h.form, valueWidth) + ">", Value: hole}
	}
	var form core.Expr
	if tuple, ok := h.form.(*core.Tuple); ok {
		shown := m.tupleWithHole(valuesIn(w.frame, h.values[max(0, len(h.values)-nearHole-1):]), hole, false)
		shown.Items = append(shown.Items, tuple.Items[h.child+1:min(len(tuple.Items), h.child+1+frameWidth)]...)
		form = shown
	} else {
		children := core.Children(h.form)
		for i, held := range m.heldBy(w) {
			if children[i] = m.valueForm(held); h.quoted {
				children[i] = codeView{object{m: m, word: held, brief: true}}.form()
			}
		}
		children[h.child] = hole
		if loop, ok := h.form.(*core.While); ok && h.child == 1 {
			return &core.Seq{First: hole, Second: loop}
		}
		form = core.Rebuild(h.form, children)
	}
	if _, escapes := h.form.(*core.Escape); h.quoted && !escapes {
		return &core.Bracket{Arg: form}
	}
	return form
}

func (m *Machine) tupleWithHole(before []word, hole core.Expr, more bool) *core.Tuple {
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
	return &core.Tuple{Items: items}
}

// valueForm is a value as a part of a waiting form.
func (m *Machine) valueForm(w word) core.Expr {
	switch v := m.glimpse(w).(type) {
	case value.Int, value.Bool, value.Nil:
		return &core.Const{Value: v}
	case tupleView:
		if v.Constructor() != "" && v.Len() > 1 {
			return verbatim("(" + value.Brief(v, valueWidth) + ")")
		}
	case functionView:
		if m.kindOf(w) == kindClosure {
			return verbatim("(" + value.Brief(v, valueWidth) + ")")
		}
	}
	return verbatim(value.Brief(m.glimpse(w), valueWidth))
}
