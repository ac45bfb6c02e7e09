//go:build js && wasm

package app

import "github.com/rung/rung/wasm/page/internal/ui"

// licensesChoice leads to the notices that internal/sitetool has written into the page.
func licensesChoice() ui.Element {
	show := func() {
		text := ui.ByID("licenses").Underlying().Get("content").Get("textContent").String()
		ui.Dialog(ui.Say("licenses.title"), ui.El("pre.licenses", ui.Attr("lang", "en"), text))
	}
	return ui.El("li", ui.Button(".choice", show, ui.Say("licenses.title"), ui.El("small", ui.Say("licenses.about"))))
}
