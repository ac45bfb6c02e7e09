//go:build js && wasm

package step

import (
	"strconv"
	"strings"
	"syscall/js"

	"github.com/rung/rung/internal/draw"
	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/wasm/page/internal/host"
	"github.com/rung/rung/wasm/page/internal/ui"
)

var zooms = []float64{0.4, 0.55, 0.75, 1, 1.3, 1.7, 2.2}

const normalZoom = 3

// diagram shows the boxes and arrows, and their text form to a screen reader.
type diagram struct {
	element, title, folded, viewport, picture, text ui.Element

	state *wire.State
	// room has what the reader has unfolded, and the size of the last drawing.
	room  draw.Room
	drawn draw.Diagram
	scale float64
	zoom  int
	// fromTop forgets the scrolling, which was in another run's diagram.
	fromTop bool
}

func newDiagram() *diagram {
	d := &diagram{
		title: ui.El("h2.caption"), folded: ui.El("span.more-boxes"), zoom: normalZoom,
		text: ui.El("ul.visually-hidden"), room: draw.Room{Opened: map[string]bool{}},
	}
	d.picture = ui.El("div.picture", ui.Attr("aria-hidden", true), ui.On("click", d.unfold))
	d.viewport = ui.El("div.viewport", ui.Attr("role", "group"), scrollable(ui.Text("step.diagram")), d.picture, d.text)
	var unfoldAll ui.Element
	unfoldAll = ui.Button(".quiet.unfold", func() {
		d.room.All = !d.room.All
		ui.Add(unfoldAll, ui.Attr("aria-pressed", d.room.All))
		d.redraw()
	}, ui.Attr("aria-pressed", false), ui.Label(ui.Text("step.unfold")), "↕")
	d.element = ui.El("section.card.diagram", ui.El("div.toolbar", d.title, d.folded, unfoldAll,
		ui.Button(".quiet", func() { d.zoomBy(-1) }, ui.Label(ui.Text("step.zoom-out")), "−"),
		ui.Button(".quiet", func() { d.zoomBy(+1) }, ui.Label(ui.Text("step.zoom-in")), "+")),
		d.viewport)
	js.Global().Get("ResizeObserver").New(host.Func(func([]js.Value) { d.redraw() })).Call("observe", d.viewport.Underlying())
	return d
}

// forget is for another run, whose boxes have other numbers.
func (d *diagram) forget() {
	d.fromTop = true
	clear(d.room.Opened)
}

func (d *diagram) show(state wire.State) {
	d.state = &state
	ui.Fill(d.title, draw.Title(state))
	ui.Fill(d.text)
	for _, line := range draw.DescribeBoxes(state, ui.Language) {
		ui.Add(d.text, ui.El("li", line))
	}
	d.redraw()
}

func (d *diagram) redraw() {
	if d.state != nil {
		d.draw()
		d.reveal()
	}
}

// draw lays the picture out for the room that there is. The style sheet says how large its type may be.
func (d *diagram) draw() {
	viewport := d.viewport.Underlying()
	width, height := viewport.Get("clientWidth").Float(), viewport.Get("clientHeight").Float()
	if width == 0 {
		return // it is out of sight
	}
	most, _ := strconv.ParseFloat(strings.TrimSpace(js.Global().Call("getComputedStyle", viewport).Call("getPropertyValue", "--scale").String()), 64)
	// The written grain is laid out anew at each zoom. The lecture's is magnified.
	fitted := draw.LectureScale(width, most)
	if d.scale = fitted * zooms[d.zoom]; d.state.Grain == wire.WrittenGrain {
		fitted = most * zooms[d.zoom]
		d.scale = fitted
	}
	d.room.Width, d.room.Height = int(width/fitted), int(height/min(fitted, d.scale))
	d.drawn = draw.StateDiagram(*d.state, d.room, ui.Language)
	d.picture.SetInnerHTML(d.drawn.SVG)
	d.picture.Style().SetProperty("width", strconv.FormatFloat(float64(d.drawn.Width)*d.scale, 'f', 2, 64)+"px", "")
	ui.Fill(d.folded, d.drawn.Folded)
}

// unfold opens what was clicked, or folds it again. It leaves the scrolling alone.
func (d *diagram) unfold(click ui.Event) {
	if folded := click.Target().Closest("[data-open]"); folded != nil {
		key := folded.GetAttribute("data-open")
		d.room.Opened[key] = !d.room.Opened[key]
		d.draw()
	}
}

func (d *diagram) zoomBy(change int) {
	d.zoom = max(0, min(d.zoom+change, len(zooms)-1))
	d.redraw()
}

// reveal scrolls as little as will bring the step's boxes into sight.
func (d *diagram) reveal() {
	viewport := d.viewport.Underlying()
	inSight := func(offset float64, extent string, from, length int) float64 {
		start, end := float64(from-draw.Margin)*d.scale, float64(from+length+draw.Margin)*d.scale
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
