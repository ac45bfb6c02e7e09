//go:build js && wasm

package app

import (
	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/wasm/page/internal/link"
	"github.com/rung/rung/wasm/page/internal/store"
	"github.com/rung/rung/wasm/page/internal/ui"
)

// Each language is named in itself, so that it can be found from any other.
var languageChoices = []ui.Choice{{Value: "en", Label: "English"}, {Value: "es", Label: "Español"}, {Value: "ja", Label: "日本語"}}

func (a *App) languagePicker() ui.Element {
	return ui.Select("#language.quiet", languageChoices, string(ui.Language), func(code string) {
		a.Store.ChangeSettings(func(settings *store.Settings) { settings.UI = code })
		a.linkLanguage = ""
		view, params := a.view, a.params
		a.setLanguage(message.Match(code))
		a.Open(view, params)
		a.Runner.start()
		a.check()
		ui.ByID("language").Focus()
	}, ui.Label(ui.Text("page.language")))
}

// setLanguage leaves no view open.
func (a *App) setLanguage(language message.Language) {
	a.hideView()
	isUnnamed := a.draft.ID == "" && a.draft.Name == ui.Text("page.untitled")
	ui.Language, a.view = language, ""
	if isUnnamed {
		a.draft.Name = ui.Text("page.untitled")
	}
	a.drawFrame()
}

// useLinkSettings follows a link's ui and embed, for this visit only.
func (a *App) useLinkSettings(params link.Params) {
	language, embed := ui.Language, params["embed"] == "1"
	if params["ui"] != "" {
		language = message.Match(params["ui"])
		a.linkLanguage = string(language)
	}
	if language != ui.Language || embed != a.embed {
		a.embed = embed
		ui.Add(root(), ui.Flag("data-embed", embed))
		a.setLanguage(language)
	}
}

func (a *App) showDisplay() {
	themes := []ui.Choice{
		{Value: "", Label: ui.Text("page.display.system")},
		{Value: "light", Label: ui.Text("page.display.light")},
		{Value: "dark", Label: ui.Text("page.display.dark")},
	}
	ui.Dialog(ui.Say("page.display.title"),
		ui.Field(ui.Say("page.display.theme"), ui.Select("#theme", themes, root().GetAttribute("data-theme"), func(theme string) {
			root().SetAttribute("data-theme", theme)
			a.Store.ChangeSettings(func(settings *store.Settings) { settings.Theme = theme })
		})),
		ui.Checkbox(ui.Say("page.display.projector"), root().HasAttribute("data-projector"), func(on bool) {
			ui.Add(root(), ui.Flag("data-projector", on))
			a.Store.ChangeSettings(func(settings *store.Settings) { settings.Projector = on })
		}))
}
