package written

import (
	"cmp"
	"slices"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/eval/machine"
	"github.com/rung/rung/interp/internal/eval/machine/code"
	"github.com/rung/rung/interp/internal/eval/machine/inspect"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/library"
	"github.com/rung/rung/interp/internal/lang/syntax"
)

// State is the machine after a move that was just observed, or before the start or an error, which has no sentence here.
func (r *Run) State(e inspect.Event, place func(source.Span) wire.Place) (wire.State, message.Message) {
	m := r.describe(e)
	p := &picture{Run: r, place: place, home: map[code.Word]*box{}, changed: map[code.Word]bool{}, found: map[code.Word]bool{}}
	state := wire.State{
		Grain: wire.WrittenGrain, Place: place(m.span), Expression: r.tree.File.Clip(m.span, callWidth),
		Frames: []wire.Frame{}, Boxes: []wire.Box{}, OutputBytes: r.Printed, Printed: r.PrintedByStep(),
	}
	if result := r.Roots[machine.RootValue]; e.Value != nil {
		state.Value = &wire.Slot{Text: r.show(result, r.enums.forms[e.Form], formWidth)}
	}

	frames, more := r.frames(e)
	calls := p.addCalls(frames, e)
	state.MoreFrames = more
	for _, call := range slices.Backward(calls) {
		if call.Waits != "" {
			state.Frames = append(state.Frames, wire.Frame{Text: call.Waits, Place: call.Place, Environment: call.ID})
		}
	}
	if len(calls) > 0 {
		current := calls[len(calls)-1]
		if state.Environment = current.ID; m.returned {
			current.Returns = r.show(r.Roots[machine.RootValue], r.enums.forms[e.Form], rowWidth)
		}
		p.later(current)
	}
	state.Binder = p.mark(e, m)
	p.complete()
	for _, call := range slices.Backward(calls) {
		p.later(call)
		p.complete()
	}
	state.Boxes = append(state.Boxes, p.list(len(calls))...)
	return state, m.sentence
}

// frame is one of the machine's that has a box.
type frame struct {
	// at is where it stands. It is nil for a frame that has only just begun.
	at    *code.Site
	words []code.Word
	env   code.Word
	// thunk is the delayed form that it evaluates, and library the function of the library that it stands for.
	thunk   core.Expr
	library string
	// delimited is true if a reset lies between it and the next one out.
	delimited bool
}

// frames lists the innermost frames, innermost first, and says how many forms wait beyond them.
func (r *Run) frames(e inspect.Event) (frames []frame, more int64) {
	add := func(at *code.Site, words []code.Word) {
		switch last := len(frames) - 1; {
		case at.InLibrary() && last < 0:
		case at.InLibrary():
			// One box stands for all the frames of one call of the library.
			if name := library.At(at.Form.Span()).Owner(); frames[last].library == "" {
				frames = append(frames, frame{library: name})
			} else {
				frames[last].library = name
			}
		case r.thunkOf(at) == nil || r.isShown(r.thunkOf(at)):
			frames = append(frames, frame{at: at, words: words, env: words[at.Env], thunk: r.thunkOf(at)})
		}
	}
	switch {
	case e.Rule == code.RuleStart || e.Rule == code.RuleEnd:
		return []frame{{env: code.Void}}, 0
	case r.InFrame():
		if add(r.Site(), r.Stack[r.Base:]); len(frames) > 0 {
			frames[0].env = r.environment()
		}
	case r.entersThunk(e):
		frames = []frame{{env: r.environment(), thunk: e.Delayed}}
	case e.Value == nil && r.In.Op != code.OpRoutine && (r.In.Site == nil || !r.In.Site.InLibrary()):
		frames = []frame{{env: r.environment()}}
	}

	more, passed := r.Depth, 0
	for words := range r.Waiting() {
		at, delimits := r.siteOf(words), words[len(words)-1] == r.Routines.DelimiterEnd
		if passed++; passed > longestWalk || len(frames) == mostCalls && !delimits {
			return frames, more
		}
		more -= int64(r.Labels[words[len(words)-1].Label()].Deepen)
		if at != nil {
			add(at, words)
		} else if delimits && words[machine.DelimiterOuter].Number() != machine.NoDelimiter {
			if more--; len(frames) > 0 {
				frames[len(frames)-1].delimited = true
			}
		}
	}
	return frames, 0
}

// addCalls makes a box for each frame, and lists them from the outermost.
func (p *picture) addCalls(frames []frame, e inspect.Event) (calls []*box) {
	for i, f := range slices.Backward(frames) {
		b := p.add(wire.CallBox, programID-1-int64(len(calls)), nil)
		calls, b.Delimited = append(calls, b), f.delimited
		if f.library != "" {
			b.Kind, b.Label = wire.LibraryBox, f.library
			continue
		}
		envs, outer := p.own(f.env, f.thunk)
		p.fill(b, envs, outer)
		if f.thunk != nil {
			b.Kind, b.Label, b.form = wire.ThunkBox, p.text(f.thunk, titleWidth), f.thunk
		} else {
			b.Label = p.callText(f.env, i == 0 && p.entersFunction(e), titleWidth)
		}
		if f.at != nil {
			b.Place, b.Waits = p.place(p.standing(f.at)), p.waitsIn(f.at.Hole, f.words)
		}
	}
	return calls
}

// standing is the text at which a frame stands: of a form that holds much of the program, only its start.
func (p *picture) standing(at *code.Site) source.Span {
	span := at.Form.Span()
	span.End = min(span.End, p.tree.File.LineAt(span.Start).End)
	return span
}

// mark notes what the move changed and read, and makes sure that each has a box. It gives the binder of the name that it used.
func (p *picture) mark(e inspect.Event, m move) (binder *wire.Place) {
	if e.Rule == code.RuleStart || e.Rule == code.RuleEnd {
		return nil
	}
	for _, env := range m.bound {
		p.changed[env] = true
		if owner := machine.Owner(p.Heap, env); owner != env && len(p.found) < 2 {
			p.found[owner] = true
			p.focus(p.scope(owner, true))
		}
		p.focus(p.scope(env, true))
	}
	cell, left := p.Roots[machine.RootCell], p.Roots[machine.RootLeft]
	if _, names := core.UsedName(e.Form); names && cell != code.Void && p.isNamed(e) {
		marks := p.found
		if e.Rule == code.RuleAssign {
			marks = p.changed
		}
		for _, env := range []code.Word{cell, machine.Owner(p.Heap, cell)} {
			marks[env] = true
			p.focus(p.scope(env, true))
		}
		binder = p.binderPlace(cell)
	}
	switch primitive, _ := e.Form.(*core.Primitive); {
	case e.Rule == code.RuleKeep:
		p.changed[p.Roots[machine.RootContent]] = true
	case (e.Rule == code.RuleShift || e.Rule == code.RuleCallcc) && m.bound != nil:
		captured := p.Field(m.bound[0], code.EnvContent)
		p.changed[p.target(captured, true).object] = true
	case primitive != nil && p.KindOf(left) == code.KindRef && (primitive.Op == core.Set || primitive.Op == core.Get):
		p.changed[left], p.found[left] = primitive.Op == core.Set, primitive.Op == core.Get
		p.target(left, true)
	}
	return binder
}

func (p *picture) focus(b *box) {
	if b != nil {
		p.later(b)
	}
}

// isNamed reports whether the sentence speaks of the variable that the step used.
func (p *picture) isNamed(e inspect.Event) bool {
	return !e.Form.Span().InLibrary() && !p.origin(e.Form).expansion && !p.madeUp(e.Name) && (e.Rule != code.RuleLookup || p.acts(e))
}

// binderPlace is where the name of an environment was typed.
func (p *picture) binderPlace(env code.Word) *wire.Place {
	within, names := p.binder(env).Span(), p.binders[p.Maker(env).Variable.Name]
	if match, ok := p.binder(env).(*core.Case); ok {
		within = match.Arms[p.Maker(env).Arm].Span()
	}
	first, _ := slices.BinarySearchFunc(names, within.Start, func(name *syntax.Node, start int32) int { return cmp.Compare(name.Span.Start, start) })
	if first == len(names) {
		return nil
	}
	return new(p.place(names[first].Span))
}

// list gives the calls from the outermost, then the program's names, and then the rest from the oldest.
func (p *picture) list(calls int) (boxes []wire.Box) {
	slices.SortFunc(p.boxes[calls:], func(a, b *box) int { return cmp.Compare(a.ID, b.ID) })
	for _, b := range p.boxes {
		for _, env := range p.listed(b) {
			if row, written := b.rows[env]; written {
				b.Rows = append(b.Rows, row)
			}
		}
		boxes = append(boxes, b.Box)
	}
	return boxes
}
