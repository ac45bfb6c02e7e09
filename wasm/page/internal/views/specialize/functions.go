//go:build js && wasm

package specialize

import (
	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/wasm/page/internal/ui"
)

// functions is the card that says what each function of the residual was made for, and lets the user raise the budget.
type functions struct {
	view               *view
	card, list         ui.Element
	budgetChoice, menu ui.Element
}

func newFunctions(v *view) *functions {
	f := &functions{view: v, list: ui.El("div")}
	var choices []ui.Choice
	for _, times := range budgetChoices {
		choices = append(choices, ui.Choice{Value: times, Label: "× " + times})
	}
	f.menu = ui.Select("#budget", choices, budgetChoices[0], func(times string) {
		chosen := v.options
		chosen.budget = times
		v.choose(chosen)
	})
	f.budgetChoice = ui.El("label.toolbar", ui.Say("residual.budget"), f.menu)
	f.card = ui.El("section#functions.card", ui.Flag("hidden", true), f.list, f.budgetChoice)
	return f
}

// show offers the menu only where the budget may matter. The residual is nil after an error.
func (f *functions) show(residual *wire.Residual) {
	if residual == nil {
		residual = new(wire.Residual)
	}
	ui.Fill(f.list)
	if count := len(residual.Functions); count > 0 {
		list := ui.El("ul.places")
		for _, version := range residual.Functions[:min(count, mostListed)] {
			place := f.view.placeButton(version.Place, ui.Say("page.place", version.Line, version.Column))
			ui.Add(list, ui.El("li", place, " ", ui.Prose(version.Text)))
		}
		ui.Add(f.list, ui.El("h2.caption", ui.Say("residual.functions")), list, andMore(count))
	}
	budget := f.view.options.budget
	offersBudget := len(residual.Notes) > 0 || budget != budgetChoices[0]
	ui.SetValue(f.menu, budget)
	ui.Add(f.budgetChoice, ui.Flag("hidden", !offersBudget))
	ui.Add(f.card, ui.Flag("hidden", !offersBudget && len(residual.Functions) == 0))
}
