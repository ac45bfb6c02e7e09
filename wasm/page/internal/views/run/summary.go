//go:build js && wasm

package run

import (
	"github.com/rung/rung/wasm/page/internal/ui"
)

// summary is the rung's language at a glance. It folds to make room for output, until the user folds or opens it.
type summary struct {
	element, heading, list ui.Element
	rung                   string
	isUsers                bool
}

func newSummary() *summary {
	s := &summary{list: ui.El("dl")}
	s.heading = ui.El("summary.caption", ui.On("click", func(ui.Event) { s.isUsers = true }))
	s.element = ui.El("details.card.glance", s.heading, s.list, ui.El("p.muted", ui.Say("page.keys")))
	return s
}

func (s *summary) show(rung string) {
	if rung == s.rung {
		return
	}
	s.rung = rung
	ui.Fill(s.heading, ui.Say("page.glance", rung))
	ui.Fill(s.list)
	for _, f := range formsOf(rung) {
		ui.Add(s.list, ui.El("div", ui.El("dt.muted", ui.Say("page.form."+f.purpose)), ui.El("dd", ui.El("code", f.example))))
	}
}

func (s *summary) makeRoom(hasOutput bool) {
	if !s.isUsers {
		ui.Add(s.element, ui.Flag("open", !hasOutput))
	}
}
