//go:build js && wasm

package specialize

import (
	"strconv"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/interp"
	"github.com/rung/rung/wasm/page/internal/derived"
	"github.com/rung/rung/wasm/page/internal/program"
	"github.com/rung/rung/wasm/page/internal/ui"
)

// A list of reasons or notes ends here. Pointing at the source finds every reason.
const mostListed = 40

// showPlain shows what the binding-time analysis and the specialiser make of a plain program.
func (v *view) showPlain() {
	v.showBody("plain", message.New("residual.about.plain"))
	ui.Add(v.switches.element, ui.Flag("hidden", true))
	v.expect(2, residualVerdict, "none")
	request := v.request("annotate")
	request.Detail = true
	v.requests.Add(request, v.showAnnotated)
	request.Command = "specialize"
	request.Budget, _ = strconv.Atoi(v.options.budget) // one of budgetChoices
	v.requests.Add(request, v.showResidual)
}

func (v *view) showAnnotated(response interp.Response) {
	title := message.New("residual.annotated")
	if response.Error == nil {
		v.annotation = *response.Staging
	}
	v.app.Editor.Mark(markDynamic, dynamicPlaces(v.annotation.Stages)...)
	v.listReasons()
	switch {
	case derived.ErrorKind(response) == "rung":
		v.left.ShowInstead(title, calmly(response.Error, "residual.not-annotated.forms"))
	case response.Error != nil:
		v.left.ShowInstead(title, calmly(response.Error, "residual.not-annotated"))
	default:
		v.listTwoLevel(title, response)
	}
}

// listTwoLevel lists what annotate gave, with its dynamic parts marked and its notes under it.
func (v *view) listTwoLevel(title message.Message, response interp.Response) {
	v.left.show(title, code{text: *response.Program, twoLevel: true}, v.annotation.Origins)
	if response.Residual != nil {
		ui.Add(v.left.Remarks, v.noteList("#annotation-notes", response.Residual.Notes))
	}
	v.requests.Add(interp.Request{Command: "stages", Source: *response.Program}, func(marked interp.Response) {
		if marked.Staging != nil {
			v.left.Listing.Mark(markDynamic, dynamicPlaces(marked.Staging.Stages)...)
		}
	})
}

func (v *view) showResidual(response interp.Response) {
	title := message.New("residual.residual")
	v.functions.show(response.Residual)
	switch {
	case derived.ErrorKind(response) == "rung": // a plain program is refused only for its semantics
		lexical := ui.Button("", func() { v.app.Choose(program.Program{}.Semantics()) }, ui.Say("residual.to-lexical"))
		v.showOnly(ui.El("p.sentence", ui.Prose(response.Error.Message)), ui.El("p", lexical))
	case response.Error != nil:
		v.right.ShowInstead(title, v.app.Problem(response.Error))
	default:
		v.right.show(title, code{text: *response.Program}, response.Residual.Origins)
		v.listNotes(response.Residual.Notes)
		v.trial.Offer(0, message.New("derived.original"), v.shown.Text)
		v.trial.Offer(1, title, *response.Program)
	}
}

// listNotes says where the specialiser's budget left work undone.
func (v *view) listNotes(notes []wire.Note) {
	if len(notes) == 0 {
		return
	}
	ui.Add(v.right.Remarks, ui.El("h3.caption", ui.Say("residual.undone")), v.noteList("#notes", notes), andMore(len(notes)))
}

func (v *view) noteList(id string, notes []wire.Note) ui.Element {
	list := ui.El("ul" + id + ".places")
	for _, note := range notes[:min(len(notes), mostListed)] {
		ui.Add(list, ui.El("li", v.placeButton(note.Place, ui.Say("page.place", note.Line, note.Column)), " ", ui.Prose(note.Text)))
	}
	return list
}

func (v *view) listReasons() {
	reasons := distinct(v.annotation.Reasons)
	list := ui.El("ul.places")
	for _, reason := range reasons[:min(len(reasons), mostListed)] {
		ui.Add(list, ui.El("li", v.placeButton(reason.Place, ui.El("code", reason.Form)), " ", ui.El("span", ui.Prose(reason.Text))))
	}
	ui.Fill(v.reasons, ui.Flag("hidden", len(reasons) == 0), ui.El("h2", ui.Say("residual.reasons")), list, andMore(len(reasons)))
}

func andMore(count int) any {
	if count <= mostListed {
		return nil
	}
	return ui.El("p.muted", ui.Say("residual.more", message.Count(count-mostListed)))
}

// explainSource says why the source is dynamic where the user points at it.
func (v *view) explainSource(at derived.Point) {
	// While the user types, the places are those of an earlier text.
	if len(v.annotation.Reasons) == 0 || v.app.Program() != v.shown {
		return
	}
	if reason, _ := reasonAt(v.annotation, at); reason.Place != v.pointer.At {
		v.pointer.Mark(reason.Place, ui.Say("residual.is-dynamic", reason.Form), " ", ui.Prose(reason.Text))
	}
}
