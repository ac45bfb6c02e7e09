//go:build js && wasm

// Package app is the frame of the page: the editor with its pickers and result,
// the header, drafts and links. It shows one view at a time beside the program.
package app

import (
	"fmt"
	"syscall/js"
	"time"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/interp"
	"github.com/rung/rung/wasm/page/internal/editor"
	"github.com/rung/rung/wasm/page/internal/host"
	"github.com/rung/rung/wasm/page/internal/link"
	"github.com/rung/rung/wasm/page/internal/program"
	"github.com/rung/rung/wasm/page/internal/store"
	"github.com/rung/rung/wasm/page/internal/ui"
	"github.com/rung/rung/wasm/page/internal/worker"
)

// App is the page.
type App struct {
	// Editor holds the user's program.
	Editor editor.Editor
	// Store keeps data between visits.
	Store *store.Store
	// Runner runs the program.
	Runner *Runner

	draft  store.Draft
	trial  trial
	limits limits
	embed  bool
	// linkLanguage is the language that the link asked for, until the user picks one.
	linkLanguage string

	plugins []Plugin
	mounted map[string]View
	// view is the name of the view in sight, and params are its parameters.
	view   string
	params link.Params
	// leftWith has the parameters that the other views had when they were last in sight.
	leftWith map[string]link.Params

	workers                              map[string]*worker.Worker
	saveLater, settleLater, addressLater *host.Timer
}

// typingPause is how long the keys must rest before the engine sees the text.
const typingPause = 250 * time.Millisecond

// Start builds the page around the editor, and opens the link or the last draft.
func Start(plugins []Plugin) {
	host.OnPanic = func(cause any) {
		js.Global().Call("reportError", js.Global().Get("Error").New(fmt.Sprint(cause)))
		ui.Notice("panic", ui.Say("request.internal", cause))
	}
	ui.Language = message.Match(root().GetAttribute("lang"))
	a := &App{
		Editor: editor.Main(), embed: root().HasAttribute("data-embed"),
		plugins: plugins, mounted: map[string]View{}, leftWith: map[string]link.Params{},
		workers: map[string]*worker.Worker{},
	}
	a.saveLater, a.settleLater, a.addressLater = host.NewTimer(a.save), host.NewTimer(a.settle), host.NewTimer(a.writeAddress)
	a.Runner = newRunner(a)
	a.openStore()
	a.makeDividerMovable()
	a.drawFrame()
	a.Editor.OnChange(a.edited)
	a.Editor.OnRun(a.Run)
	a.Assist(a.Editor, a.Program)
	a.openFirstProgram()
	a.followHistory()
	a.runFromAnywhere()
	a.acceptDrops()
	host.Get("started").Invoke(a.scriptAPI())
	a.keepOffline()
}

func root() ui.Element { return ui.Wrap(ui.Document().Get("documentElement")) }

// drawFrame writes all of the frame that has words in it.
func (a *App) drawFrame() {
	root().SetAttribute("lang", string(ui.Language))
	a.Editor.SetLabel(ui.Text("start.editor"))
	a.Editor.Translate()
	ui.Add(ui.ByID("divider"), ui.Attr("aria-label", ui.Text("page.divider")))
	a.drawHeader()
	a.drawTools()
	a.drawTabs()
}

// Program is the program in the editor, with the semantics of the pickers.
func (a *App) Program() program.Program { return a.trial.of(a.draft.Program) }

// Request asks for a command on that program, within the limits that the user has set.
func (a *App) Request(command string) interp.Request {
	request := a.Program().Request(command)
	request.MaxSteps, request.MaxMemory = a.limits.steps, a.limits.memory
	return request
}

// Comparison asks for the program's outcomes under these semantics, whatever its own.
func (a *App) Comparison(with []string) interp.Request {
	request := a.Request("compare")
	request.With, request.Lang, request.Scope, request.Strategy = with, "", "", ""
	return request
}

// Worker returns the worker of that name, which is the same for as long as the page is open.
func (a *App) Worker(name string) *worker.Worker {
	if a.workers[name] == nil {
		a.workers[name] = new(worker.Worker)
	}
	return a.workers[name]
}

// Run runs the program, and brings the view up to date with it.
func (a *App) Run() {
	a.Runner.start()
	if a.settleLater.Pending() {
		a.settle()
	}
}

// runFromAnywhere makes Ctrl+Enter work outside the editor too. A dialog and a lesson have their own uses for it.
func (a *App) runFromAnywhere() {
	ui.Listen(js.Global(), "keydown", func(event ui.Event) {
		isShortcut := event.Key() == "Enter" && (event.Get("ctrlKey").Bool() || event.Get("metaKey").Bool())
		if isShortcut && !event.DefaultPrevented() && a.view != lessonsView && ui.ByID("dialog") == nil {
			event.PreventDefault()
			a.Run()
		}
	})
}

// rerun is Run after a change that was not typed.
func (a *App) rerun() {
	a.Runner.start()
	a.settle()
}

// edited does only what cannot wait for a pause in the typing.
func (a *App) edited() {
	before := a.draft.Semantics()
	a.draft.Program = a.draft.WithText(a.Editor.Text())
	if a.draft.Semantics() != before {
		a.trial = trial{}
		a.showSemantics()
	}
	a.saveEdit()
	a.Runner.outdate()
	a.Worker("check").Cancel()
	a.settleLater.Start(typingPause)
	a.addressLater.Start(addressPause)
}

// settle brings the underlines and the view up to date with the program.
func (a *App) settle() {
	a.settleLater.Stop()
	a.check()
	a.mounted[a.view].Show(a.params)
}

func (a *App) check() {
	a.offerToReadTerm()
	a.fitLength(true)
	request := a.Request("diagnose")
	request.Detail = true
	a.Worker("check").Ask(request, worker.Handlers{Done: func(response interp.Response) {
		a.Editor.Underline(response.Error, response.Warnings)
	}})
}
