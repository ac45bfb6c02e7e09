//go:build js && wasm

package derived

import (
	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/wasm/page/internal/editor"
	"github.com/rung/rung/wasm/page/internal/ui"
)

// Pane is a card with a listing of code, each form of which knows where it came from.
type Pane struct {
	Card, Heading ui.Element
	// Remarks go under the listing, or in its place.
	Remarks ui.Element
	Listing editor.Editor
	// Text is the code that is listed.
	Text    string
	Origins []wire.Origin

	pointer *Pointer
	pointed wire.Place
	onPoint func(source wire.Place)
}

// NewPane makes a pane whose head has a Copy button, and then these. onPoint hears
// where the form that is pointed at came from, and the zero place when none is.
func NewPane(id string, pointer *Pointer, onPoint func(source wire.Place), buttons ...ui.Element) *Pane {
	p := &Pane{Heading: ui.El("h2.caption.spacer"), Remarks: ui.El("div.remarks"), pointer: pointer, onPoint: onPoint}
	copyCode := ui.Button(".quiet", func() { ui.Copy(p.Text, pointer.Line) }, ui.Say("page.copy"))
	listing := ui.El("div.listing", ui.On("focusout", func(ui.Event) { p.pointAt(Point{}) }))
	p.Card = ui.El("section"+id+".card.code-card", ui.El("div.code-head", p.Heading, copyCode, buttons), listing, p.Remarks)
	p.Listing = editor.New(listing, editor.Options{ReadOnly: true, Compact: true})
	p.Listing.OnPoint(func(line, column int) { p.pointAt(Point{line, column}) })
	return p
}

// OpenButton is for a pane's head.
func OpenButton(openAsDraft func()) ui.Element {
	return ui.Button(".quiet", openAsDraft, ui.Attr("title", ui.Text("derived.open.title")), ui.Say("derived.open"))
}

// Show lists code under a title.
func (p *Pane) Show(title message.Message, text string, origins []wire.Origin) {
	p.reset(title, true)
	if text != p.Text {
		p.Listing.Load(text)
	}
	p.Text, p.Origins = text, origins
}

// ShowInstead says why there is no code.
func (p *Pane) ShowInstead(title message.Message, content ...any) {
	p.reset(title, false)
	ui.Add(p.Remarks, content...)
}

// MarkOrigin marks the part of this code that other code came from, and brings it into sight. The zero place ends that.
func (p *Pane) MarkOrigin(place wire.Place) {
	if p.Listing.Mark(markPointed, place); place.Line > 0 {
		p.Listing.Reveal(place)
	}
}

func (p *Pane) reset(title message.Message, hasCode bool) {
	p.pointAt(Point{})
	p.Listing.SetLabel(title.In(ui.Language))
	ui.Fill(p.Heading, title)
	ui.Fill(p.Remarks)
	ui.Add(p.Card, ui.Flag("hidden", false), ui.Flag("data-no-code", !hasCode))
}

func (p *Pane) pointAt(at Point) {
	if origin, _ := OriginAt(p.Origins, at); origin.Code != p.pointed {
		p.pointed = origin.Code
		p.Listing.Mark(markPointed, origin.Code)
		p.onPoint(origin.Source)
	}
	if pastOrigins(p.Origins, at) {
		ui.Fill(p.pointer.Line, ui.Say("derived.origin.too-far", message.Count(wire.MostShownOrigins)))
	}
}
