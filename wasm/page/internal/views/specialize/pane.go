//go:build js && wasm

package specialize

import (
	"slices"
	"strings"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/wasm/page/internal/derived"
	"github.com/rung/rung/wasm/page/internal/link"
	"github.com/rung/rung/wasm/page/internal/ui"
)

// pane lists code that can be opened as a draft or, if it is OCaml, saved.
type pane struct {
	*derived.Pane
	view       *view
	code       code
	open, save ui.Element
}

// code is what a pane lists.
type code struct {
	text string
	// twoLevel is true for an annotated program.
	twoLevel, ocaml bool
}

func newPane(v *view, id string) *pane {
	p := &pane{view: v}
	p.open = derived.OpenButton(p.openAsDraft)
	p.save = ui.Button(".quiet", func() { ui.Download(v.app.FileName(".ml"), "text/plain", p.code.text+"\n") }, ui.Say("residual.save"))
	p.Pane = derived.NewPane(id, v.pointer, func(source wire.Place) { v.pointAtOrigin(source, p.code.twoLevel) }, p.open, p.save)
	return p
}

// show lists code under a title.
func (p *pane) show(title message.Message, shown code, origins []wire.Origin) {
	if p.Show(title, shown.text, origins); shown != p.code {
		p.Listing.ScrollToLine(lineAfterData(shown.text))
	}
	p.code = shown
	ui.Add(p.open, ui.Flag("hidden", shown.ocaml))
	ui.Add(p.save, ui.Flag("hidden", !shown.ocaml))
}

// lineAfterData is where a printed program's expression starts. Its declarations are the source's, and could fill the pane.
func lineAfterData(text string) int {
	if !strings.HasPrefix(text, "#lang meta\ndata ") {
		return 1
	}
	return 1 + slices.IndexFunc(strings.Split(text, "\n"), func(line string) bool {
		return !strings.HasPrefix(line, "#") && !strings.HasPrefix(line, "data ") && !strings.HasPrefix(line, " ")
	})
}

func (p *pane) openAsDraft() {
	params := link.Params{"code": p.code.text, "title": p.Heading.TextContent()}
	if p.code.twoLevel {
		params["view"] = "specialize"
		if !strings.HasPrefix(p.code.text, "#lang") {
			params["lang"] = "letins"
		}
	}
	p.view.app.OpenLink(params)
}
