//go:build js && wasm

// Package compare is the Compare view: one program under several semantics.
package compare

import (
	"slices"
	"strings"
	"time"

	"github.com/rung/rung/internal/comparison"
	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/interp"
	"github.com/rung/rung/wasm/page/internal/app"
	"github.com/rung/rung/wasm/page/internal/host"
	"github.com/rung/rung/wasm/page/internal/link"
	"github.com/rung/rung/wasm/page/internal/program"
	"github.com/rung/rung/wasm/page/internal/ui"
	"github.com/rung/rung/wasm/page/internal/worker"
)

type view struct {
	app    *app.App
	worker *worker.Worker
	// with is what is compared, and pair the cells ticked for stepping side by side.
	with, pair []string
	// rows are those in sight. ended are those of the latest request so far, which take their place once it is slow.
	rows, ended []interp.Result
	slow        *host.Timer
	isSlow      bool

	byVariant, byRung, chooser, status, grid, sideBySide ui.Element
	rungBoxes                                            map[string]ui.Element
}

// New builds the view.
func New(a *app.App, panel ui.Element) app.View {
	v := &view{
		app: a, worker: a.Worker("compare"), rungBoxes: map[string]ui.Element{},
		status: ui.El("div#verdict", ui.Attr("role", "status")), grid: ui.El("div#comparison"),
		chooser: ui.El("div.toolbar.rung-chooser", ui.Attr("role", "group"), ui.Attr("aria-label", ui.Text("page.compare.rungs"))),
	}
	v.slow = host.NewTimer(func() {
		v.isSlow = true
		v.showRows(v.ended)
	})
	v.byVariant = ui.Button("", func() { v.compare(v.variants()) })
	v.byRung = ui.Button("", func() { v.compare(v.firstRungs()) }, ui.Say("page.compare.rungs"))
	v.sideBySide = ui.Button("#side-by-side.primary", func() {
		a.Open("step", link.Params{"with": strings.Join(v.pair, ",")})
	}, ui.Say("page.compare.side-by-side"))
	for _, rung := range program.Rungs {
		v.rungBoxes[rung] = ui.Checkbox(ui.El("code", rung), false, func(on bool) { v.chooseRung(rung, on) })
		ui.Add(v.chooser, v.rungBoxes[rung])
	}
	ui.Add(panel, ui.El("div.toolbar", v.byVariant, v.byRung, ui.El("span.spacer"), v.sideBySide),
		v.chooser, v.status, v.grid, ui.El("p.muted", ui.Say("page.compare.help")))
	return v
}

func (v *view) Show(params link.Params) {
	v.with = v.app.Program().Neighbours()
	if with := params["with"]; with != "" {
		v.with = strings.Split(with, ",")
	}
	v.showChoice()
	busy := ui.NewBusy(v.worker.Stop)
	ui.Fill(v.status, busy.Element, ui.Attr("aria-busy", true))
	v.ended, v.isSlow = nil, false
	v.worker.Ask(v.app.Comparison(v.with), worker.Handlers{Progress: busy.Progress, Row: v.addRow, Done: v.showResults})
	v.slow.Start(quickComparison)
}

// The cells of an earlier comparison stay this long, so that typing does not make them flicker.
const quickComparison = 200 * time.Millisecond

func (v *view) addRow(row interp.Result) {
	v.ended = append(v.ended, row)
	if v.isSlow {
		v.showRows(v.ended)
	}
}

func (v *view) Hide() {
	v.slow.Stop()
	v.worker.Cancel()
}

func (v *view) compare(with []string) {
	params := link.Params{"with": strings.Join(with, ",")}
	v.app.SetParams(params)
	v.Show(params)
}

// variants are the four strategies for a program on meta, which full could not read, and else the eight semantics.
func (v *view) variants() []string {
	if v.app.Program().Rung() == program.Meta {
		return program.MetaVariants()
	}
	return program.Pairs()
}

func (v *view) onVariants() bool { return slices.Equal(v.with, v.variants()) }

// firstRungs are ticked when the user turns from the eight semantics to rungs.
func (v *view) firstRungs() []string {
	p := v.app.Program()
	if with := p.Neighbours(); !slices.Equal(with, v.variants()) {
		return with
	}
	if p.Rung() == program.Meta {
		return []string{program.Full, program.Meta}
	}
	with := program.Program{Lang: "lex"}.Neighbours()
	return append(with, p.Rung())
}

// chooseRung keeps at least one.
func (v *view) chooseRung(rung string, on bool) {
	with := slices.DeleteFunc(slices.Clone(program.Rungs), func(name string) bool {
		return name == rung && !on || name != rung && !slices.Contains(v.with, name)
	})
	if len(with) == 0 {
		with = v.with
	}
	v.compare(with)
}

func (v *view) showChoice() {
	label := "page.compare.eight"
	if v.app.Program().Rung() == program.Meta {
		label = "page.compare.four"
	}
	ui.Fill(v.byVariant, ui.Say(label), ui.Attr("aria-pressed", v.onVariants()))
	ui.Add(v.byRung, ui.Attr("aria-pressed", !v.onVariants()))
	ui.Add(v.chooser, ui.Flag("hidden", v.onVariants()))
	for rung, label := range v.rungBoxes {
		label.QuerySelector("input").Underlying().Set("checked", slices.Contains(v.with, rung))
	}
}

// showResults keeps the rows that ended even if the comparison was stopped, or failed.
func (v *view) showResults(response interp.Response) {
	v.slow.Stop()
	ui.Fill(v.status, ui.Attr("aria-busy", false))
	if response.Error != nil {
		ui.Add(v.status, v.app.Problem(response.Error))
	} else {
		ui.Add(v.status, verdict(v.ended))
	}
	if slices.ContainsFunc(v.ended, func(row interp.Result) bool { return row.Error != nil && row.Error.Kind == "limit" }) {
		ui.Add(v.status, v.app.LimitsButton())
	}
	v.showRows(v.ended)
}

func (v *view) showRows(rows []interp.Result) {
	v.rows = rows
	ui.Fill(v.grid, ui.Flag("data-eight", v.onVariants()))
	for _, row := range rows {
		ui.Add(v.grid, v.cell(row))
	}
	v.pair = v.suggestedPair()
	v.showPair()
}

func verdict(rows []interp.Result) ui.Element {
	paragraph := ui.El("p.sentence")
	differ := func(outcomes int) message.Message { return message.New("page.compare.differ", outcomes) }
	for i, sentence := range comparison.Verdict(rows, message.New("page.compare.agree"), differ) {
		if i > 0 {
			ui.Add(paragraph, " ")
		}
		ui.Add(paragraph, sentence)
	}
	return paragraph
}

// badge is the letter of a row's outcome.
func badge(group string) ui.Element {
	if group == "" {
		return ui.El("span.group", ui.El("span.visually-hidden", ui.Say("compare.no-outcome"), " "), comparison.NoOutcome)
	}
	return ui.El("span.group", ui.El("span.visually-hidden", ui.Say("page.compare.outcome"), " "), group)
}

func (v *view) cell(row interp.Result) ui.Element {
	open := ui.Button(".open", func() {
		v.app.Open("run", nil)
		v.app.Try(row.Semantics)
		ui.ByID("tab-run").Focus()
	}, ui.Attr("title", ui.Text("page.compare.open")), title(row.Semantics))
	tick := ui.Checkbox(ui.El("span.visually-hidden", ui.Say("page.compare.tick", program.Describe(row.Semantics))), false,
		func(on bool) { v.tick(row.Semantics, on) })
	cell := ui.El("div.cell", ui.Attr("data-semantics", row.Semantics), ui.Attr("data-group", row.Group),
		ui.El("div.cell-head", open, badge(row.Group)))
	if row.Error != nil {
		ui.Add(cell, ui.El("p.failure", ui.El("strong", app.KindName(row.Error.Kind)), " ", ui.Prose(row.Error.Message)))
	} else {
		ui.Add(cell, ui.El("p.value", *row.Value))
	}
	if row.Output != "" {
		ui.Add(cell, ui.El("p.printed-lines", ui.El("span.muted", ui.Say("page.compare.prints"), " "),
			ui.El("code", strings.ReplaceAll(strings.TrimSuffix(row.Output, "\n"), "\n", " ⏎ "))))
	}
	ui.Add(cell, ui.El("div.cell-foot", ui.El("span.muted", ui.Steps(row.Steps)), tick))
	return cell
}

func title(semantics string) []ui.Element {
	switch scope, strategy, isPair := strings.Cut(semantics, "/"); {
	case isPair && scope == program.Meta:
		return []ui.Element{ui.El("span", scope, " "), ui.El("b", ui.Say("page.strategy."+strategy))}
	case isPair:
		return []ui.Element{ui.El("span", ui.Say("page.scope."+scope), " "), ui.El("b", ui.Say("page.strategy."+strategy))}
	}
	return []ui.Element{ui.El("span", ui.Say("page.adds."+semantics), " "), ui.El("b", semantics)}
}
