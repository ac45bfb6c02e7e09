//go:build js && wasm

package lessons

import (
	"strings"

	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/interp"
	"github.com/rung/rung/wasm/page/internal/app"
	"github.com/rung/rung/wasm/page/internal/ui"
)

func (c *card) runs(runs []wire.TaskRun) []ui.Element {
	var shown []ui.Element
	for i, run := range runs {
		// One mistake often fails every test in the same way, and once is enough to explain it.
		if i > 0 && run.ErrorKind != "" && run.Message == runs[i-1].Message {
			run.Excerpt, run.Hint = "", ""
		}
		switch {
		case run.Label != "" && c.isTested():
			shown = append(shown, outcomeRow(run, passMark(run.Expected == ""), ui.El("span.run-label", ui.El("code", run.Label))))
		case run.Label != "" && len(c.task.Semantics) > 1:
			shown = append(shown, outcomeRow(run, ui.El("span.run-label", describe(run.Label))))
		default:
			shown = append(shown, outcomeRow(run))
		}
	}
	return shown
}

func outcomeRow(run wire.TaskRun, label ...ui.Element) ui.Element {
	outcome := ui.El("div.ending")
	if run.Drawing != "" {
		ui.Add(outcome, ui.El("pre.listing", ui.Attr("tabindex", 0), run.Drawing))
	}
	if run.Output != "" {
		ui.Add(outcome, labelled("course.prints", ui.El("pre.lines", ui.Attr("tabindex", 0), run.Output)))
	}
	if run.ErrorKind != "" {
		ui.Add(outcome, failure(run))
	} else {
		ui.Add(outcome, result(run))
	}
	if run.Expected != "" {
		ui.Add(outcome, labelled("course.expected", run.Wanted))
	}
	return ui.El("div.run", label, outcome)
}

func passMark(passes bool) ui.Element {
	if passes {
		return ui.El("span.passes", ui.Attr("role", "img"), ui.Label(ui.Text("course.passes")), "✓")
	}
	return ui.El("span.fails", ui.Attr("role", "img"), ui.Label(ui.Text("course.fails")), "✗")
}

func labelled(label string, content ...any) ui.Element {
	return ui.El("div.labelled", ui.El("span.muted", ui.Say(label)), ui.El("div", content...))
}

func result(run wire.TaskRun) ui.Element {
	var readable ui.Element
	if run.Readable != "" {
		readable = ui.El("pre.muted", run.Readable)
	}
	return labelled("page.result", ui.El("pre.value", run.Result), readable)
}

func failure(run wire.TaskRun) ui.Element {
	sentence := app.Sentence(&interp.Error{Kind: run.ErrorKind, Message: run.Message, Library: run.Library})
	box := ui.El("div.problem", ui.El("p", ui.El("strong", app.KindName(run.ErrorKind), ":"), " ", sentence))
	if run.Excerpt != "" {
		ui.Add(box, ui.El("pre", ui.Attr("aria-hidden", true), run.Excerpt))
	}
	// A hint about the command line's flags is of no use here.
	if run.Hint != "" && !strings.Contains(run.Hint, "--max-") {
		ui.Add(box, ui.El("p", ui.Prose(run.Hint)))
	}
	return box
}
