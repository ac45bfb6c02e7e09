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

// offerExport shows each run's state as it will be saved.
func (v *view) offerExport() {
	v.pause()
	var offers []ui.Element
	for _, p := range v.inUse() {
		if state := p.run.state(); state != nil {
			offers = append(offers, p.exportOffer(*state))
		}
	}
	if offers == nil {
		offers = append(offers, ui.El("p", ui.Say("step.export.nothing")))
	}
	ui.Dialog(ui.Say("step.export.title"), offers)
}

func (p *pane) exportOffer(state wire.State) ui.Element {
	semantics := p.program().Semantics()
	name := p.view.app.FileName("-" + strings.ReplaceAll(semantics, "/", "-") + "-" + strconv.FormatInt(state.Step, 10))
	svg := draw.StateSVG(state, p.run.answer.Output, ui.Language)
	preview := ui.El("img", ui.Attr("alt", state.Sentence),
		ui.Attr("src", "data:image/svg+xml,"+js.Global().Call("encodeURIComponent", svg).String()))
	status := ui.El("span.spacer", ui.Attr("role", "status"), semanticsName(semantics))
	return ui.El("div.step-export", ui.El("div.toolbar", status,
		ui.Button("", func() { ui.Download(name+".svg", "image/svg+xml", svg) }, ui.Say("step.export.save", "SVG")),
		ui.Button("", func() { savePNG(name+".png", preview.Underlying(), status) }, ui.Say("step.export.save", "PNG"))),
		preview)
}

// savePNG has twice the pixels of the image each way, to stay sharp on a projector and in print.
func savePNG(name string, image js.Value, status ui.Element) {
	const scale = 2
	host.Await(image.Call("decode"), func(_ js.Value, err error) {
		if err != nil {
			ui.Fill(status, ui.Say("step.export.failed", err))
			return
		}
		width, height := scale*image.Get("naturalWidth").Int(), scale*image.Get("naturalHeight").Int()
		canvas := js.Global().Get("OffscreenCanvas").New(width, height)
		canvas.Call("getContext", "2d").Call("drawImage", image, 0, 0, width, height)
		host.Await(canvas.Call("convertToBlob"), func(blob js.Value, err error) {
			if err != nil {
				ui.Fill(status, ui.Say("step.export.failed", err))
				return
			}
			ui.DownloadBlob(name, blob)
		})
	})
}
