package machine

import (
	"iter"
	"math"
	"slices"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/eval/machine/code"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/library"
	"github.com/rung/rung/interp/internal/lang/rungs"
	"github.com/rung/rung/interp/internal/lang/value"
)

// Where a run is, is read off its frames when somebody asks. So a run that does not fail pays nothing for it.

const (
	callsShown     = 6
	argumentsShown = 8
	argumentWidth  = 32
	// nearFrames is how far out a report looks that must not take long.
	nearFrames = 256
)

// Waiting lists the frames that wait for the current one, innermost first, those on the heap too. Each ends in its label.
func (m *Machine) Waiting() iter.Seq[[]code.Word] {
	return func(yield func([]code.Word) bool) {
		for end := m.Base; end > 0; end -= m.Stack[end-1].Size() {
			frame := m.Stack[end-m.Stack[end-1].Size() : end]
			if m.Stack[end-1] == m.Routines.DelimiterEnd {
				for moved := range m.FramesFrom(frame[delimiterRest]) {
					if !yield(moved) {
						return
					}
				}
			}
			if !yield(frame) {
				return
			}
		}
	}
}

// FramesFrom lists the frames on the heap from one outwards.
func (m *Machine) FramesFrom(first code.Word) iter.Seq[[]code.Word] {
	return func(yield func([]code.Word) bool) {
		for frame := first; frame != code.Void && yield(m.Fields(frame)[frameWords-1:]); {
			frame = m.Field(frame, frameNext)
		}
	}
}

// userFrames lists where each frame of the user's code stands, innermost first, among so many frames.
func (m *Machine) userFrames(most int) iter.Seq2[*code.Site, []code.Word] {
	return func(yield func(*code.Site, []code.Word) bool) {
		visit := func(at *code.Site, frame []code.Word) bool { return at == nil || at.InLibrary() || yield(at, frame) }
		if !visit(m.In.Site, m.Stack[m.Base:]) {
			return
		}
		for frame := range m.Waiting() {
			if most--; most < 0 || !visit(m.Labels[frame[len(frame)-1].Label()].Site, frame) {
				return
			}
		}
	}
}

// CallOfLibrary is the user's form for which the library is running, at a cost that depth does not affect.
func (m *Machine) CallOfLibrary() core.Expr { return m.callOfLibrary(nearFrames) }

func (m *Machine) callOfLibrary(frames int) core.Expr {
	latest := m.Labels[m.caller.Number()].Site
	for at := range m.userFrames(frames) {
		// A function of the library that came as a value may have been reached by tail calls from this frame's.
		if latest == nil || at.Rule != code.RuleCall || at.CallsLibrary {
			return at.Form
		}
		break
	}
	if latest == nil {
		return m.Labels[m.programLabel].Site.Form
	}
	return latest.Form
}

// explain is deferred: it gives an error that the run raises its calls, and a place that is not in the library.
func (m *Machine) explain() {
	cause := recover()
	if err, ok := cause.(*fault.Error); ok {
		if err.At.InLibrary() {
			if err.Kind == fault.Type { // It speaks of an operator or a call that the user did not write.
				err.Message, err.Hint = message.New("library.inside", library.At(err.At).Owner(), err.Message), message.Message{}
			}
			err.At = m.callOfLibrary(math.MaxInt).Span()
		}
		err.Calls = m.calls()
	}
	if cause != nil {
		panic(cause)
	}
}

// calls lists the innermost calls in progress. Those that stand at one place are folded into the innermost.
func (m *Machine) calls() (calls []fault.Call) {
	var places []source.Span
	for at, frame := range m.userFrames(math.MaxInt) {
		if at.Function == nil {
			continue
		}
		if i := slices.Index(places, at.Form.Span()); i >= 0 {
			calls[i].Repeats++
		} else if len(calls) < callsShown {
			calls, places = append(calls, m.call(at, frame)), append(places, at.Form.Span())
		} else {
			calls[callsShown-1].Further++
		}
	}
	return calls
}

func (m *Machine) call(at *code.Site, frame []code.Word) fault.Call {
	f := at.Function
	call := fault.Call{Function: core.BaseName(f.Name), At: at.Form.Span()}
	if f.Name == "" {
		call.Function = "(" + core.Brief(f.Lambda, argumentWidth) + ")"
	}
	for i := range f.Params {
		text := "…"
		if w, known := m.argument(at, frame, i); known {
			text = value.BriefArgument(m.Glimpse(m.passedOn(w)), argumentWidth)
		}
		call.Arguments = append(call.Arguments, text)
	}
	return call
}

// argument is what a parameter holds now, if the frame can still tell.
func (m *Machine) argument(at *code.Site, frame []code.Word, i int) (w code.Word, known bool) {
	f := at.Function
	if f.InSlots > 0 {
		if slot := i - (len(f.Params) - f.InSlots); slot >= 0 {
			w, known = frame[slot], true
		} else if field := f.InClosure[f.Params[i]]; field > 0 {
			w, known = m.Field(frame[f.InSlots], int(field)), true
		}
		if known && m.KindOf(w) == code.KindCell {
			w = m.Field(w, 1)
		}
		return w, known
	}
	// Under dynamic scope, only the last parameter is sure to be this call's.
	if m.Semantics.Scope == rungs.Dynamic && i < len(f.Params)-1 {
		return 0, false
	}
	env := frame[at.Env]
	for passed := 0; m.KindOf(env) == code.KindEnvironment && passed < nearFrames; passed++ {
		if m.Maker(env).Variable == f.Params[i] {
			return m.Field(Owner(m.Heap, env), code.EnvContent), true
		}
		env = m.Field(env, code.EnvParent)
	}
	return 0, false
}

// passedOn looks through a delayed variable to what the variable holds, which says more.
func (m *Machine) passedOn(w code.Word) code.Word {
	for range nearFrames {
		if w = m.kept(w); m.KindOf(w) != code.KindThunk {
			break
		}
		name, isName := m.Maker(w).Form.(*core.Var)
		if !isName {
			break
		}
		cell := m.cellOf(m.Field(w, 1), name.Name)
		if cell == code.Void {
			break
		}
		w = m.Field(Owner(m.Heap, cell), code.EnvContent)
	}
	return w
}

// activity is the innermost loop or recursive function that the run is in.
func (m *Machine) activity() fault.Activity {
	const digitsPerBit = math.Ln2 / math.Ln10
	busy := fault.Activity{Digits: int(float64(m.numbers.largest) * digitsPerBit)}
	m.numbers.largest = 0
	for at := range m.userFrames(nearFrames) {
		for h := at.Hole; h != nil; h = h.Outer {
			if core.Is[*core.While](h.Form) {
				busy.Within = h.Form.Span()
				return busy
			}
		}
		if core.Is[*core.While](at.Form) || at.Function != nil && at.Function.Recursive {
			busy.Within = at.Form.Span()
			return busy
		}
	}
	if busy.Within = m.place(); busy.Within.InLibrary() {
		busy.Within = m.CallOfLibrary().Span()
	}
	return busy
}
