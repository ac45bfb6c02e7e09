//go:build js && wasm

package lessons

import (
	"strings"

	"github.com/rung/rung/internal/wire"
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
		shown = append(shown, c.run(run, run.Label != "" && (len(c.task.Semantics) > 1 || c.task.Kind == wire.TaskImplement)))
	}
	return shown
}

func (c *card) run(run wire.TaskRun, withLabel bool) ui.Element {
	row, outcome := ui.El("div.run"), ui.El("div.ending")
	if c.task.Kind == wire.TaskImplement && withLabel {
		ui.Add(row, testMark(run))
	}
	if withLabel {
		ui.Add(row, ui.El("code", ui.Attr("class", "run-label"), run.Label))
	}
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
		ui.Add(outcome, labelled("course.expected", ui.El("pre", run.Expected)))
	}
	ui.Add(row, outcome)
	return row
}

func testMark(run wire.TaskRun) ui.Element {
	if run.Expected == "" {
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
	var sentence any = ui.Prose(run.Message)
	if run.ErrorKind == "user" { // the program's own words are not markup
		sentence = run.Message
	}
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
