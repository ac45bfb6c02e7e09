//go:build js && wasm

package app

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"
	"syscall/js"
	"time"

	"github.com/rung/rung/wasm/page/internal/host"
	"github.com/rung/rung/wasm/page/internal/link"
	"github.com/rung/rung/wasm/page/internal/program"
	"github.com/rung/rung/wasm/page/internal/store"
	"github.com/rung/rung/wasm/page/internal/ui"
)

const (
	// Browsers limit how often a page may change its address.
	addressPause = 300 * time.Millisecond
	// A plain link longer than this is packed.
	longAddress = 2000
)

// frameParams are the parameters that are not a view's own.
var frameParams = []string{"code", "title", "lang", "scope", "strategy", "view", "ui", "embed"}

func currentAddress() (base, fragment string) {
	base, fragment, _ = strings.Cut(js.Global().Get("location").Get("href").String(), "#")
	return base, fragment
}

func (a *App) followAddress() {
	ui.Listen(js.Global(), "hashchange", func(event ui.Event) {
		_, fragment, _ := strings.Cut(event.Underlying().Get("newURL").String(), "#")
		ui.CloseDialog()
		if fragment == "" && a.draft.ID == "" { // going back from a link
			a.openLink(fragment, a.latestDraft())
		} else {
			a.openLink(fragment, a.draft)
		}
	})
}

// openLink shows what a link names. For a link with no program, or a bad one, that is the fallback.
func (a *App) openLink(fragment string, fallback store.Draft) {
	params, err := link.Decode(fragment)
	if problem := cmp.Or(linkProblem(err), a.unknownChoice(params)); problem != "" {
		a.show(fallback, runView, nil)
		a.Runner.refuse("link", problem)
	} else {
		a.useLinkSettings(params)
		a.openParams(params, fallback)
	}
	a.addressLater.Stop() // the address stays as it was given, until something changes
}

func linkProblem(err error) string {
	switch {
	case err == nil:
		return ""
	case errors.Is(err, link.ErrTooLarge):
		return ui.Text("page.link.too-large", link.MaxMiB)
	case errors.Is(err, link.ErrNewer):
		return ui.Text("page.link.newer")
	}
	return ui.Text("page.link.damaged")
}

func (a *App) unknownChoice(params link.Params) string {
	choices := map[string][]string{
		"lang": program.Rungs, "scope": program.Scopes, "strategy": program.Strategies,
		"view": a.viewNames(),
	}
	for _, name := range frameParams {
		if value, known := params[name], choices[name]; value != "" && known != nil && !slices.Contains(known, value) {
			return ui.Text("page.link.unknown", name, shorten(value, 40), strings.Join(known, ", "))
		}
	}
	return ""
}

// OpenLink shows a program that a link's parameters describe, such as an example, and runs it.
// It becomes a draft of its own when it is edited, and so never replaces the user's work.
func (a *App) OpenLink(params link.Params) { a.openParams(params, a.draft) }

func (a *App) openParams(params link.Params, draft store.Draft) {
	if code, ok := params["code"]; ok {
		draft = store.Draft{Name: cmp.Or(shorten(params["title"], maxNameLength), ui.Text("page.untitled"))}
		draft.Text = code
	}
	overridden := draft.LangLine()
	if lang := params["lang"]; lang != "" {
		draft.Program = draft.Under(lang)
	}
	draft.Scope, draft.Strategy = cmp.Or(params["scope"], draft.Scope), cmp.Or(params["strategy"], draft.Strategy)

	own := maps.Clone(params)
	maps.DeleteFunc(own, func(name, _ string) bool { return slices.Contains(frameParams, name) })
	view := params["view"]
	if view == "" && own["step"] != "" {
		view = "step"
	}
	a.show(draft, view, own)
	if overridden != draft.LangLine() {
		ui.Notice("program", ui.Say("page.link.overrides", draft.Lang, overridden))
	}
}

// programParams are the parameters that restore the program.
func (a *App) programParams() link.Params {
	params := link.Params{"code": a.draft.Text, "scope": a.draft.Scope, "strategy": a.draft.Strategy}
	if rung := a.draft.Request("").Lang; rung != program.Full {
		params["lang"] = rung
	}
	if a.draft.Name != ui.Text("page.untitled") {
		params["title"] = a.draft.Name
	}
	return params
}

// stateParams restore the view and, if asked, the program.
func (a *App) stateParams(withProgram bool) link.Params {
	params := maps.Clone(a.params)
	if a.view != runView {
		params["view"] = a.view
	}
	if withProgram && a.view != lessonsView {
		maps.Copy(params, a.programParams())
	}
	return params
}

// writeAddress makes a reload come back to what is shown. A stored draft is left
// out: the address would bring back an older text of it.
func (a *App) writeAddress() {
	a.addressLater.Stop()
	params := a.stateParams(a.draft.ID == "")
	params["ui"] = a.linkLanguage
	fragment := params.Encode()
	if len(fragment) > longAddress {
		fragment = params.Pack()
	}
	if a.embed {
		fragment += "&embed=1"
	}
	address, _ := currentAddress()
	if fragment != "" {
		address += "#" + fragment
	}
	// A sandboxed frame may refuse, and then a reload merely starts afresh.
	_ = host.Try(func() { js.Global().Get("history").Call("replaceState", nil, "", address) })
}

func shorten(text string, characters int) string {
	for offset := range text {
		if characters--; characters < 0 {
			return text[:offset] + "…"
		}
	}
	return text
}
