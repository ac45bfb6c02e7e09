//go:build js && wasm

package judge

import (
	"github.com/rung/rung/interp"
	"github.com/rung/rung/wasm/page/internal/app"
	"github.com/rung/rung/wasm/page/internal/derivation"
	"github.com/rung/rung/wasm/page/internal/ui"
)

// sides shows the student's derivation beside the reference's.
type sides struct {
	app               *app.App
	yours, reference  *side
	element, sentence ui.Element
}

type side struct {
	*derivation.Widget
	element, heading ui.Element
}

const armMark = "mark-derived-arm"

func newSides(a *app.App) *sides {
	s := &sides{app: a, yours: newSide("your-calls"), reference: newSide("reference-calls"), sentence: ui.El("p#judge-parting")}
	s.element = ui.El("div#judge-calls", ui.Flag("hidden", true), s.sentence, s.yours.element, s.reference.element)
	s.yours.OnChoose = s.mark
	return s
}

func newSide(id string) *side {
	s := &side{heading: ui.El("span")}
	s.Widget = derivation.New(id, s.heading)
	s.element = ui.El("div.judge-side", s.Tree, s.Legend)
	return s
}

// show hides it all for nil.
func (s *sides) show(d *interp.Derivations, against string) {
	if ui.Add(s.element, ui.Flag("hidden", d == nil)); d == nil {
		return
	}
	ui.Fill(s.sentence, d.Sentence)
	s.yours.show(d.Yours, d.YourCall)
	s.reference.show(d.Reference, d.ReferenceCall)
	ui.Fill(s.reference.heading, ui.Say("judge.view.reference", against))
	if d.Yours != nil {
		ui.Fill(s.yours.heading, ui.Say("judge.view.yours", d.Yours.Evaluator))
	}
}

func (s *side) show(tree *interp.Tree, call int) {
	if ui.Add(s.element, ui.Flag("hidden", tree == nil)); tree != nil {
		outline := derivation.Outline(tree)
		outline.Choose(call)
		s.Show(outline)
	}
}

// mark marks the clause or the arm that the chosen call took.
func (s *sides) mark(chosen interp.Judgement, isFocused bool) {
	if s.unmark(); chosen.Arm == nil {
		return
	}
	s.app.Editor.Mark(armMark, *chosen.Arm)
	if isFocused {
		s.app.Editor.Reveal(*chosen.Arm)
	}
}

func (s *sides) unmark() { s.app.Editor.Mark(armMark) }
