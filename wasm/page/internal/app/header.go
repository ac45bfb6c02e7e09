//go:build js && wasm

package app

import (
	"maps"

	"github.com/rung/rung/wasm/page/internal/examples"
	"github.com/rung/rung/wasm/page/internal/host"
	"github.com/rung/rung/wasm/page/internal/link"
	"github.com/rung/rung/wasm/page/internal/ui"
)

func (a *App) drawHeader() {
	if a.embed {
		a.drawEmbeddedHeader()
		return
	}
	opens := ui.Attr("aria-haspopup", "dialog")
	nav := ui.El("nav", ui.Attr("aria-label", "Rung"),
		ui.Button("#lessons.quiet", a.showLessons, ui.Say("page.lessons")),
		ui.Button("#examples.quiet", a.showExamples, opens, ui.Say("page.examples")),
		ui.Button("#share.quiet", a.showShare, opens, ui.Say("page.share.title")),
		ui.Button("#download.quiet", a.showDownloads, opens, ui.Say("page.download.title")),
		ui.Button("#display.quiet", a.showDisplay, opens, ui.Say("page.display.title")))
	ui.Fill(ui.ByID("menu"),
		ui.Button("#drafts.drops", a.showDrafts, opens),
		ui.Button("#to-editor", func() { a.resume(runView) }, ui.Say("page.to-editor")),
		nav, a.languagePicker())
	a.showName()
}

// showLessons returns to the lesson that was left or, from within one, to the contents.
func (a *App) showLessons() {
	if a.view == lessonsView {
		a.Open(lessonsView, nil)
	} else {
		a.resume(lessonsView)
	}
}

func (a *App) drawEmbeddedHeader() {
	base, _ := currentAddress()
	whole := ui.El("a", ui.Attr("href", base), ui.Attr("target", "_blank"), ui.Say("page.share.open-whole"))
	update := func(ui.Event) { whole.SetAttribute("href", base+"#"+a.stateParams(true).Pack()) }
	ui.Add(whole, ui.On("pointerdown", update), ui.On("click", update))
	ui.Fill(ui.ByID("menu"), whole)
}

func (a *App) showExamples() {
	var sections []ui.Element
	for _, group := range examples.Groups() {
		list := ui.El("ul.choices.examples")
		for _, example := range group.Examples(ui.Language) {
			open := func() {
				ui.CloseDialog()
				params := link.Params{"title": ui.Text(example.Title), "view": a.programView()}
				maps.Copy(params, example.Link)
				a.OpenLink(params)
			}
			ui.Add(list, ui.El("li", ui.Button(".choice", open,
				ui.El("span", ui.Say(example.Title)), " ", ui.El("small", example.Link["lang"]))))
		}
		sections = append(sections, ui.El("section", ui.El("h3.caption", ui.Say(group.Title())), list))
	}
	ui.Dialog(ui.Say("page.examples"), sections)
}

// A longer link is cut by many mail and chat programs.
const longLink = 8000

func (a *App) showShare() {
	if sharer, ok := a.mounted[a.view].(Sharer); !ok || !sharer.Share() {
		a.OfferLink(a.stateParams(true), ui.El("p.muted", ui.Say("page.share.about")))
	}
}

// OfferLink opens the Share dialog, with a link to these parameters and what there is to say about it.
func (a *App) OfferLink(params link.Params, about ...ui.Element) {
	base, _ := currentAddress()
	address := base + "#" + params.Pack()
	frame := ui.El("iframe", ui.Attr("src", address+"&embed=1"), ui.Attr("title", "Rung: "+a.draft.Name),
		ui.Attr("width", "100%"), ui.Attr("height", 480), ui.Attr("style", "border: 1px solid #ccc"))
	var warnings []ui.Element
	if host.Get("singleFile").Bool() {
		warnings = append(warnings, ui.El("p", ui.Say("page.share.local")))
	}
	if len(address) > longLink {
		warnings = append(warnings, ui.El("p", ui.Say("page.share.long")))
	}
	ui.Dialog(ui.Say("page.share.title"), about, warnings,
		copyField("#share-link", "page.share.link", address),
		copyField("#share-embed", "page.share.embed", frame.OuterHTML()))
}

func copyField(selector, label, text string) ui.Element {
	status := ui.El("span.muted", ui.Attr("role", "status"))
	field := ui.El("textarea"+selector, ui.Flag("readonly", true), ui.Attr("rows", 3), text)
	ui.Add(field, ui.On("focus", func(ui.Event) { field.Underlying().Call("select") }))
	return ui.El("div.field", ui.Field(ui.Say(label), field),
		ui.El("div.toolbar", ui.Button("", func() { ui.Copy(text, status) }, ui.Say("page.copy")), status))
}

func (a *App) showDownloads() {
	list := ui.El("ul.choices",
		ui.El("li", ui.Button(".choice", a.saveFile, a.FileName(".rung"), ui.El("small", ui.Say("page.download.program")))),
		ui.El("li", ui.Button(".choice", a.exportAll, "rung-backup.json", ui.El("small", ui.Say("page.download.backup")))))
	if !host.Get("singleFile").Bool() {
		ui.Add(list, ui.El("li", ui.El("a.button.choice", ui.Attr("href", singleFile), ui.Attr("download", singleFile),
			ui.On("click", downloadSingleFile), singleFile, ui.El("small", ui.Say("page.download.tool")))))
	}
	ui.Add(list, licensesChoice())
	ui.Dialog(ui.Say("page.download.title"), list)
}
