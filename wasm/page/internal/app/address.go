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

// The parameters that are not a view's own.
var (
	programParams = []string{"code", "title", "lang", "scope", "strategy"}
	frameParams   = slices.Concat(programParams, []string{"view", "ui", "embed"})
)

func currentAddress() (base, fragment string) {
	base, fragment, _ = strings.Cut(js.Global().Get("location").Get("href").String(), "#")
	return base, fragment
}

// openAddress shows what the address names. For a link with no program, or a
// bad one, that is the program which this entry of the history had, or else the fallback.
func (a *App) openAddress(fallback store.Draft) {
	base, fragment := currentAddress()
	remembered, found := a.remembered()
	if found {
		fallback = remembered
	}
	params, err := link.Decode(fragment)
	_, hasCode := params["code"]
	if problem := cmp.Or(linkProblem(err), a.unknownChoice(params)); problem != "" {
		a.show(fallback, trial{}, runView, nil)
		a.Runner.refuse("link", problem)
		a.writeEntry(base+"#"+fragment, false)
		return
	}
	a.useLinkSettings(params)
	if hasCode && remembered.ID != "" { // the link was edited, and a reload came before the new address
		a.openParams(without(params, programParams), remembered)
		a.writeAddress()
		return
	}
	a.openParams(params, fallback)
	a.writeEntry(strings.TrimSuffix(base+"#"+fragment, "#"), hasCode) // the address stays as it was given
}

func without(params link.Params, names []string) link.Params {
	rest := maps.Clone(params)
	maps.DeleteFunc(rest, func(name, _ string) bool { return slices.Contains(names, name) })
	return rest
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
		"lang": program.Names(), "scope": program.Scopes, "strategy": program.Strategies,
		"view": a.viewNames(),
	}
	for _, name := range frameParams {
		value, known := params[name], choices[name]
		if name == "view" {
			value = a.currentName(value)
		}
		if value != "" && known != nil && !slices.Contains(known, value) {
			return ui.Text("page.link.unknown", name, shorten(value, 40), strings.Join(known, ", "))
		}
	}
	return ""
}

// openParams shows a link's program or, if it has none, the draft under the link's semantics.
func (a *App) openParams(params link.Params, draft store.Draft) {
	tried, overridden := trialOf(params), ""
	if code, ok := params["code"]; ok {
		given := program.Program{Text: code}
		draft = store.Draft{Name: shorten(params["title"], maxNameLength), Program: tried.of(given)}
		tried = trial{}
		if draft.Text != code {
			overridden = given.LangLine()
		}
	}
	view := a.currentName(params["view"])
	if view == "" && params["step"] != "" {
		view = "step"
	}
	a.show(draft, tried, view, without(params, frameParams))
	if overridden != "" {
		ui.Notice("program", ui.Say("page.link.overrides", draft.LangLine(), overridden))
	}
}

// linkToProgram has the parameters that restore the program as it is shown.
func (a *App) linkToProgram() link.Params {
	p := a.Program()
	params := link.Params{"code": p.Text, "scope": p.Scope, "strategy": p.Strategy}
	if rung := p.Request("").Lang; rung != program.Full {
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
	switch {
	case a.view == lessonsView:
	case withProgram:
		maps.Copy(params, a.linkToProgram())
	default:
		maps.Copy(params, a.trial.params())
	}
	return params
}

// writeAddress makes a reload come back to what is shown. A stored draft is left
// out: the address would bring back an older text of it.
func (a *App) writeAddress() {
	params := a.stateParams(a.draft.ID == "")
	params["ui"] = a.linkLanguage
	if a.embed {
		params["embed"] = "1"
	}
	fragment := params.Encode()
	if len(fragment) > longAddress {
		// The start-up script reads only plain parameters.
		fragment = strings.TrimSuffix(params.Pack()+"&"+link.Params{"ui": params["ui"], "embed": params["embed"]}.Encode(), "&")
	}
	address, _ := currentAddress()
	if fragment != "" {
		address += "#" + fragment
	}
	_, holdsProgram := params["code"]
	a.writeEntry(address, holdsProgram)
}

func shorten(text string, characters int) string {
	for offset := range text {
		if characters--; characters < 0 {
			return text[:offset] + "…"
		}
	}
	return text
}
