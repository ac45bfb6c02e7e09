//go:build js && wasm

package specialize

import (
	"strings"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/wasm/page/internal/editor"
	"github.com/rung/rung/wasm/page/internal/link"
	"github.com/rung/rung/wasm/page/internal/ui"
)

// pane is a card with a listing of code, each form of which knows where in the source it came from.
type pane struct {
	view    *view
	listing editor.Editor
	code    code
	origins []wire.Origin
	pointed wire.Place

	card, heading, open, save ui.Element
	// remarks go under the listing, or in its place.
	remarks ui.Element
}

// code is what a pane lists.
type code struct {
	text string
	// twoLevel is true for an annotated program.
	twoLevel, ocaml bool
}

func newPane(v *view, id string) *pane {
	p := &pane{view: v, heading: ui.El("h2.caption.spacer"), remarks: ui.El("div.remarks")}
	p.open = ui.Button(".quiet", p.openAsDraft, ui.Attr("title", ui.Text("residual.open.title")), ui.Say("residual.open"))
	p.save = ui.Button(".quiet", func() { ui.Download(v.app.FileName(".ml"), "text/plain", p.code.text+"\n") }, ui.Say("residual.save"))
	copyCode := ui.Button(".quiet", func() { ui.Copy(p.code.text, v.pointer) }, ui.Say("page.copy"))
	listing := ui.El("div.listing", ui.On("focusout", func(ui.Event) { p.pointAt(point{}) }))
	p.card = ui.El("section"+id+".card.code-card", ui.El("div.code-head", p.heading, copyCode, p.open, p.save), listing, p.remarks)
	p.listing = editor.New(listing, editor.Options{ReadOnly: true, Compact: true})
	p.listing.OnPoint(func(line, column int) { p.pointAt(point{line, column}) })
	return p
}

// show lists code under a title.
func (p *pane) show(title message.Message, shown code, origins []wire.Origin) {
	p.reset(title, true)
	if shown != p.code {
		p.listing.Load(shown.text)
	}
	p.code, p.origins = shown, origins
	ui.Add(p.open, ui.Flag("hidden", shown.ocaml))
	ui.Add(p.save, ui.Flag("hidden", !shown.ocaml))
}

// showInstead says why there is no code.
func (p *pane) showInstead(title message.Message, content ...any) {
	p.reset(title, false)
	ui.Add(p.remarks, content...)
}

func (p *pane) reset(title message.Message, hasCode bool) {
	p.pointAt(point{})
	p.listing.SetLabel(title.In(ui.Language))
	ui.Fill(p.heading, title)
	ui.Fill(p.remarks)
	ui.Add(p.card, ui.Flag("hidden", false), ui.Flag("data-no-code", !hasCode))
}

func (p *pane) pointAt(at point) {
	origin, found := originAt(p.origins, at)
	if origin.Code != p.pointed {
		p.pointed = origin.Code
		p.listing.Mark(markPointed, origin.Code)
		if found {
			p.view.pointAtOrigin(origin.Source, p.code.twoLevel)
		} else {
			p.view.point(wire.Place{})
		}
	}
	if pastOrigins(p.origins, at) {
		ui.Fill(p.view.pointer, ui.Say("residual.origin.too-far", message.Count(wire.MostShownOrigins)))
	}
}

func (p *pane) openAsDraft() {
	params := link.Params{"code": p.code.text, "title": p.heading.TextContent()}
	if p.code.twoLevel {
		params["view"] = "specialize"
		if !strings.HasPrefix(p.code.text, "#lang") {
			params["lang"] = "letins"
		}
	}
	p.view.app.OpenLink(params)
}
