package inspect

import (
	"cmp"
	"iter"
	"slices"

	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/eval/machine"
	"github.com/rung/rung/interp/internal/eval/machine/code"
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
func (m *Inspector) Snapshot(placeInProgram func(source.Span) wire.Place) wire.State {
	place := func(span source.Span) wire.Place { return placeInProgram(m.UserSpan(span)) }
	s := snapshot{Inspector: m, place: place, searched: map[code.Word]bool{}}
	m.searched(func(env code.Word) { s.searched[env] = true })
	form := m.observed.site.Form
	state := wire.State{
		Step: m.Steps(), Rule: string(m.observed.rule), Place: place(form.Span()), Expression: core.Brief(form, labelWidth),
		Environment: m.Serial(m.Roots[machine.RootEnvironment]), OutputBytes: m.Printed, Boxes: []wire.Box{},
		Printed: m.PrintedByStep(),
	}
	if cell := m.Roots[machine.RootCell]; cell != code.Void {
		state.Binder = new(place(m.bindingOf(cell).Form.Span()))
	}
	if result := m.Roots[machine.RootValue]; result != code.Void {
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
	state.MoreBoxes = m.Boxes.Made - int64(len(state.Boxes))
	return state
}

type snapshot struct {
	*Inspector
	place    func(source.Span) wire.Place
	searched map[code.Word]bool

	reached  map[code.Word]bool
	nearest  []code.Word // what was reached, in order
	followed int
}

func (s *snapshot) frames(waiters iter.Seq[waiter], most int) []wire.Frame {
	frames := []wire.Frame{}
	for w := range waiters {
		frames = append(frames, wire.Frame{
			Text: s.textOf(w), Place: s.place(s.formOf(w).Span()),
			Delimiter: s.isDelimiter(w), Environment: s.Serial(s.environmentOf(w)),
		})
		if len(frames) == most {
			break
		}
	}
	return frames
}

// reach searches breadth first from what is in use, so far as the budget goes.
func (s *snapshot) reach() {
	s.reached = map[code.Word]bool{code.Void: true}
	s.add(s.Roots[machine.RootValue], s.Roots[machine.RootEnvironment], s.Roots[machine.RootCell], s.Roots[machine.RootContent])
	if !s.observed.inFrame && s.In.Op == code.OpRoutine && !s.Done() {
		s.add(s.Stack[s.Base:s.Top()]...)
	}
	s.addWaiters(s.continuation(), framesShown)
	explored := s.explore(0)
	s.addWaiters(s.continuation(), reachBudget)
	s.explore(explored)
}

func (s *snapshot) explore(next int) int {
	for ; next < len(s.nearest) && s.followed < reachBudget; next++ {
		switch object := s.nearest[next]; s.KindOf(object) {
		case code.KindEnvironment:
			s.add(s.Field(object, code.EnvContent), s.Field(object, code.EnvParent))
		case code.KindContinuation:
			s.addWaiters(s.captured(object), reachBudget)
		case code.KindString, code.KindRope, code.KindBig:
		default:
			s.add(s.Fields(object)...)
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

func (s *snapshot) add(words ...code.Word) {
	for _, w := range words[:min(len(words), reachBudget)] {
		if s.followed++; w.IsPointer() && !s.reached[w] {
			s.reached[w], s.nearest = true, append(s.nearest, w)
		}
	}
}

func (s *snapshot) choose() []code.Word {
	log := &s.Boxes
	latest := log.Made
	if latest > machine.RecentBoxes {
		latest = latestShown
	}
	var chosen []code.Word
	for age := range latest {
		chosen = append(chosen, log.Recent[(log.Made-1-age)%machine.RecentBoxes])
	}
	for _, w := range s.nearest {
		if len(chosen) < machine.RecentBoxes && machine.IsBox(s.KindOf(w)) && !slices.Contains(chosen, w) {
			chosen = append(chosen, w)
		}
	}
	slices.SortFunc(chosen, func(a, b code.Word) int { return cmp.Compare(s.Serial(a), s.Serial(b)) })
	return chosen
}

func (s *snapshot) slot(w code.Word) wire.Slot {
	return wire.Slot{Text: value.Brief(s.Glimpse(w), valueWidth), Box: s.Serial(w)}
}

func (s *snapshot) box(object code.Word) wire.Box {
	box := wire.Box{
		ID: s.Serial(object), Changed: s.Serial(object) > s.observed.boxes,
		Searched: s.searched[object], Unreachable: s.followed < reachBudget && !s.reached[object],
	}
	maker := s.Maker(object)
	if maker != nil {
		box.Place = s.place(maker.Form.Span())
	}
	switch s.KindOf(object) {
	case code.KindEnvironment:
		s.describeEnvironment(&box, object)
	case code.KindClosure:
		box.Kind, box.Label = wire.FunctionBox, core.Brief(maker.Form, labelWidth)
		if s.Semantics.Scope == rungs.Lexical {
			box.Environment = new(s.Serial(s.Field(object, 1)))
		}
	case code.KindThunk, code.KindForced:
		box.Kind, box.Label = wire.ThunkBox, core.Brief(maker.Form, labelWidth)
		if box.Forced = s.KindOf(object) == code.KindForced; box.Forced {
			box.Slots = []wire.Slot{s.slot(s.Field(object, 1))}
		} else {
			box.Environment = new(s.Serial(s.Field(object, 1)))
		}
		s.markUse(&box, object == s.Roots[machine.RootContent], s.observed.rule == code.RuleKeep)
	case code.KindContinuation:
		box.Kind, box.Label = wire.ContinuationBox, string(maker.Rule)
		box.Frames = s.frames(s.captured(object), framesCaptured)
		box.More = s.DepthOf(s.Field(object, 1)) - int64(len(box.Frames))
	case code.KindRef:
		box.Kind, box.Label, box.Slots = wire.TupleBox, string(core.Ref), []wire.Slot{s.slot(s.Field(object, 1))}
		box.Untagged = true
	default:
		box.Kind, box.Label = wire.TupleBox, s.Glimpse(object).(value.Compound).Constructor()
		box.Untagged = !s.KindOf(object).IsTuple()
		components := s.Fields(object)
		for _, component := range components[:min(len(components), slotsShown)] {
			box.Slots = append(box.Slots, s.slot(component))
		}
		box.More = int64(len(components) - len(box.Slots))
	}
	return box
}

func (s *snapshot) describeEnvironment(box *wire.Box, env code.Word) {
	v, cell := s.Maker(env).Variable, machine.Owner(s.Heap, env)
	box.Kind, box.Label, box.Number = wire.EnvironmentBox, core.BaseName(v.Name), s.EnvironmentNumber(env)
	box.Environment = new(s.Serial(s.Field(env, code.EnvParent)))
	_, kept := v.Binder.(*core.LetRec)
	box.Recursive, box.Shared = v.Recursive || kept, cell != env
	if call := s.CallOf(env); call != nil {
		box.Call = core.Brief(call, valueWidth)
	}
	slot := s.slot(s.Field(cell, code.EnvContent))
	if box.Shared {
		slot.Box = s.Serial(cell)
	}
	box.Slots = []wire.Slot{slot}
	found := s.Roots[machine.RootCell]
	s.markUse(box, env == found || env == machine.Owner(s.Heap, found), s.observed.rule == code.RuleAssign && !box.Shared)
}

func (s *snapshot) markUse(box *wire.Box, used, written bool) {
	box.Changed = box.Changed || used && written
	box.Found = used && !written
}
