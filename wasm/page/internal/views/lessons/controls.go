//go:build js && wasm

package lessons

import (
	"slices"
	"strings"

	"github.com/rung/rung/internal/wire"
	"github.com/rung/rung/interp"
	"github.com/rung/rung/wasm/page/internal/course"
	"github.com/rung/rung/wasm/page/internal/program"
	"github.com/rung/rung/wasm/page/internal/ui"
)

func (c *card) addControls() {
	submit := func() { c.ask(wire.Attempt{Program: c.answer().Program}, c.showVerdict) }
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
	case wire.TaskInterpret:
		ui.Add(c.controls, ui.El("p.muted", ui.Say("course.judged", c.task.Semantics[0])))
		c.addTests()
		c.addToolbar("course.check", submit, c.labButtons())
	}
}

func (c *card) addToolbar(label string, act func(), more []ui.Element) {
	ui.Add(c.controls, ui.El("div.toolbar", ui.Button(".primary", act, ui.Attr("title", "Ctrl-Enter"), ui.Say(label)), more, c.reset))
}

func (c *card) addTests() {
	list := ui.El("ul.tests")
	for _, test := range c.task.Tests {
		ui.Add(list, ui.El("li", ui.El("code", test.Expression), " ⇒ ", test.Wanted))
	}
	if c.task.HiddenTests > 0 {
		ui.Add(list, ui.El("li.muted", ui.Say("course.hidden-tests", c.task.HiddenTests)))
	}
	if c.task.Tests != nil || c.task.HiddenTests > 0 {
		ui.Add(c.controls, ui.El("p.muted", ui.Say("course.tests")), list)
	}
	if c.task.TailCalls {
		ui.Add(c.controls, ui.El("p.muted", ui.Say("course.tail-calls")))
	}
}

// field is an input whose text is a part of the answer.
func (c *card) field(input ui.Element, label string, part func(*course.Answer) *string) ui.Element {
	ui.Add(input, plainInput, ui.On("input", func(ui.Event) {
		c.change(func(answer *course.Answer) { *part(answer) = ui.Value(input) })
	}))
	c.followers = append(c.followers, func(answer course.Answer) {
		if *part(&answer) != ui.Value(input) {
			ui.SetValue(input, *part(&answer))
			c.outdate()
		}
	})
	return ui.Field(ui.Say(label), input)
}

// submitButton does not promise a verdict that a handout cannot give.
func (c *card) submitButton() ui.Element {
	if c.lesson.Handout {
		return ui.El("button.primary", ui.Say("course.record"))
	}
	return ui.El("button.primary", ui.Say("course.check"))
}

func (c *card) addPrediction() {
	var output ui.Element
	if c.task.Prints {
		output = c.field(ui.El("textarea"), "course.your-output", func(a *course.Answer) *string { return &a.Output })
	}
	result := c.field(ui.El("input", ui.Flag("required", true)), "course.your-result", func(a *course.Answer) *string { return &a.Result })
	ui.Add(c.lab, c.labButtons())
	predict := func() { c.ask(wire.Attempt{Answer: c.answer().Result, Output: c.answer().Output}, c.showVerdict) }
	ui.Add(c.controls, form(predict, output, result, c.submitButton(), c.lab))
}

// addInvestigation lets the student run programs on the hidden semantics, and then name it.
func (c *card) addInvestigation() {
	log := c.addProbes()
	choices := ui.El("fieldset", ui.El("legend", ui.Say("course.which")))
	for _, semantics := range c.task.Semantics {
		radio := ui.El("input", ui.Attr("type", "radio"), ui.Attr("name", "guess"), ui.Attr("value", semantics), ui.Flag("required", true),
			ui.On("change", func(ui.Event) { c.change(func(answer *course.Answer) { answer.Result = semantics }) }))
		c.followers = append(c.followers, func(answer course.Answer) { radio.Underlying().Set("checked", semantics == answer.Result) })
		ui.Add(choices, ui.El("label", radio, describe(semantics)))
	}
	guess := func() {
		c.ask(wire.Attempt{Answer: c.answer().Result, Probes: c.notebook.Probes(c.task)}, c.showVerdict)
	}
	ui.Add(c.controls, log, form(guess, choices, c.submitButton()))
}

// addProbes keeps only the programs of the log, and runs them again after a reload, in the language of that day.
func (c *card) addProbes() (log ui.Element) {
	log = ui.El("div.probes", ui.Attr("role", "log"))
	var logged []string
	entry := func(probe string, verdict *wire.Verdict) ui.Element {
		return outcomeRow(verdict.Runs[0], ui.El("span.run-label", ui.El("code", probe)))
	}
	c.addToolbar("course.probe", func() {
		probe := c.answer().Program
		c.ask(wire.Attempt{Program: probe}, func(verdict *wire.Verdict) {
			c.notebook.AddProbe(c.task, probe)
			logged = c.notebook.Probes(c.task)
			ui.Add(log, entry(probe, verdict))
		})
	}, nil)
	c.followers = append(c.followers, func(course.Answer) {
		if stored := c.notebook.Probes(c.task); !slices.Equal(stored, logged) {
			logged = stored
			ui.Fill(log)
			for _, probe := range stored {
				row := ui.El("div")
				ui.Add(log, row)
				c.send(wire.Attempt{Program: probe}, func(response interp.Response) {
					if response.Error == nil {
						ui.Add(row, entry(probe, response.Lesson.Verdict))
					}
				})
			}
		}
	})
	return log
}

// describe names a rung, or words a scope and a strategy.
func describe(semantics string) ui.Element {
	first, strategy, isPair := strings.Cut(semantics, "/")
	switch {
	case !isPair:
		return ui.El("span", ui.El("code", semantics))
	case slices.Contains(program.Scopes, first):
		return ui.El("span", ui.Say("page.scope."+first), " · ", ui.Say("page.strategy."+strategy))
	}
	return ui.El("span", ui.El("code", first), " · ", ui.Say("page.strategy."+strategy))
}
