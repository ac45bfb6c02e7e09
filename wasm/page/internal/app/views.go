//go:build js && wasm

package app

import (
	"cmp"
	"maps"
	"slices"

	"github.com/rung/rung/wasm/page/internal/link"
	"github.com/rung/rung/wasm/page/internal/ui"
)

// View is what fills the panel beside the program.
type View interface {
	// Show brings the view up to date. It is called when the view comes into sight, and while it is
	// in sight, whenever the program, its semantics or the limits change, or Open names it again.
	Show(params link.Params)
	// Hide ends the view's requests and takes its marks out of the editor.
	Hide()
}

// Sharer is a view whose parameters may not be enough for another browser.
type Sharer interface {
	// Share answers the Share button, and reports false if the usual link will do.
	Share() bool
}

// Plugin is how a view joins the page.
type Plugin struct {
	// Name is the view's name in links. The message page.view.NAME is the title of its tab.
	Name string
	// Formerly is a name by which older links know it.
	Formerly string
	// New builds the view in its panel: when it is first shown, and again after a change of language.
	New func(a *App, panel ui.Element) View
	// TakeFiles gets the files that are opened or dropped together, and returns those that are not the view's.
	TakeFiles func(a *App, files []ui.File) (others []ui.File)
	// Extensions, such as ".md,.markdown", add the view's files to those that the user can choose.
	Extensions string
}

const (
	runView = "run"
	// lessonsView has no tab, and takes the whole width.
	lessonsView = "lessons"
)

// Open shows a view with these parameters, which may be nil. The empty name is the Run view's.
func (a *App) Open(name string, params link.Params) {
	name = cmp.Or(name, runView)
	if name != a.view {
		a.hideView()
	}
	a.view = name
	a.SetParams(params)
	a.markOpenView()
	if a.mounted[name] == nil {
		a.mounted[name] = a.plugin(name).New(a, ui.ByID("view-"+name))
	}
	a.mounted[name].Show(a.params)
}

func (a *App) plugin(name string) Plugin { return a.plugins[slices.Index(a.viewNames(), name)] }

// currentName is today's name for the view that a link names.
func (a *App) currentName(view string) string {
	for _, plugin := range a.plugins {
		if view != "" && view == plugin.Formerly {
			return plugin.Name
		}
	}
	return view
}

func (a *App) viewNames() []string {
	names := make([]string, len(a.plugins))
	for i, plugin := range a.plugins {
		names[i] = plugin.Name
	}
	return names
}

// SetParams records the state of the view in sight: for the address, for links, and for its next Show.
func (a *App) SetParams(params link.Params) {
	a.params = link.Params{}
	maps.Copy(a.params, params)
	a.addressLater.Start(addressPause)
}

// programView is the view in which to show another program.
func (a *App) programView() string {
	if a.view == lessonsView {
		return runView
	}
	return a.view
}

func (a *App) hideView() {
	if view := a.mounted[a.view]; view != nil {
		a.leftWith[a.view] = a.params
		view.Hide()
	}
}

// resume returns to a view as it was left.
func (a *App) resume(name string) {
	if name != a.view {
		a.Open(name, a.leftWith[name])
	}
}

func (a *App) tabs() []string {
	return slices.DeleteFunc(a.viewNames(), func(name string) bool { return name == lessonsView })
}

// drawTabs makes the tabs and their empty panels.
func (a *App) drawTabs() {
	list := ui.El("div#tabs", ui.Attr("role", "tablist"), ui.Attr("aria-label", ui.Text("page.views")), ui.On("keydown", a.moveTab))
	views := ui.ByID("views")
	ui.Fill(views, list, ui.El("div#view-lessons.panel"))
	for _, name := range a.tabs() {
		ui.Add(list, ui.Button("#tab-"+name, func() { a.resume(name) }, ui.On("click", a.focusView),
			ui.Attr("role", "tab"), ui.Attr("aria-controls", "view-"+name), ui.Say("page.view."+name)))
		ui.Add(views, ui.El("div#view-"+name+".panel",
			ui.Attr("role", "tabpanel"), ui.Attr("aria-labelledby", "tab-"+name), ui.Attr("tabindex", 0)))
	}
	clear(a.mounted)
	// The Run view is always there, as #output must be.
	a.mounted[runView] = a.plugin(runView).New(a, ui.ByID("view-"+runView))
}

// focusView gives the arrow keys to the view after a click on its tab. For the keyboard's user they move among the tabs.
func (a *App) focusView(click ui.Event) {
	if byPointer := click.Get("detail").Int() > 0; byPointer {
		ui.ByID("view-"+a.view).Underlying().Call("focus", map[string]any{"preventScroll": true})
	}
}

func (a *App) markOpenView() {
	for _, name := range a.tabs() {
		tabIndex := -1
		if name == a.view {
			tabIndex = 0
		}
		ui.Add(ui.ByID("tab-"+name), ui.Attr("aria-selected", name == a.view), ui.Attr("tabindex", tabIndex))
		ui.Add(ui.ByID("view-"+name), ui.Flag("hidden", name != a.view))
	}
	inLessons := a.view == lessonsView
	ui.Add(ui.ByID("view-"+lessonsView), ui.Flag("hidden", !inLessons))
	ui.Add(root(), ui.Attr("data-view", a.view))
}

func (a *App) moveTab(event ui.Event) {
	tabs := a.tabs()
	at := slices.Index(tabs, a.view)
	moves := map[string]int{"ArrowLeft": at + len(tabs) - 1, "ArrowRight": at + 1, "Home": 0, "End": len(tabs) - 1}
	if to, ok := moves[event.Key()]; ok {
		event.PreventDefault()
		event.StopPropagation()
		a.resume(tabs[to%len(tabs)])
		ui.ByID("tab-" + a.view).Focus()
	}
}
