//go:build js && wasm

package lessons

import (
	"strings"

	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/wasm/page/internal/ui"
)

func (c *card) addControls() {
	submit := func() { c.ask(wire.Attempt{Program: c.answer.Program}, c.showVerdict) }
	switch c.task.Kind {
	case wire.TaskExample:
		c.addToolbar("page.run", submit, c.labButtons())
	case wire.TaskPredict:
		c.addPrediction()
	case wire.TaskIdentify:
		c.addInvestigation()
	case wire.TaskDistinguish:
		c.addToolbar("course.check", submit, c.labButtons())
	case wire.TaskImplement:
		c.addTests()
		c.addToolbar("course.run-tests", submit, c.labButtons())
	}
}

func (c *card) addToolbar(label string, act func(), more []ui.Element) {
	c.editor.OnRun(act)
	ui.Add(c.controls, ui.El("div.toolbar", ui.Button(".primary", act, ui.Attr("title", "Ctrl-Enter"), ui.Say(label)), more, c.reset))
}

func (c *card) addTests() {
	list := ui.El("ul.tests")
	for _, test := range c.task.Tests {
		ui.Add(list, ui.El("li", ui.El("code", test.Expression, " ⇒ ", test.Expected)))
	}
	ui.Add(c.controls, ui.El("p.muted", ui.Say("course.tests")), list)
}

// field is an input whose text is kept in the answer.
func (c *card) field(selector, label string, text *string) ui.Element {
	input := ui.El(selector, plainInput, ui.Flag("required", text == &c.answer.Result))
	ui.SetValue(input, *text)
	ui.Add(input, ui.On("input", func(ui.Event) {
		*text = ui.Value(input)
		c.edited()
	}))
	return ui.Field(ui.Say(label), input)
}

func (c *card) addPrediction() {
	var output ui.Element
	if c.task.Prints {
		output = c.field("textarea", "course.your-output", &c.answer.Output)
	}
	// The lab would give the answer away, so it is offered after the first try.
	lab := ui.El("span", ui.Flag("hidden", !c.notebook.Solved(c.task)), c.labButtons())
	ui.Add(c.controls, form(func() {
		c.ask(wire.Attempt{Answer: c.answer.Result, Output: c.answer.Output}, func(verdict *wire.Verdict) {
			c.showVerdict(verdict)
			ui.Add(lab, ui.Flag("hidden", false))
		})
	}, output, c.field("input", "course.your-result", &c.answer.Result), ui.El("button.primary", ui.Say("course.check")), lab))
}

// addInvestigation lets the student run programs on the hidden semantics, and then name it.
func (c *card) addInvestigation() {
	var probes []string
	log := ui.El("div.probes", ui.Attr("role", "log"))
	c.addToolbar("course.probe", func() {
		probe := c.answer.Program
		c.ask(wire.Attempt{Program: probe}, func(verdict *wire.Verdict) {
			probes = append(probes, probe)
			run := verdict.Runs[0]
			run.Label = probe
			ui.Add(log, c.run(run, true))
		})
	}, nil)

	choices := ui.El("fieldset", ui.El("legend", ui.Say("course.which")))
	for _, semantics := range c.task.Semantics {
		radio := ui.El("input", ui.Attr("type", "radio"), ui.Attr("name", "guess"), ui.Attr("value", semantics),
			ui.Flag("required", true), ui.Flag("checked", semantics == c.answer.Result),
			ui.On("change", func(ui.Event) {
				c.answer.Result = semantics
				c.edited()
			}))
		ui.Add(choices, ui.El("label", radio, describe(semantics)))
	}
	guess := func() { c.ask(wire.Attempt{Answer: c.answer.Result, Probes: probes}, c.showVerdict) }
	ui.Add(c.controls, log, form(guess, choices, ui.El("button.primary", ui.Say("course.check"))))
}

// describe names a rung, or words a scope and a strategy.
func describe(semantics string) ui.Element {
	if scope, strategy, isPair := strings.Cut(semantics, "/"); isPair {
		return ui.El("span", ui.Say("page.scope."+scope), " · ", ui.Say("page.strategy."+strategy))
	}
	return ui.El("code", semantics)
}
