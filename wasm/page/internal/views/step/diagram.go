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
	element, title, viewport, picture, text ui.Element

	drawn draw.Diagram
	zoom  int
}

func newDiagram() *diagram {
	d := &diagram{
		title: ui.El("h2.caption"), zoom: normalZoom,
		picture: ui.El("div.picture", ui.Attr("aria-hidden", true)),
		text:    ui.El("ul.visually-hidden"),
	}
	d.viewport = ui.El("div.viewport", ui.Attr("role", "group"), scrollable(ui.Text("step.diagram")), d.picture, d.text)
	d.element = ui.El("section.card.diagram", ui.El("div.toolbar", d.title,
		ui.Button(".quiet", func() { d.zoomBy(-1) }, ui.Label(ui.Text("step.zoom-out")), "−"),
		ui.Button(".quiet", func() { d.zoomBy(+1) }, ui.Label(ui.Text("step.zoom-in")), "+")),
		d.viewport)
	return d
}

func (d *diagram) show(state wire.State) {
	d.drawn = draw.StateDiagram(state, ui.Language)
	d.picture.SetInnerHTML(d.drawn.SVG)
	ui.Fill(d.title, draw.Title(state))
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
	const margin = 28
	viewport, focus := d.viewport.Underlying(), d.drawn.Focus
	scale := d.picture.Underlying().Get("offsetWidth").Float() / float64(max(d.drawn.Width, 1))
	along := func(offset, extent string, from, length int) {
		start, end := float64(from-margin)*scale, float64(from+length+margin)*scale
		viewport.Set(offset, min(max(viewport.Get(offset).Float(), end-viewport.Get(extent).Float()), start))
	}
	// What is around the focus comes first, so that the focus wins where both do not fit.
	for _, area := range []draw.Rect{d.drawn.Context, focus} {
		along("scrollLeft", "clientWidth", area.X, area.Width)
		along("scrollTop", "clientHeight", area.Y, area.Height)
	}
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
