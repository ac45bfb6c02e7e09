package machine

import (
	"cmp"
	"iter"
	"slices"

	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/rungs"
	"github.com/rung/rung/interp/internal/lang/value"
)

// A snapshot costs the same whatever the machine holds, because all of these are bounded.
const (
	framesShown    = 12
	framesCaptured = 4 // shown in a continuation's box
	slotsShown     = 8
	labelWidth     = 60
	// Once a run has made more than recentBoxes, this many of the latest are shown, and then the nearest.
	latestShown = 12
	// reachBudget is how many words are followed to learn what is unreachable. In a larger state nothing fades.
	reachBudget  = 1500
	printedShown = 1000
)

// Snapshot is the machine after the step that was observed last, or before the one that was previewed.
func (m *Machine) Snapshot(place func(source.Span) wire.Place) wire.State {
	s := snapshot{Machine: m, place: place, searched: map[word]bool{}}
	m.searched(func(env word) { s.searched[env] = true })
	form := m.observed.site.form
	state := wire.State{
		Step: m.Steps(), Rule: string(m.observed.rule), Place: place(form.Span()), Expression: core.Brief(form, labelWidth),
		Environment: m.serial(m.roots[rootEnvironment]), OutputBytes: m.printed, Boxes: []wire.Box{},
		Printed: value.Clip(string(m.output[m.observed.printed:min(m.printed, m.observed.printed+4*printedShown+1)]), printedShown),
	}
	if cell := m.roots[rootCell]; cell != void {
		state.Binder = new(place(m.bindingOf(cell).Form.Span()))
	}
	if result := m.roots[rootValue]; result != void {
		state.Value = new(s.slot(result))
	}
	var event Event
	m.noteDepth(&event)
	if state.Frames = s.frames(m.continuation(), framesShown); len(state.Frames) == framesShown {
		state.MoreFrames = event.Depth + 1 - framesShown
	}

	s.reach()
	for _, box := range s.choose() {
		state.Boxes = append(state.Boxes, s.box(box))
	}
	state.MoreBoxes = m.boxes.made - int64(len(state.Boxes))
	return state
}

type snapshot struct {
	*Machine
	place    func(source.Span) wire.Place
	searched map[word]bool

	reached  map[word]bool
	nearest  []word // what was reached, in order
	followed int
}

func (s *snapshot) frames(waiters iter.Seq[waiter], most int) []wire.Frame {
	frames := []wire.Frame{}
	for w := range waiters {
		frames = append(frames, wire.Frame{
			Text: s.textOf(w), Place: s.place(s.formOf(w).Span()),
			Delimiter: s.isDelimiter(w), Environment: s.serial(s.environmentOf(w)),
		})
		if len(frames) == most {
			break
		}
	}
	return frames
}

// reach searches breadth first from what is in use, so far as the budget goes.
func (s *snapshot) reach() {
	s.reached = map[word]bool{void: true}
	s.add(s.roots[rootValue], s.roots[rootEnvironment], s.roots[rootCell], s.roots[rootContent])
	if !s.observed.inFrame && s.in.op == opRoutine && !s.done {
		s.add(s.stack[s.base:s.top()]...)
	}
	s.addWaiters(s.continuation(), framesShown)
	explored := s.explore(0)
	s.addWaiters(s.continuation(), reachBudget)
	s.explore(explored)
}

func (s *snapshot) explore(next int) int {
	for ; next < len(s.nearest) && s.followed < reachBudget; next++ {
		switch object := s.nearest[next]; s.kindOf(object) {
		case kindEnvironment:
			s.add(s.field(object, envContent), s.field(object, envParent))
		case kindContinuation:
			s.addWaiters(s.captured(object), reachBudget)
		case kindString, kindRope, kindBig:
		default:
			s.add(s.fields(object)...)
		}
	}
	return next
}

func (s *snapshot) addWaiters(waiters iter.Seq[waiter], most int) {
	for w := range waiters {
		s.add(s.environmentOf(w))
		s.add(s.heldBy(w)...)
		if most--; most == 0 || s.followed >= reachBudget {
			return
		}
	}
}

func (s *snapshot) add(words ...word) {
	for _, w := range words[:min(len(words), reachBudget)] {
		if s.followed++; w.isPointer() && !s.reached[w] {
			s.reached[w], s.nearest = true, append(s.nearest, w)
		}
	}
}

func (s *snapshot) choose() []word {
	log := &s.boxes
	latest := log.made
	if latest > recentBoxes {
		latest = latestShown
	}
	var chosen []word
	for age := range latest {
		chosen = append(chosen, log.recent[(log.made-1-age)%recentBoxes])
	}
	for _, w := range s.nearest {
		if len(chosen) < recentBoxes && s.kindOf(w).isBox() && !slices.Contains(chosen, w) {
			chosen = append(chosen, w)
		}
	}
	slices.SortFunc(chosen, func(a, b word) int { return cmp.Compare(s.serial(a), s.serial(b)) })
	return chosen
}

func (s *snapshot) slot(w word) wire.Slot {
	return wire.Slot{Text: value.Brief(s.glimpse(w), valueWidth), Box: s.serial(w)}
}

func (s *snapshot) box(object word) wire.Box {
	maker := s.maker(object)
	box := wire.Box{
		ID: s.serial(object), Place: s.place(maker.form.Span()), Changed: s.serial(object) > s.observed.boxes,
		Searched: s.searched[object], Unreachable: s.followed < reachBudget && !s.reached[object],
	}
	switch s.kindOf(object) {
	case kindEnvironment:
		s.describeEnvironment(&box, object)
	case kindClosure:
		box.Kind, box.Label = wire.FunctionBox, core.Brief(maker.form, labelWidth)
		if s.Semantics.Scope == rungs.Lexical {
			box.Environment = new(s.serial(s.field(object, 1)))
		}
	case kindThunk, kindForced:
		box.Kind, box.Label = wire.ThunkBox, core.Brief(maker.form, labelWidth)
		if box.Forced = s.kindOf(object) == kindForced; box.Forced {
			box.Slots = []wire.Slot{s.slot(s.field(object, 1))}
		} else {
			box.Environment = new(s.serial(s.field(object, 1)))
		}
		s.markUse(&box, object == s.roots[rootContent], s.observed.rule == RuleKeep)
	case kindContinuation:
		box.Kind, box.Label = wire.ContinuationBox, string(maker.rule)
		box.Frames = s.frames(s.captured(object), framesCaptured)
		box.More = s.depthOf(s.field(object, 1)) - int64(len(box.Frames))
	default:
		box.Kind, box.Label = wire.TupleBox, maker.form.(*core.Tuple).Ctor
		components := s.fields(object)
		for _, component := range components[:min(len(components), slotsShown)] {
			box.Slots = append(box.Slots, s.slot(component))
		}
		box.More = int64(len(components) - len(box.Slots))
	}
	return box
}

func (s *snapshot) describeEnvironment(box *wire.Box, env word) {
	v, cell := s.maker(env).variable, owner(s.heap, env)
	box.Kind, box.Label, box.Number = wire.EnvironmentBox, core.BaseName(v.name), s.environmentNumber(env)
	box.Environment = new(s.serial(s.field(env, envParent)))
	_, kept := v.binder.(*core.LetRec)
	box.Recursive, box.Shared = v.recursive || kept, cell != env
	if call := s.callOf(env); call != nil {
		box.Call = core.Brief(call, valueWidth)
	}
	slot := s.slot(s.field(cell, envContent))
	if box.Shared {
		slot.Box = s.serial(cell)
	}
	box.Slots = []wire.Slot{slot}
	found := s.roots[rootCell]
	s.markUse(box, env == found || env == owner(s.heap, found), s.observed.rule == RuleAssign && !box.Shared)
}

func (s *snapshot) markUse(box *wire.Box, used, written bool) {
	box.Changed = box.Changed || used && written
	box.Found = used && !written
}
