//go:build js && wasm

package step

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/rung/rung/internal/draw/tree"
	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/interp"
	"github.com/rung/rung/wasm/page/internal/app"
	"github.com/rung/rung/wasm/page/internal/link"
	"github.com/rung/rung/wasm/page/internal/program"
	"github.com/rung/rung/wasm/page/internal/travel"
	"github.com/rung/rung/wasm/page/internal/ui"
	"github.com/rung/rung/wasm/page/internal/worker"
)

const (
	rewritingGrain = "rewriting"
	orderParam     = "order"
	termParam      = "term"

	// A rewriting is asked for as far as firstSteps, and as far as mostSteps once the user goes past that.
	firstSteps, mostSteps = 500, 10_000
	// The terms before the current one are shown while they are this few and this short.
	earlierTerms, earlierBytes = 30, 20_000
)

var orders = []string{"value", "name", "normal"}

// rewriting is the grain that shows the program as a term, which each step rewrites.
type rewriting struct {
	app    *app.App
	worker *worker.Worker
	// order is "" for the program's own strategy.
	order  string
	answer interp.Response
	// reach is how many steps were asked for, and term the one in sight or wanted.
	reach, term int64

	timeline                                                *timeline
	element, orders, save, sentence, terms, output, printed ui.Element
	notice                                                  ui.Element
}

func newRewriting(a *app.App) *rewriting {
	r := &rewriting{
		app: a, worker: a.Worker(rewritingGrain),
		sentence: ui.El("p.sentence", ui.Attr("role", "status")), notice: ui.El("div.pane-notice"),
		terms: ui.Scroller("ol#terms.card", ui.Text("reduce.view.terms")), printed: ui.Scroller("pre", ui.Text("draw.output")),
	}
	var choices []ui.Choice
	for _, order := range orders {
		choices = append(choices, ui.Choice{Value: order, Label: ui.Text("reduce.order." + order)})
	}
	r.orders = ui.Select("#order", choices, "", func(order string) {
		a.Open("step", link.Params{grainParam: rewritingGrain, orderParam: order})
	}, ui.Label(ui.Text("reduce.order")))
	r.save = ui.Button("#rewriting-latex", r.saveLaTeX, ui.Label(ui.Text("reduce.view.save")), "↓ LaTeX")
	r.timeline, r.output = newTimeline(r.move), ui.Card(".so-far", ui.Say("draw.output"), r.printed)
	r.element = ui.El("section#rewriting.pane", ui.Flag("hidden", true),
		ui.El("div.pane-top", r.timeline.element, r.orders, r.save), r.sentence, r.terms, r.notice, r.output,
		ui.El("ul.legend", ui.El("li", ui.El("span.redex", ui.Say("reduce.view.redex"))), ui.El("li", ui.El("span.result", ui.Say("reduce.view.result")))))
	return r
}

func (r *rewriting) open(params link.Params) {
	if r.order = params[orderParam]; !slices.Contains(orders, r.order) {
		r.order = ""
	}
	ui.SetValue(r.orders, cmp.Or(r.order, ownOrder(r.app.Program().Settled())))
	term, _ := strconv.ParseInt(params[termParam], 10, 64)
	r.term = max(0, term)
	ui.Add(r.element, ui.Flag("hidden", false))
	r.ask(firstSteps)
}

// ownOrder is the order that the engine takes if none is named. By need has none.
func ownOrder(p program.Program) string {
	if strategy := cmp.Or(p.Strategy, p.Lang); strategy == "name" || strategy == "need" {
		return strategy
	}
	return "value"
}

func (r *rewriting) close() {
	r.worker.Cancel()
	ui.Add(r.element, ui.Flag("hidden", true))
}

func (r *rewriting) ask(reach int64) {
	request := r.app.Request("reduce")
	r.reach, request.Order, request.MaxSteps = reach, r.order, &reach
	busy := ui.NewBusy(r.worker.Stop)
	ui.Fill(r.notice, busy.Element)
	ui.Add(r.element, ui.Attr("aria-busy", true))
	r.worker.Ask(request, worker.Handlers{Progress: busy.Progress, Done: func(answer interp.Response) {
		r.answer = answer
		r.show()
	}})
}

func (r *rewriting) last() int64 { return int64(len(r.answer.Reductions) - 1) }

func (r *rewriting) isCutShort() bool { return r.answer.Error != nil && r.answer.Error.Kind == "limit" }

func (r *rewriting) move(move travel.Move) {
	var plan travel.Plan
	plan.Add(move)
	if r.term, _ = plan.Next(r.term, travel.End); !r.worker.Busy() {
		r.show()
	}
}

func (r *rewriting) show() {
	reachedLimit := r.isCutShort() && r.last() == r.reach
	if reachedLimit && r.term >= r.last() && r.reach < mostSteps {
		r.ask(mostSteps)
		return
	}
	r.term = max(0, min(r.term, r.last()))
	params := link.Params{grainParam: rewritingGrain, termParam: strconv.FormatInt(r.term, 10)}
	if r.order != "" {
		params[orderParam] = r.order
	}
	r.app.SetParams(params)
	ui.Add(r.element, ui.Attr("aria-busy", false), ui.Attr("data-term", r.term), ui.Flag("data-empty", r.last() < 0))
	ui.Add(r.timeline.element, ui.Flag("hidden", r.last() < 0))

	switch ui.Fill(r.notice); {
	case r.term < r.last() || r.answer.Error == nil:
	case reachedLimit:
		ui.Add(r.notice, ui.El("p.problem", ui.Say("reduce.view.cut-short", message.Count(r.reach))))
	default:
		ui.Add(r.notice, r.app.Problem(r.answer.Error))
	}
	if r.last() < 0 {
		return
	}
	r.timeline.show(r.term, r.last(), false)
	if reachedLimit {
		ui.Fill(r.timeline.total, ui.Say("reduce.view.of-more", message.Count(r.last())))
	}
	soFar := r.answer.Reductions[:r.term+1]
	if ui.Fill(r.sentence, soFar[r.term].Parts); r.term == r.last() && r.answer.Error == nil {
		ui.Add(r.sentence, " ", ui.Say("reduce.view.done"))
	}
	r.showOutput(soFar)
	r.showTerms(soFar)
}

func (r *rewriting) showTerms(soFar []wire.Reduction) {
	current := len(soFar) - 1
	first := current
	for bytes := 0; first > 0 && current-first < earlierTerms && bytes+len(soFar[first-1].Text) <= earlierBytes; first-- {
		bytes += len(soFar[first-1].Text)
	}
	ui.Fill(r.terms)
	for i := first; i <= current; i++ {
		term := soFar[i]
		if i < current {
			term = abridged(term, soFar[current].Text)
		}
		ui.Add(r.terms, ui.El("li", ui.Attr("value", i), ui.El("code", marked(term))))
	}
	ui.Add(r.terms.QuerySelector("li:last-child"), ui.Attr("aria-current", "step"))
	r.terms.Underlying().Set("scrollTop", r.terms.Underlying().Get("scrollHeight"))
	if mark := r.terms.QuerySelector("[aria-current] :is(.result, .redex)"); mark != nil {
		ui.ScrollTo(r.terms, mark, mark)
	}
}

// abridged is an earlier term without the first lines that the current one has too, such as a letrec's.
func abridged(term wire.Reduction, current string) wire.Reduction {
	shared := 0
	for line := range strings.Lines(term.Text[:term.Redex.Start]) {
		if !strings.HasSuffix(line, "\n") || !strings.HasPrefix(current[shared:], line) {
			break
		}
		shared += len(line)
	}
	text := term.Text
	if shared > 0 {
		text = "… " + text[shared:]
	}
	shift := len(text) - len(term.Text)
	return wire.Reduction{Text: text, Redex: wire.Bytes{Start: term.Redex.Start + shift, End: term.Redex.End + shift}}
}

// marked is a term's text in pieces, since its redex and its result may overlap in any way.
func marked(term wire.Reduction) (pieces []ui.Element) {
	cuts := []int{0, term.Redex.Start, term.Redex.End, term.Result.Start, term.Result.End, len(term.Text)}
	slices.Sort(cuts)
	cuts = slices.Compact(cuts)
	for i, start := range cuts[:len(cuts)-1] {
		selector := "span"
		if term.Redex.Start <= start && start < term.Redex.End {
			selector += ".redex"
		}
		if term.Result.Start <= start && start < term.Result.End {
			selector += ".result"
		}
		pieces = append(pieces, ui.El(selector, term.Text[start:cuts[i+1]]))
	}
	return pieces
}

func (r *rewriting) showOutput(soFar []wire.Reduction) {
	var output strings.Builder
	for _, term := range soFar {
		output.WriteString(term.Printed)
	}
	ui.Fill(r.printed, output.String())
	ui.Add(r.output, ui.Flag("hidden", output.Len() == 0))
	r.printed.Underlying().Set("scrollTop", r.printed.Underlying().Get("scrollHeight"))
}

func (r *rewriting) saveLaTeX() {
	ui.Download(r.app.FileName("-rewriting.tex"), "application/x-tex", tree.ReductionsLaTeX(r.answer.Reductions, r.isCutShort()))
}
