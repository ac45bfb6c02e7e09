//go:build js && wasm

package step

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/rung/rung/wasm/page/internal/travel"
	"github.com/rung/rung/wasm/page/internal/ui"
)

// command is something that both a button and a key do. Its name gives its words in the catalogue.
type command struct {
	name string
	// keys are as a keyboard event names them.
	keys []string
	do   func(v *view, panes []*pane)
	// needsMachine is true if it makes no sense of a rewriting.
	needsMachine bool
}

func moving(move travel.Move) func(*view, []*pane) {
	return func(v *view, panes []*pane) { v.move(move, panes...) }
}

// A presenter's remote control sends Page Down and Page Up.
var commands = []command{
	{name: "start", keys: []string{"Home"}, do: moving(travel.To(0))},
	{name: "back", keys: []string{"ArrowLeft", "PageUp"}, do: moving(travel.Back)},
	{name: "forward", keys: []string{"ArrowRight", "PageDown"}, do: moving(travel.Forward)},
	{name: "over", keys: []string{"O"}, do: moving(travel.Over), needsMachine: true},
	{name: "out", keys: []string{"U"}, do: moving(travel.Out), needsMachine: true},
	{name: "end", keys: []string{"End"}, do: moving(travel.To(travel.End))},
	{name: "play", keys: []string{"P"}, do: func(v *view, _ []*pane) { v.togglePlay() }, needsMachine: true},
	{name: "line", keys: []string{"L"}, do: (*view).runToLine, needsMachine: true},
}

var keyCaps = strings.NewReplacer("ArrowLeft", "←", "ArrowRight", "→", "Page", "Page ")

func (v *view) toolbar() ui.Element {
	bar := ui.El("div.toolbar.step-controls")
	for _, c := range commands {
		button := ui.Button("#step-"+c.name, func() { c.do(v, v.inUse()) }, ui.El("span", ui.Say("step.command."+c.name)),
			ui.Attr("title", ui.Text("step.about."+c.name)+" ("+keyCaps.Replace(c.keys[0])+")"),
			ui.Attr("aria-keyshortcuts", strings.Join(c.keys, " ")))
		switch c.name {
		case "forward":
			button.Class().Add("primary")
		case "play":
			v.playButton = button
		case "line":
			button = ui.El("span.to-line", button, v.lineField())
		}
		ui.Add(bar, button)
	}
	v.pairButton = ui.Button("#step-pair", v.togglePair, ui.Say("step.pair"))
	v.tools = ui.El("span.step-tools", v.pairButton,
		ui.Button("#step-export", v.offerExport, ui.Attr("aria-haspopup", "dialog"), ui.Say("step.export")),
		ui.Button("#step-keys.quiet", showKeys, ui.Attr("aria-haspopup", "dialog"), ui.Label(ui.Text("step.keys")), "?"))
	v.bar, v.chooser = ui.El("span.spacer"), v.grainChooser()
	ui.Add(bar, v.bar, v.chooser)
	return bar
}

func (v *view) placeTools() {
	home := v.panes[0].top
	if v.paired() {
		home = v.bar
	}
	if !v.tools.Underlying().Get("parentNode").Equal(home.Underlying()) {
		focused := ui.HasFocus(v.tools)
		if ui.Add(home, v.tools); focused {
			v.pairButton.Focus()
		}
	}
}

// lineField follows the editor's cursor, and can be typed in too.
func (v *view) lineField() ui.Element {
	v.line = ui.El("input#step-line-number", ui.Attr("type", "number"), ui.Attr("min", 1), ui.Attr("value", 1),
		ui.Label(ui.Text("step.line-number")), ui.On("keydown", func(event ui.Event) {
			if event.Key() == "Enter" {
				v.runToLine(v.inUse())
				if v.line.Underlying().Call("checkValidity").Bool() {
					event.PreventDefault() // or the key would press the button too
					ui.ByID("step-line").Focus()
				}
			}
		}))
	follow := func(ui.Event) { ui.SetValue(v.line, strconv.Itoa(v.app.Editor.CursorLine())) }
	ui.Add(ui.ByID("editor"), ui.On("keyup", follow), ui.On("click", follow))
	return v.line
}

func (v *view) runToLine(panes []*pane) {
	lines := strings.Count(v.app.Program().Text, "\n") + 1
	ui.Add(v.line, ui.Attr("max", lines), ui.Flag("required", true))
	if v.line.Underlying().Call("reportValidity").Bool() {
		v.move(travel.ToLine(v.line.Underlying().Get("valueAsNumber").Int()), panes...)
	}
}

// pressed takes the keys, wherever the focus is, unless what has it needs them.
// In one of two panes, they move that run alone.
func (v *view) pressed(event ui.Event) {
	target, key := event.Target(), event.Key()
	if len(key) == 1 {
		key = strings.ToUpper(key)
	}
	i := slices.IndexFunc(commands, func(c command) bool { return slices.Contains(c.keys, key) })
	modified := event.Get("ctrlKey").Truthy() || event.Get("altKey").Truthy() || event.Get("metaKey").Truthy()
	if i < 0 || !v.shown || commands[i].needsMachine && v.rewrites() || modified || event.DefaultPrevented() || needsKey(target, key) {
		return
	}
	event.PreventDefault()
	panes := v.inUse()
	for _, p := range panes {
		if ui.HasFocus(p.element) {
			panes = []*pane{p}
		}
	}
	commands[i].do(v, panes)
}

// needsKey reports whether a control has a use of its own for a key. Only text keeps a presenter's keys.
func needsKey(control ui.Element, key string) bool {
	switch {
	case control.Closest("dialog, .cm-editor") != nil:
		return true
	case control.Closest("input[type=number]") != nil:
		return !strings.HasPrefix(key, "Page")
	}
	return control.Closest("select") != nil && len(key) == 1
}

func showKeys() {
	list := ui.El("dl.step-keys")
	for _, c := range commands {
		keys := ui.El("dt")
		for _, key := range c.keys {
			ui.Add(keys, ui.El("kbd", keyCaps.Replace(key)), " ")
		}
		ui.Add(list, keys, ui.El("dd", ui.Say("step.about."+c.name)))
	}
	ui.Dialog(ui.Say("step.keys"), list, ui.El("p.muted", ui.Say("step.keys.where")))
}

// playPause is about what it takes to read a step's sentence at a glance.
const playPause = 1100 * time.Millisecond

func (v *view) togglePlay() {
	if v.player.Pending() {
		v.pause()
		return
	}
	ui.Fill(v.playButton, ui.Say("step.pause"))
	if v.atEnd() {
		v.playMove(travel.To(0))
	} else {
		v.playMove(travel.Forward)
	}
}

func (v *view) playOn() {
	if v.atEnd() {
		v.pause()
	} else {
		v.playMove(travel.Forward)
	}
}

func (v *view) playMove(move travel.Move) {
	for _, p := range v.inUse() {
		if !p.run.worker.Busy() {
			p.run.move(move)
		}
	}
	v.player.Start(playPause)
}

func (v *view) pause() {
	v.player.Stop()
	ui.Fill(v.playButton, ui.Say("step.command.play"))
}

// atEnd reports whether no run has a step left to take.
func (v *view) atEnd() bool {
	return !slices.ContainsFunc(v.inUse(), func(p *pane) bool {
		state := p.run.state()
		return p.run.answer == nil || state != nil && state.Step < p.run.answer.Steps
	})
}
