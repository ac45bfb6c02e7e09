//go:build js && wasm

// Package step is the Step view: the machine at any step of a run, or of two runs side by side.
package step

import (
	"strconv"
	"strings"

	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/wasm/page/internal/app"
	"github.com/rung/rung/wasm/page/internal/host"
	"github.com/rung/rung/wasm/page/internal/link"
	"github.com/rung/rung/wasm/page/internal/travel"
	"github.com/rung/rung/wasm/page/internal/ui"
)

// withParam names, in a link, the two semantics that stand side by side.
const withParam = "with"

type view struct {
	app   *app.App
	panel ui.Element
	shown bool
	grain string
	// rewriting stands in place of the panes at its grain.
	rewriting *rewriting
	// with has two semantics while they are side by side, and is otherwise nil.
	with    []string
	panes   [2]*pane
	parting *parting

	player                 *host.Timer
	playButton, pairButton ui.Element
	line, chooser          ui.Element
	// tools stand beside the slider if there is just one, and else in the bar.
	bar, tools ui.Element
}

// New builds the view.
func New(a *app.App, panel ui.Element) app.View {
	v := &view{app: a, panel: panel, rewriting: newRewriting(a)}
	v.player = host.NewTimer(v.playOn)
	v.parting = newParting(v)
	for i := range v.panes {
		v.panes[i] = newPane(v, i)
	}
	ui.Add(panel, v.toolbar(), v.parting.element, ui.El("div.panes", v.panes[0].element, v.panes[1].element), legend(), v.rewriting.element)
	ui.Listen(ui.Document(), "keydown", v.pressed)
	return v
}

func (v *view) Show(params link.Params) {
	v.shown, v.grain, v.with = true, grainOf(params), nil
	if v.grain != wire.AutoGrain {
		ui.SetValue(v.chooser, v.grain)
	}
	if ui.Add(v.panel, ui.Flag("data-rewriting", v.rewrites()), ui.Flag("data-paired", false)); v.rewrites() {
		v.closePanes()
		v.rewriting.open(params)
		return
	}
	v.rewriting.close()
	if with := strings.Split(params[withParam], ","); len(with) == len(v.panes) {
		v.with = with
	}
	v.pause()
	v.parting.reset()
	ui.Add(v.panel, ui.Flag("data-paired", v.paired()))
	ui.Add(v.pairButton, ui.Attr("aria-pressed", v.paired()))
	ui.Add(v.panes[1].element, ui.Flag("hidden", !v.paired()))
	if v.placeTools(); !v.paired() {
		v.panes[1].close()
	}
	for _, p := range v.inUse() {
		// What is no number is the start, and a number too large for one is the end.
		step, _ := strconv.ParseInt(params[p.param], 10, 64)
		p.open(step)
	}
}

func (v *view) Hide() {
	v.shown = false
	v.rewriting.close()
	v.closePanes()
}

func (v *view) closePanes() {
	v.pause()
	v.parting.reset()
	for _, p := range v.panes {
		p.close()
	}
}

func (v *view) rewrites() bool { return v.grain == rewritingGrain }

func (v *view) paired() bool { return v.with != nil }

func (v *view) inUse() []*pane {
	if v.paired() {
		return v.panes[:]
	}
	return v.panes[:1]
}

// params are those of a link to the view as it stands.
func (v *view) params() link.Params {
	params := link.Params{}
	if v.grain != wire.LectureGrain {
		params[grainParam] = v.grain
	}
	if v.paired() {
		params[withParam] = strings.Join(v.with, ",")
	}
	for _, p := range v.inUse() {
		params[p.param] = strconv.FormatInt(p.run.chosen, 10)
	}
	return params
}

// move is a move that the user makes, in some of the panes.
func (v *view) move(move travel.Move, panes ...*pane) {
	if v.rewrites() {
		v.rewriting.move(move)
		return
	}
	v.pause()
	for _, p := range panes {
		p.run.move(move)
	}
}
