//go:build js && wasm

package app

import (
	"encoding/json"
	"syscall/js"

	"github.com/rung/rung/wasm/page/internal/host"
	"github.com/rung/rung/wasm/page/internal/link"
	"github.com/rung/rung/wasm/page/internal/store"
	"github.com/rung/rung/wasm/page/internal/ui"
)

// An entry of the browser's history says which program it showed, where its address does not: its state
// is {draft: ID} or, for a program that is not stored, {unsaved: JSON}. Each frame has entries of its own.
// site/src/early.ts reads the state too.

// followHistory shows what each entry showed, and what a link within the page names.
func (a *App) followHistory() {
	ui.Listen(js.Global(), "popstate", func(ui.Event) {
		ui.CloseDialog()
		a.flush()
		a.openAddress(a.draft)
	})
}

// remembered is the program of the present entry.
func (a *App) remembered() (draft store.Draft, found bool) {
	state := js.Global().Call("Object", js.Global().Get("history").Get("state"))
	if id := state.Get("draft"); id.Truthy() {
		return a.Store.Draft(id.String())
	}
	err := json.Unmarshal([]byte(state.Get("unsaved").String()), &draft)
	return draft, err == nil
}

// writeEntry gives the present entry its address, and the program if the address lacks it.
func (a *App) writeEntry(address string, holdsProgram bool) {
	a.addressLater.Stop()
	state := map[string]any{}
	switch {
	case a.draft.ID != "":
		state["draft"] = a.draft.ID
	case !holdsProgram:
		text, _ := json.Marshal(a.draft) // plain data, which cannot fail
		state["unsaved"] = string(text)
	}
	if !isFramed() {
		a.Store.SetShown(a.draft.ID)
	}
	// A sandboxed frame may refuse, and then a reload merely starts afresh.
	_ = host.Try(func() { js.Global().Get("history").Call("replaceState", state, "", address) })
}

// goTo shows another program in a new entry, so that Back returns to this one.
func (a *App) goTo(show func()) {
	a.flush()
	a.writeAddress()
	_ = host.Try(func() { js.Global().Get("history").Call("pushState", nil, "") })
	show()
	a.writeAddress()
}

// OpenLink shows a program that a link's parameters describe, such as an example, and runs it.
// It becomes a draft of its own when it is edited, and so never replaces the user's work.
func (a *App) OpenLink(params link.Params) { a.goTo(func() { a.openParams(params, a.draft) }) }

// isFramed reports whether the page is inside another, with whose other frames it may share a tab's storage.
func isFramed() bool { return !js.Global().Equal(js.Global().Get("top")) }
