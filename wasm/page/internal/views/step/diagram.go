//go:build js && wasm

package step

import (
	"strconv"

	"github.com/rung/rung/internal/draw"
	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/wasm/page/internal/ui"
)

// zooms are percentages of the card's width.
var zooms = []int{40, 55, 75, 100, 130, 170, 220}

const normalZoom = 3

// diagram shows the boxes and arrows, and their text form to a screen reader.
type diagram struct {
	element, title, folded, viewport, picture, text ui.Element

	drawn draw.Diagram
	zoom  int
	// fromTop forgets the scrolling, which was in another run's diagram.
	fromTop bool
}

func newDiagram() *diagram {
	d := &diagram{
		title: ui.El("h2.caption"), folded: ui.El("span.more-boxes"), zoom: normalZoom,
		picture: ui.El("div.picture", ui.Attr("aria-hidden", true)),
		text:    ui.El("ul.visually-hidden"),
	}
	d.viewport = ui.El("div.viewport", ui.Attr("role", "group"), scrollable(ui.Text("step.diagram")), d.picture, d.text)
	d.element = ui.El("section.card.diagram", ui.El("div.toolbar", d.title, d.folded,
		ui.Button(".quiet", func() { d.zoomBy(-1) }, ui.Label(ui.Text("step.zoom-out")), "−"),
		ui.Button(".quiet", func() { d.zoomBy(+1) }, ui.Label(ui.Text("step.zoom-in")), "+")),
		d.viewport)
	return d
}

func (d *diagram) show(state wire.State) {
	d.drawn = draw.StateDiagram(state, draw.Room{}, ui.Language)
	d.picture.SetInnerHTML(d.drawn.SVG)
	ui.Fill(d.title, draw.Title(state))
	ui.Fill(d.folded, draw.MoreBoxes(state))
	ui.Fill(d.text)
	for _, line := range draw.DescribeBoxes(state, ui.Language) {
		ui.Add(d.text, ui.El("li", line))
	}
	d.reveal()
}

func (d *diagram) zoomBy(change int) {
	d.zoom = max(0, min(d.zoom+change, len(zooms)-1))
	d.picture.Style().SetProperty("--zoom", strconv.Itoa(zooms[d.zoom])+"e-2", "")
	d.reveal()
}

// reveal scrolls as little as will bring the step's boxes into sight.
func (d *diagram) reveal() {
	const margin = 20
	viewport := d.viewport.Underlying()
	scale := d.picture.Underlying().Get("offsetWidth").Float() / float64(max(d.drawn.Width, 1))
	inSight := func(offset float64, extent string, from, length int) float64 {
		start, end := float64(from-margin)*scale, float64(from+length+margin)*scale
		return min(max(offset, end-viewport.Get(extent).Float()), start)
	}
	left, top := viewport.Get("scrollLeft").Float(), viewport.Get("scrollTop").Float()
	if d.fromTop {
		left, top, d.fromTop = 0, 0, false
	}
	// The focus comes last, so that it wins where both do not fit.
	for _, area := range []draw.Rect{d.drawn.Context, d.drawn.Focus} {
		left, top = inSight(left, "clientWidth", area.X, area.Width), inSight(top, "clientHeight", area.Y, area.Height)
	}
	viewport.Call("scrollTo", left, top)
}

func legend() ui.Element {
	list := ui.El("ul.legend", ui.Attr("aria-hidden", true))
	for _, entry := range draw.Legend() {
		item := ui.El("li")
		item.SetInnerHTML(entry.SVG)
		ui.Add(item, entry.Meaning)
		ui.Add(list, item)
	}
	return list
}
